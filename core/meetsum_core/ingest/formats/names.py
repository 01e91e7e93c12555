"""Tells the name in `Name: text` from words that merely stand before a colon."""

import re
from collections import Counter
from collections.abc import Sequence

from meetsum_core.ingest.sounds import is_sound

_LABEL = re.compile(
    r"\[([^\[\]:]{1,60}):\] ?|\[([^\[\]:]{1,60})\]: ?|\((speaker [\d?]+)\) ?"
    r"|([^:：]{1,80}?) ?(?::(?: |$|(?=[^\W\d_]))|：)"
)
_IN_BRACKETS = re.compile(r"(?:\[([^\[\]]{1,60})\]|\(([^()]{1,60})\)) +")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PARTICLES = frozenset(
    "de del della der den di da do dos du la le van von y e al el bin ibn ter ten zu of the and".split()
)
_SPEECH = frozenset(
    """i i'm i'll we we're we'll you you're they it it's he she that that's this these those there there's
    here here's is are was were be have has had said says say what why how so but if like let's not one
    thing to""".split()
)
_ROLES = frozenset("question answer comment motion conclusion".split())  # speakers only in some documents
_FIELDS = """title, date, time, date and time, date/time, start, end, start time, end time, duration, length,
    location, place, venue, subject, topic, attendees, participants, present, absent, apologies, speakers,
    invited, attachments, agenda, meeting, meeting id, meeting title, meeting name, meeting date, project,
    recording, recorded, source, file, language, kind, transcript, summary, keywords, summary keywords,
    author, tags, exported, created, generated, organizer, version, link, url, re"""
_OPENERS = """note, notes, nb, ps, action, action item, action items, decision, decisions, next, next steps,
    todo, to do, update, reminder, remember, warning, important, example, for example, problem, issue, result,
    status, deadline, goal, reason, step, item, option, part, point, phase, plan, number, chapter, first,
    second, third, finally, also, again, okay, ok, yes, no, well, look, listen, two, three, break, http,
    https, mailto, edit, tip, total, budget, error, at, by, until, around, and, but, or, then, because,
    plus"""
HEADER_FIELDS = frozenset(re.split(r",\s+", _FIELDS))
_LEAD_INS = HEADER_FIELDS.union(re.split(r",\s+", _OPENERS))


def split_bracketed(line: str) -> tuple[str | None, str]:
    """For `[Name] text` and `(NAME) text`, which only a whole file can tell from an aside."""
    match = _IN_BRACKETS.match(line)
    if match and looks_like_name(name := match[1] or match[2]) and not is_sound(match[0].strip()):
        return name, line[match.end() :]
    return None, line


def split_label(line: str) -> tuple[str | None, str]:
    """What could be a name, and the text after it."""
    match = _LABEL.match(line)
    return (match[match.lastindex or 0].strip(), line[match.end() :]) if match else (None, line)


def could_be_name(label: str) -> bool:
    """People call themselves all sorts of things in a call, so this only rules out the impossible."""
    words = _ASIDE.sub(" ", label).lower().replace("’", "'").split() or label.split()
    if not 0 < len(words) <= 10 or label.endswith(("?", "!", ",")) or not re.search(r"\w", label):
        return False
    if re.search(r"\d:\d|->|[。，！？]", label) or " ".join(words).rstrip("0123456789# ") in _LEAD_INS:
        return False
    return _is_capitalized(label) or not any(word.strip(",.") in _SPEECH for word in words)


def looks_like_name(label: str) -> bool:
    words = _ASIDE.sub(" ", label).split()
    if label.lower() == label.upper() and (len(words) > 5 or re.search(r"[\u3040-\u9fff]{9}", label)):
        return False  # in a script without capitals, only its length tells a name from a clause
    return could_be_name(label) and _is_capitalized(label) and len(label.split()) <= 6


def speakers_among(labels: Sequence[str | None]) -> set[str]:
    """Judges the labels of a whole file, given one for each line or cue and None where there is none."""
    counts = Counter(label for label in labels if label is not None)
    possible = {label for label in counts if could_be_name(label)}
    likely = {label for label in possible if looks_like_name(label)}
    recurring = {label for label in possible if counts[label] > 1}
    if sum(counts[label] for label in possible) >= 0.6 * len(labels):
        return likely | recurring | {x for x in possible if len(x.split()) <= 4 or len(labels) > 50}
    likely = {label for label in likely if label.lower() not in _ROLES or counts[label] * 5 > len(labels) > 9}
    opens_file = any(label in likely for label in labels[:1])
    if opens_file or likely & recurring or len(likely) * 5 >= max(len(labels), 6):
        return likely | {label for label in recurring if len(label.split()) <= 3}
    short = {label for label in recurring if len(label.split()) <= 2}
    return short if len(short) > 1 else set()


def _is_capitalized(label: str) -> bool:
    words = _ASIDE.sub(" ", label).split()
    speech = [word for word in words if word.lower().replace("’", "'") in _SPEECH]
    if len(speech) > 1 or (speech and speech == words and label.lower() not in ("i", "you", "he", "she")):
        return False
    in_lower_case = {word for word in words if word.islower()}
    return in_lower_case <= _PARTICLES and not (words and words[-1].islower())
