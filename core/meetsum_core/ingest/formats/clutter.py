"""What a document holds besides its speech: notices, titles, dates, lists of people and notes."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from meetsum_core.common.clock import parse_time
from meetsum_core.ingest.dates import stated_date
from meetsum_core.ingest.formats import names
from meetsum_core.ingest.formats.layouts import DocumentLine, parse_line
from meetsum_core.ingest.sentences import ends_sentence

_NOTICE = re.compile(
    r"[^:?!]{1,80}:? (?:started|stopped) transcription|transcribed by \S*otter\.ai\S*|[-=_* ]{3,}"
    r"|this editable transcript was computer.generated.*",
    re.IGNORECASE,
)
_ENDED = re.compile(r"(?:meeting|transcription|session) ended after (\d[\d:]+)\W*", re.IGNORECASE)
_ENDED_IN_ANY_LANGUAGE = re.compile(r"(?![a-z])(?=.{20})[^:\[(]*?(\d\d:\d\d:\d\d)[^:.?!。]*")
_TRANSCRIPT = re.compile(
    r"(?:\W*(?:(?:full|meeting|raw) )?|.+ [-–] (?-i:(?![a-z])))"
    r"(?:trans[ck]ript(?:ion|ie)?|transcripción|transcrição|trascrizione|文字起こし|文字记录)[^\w.?!]*",
    re.IGNORECASE,
)
_OCCASION = re.compile(
    r"\b(?:meeting|sync|call|stand-?up|minutes|transcript|episode|session|review)\b", re.IGNORECASE
)
_NOTES = re.compile(
    r"(?:action items?|actions|next steps|decisions(?: made)?|summary|attendees|attendance|participants|links"
    r"|(?:date \w+ )?(?:the )?next meeting|(?:zoom )?chat|references|resources|notes)\W*",
    re.IGNORECASE,
)
_TITLE_FIELD = re.compile(
    r"\W*(?:(?:meeting )?(?:title|name)|subject|topic|meeting)[*_]*:[*_ ]*(.+)", re.IGNORECASE
)
_STAMPED = re.compile(
    r"-\d{8}(?:_\d{6})?(?:UTC)?(?:-.*)?$|-Meeting (?:Recording|Transcript)$| [-–] Transcript$"
)
_CREDIT_OR_LENGTH = re.compile(
    r"(?i:(?:exported|generated|created|transcribed|downloaded|recorded|transcript) (?:from|by|on|with|of) )"
    r"|(?:\d+ ?[^\W\d]{1,4}\.? ?){2,3}$"
)


def without_notices(raw: Sequence[str]) -> tuple[list[DocumentLine], float | None]:
    """The lines, parsed; also the meeting's length, where Google Meet states it."""
    markdown = any(line.startswith(("**", "# ", "## ", "### ", "- **")) for line in raw)
    closing = _closing_lines(raw)
    lines, ended, after_blank = [], None, True
    for at, text in enumerate(raw):
        line = parse_line(text, markdown=markdown) if text else None
        bare = " ".join(line.whole[:300].replace("*", "").strip("_").split()) if line else ""
        if found := (_ENDED_IN_ANY_LANGUAGE if at == closing else _ENDED).fullmatch(bare):
            ended = parse_time(found[1])
        if line is None or not bare or found or at > closing or _NOTICE.fullmatch(bare):
            after_blank = True
        else:
            line.after_blank, after_blank = after_blank, False
            lines.append(line)
    return lines, ended


def _closing_lines(raw: Sequence[str]) -> int:
    """Where Google Meet, after the last named turn, states the length and adds its disclaimer."""
    bare = [line.strip("#* ") for line in raw]
    if any(re.fullmatch(r"\d\d:\d\d:\d\d", line) for line in bare):
        for at in reversed([at for at, line in enumerate(bare) if line][-3:]):
            if _ENDED_IN_ANY_LANGUAGE.fullmatch(bare[at][:200]):
                return len(raw) if names.looks_like_name(bare[at].strip("0123456789: ")) else at
            if ":" in bare[at]:
                break
    return len(raw)


def after_transcript_heading(lines: list[DocumentLine]) -> list[DocumentLine]:
    """An agenda and notes may come first. A heading that follows turns is only a heading."""
    counts = Counter[str | None](line.name for line in lines if line.name)
    spoken = {at + 1 for at, x in enumerate(lines) if x.start and not x.text and x.form != "doubtful heading"}
    found = (at for at, x in enumerate(lines) if _TRANSCRIPT.fullmatch(x.whole[:200]))
    headings = [at for at in found if (lines[at].level or at not in spoken) and counts[lines[at].name] < 2]
    if not headings:
        return lines
    first = next((at for at in headings if lines[at].level), headings[0])
    before = [line.name for line in lines[:first] if line.name]
    after = {line.name for line in lines[first:] if line.name}
    turns = sum(name in after for name in before)
    has_notes = first + 1 < len(lines) and (turns < 2 or lines[first].level) and (after or not before)
    dropped = {*headings, *range(first if has_notes else 0)}
    return [line for at, line in enumerate(lines) if at not in dropped]


def without_header_blocks(lines: list[DocumentLine]) -> list[DocumentLine]:
    """Opening blocks of `Field: value` lines. Their labels never speak again, and they hold no sentence."""
    counts = Counter[str | None](line.name for line in lines if line.name)
    last_turn = max((at for at, line in enumerate(lines) if line.name), default=0)
    starts = [at for at, line in enumerate(lines[: min(last_turn + 1, 40)]) if line.after_blank or at == 0]
    dropped: set[int] = set()
    for first, last in pairwise(starts):
        block = lines[first:last]
        if any(x.start or counts[x.name] > 1 or ends_sentence(x.text) or not x.text for x in block):
            break
        if any(x.name and (x.name.lower() in names.HEADER_FIELDS or _OCCASION.search(x.name)) for x in block):
            dropped.update(range(first, last))
    return [line for at, line in enumerate(lines) if at not in dropped]


def without_events(lines: Sequence[DocumentLine]) -> list[DocumentLine]:
    """Between turns, Teams notes in the user's language that someone joined, left or stopped it."""
    speakers = {line.name for line in lines if line.form == "heading" and " " in (line.name or "")}

    def is_event(before: DocumentLine, line: DocumentLine) -> bool:
        words = line.text.split(" ", 12)
        starts = (" ".join(words[:size]) for size in range(max(len(words) - 5, 1), len(words)))
        is_apart = line.form == "plain" and line.after_blank and ends_sentence(before.text)
        return is_apart and not ends_sentence(line.text) and any(start in speakers for start in starts)

    return [*lines[:1], *(line for before, line in pairwise(lines) if not is_event(before, line))]


def without_preamble(lines: Sequence[DocumentLine]) -> list[DocumentLine]:
    """Titles, dates and lists of people come before the first turn; so may a sentence with no name."""
    first = next((at for at, line in enumerate(lines) if line.name or line.start), None)
    is_prose = first is None or first > max(len(lines) / 2, 12)
    kept: list[DocumentLine] = []
    is_value = False
    for at, line in enumerate(lines):
        if line.name or line.start:
            return [*kept, *lines[at:]]
        label = (names.split_label(line.text.replace("*", ""))[0] or line.text).lower().strip("*_: ")
        is_field = label in names.HEADER_FIELDS and not (is_prose and (kept or ends_sentence(line.text)))
        if not is_prose and _CREDIT_OR_LENGTH.match(line.text):
            continue
        goes_on = any(x.text[:1].islower() and not (x.after_blank or x.name) for x in lines[at + 1 : at + 2])
        is_long = len(line.text.split()) > 20
        is_speech = ends_sentence(line.text) or (not is_value and (is_prose or is_long or goes_on))
        if (is_speech or line.level) and not is_field:
            kept.append(line)
        is_value = is_field and len(line.text.strip("*_: ")) == len(label) and not is_prose
    return kept


def without_closing_notes(lines: Sequence[DocumentLine]) -> list[DocumentLine]:
    """Sections such as "Action items" in which nobody takes a turn, in a document where people do."""
    starts = [at for at, line in enumerate(lines) if line.level]
    if not any(line.name and not line.is_listed for line in lines):
        return list(lines)
    dropped: set[int] = set()
    for first, stop in pairwise([*starts, len(lines)]):
        has_turns = any(line.start or (line.name and not line.is_listed) for line in lines[first:stop])
        if _NOTES.fullmatch(heading_text(lines[first].whole)) and not has_turns:
            dropped.update(range(first, stop))
    return [line for at, line in enumerate(lines) if at not in dropped]


def stated_title(
    header: Sequence[DocumentLine], later_levels: Sequence[int]
) -> tuple[str | None, DocumentLine | None]:
    """With its line. A first heading like the later ones is a topic's, and no title."""
    for line in header:
        if found := _TITLE_FIELD.fullmatch(line.whole[:200]):
            return heading_text(found[1]), line
    for line in header[:1]:
        text = _STAMPED.sub("", heading_text(line.whole[:300]))
        is_field = (names.split_label(text)[0] or text).lower() in names.HEADER_FIELDS | {"audio file"}
        is_other = _CREDIT_OR_LENGTH.match(text) or re.fullmatch(r"(?i)\W*transcript\w*|[\W\d]*", text)
        is_topic = line.level and line.level in later_levels and not any(x.level for x in header[1:])
        is_speech = line.start or len(text) > 150 or text[:1].islower()
        if not (is_field or is_other or is_topic or is_speech or stated_date(["", text])):
            return text, line
    return None, None


def heading_text(text: str) -> str:
    return re.sub(r"^\d\d?(?:[.)]|(?:\.\d\d?)+\.?) +", "", text.replace("**", "").strip(' *_#:"'))
