"""Times as people and programs write them."""

import re

LONGEST = 10**11  # far past any recording, even counted in milliseconds

_NUMBER = r"(?:\d{1,12}(?:[.,]\d{0,20})?|[.,]\d{1,20})"
_SECONDS = re.compile(rf"({_NUMBER}(?:e[-+]?\d\d?)?)s?")
_CLOCK = r"(?:(\d{1,4}):)?(\d{1,5}):(\d\d?(?:[.,]\d{1,9})?)(?:[:;](\d\d|\d{3}))?"
_DATE = r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4})(?:t|,? )"
_OF_DAY = (
    rf"(?:{_DATE})?(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?(?:z|utc|[-+]\d\d:?\d\d)?"
)
_UNITS = {
    "hours?|hrs?|h": 3600.0,
    "minutes?|mins?|m|'": 60.0,
    'seconds?|secs?|s|"|': 1.0,
    "milliseconds?|ms": 0.001,
}
_WITH_UNITS = "(?:pt)?" + "".join(rf"(?:({_NUMBER})(?![\d.]) ?(?:{unit}),? ?)?" for unit in _UNITS)


def parse_time(text: str) -> float | None:
    """Seconds for 252, 4:12, 1:04:12,5, 4m12s, PT4M12S and the like; None for what is no time.

    A time of day (2:30 PM, or one with a date) gives the seconds since midnight.
    """
    text = _tidy(text).removeprefix("0 days ")
    if match := _SECONDS.fullmatch(text):
        return seconds if (seconds := _number(match[1])) < LONGEST else None
    if re.fullmatch(r"\d\d?\.\d\d\.\d\d(?:,\d+)?|\d\d(?:;\d\d){3}", text):
        text = re.sub("[.;]", ":", text)
    if match := re.fullmatch(_CLOCK, text):
        hours, minutes, seconds = map(_number, match.groups()[:3])
        if seconds > 60 or (match[1] and minutes >= 60):
            return None
        # A fourth field counts milliseconds or video frames, whose rate no file states.
        fraction = _number(match[4]) / (1000 if len(match[4] or "") == 3 else 30)
        return round(hours * 3600 + minutes * 60 + seconds + fraction, 6)
    if match := re.fullmatch(_OF_DAY, text):
        hours, minutes, seconds = map(_number, match.groups()[:3])
        if match[4]:
            hours = hours % 12 + (12 if match[4] == "p" else 0)
        return hours * 3600 + minutes * 60 + seconds if hours < 24 and max(minutes, seconds) < 60 else None
    if (match := re.fullmatch(_WITH_UNITS, text)) and any(match.groups()):
        amounts = zip(map(_number, match.groups()), _UNITS.values(), strict=True)
        return round(sum(amount * unit for amount, unit in amounts), 6)
    return None


def is_time_of_day(text: str) -> bool:
    """Whether the spelling itself says so, by a date or by AM or PM."""
    text = _tidy(text)
    return bool(re.fullmatch(_OF_DAY, text)) and not re.fullmatch(_CLOCK, text)


def format_time(seconds: float | None) -> str:
    """4:12, or 1:04:12 from the first hour on. Empty for no time."""
    if seconds is None:
        return ""
    minutes, second = divmod(int(max(seconds, 0)), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def _tidy(text: str) -> str:
    return " ".join(text.lower().split()).strip("[]() ")


def _number(text: str | None) -> float:
    return float(text.replace(",", ".")) if text else 0.0
