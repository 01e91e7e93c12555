"""The ways in which a line of a document says who speaks, and when."""

import re
from dataclasses import dataclass

from meetsum_core.ingest.formats import names

_TIME = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,:]\d{1,3})?(?: ?[AaPp]\.?[Mm]\b\.?)?"
_DAY = r"\d{4}-\d\d-\d\d[ T]|\d\d?/\d\d?/\d{4},? "
_SPAN = rf"(?P<start>(?:{_DAY})?{_TIME})(?: ?(?:--?>|[-–—→]) ?(?P<end>{_TIME}))?"
_BRACKETED = rf"[\[(] ?{_SPAN} ?[\])]"
_LEADING = re.compile(
    rf"(?:(?P<bracket>[\[(]) ?|@)?{_SPAN}(?(bracket) ?[\])]|(?![^\s:]))(?:\s*[-–—|:](?!\S))?\s*"
)
_NAME = r"(?P<name>[^\s:][^:]{0,99}?)"
_NAME_AND_TIME = [
    ("zoom", re.compile(rf"\[(?P<name>.{{1,100}})\] {_SPAN}$")),
    ("heading", re.compile(rf"{_NAME}:?(?: [-–—|•])?(?P<gap>\s+){_SPAN}:?$")),
    ("heading", re.compile(rf"{_NAME}:? ?{_BRACKETED}:?$")),
    ("inline", re.compile(rf"{_NAME} ?{_BRACKETED}:?\s*")),
    ("inline", re.compile(rf"{_NAME}(?P<gap>\s\s+|\t){_SPAN}(?![\d:])\s*")),
    ("inline", re.compile(rf"{_NAME}(?: [-–—|])? {_SPAN}: ")),
]
_IN_SECONDS = re.compile(
    r"(?P<bracket>[\[(]) ?(?P<start>\d+\.\d+|\d+(?=s))s? ?(?:--?>|[-–→,]) ?(?P<end>[\d.]+)s? ?[\])]\s*"
)
_IN_COLUMN = re.compile(r"([^\t]{1,60}?) *(?:\t|  | [-–—] )\s*")
_BOLD_START = re.compile(
    rf"((?:[\[(]?{_TIME}[\])]? (?:[-–—|] )?)?)(\*\*|__|[*_](?=[^*_]{{1,60}}(?::[*_]|[*_]:)))(.{{1,140}}?)\2"
)
BULLET = re.compile(r"^[-*•] +")
_DATE = re.compile(
    r"\b(?:19|20)\d\d\b|\d+/\d+|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b|^today$"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d",
    re.IGNORECASE,
)


@dataclass(slots=True)
class DocumentLine:
    """One reading of a line. Whether it holds is decided over the whole document."""

    whole: str  # the text, should the reading not hold
    text: str
    form: str = "plain"
    name: str | None = None
    start: str | None = None
    end: str | None = None
    untimed: str = ""  # the text with its label, should only the time hold
    level: int = 0  # of a heading
    is_listed: bool = False  # after a bullet
    is_bold: bool = False  # its name
    after_blank: bool = False


def parse_line(line: str, *, markdown: bool) -> DocumentLine:
    level = marks.end() - 1 if (marks := re.match(r"#{1,6} ", line)) else 0
    line = line.lstrip("# ") if level else line
    if markdown:
        line = re.sub(r"\\([^\w\s]|_)", r"\1", line.removesuffix("\\").replace("&nbsp;", " ")).strip()
    bare = re.sub(r"^(?:[-*•>]+|\d{1,4}[.)]) +", "", line)
    if bold := _BOLD_START.match(bare):
        label, rest = bold[3].strip(), bare[bold.end() :]
        # Bold sets a name apart as a colon does.
        is_set_apart = ":" in label or re.match(r" ?:|\s*[\[(]?\d+:\d", rest)
        colon = ":" if not is_set_apart and names.looks_like_name(label) else ""
        bare = f"{bold[1]}{label}{colon}{rest}"
    found = _parse(bare)
    found.level, found.is_bold, found.is_listed = level, bool(bold), bool(BULLET.match(line))
    found.whole = bare if bold and found.name and found.text else line
    if found.form == "plain":
        found.text = bare if line.startswith(">> ") else BULLET.sub("", line)
    return found


def _parse(line: str) -> DocumentLine:
    if lead := _LEADING.match(line) or _IN_SECONDS.match(line):
        rest = line[lead.end() :]
        found = _labelled(rest)
        if found.name is None and names.looks_like_name(rest) and not re.search(r"[.…]$|^[\[(]", rest):
            found = DocumentLine(rest, "", "time and name", rest)
        elif found.name is None:
            found.form = "time" if lead["bracket"] or not rest else "bare time"
        found.start, found.end, found.untimed = lead["start"], lead["end"], rest
        return found
    for form, pattern in _NAME_AND_TIME if re.search(r"\d:\d", line[:140]) else ():
        if match := pattern.match(line):
            name, gap = " ".join(match["name"].split()), match.groupdict().get("gap") or ""
            is_teams = gap == "   " and form == "heading" and match["start"][-1].isdigit()
            if _DATE.search(name) and not is_teams and form != "zoom":
                continue
            rest = line[match.end() :]
            is_set_apart = gap not in ("", " ")
            if form == "zoom" or names.looks_like_name(name) or (is_set_apart and names.could_be_name(name)):
                return DocumentLine(line, rest, form, name, match["start"], match["end"])
            if form == "heading" or match[0].endswith(": "):
                return DocumentLine(line, rest, "doubtful heading", name, match["start"], match["end"])
    found = _labelled(line)
    if found.name and (lead := _LEADING.match(found.text)) and lead["bracket"]:
        found.text, found.start, found.end = found.text[lead.end() :], lead["start"], lead["end"]
    return found


def _labelled(line: str) -> DocumentLine:
    label, text = names.split_label(line.replace("\t", " "))
    if label is not None and not label.endswith(("http", "https")):
        return DocumentLine(line, text.strip(), "label", " ".join(label.split()))
    label, text = names.split_bracketed(line)
    if label is not None:
        return DocumentLine(line, text, "no colon", label)
    if (match := _IN_COLUMN.match(line)) and names.looks_like_name(match[1]):
        return DocumentLine(line, line[match.end() :], "no colon", match[1])
    return DocumentLine(line, line)
