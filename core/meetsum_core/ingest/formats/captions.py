"""WebVTT, SRT and SBV, and the older Teams document, which is laid out like them."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise, takewhile

import msgspec

from meetsum_core.common.clock import format_time, parse_time
from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.ingest.assembly import assemble
from meetsum_core.ingest.dates import DAY, EARLIEST_MEETING, stated_date
from meetsum_core.ingest.formats import names
from meetsum_core.ingest.segments import Segment, damaged, words_of
from meetsum_core.ingest.sentences import ends_sentence
from meetsum_core.meeting import Meeting

_STAMP = r"\d[\d:.,;]{0,20}"
_TIMING = re.compile(rf"({_STAMP}) ?(?:--?>|[–—]>|→|--&gt;) ?({_STAMP})(?: [\w-]+:\S+)*")
_SBV_TIMING = re.compile(r"(\d+:\d\d:\d\d\.\d+), ?(\d+:\d\d:\d\d\.\d+)")
_BROKEN_TIMING = re.compile(
    r"\d\S{0,20}[:.]\S{0,20} ?-+>|\S{0,20} ?--> ?\d+[:.]\d|\S{1,9}:\S{1,20} --> \S*$"
    r"|\d+:\d\d:\d\d[.,]\d+(?:,| -| \d+:|$)"
)
_BEFORE_ZERO = re.compile(r"(?<!\S)(?:-\d+:|[\d:]{1,9}:-|[\d:]{3,9}\.-)[-\d:.,]{1,20}")
_TEAMS_IDENTIFIER = re.compile(r"[0-9a-f-]{8,}/\d+-\d+")
_UNPADDED = re.compile(r"\d+:\d:[\d.]+ --> [\d:]+\.\d{3}$")
_NOT_A_CUE = re.compile(r"WEBVTT|NOTE( |$)|(STYLE|REGION)$")
_WEBEX_HEADING = re.compile(r'\d+ "(.*)"(?: \(\d+\))?')
_MEET_NAME = re.compile(r"^\((.{0,100})\)$")
_BRACKETED = re.compile(r"^(?:\((.*)\)|\[(.*)\])$")
_VOICE = re.compile(r"<v(?:\.[^ <>]*)?(?: ([^<>]*))?>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:[biusv]|c|ruby|rt)(?:\.[^ <>]*)?>|</?(?:font|lang|span)\b[^<>]*>|<\d[\d:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_NEW_SPEAKER = re.compile(r"(?:^| )>>+(?: |$)|^>>+|^[-–](?: |(?=[^\W\d]))|(?= \[[^\[\]:]{1,60}:\])")
_TITLE = re.compile(r"WEBVTT [-–:] (.+)")
_EARLY = 200  # lines in which captions must show themselves


class _Cue(msgspec.Struct):
    start: float
    end: float
    speaker: str | None
    lines: list[str] = []


class _TeamsMetadata(msgspec.Struct, rename="camel"):
    spoken_text: str
    speaker_name: str | None = None


class _Line(msgspec.Struct):
    text: str
    speaker: str | None  # empty where the file says that it does not know
    new_turn: bool
    opens: bool  # its cue or its turn


def matches(lines: Sequence[str]) -> bool:
    early = list(islice(filter(None, lines), _EARLY))
    timings = [at for at, line in enumerate(early) if (found := _timing(line)) and not found[1].isdigit()]
    is_numbered = early[0] == "1" and any(map(_BROKEN_TIMING.match, early[1:2]))
    has_cues = bool(timings) and (timings[0] < 6 or len(timings) > 2)
    return early[0].upper().startswith("WEBVTT") or is_numbered or has_cues


def read(lines: Sequence[str], name: str) -> Meeting:
    # Teams gives negative times to what was said just before the transcription began.
    lines = [_BEFORE_ZERO.sub("00:00:00.000", line) if "-->" in line else line for line in lines]
    is_teams = any(_UNPADDED.match(line) for line in lines)
    cues = _cues(lines, is_teams)
    _check_ending(lines)
    if cues and (first := cues[0].start) >= EARLIEST_MEETING:  # times of day
        for cue in cues:
            cue.start, cue.end = (cue.start - first) % DAY, (cue.end - first) % DAY
    for cue in cues:
        _unpack_metadata(cue)
    _take_name_lines(cues, is_teams)
    _drop_rolled_lines(cues)
    _drop_redrawn_lines(cues)
    meeting = assemble(_segments(cues), name)
    header = [line.removeprefix("NOTE ") for line in takewhile(lambda line: not _timing(line), lines) if line]
    titles = (found[1] for line in header[:1] if (found := _TITLE.fullmatch(line)))
    return replace(meeting, title=next(titles, None), date=stated_date(header))


def _unpack_metadata(cue: _Cue) -> None:
    """What Teams gives to programs has an object in each cue."""
    if cue.lines and cue.lines[0].startswith("{") and '"spokenText"' in (text := " ".join(cue.lines)):
        try:
            said = msgspec.json.decode(text, type=_TeamsMetadata)
        except msgspec.DecodeError:
            raise InputError(f"has a damaged cue at {format_time(cue.start)}. Export it again.") from None
        cue.speaker, cue.lines = one_line(said.speaker_name or ""), [html.escape(said.spoken_text)]


def _check_ending(lines: Sequence[str]) -> None:
    """A download that broke off ends without a line end, in a time, in a tag or in an open voice."""
    last, timing = lines[-1], _timing(lines[-1])
    text = "\n".join(lines[-40:])
    in_start = len(lines) > 2 and not lines[-2].strip("0123456789") and re.fullmatch(r"\d+:[\d:]*", last)
    in_end = timing and len(timing[2]) < len(timing[1])
    in_tag = re.search(r"</?v\b[^<>]*$|</$", last[-200:])
    in_voice = text.count("</v>") > 1 and text.rfind("<v ") > text.rfind("</v>")
    if in_start or in_end or in_tag or (in_voice and last and not ends_sentence(last)):
        raise damaged(len(lines), "is cut off", last)


def _timing(line: str) -> re.Match[str] | None:
    return _TIMING.fullmatch(line) or _SBV_TIMING.fullmatch(line)


def _cues(lines: Sequence[str], unpadded: bool) -> list[_Cue]:
    """Text belongs to the last timing, even across blank lines, unless it is a comment or an identifier."""
    timings = {at: found for at, line in enumerate(lines) if line[:1].isdigit() and (found := _timing(line))}
    filled = [at for at, line in enumerate(lines) if line]
    has_header = lines[filled[0]].startswith("WEBVTT")
    cues = []
    cue, speaker, in_comment, number = None, None, False, 0
    for at, following in zip(filled, [*filled[1:], None], strict=True):
        line = lines[at]
        opens_block = at == 0 or not lines[at - 1]
        between_cues = opens_block and (cue is None or bool(cue.lines) or at - 2 not in timings)
        in_comment = bool(_NOT_A_CUE.match(line)) if between_cues else in_comment
        is_label = (number and line == str(number + 1)) or _TEAMS_IDENTIFIER.fullmatch(line)
        is_touching = following == at + 1
        if at in timings:
            start, end = (_seconds(stamp, unpadded) for stamp in timings[at].groups())
            if start is None or end is None:
                raise damaged(at + 1, "has a time that cannot be read", line)
            cues.append(cue := _Cue(start, end, speaker))
            speaker, in_comment = None, False
        elif _BROKEN_TIMING.match(line) and (not in_comment or "-->" in line):
            raise damaged(at + 1, "is not a cue's start and end", line)
        elif following in timings and (is_label or _is_identifier(line, opens_block and is_touching, cue)):
            number = int(line) if line.isdecimal() and len(line) < 10 else number
            speaker = heading[1] if (heading := _WEBEX_HEADING.fullmatch(line)) else None
        elif between_cues and (is_label or (line == "1" and not number and is_touching)):
            if following and lines[following][0].isdigit():
                raise damaged(following + 1, "is not a cue's start and end", lines[following])
            raise damaged(at + 1, "starts a cue that has no times", line)
        elif cue and not in_comment:
            cue.lines.append(line)
        elif not in_comment and has_header and (ends_sentence(line) or _VOICE.match(line)):
            raise damaged(at + 1, "is speech that has no times", line)
    return cues


def _is_identifier(line: str, heads_block: bool, cue: _Cue | None) -> bool:
    """For the line before a timing. Blank lines may be missing or doubled, so its shape counts too."""
    if (cue is None and not ends_sentence(line)) or _WEBEX_HEADING.fullmatch(line):
        return True
    return heads_block and (cue is None or bool(cue.lines) or bool(re.fullmatch(r"\S*[\w}]", line)))


def _seconds(stamp: str, unpadded: bool) -> float | None:
    """Teams pads no field: its 0:0:2.90 is two seconds and ninety milliseconds."""
    whole, dot, fraction = stamp.partition(".")
    return parse_time(f"{whole}.{fraction:0>3}" if unpadded and dot else stamp)


def _drop_rolled_lines(cues: Sequence[_Cue]) -> None:
    """Rolling captions open with the last lines of the cue before. A speaker who repeats herself does not."""
    shown = [[_plain(line) for line in cue.lines] for cue in cues]
    repeats = [0] * len(cues)
    for at in range(1, len(cues)):
        before, now = shown[at - 1], shown[at]
        if cues[at].start - cues[at - 1].end < 0.5 and _voice(cues[at]) == _voice(cues[at - 1]):
            sizes = range(min(len(before), len(now), 4), 0, -1)
            repeats[at] = next((size for size in sizes if before[-size:] == now[:size]), 0)
    scrolled = sum(0 < size < len(lines) for size, lines in zip(repeats, shown, strict=True))
    if scrolled * 5 >= len(cues) - 1 and scrolled:
        for cue, size in zip(cues, repeats, strict=True):
            del cue.lines[:size]


def _drop_redrawn_lines(cues: Sequence[_Cue]) -> None:
    """Some captions show a line again with each word that is added to it or highlighted in it."""
    shown = [_plain(" ".join(cue.lines)) + " " for cue in cues]
    redrawn = [
        (cue, after)
        for (before, cue), (now, after) in pairwise(zip(shown, cues, strict=True))
        if now.startswith(before) and before != " " and abs(after.start - cue.end) < 0.5
    ]
    if sum(cue.lines != after.lines for cue, after in redrawn) >= max(len(cues) * 0.4, 2):
        for cue, after in redrawn:
            after.start = cue.start
            cue.lines.clear()


def _voice(cue: _Cue) -> str | None:
    found = _VOICE.match(cue.lines[0]) if cue.lines else None
    return found[1] if found else cue.speaker


def _take_name_lines(cues: Sequence[_Cue], is_teams: bool) -> None:
    """The older Teams document, and some captions, give the speaker a line of her own in every cue."""
    if sum(len(cue.lines) > 1 and bool(_MEET_NAME.match(cue.lines[0])) for cue in cues) > 0.7 * len(cues):
        for cue in cues:  # Google Meet's, where a dash parts the speakers in a cue
            cue.lines = [_MEET_NAME.sub(r"<v \1>", line) for line in cue.lines if line != "-"]
        return
    headed = [cue for cue in cues if len(cue.lines) > 1 and _is_name_line(cue.lines[0], strict=not is_teams)]
    recur = len({cue.lines[0] for cue in headed}) <= 0.7 * len(headed)
    stand_apart = len(cues) < 10 and all(
        cue.lines[0].lower() != cue.lines[0] and cue.lines[1][0].isupper() and not cue.lines[1].isupper()
        for cue in headed
    )
    if len(headed) >= 0.7 * len(cues) and (recur or stand_apart or is_teams):
        for cue in cues:
            if len(cue.lines) > 1 and _is_name_line(cue.lines[0], strict=False):
                cue.speaker = _BRACKETED.sub(r"\1\2", cue.lines.pop(0))
            elif is_teams:
                cue.speaker = ""


def _is_name_line(line: str, *, strict: bool) -> bool:
    name = _BRACKETED.sub(r"\1\2", line)
    if len(line) > 100 or re.search(r"[:<>。]|\w{3}\.$|^[-♪]", line):
        return False
    return names.looks_like_name(name) if strict else names.could_be_name(name)


def _plain(text: str) -> str:
    if "<" in text or "{" in text:
        text = _TAG.sub("", _VOICE.sub("", re.sub(r"(?i)<br ?/?>", " ", text)))
    return one_line(html.unescape(re.sub(r"&#\d{9,}", "", text)) if "&" in text else text)


def _lines(cue: _Cue) -> Iterator[_Line]:
    """Parts a cue's lines wherever a voice tag or a mark shows that the speaker changes."""
    speaker, opens = cue.speaker, True
    for line in cue.lines:
        for at, part in enumerate(_VOICE.split(line)):
            if at % 2:
                speaker, opens = _plain(part or ""), True
                continue
            text = _plain(part)
            for turn, said in enumerate([text] if speaker else _NEW_SPEAKER.split(text)):
                if said:
                    yield _Line(said.strip(), speaker, new_turn=turn > 0, opens=opens or turn > 0)
                    opens = False


def _speakers(labelled: Sequence[tuple[str | None, _Line]]) -> set[str]:
    """The labels that are names, in captions without voice tags."""
    opening = [label for label, line in labelled if line.opens]
    speakers = names.speakers_among(opening)
    for (_, before), (label, line) in pairwise(labelled) if speakers else ():
        if label and (line.opens or ends_sentence(before.text)) and names.looks_like_name(label):
            speakers.add(label)
    speakers |= {label for label, line in labelled if label and line.text.startswith(f"[{label}:]")}
    if len(opening) > 5 and sum(label in speakers for label in opening) >= 0.8 * len(opening):
        speakers |= {label for label, count in Counter(opening).items() if label and count > 1}
    return speakers


def _settle_speakers(lines: Sequence[_Line]) -> None:
    """Takes the names out of the text, and gives each line its speaker."""
    openers = [line for line in lines if line.opens]
    bracketed = [(line, *names.split_bracketed(line.text)) for line in openers if not line.speaker]
    if sum(name is not None for _, name, _ in bracketed) >= max(0.6 * len(openers), 2):
        for line, name, text in bracketed:
            line.speaker, line.text = name, text
    labelled = [(names.split_label(line.text)[0], line) for line in lines]
    speakers = set() if any(line.speaker for line in lines) else _speakers(labelled)
    for label, line in labelled:
        if label in speakers or (label and label == line.speaker):
            line.speaker, line.text = names.split_label(line.text)
    # Where every cue repeats its speaker's name, as Zoom's do, a cue without a name is nobody's.
    named = [line.speaker for line in openers]
    repeated = sum(bool(name) and name == after for name, after in pairwise(named))
    name_holds = named.count(None) > 0.1 * len(named) and repeated <= 0.3 * len(named)
    for before, line in pairwise(lines):
        if line.speaker is None and not line.new_turn and (name_holds or not line.opens):
            line.speaker = before.speaker


def _segments(cues: Sequence[_Cue]) -> Iterator[Segment]:
    parted = [list(_lines(cue)) for cue in cues]
    _settle_speakers([line for lines in parted for line in lines])
    for cue, lines in zip(cues, parted, strict=True):
        pace = max(cue.end - cue.start, 0) / max(sum(len(line.text) for line in lines), 1)
        start = cue.start
        for line in lines:
            words = words_of(line.text, line.speaker or None, start, start := start + pace * len(line.text))
            yield Segment(words, wrapped=True, new_turn=line.new_turn)
