"""Undoes what recognizers and recorders do to a transcript. Every line that is left keeps its id."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np
from rapidfuzz import fuzz

from meetsum_core.common.arrays import numbered
from meetsum_core.common.lazy import LazySequence
from meetsum_core.common.printable import counted
from meetsum_core.ingest.nbest import hypothesis_of, segment_of
from meetsum_core.ingest.segments import join_pieces, split_pieces
from meetsum_core.ingest.sentences import BREATH, ends_sentence, is_scrap
from meetsum_core.ingest.sounds import MARKER, is_sound
from meetsum_core.meeting import Chapter, Hypothesis, Meeting
from meetsum_core.text.words import fold, tokenize

_LONGEST_LOOP = 40  # words in one round
_LOOPED = ((7, 12), (4, 32))  # the least rounds, with the least words after the first; chants stay below
_ECHO_LIKENESS = 85  # of 100
_TELLING_ECHO = 5  # words; two such echoes show that one speaker's microphone hears the other
_LONGEST_NOTE = 3  # words in brackets that have a caption to themselves
_SLACK = 0.1  # seconds of overlap, beyond which two people really spoke
_SLOW = 1.5  # seconds a word
# What Whisper learned from subtitles, and writes where nobody speaks.
_STOCK = re.compile(
    r"(subtitle[sd]|captions|captioning|transcription|transcribed) (provided )?by \w+( \w+){0,4}$"
    r"|(thanks|thank you)( so much)? for watching|.*\bsubscribe to (my|our|the) channel|please subscribe"
)
_TAG = re.compile(
    r"\s*[(\[](?:unverified|guest|external|(?:co-?)?host|(?:s?he|they)/[\w/]+)[)\]]|['’]s presentation$",
    re.IGNORECASE,
)


class _Draft:
    """A meeting under repair. A word is removed by blanking its piece, so that confidences stay in step."""

    def __init__(self, meeting: Meeting) -> None:
        self.meeting, self.lines = meeting, list(meeting.utterances)
        self.words = [split_pieces(line.text) for line in self.lines]
        self.has_own_ids = any(line.id != str(number) for number, line in enumerate(self.lines, 1))
        self.changed: set[int] = set()
        self.joined: dict[int, list[int]] = {}  # the rows that make up a line, under the first of them

    def text(self, row: int) -> str:
        return join_pieces(self.words[row])

    def remove(self, row: int, places: range | None = None) -> None:
        self.changed.add(row)
        for place in places or range(len(self.words[row])):
            self.words[row][place] = ""


def repair(meeting: Meeting) -> Meeting:
    """A file with ids of its own keeps every row, if only as an empty one."""
    if meeting.asr and meeting.has_human:
        return meeting  # two transcripts, lined up to be compared
    draft = _Draft(meeting)
    done = [said.format(counted(count, unit)) for step, said, unit in _STEPS if (count := step(draft))]
    if not done or not any(map(any, draft.words)):
        return meeting
    notice = f"{', '.join(done)}; --as-is leaves the file unrepaired"
    return replace(_finished(draft), notices=(*meeting.notices, notice))


def _one_name_each(draft: _Draft) -> int:
    def key(name: str) -> str:
        bare = re.sub(r"^([^\W\d]+), ([^\W\d]+)$", r"\2 \1", _TAG.sub("", name).strip("* "))
        return " ".join(fold(bare).split()) if len(bare) > 2 else name

    counts = Counter(line.speaker for line in draft.lines if line.speaker)
    ranked = sorted(counts, key=lambda name: (not _TAG.search(name), not name.islower(), counts[name]))
    best = {key(name): name for name in ranked}
    renamed: dict[str | None, str] = {name: best[key(name)] for name in counts if best[key(name)] != name}
    draft.lines = [replace(u, speaker=renamed[u.speaker]) if u.speaker in renamed else u for u in draft.lines]
    return len(renamed)


def _noise_markers(draft: _Draft) -> int:
    count = 0
    for row, words in enumerate(draft.words):
        markers = list(MARKER.finditer(text := "".join(words)))
        ends = list(accumulate(map(len, words))) if markers else []
        for found in markers:
            first, stop = bisect_left(ends, found.start() + 1), bisect_left(ends, found.end()) + 1
            is_cue = found[0] == text.strip() and len(words) <= _LONGEST_NOTE and not ends_sentence(text)
            is_inside = first > 0 and stop < len(words) and not ends_sentence(words[first - 1])
            stands_apart = "".join(words[first:stop]).strip("., \n") == found[0]
            if stands_apart and ((is_cue and draft.lines[row].end) or is_sound(found[0], is_inside)):
                draft.remove(row, range(first, stop))
                count += 1
    return count


def _invented_lines(draft: _Draft) -> int:
    """A host does thank people for watching, but not at the pace of a line in ten seconds."""
    count = 0
    for row, line in enumerate(draft.lines):
        said = " ".join(tokenize(line.text)) if len(line.text) < 100 else ""
        seconds = line.end - line.start if line.end and line.start is not None else 0
        is_stock = seconds > _SLOW * len(draft.words[row]) and _STOCK.match(said)
        if line.id in draft.meeting.over_silence or is_stock or re.search(r"\bamara org community", said):
            draft.remove(row)
            count += 1
    return count


def _echoes(draft: _Draft) -> int:
    """One speaker's words at the same moment under another's name. The copy is the one that mostly lags."""
    found = list(_echo_candidates(draft))
    telling = [(pair, lag) for row, pair, lag in found if len(draft.words[row]) >= _TELLING_ECHO]
    pairs, lags = Counter(pair for pair, _ in telling), Counter(pair for pair, lag in telling if lag)
    rows = {row for row, pair, _ in found if pairs[pair] > 1 and lags[pair] > lags[pair[::-1]]}
    for row in rows:
        draft.remove(row)
    return len(rows)


def _echo_candidates(draft: _Draft) -> Iterator[tuple[int, tuple[str | None, ...], bool]]:
    """Lines that another says at the same time: the row, the two speakers, and whether it comes second."""
    timed = sorted(
        (u.recording or "", u.start, row, u.end)
        for row, u in enumerate(draft.lines)
        if u.speaker and u.start is not None and u.end and any(draft.words[row])
    )
    for at, (recording, start, row, end) in enumerate(timed):
        speaker = draft.lines[row].speaker
        near: dict[str | None, list[int]] = {}
        for other_recording, other_start, other, other_end in timed[max(at - 6, 0) : at + 7]:
            overlaps = other_recording == recording and min(end, other_end) > max(start, other_start)
            if overlaps and draft.lines[other].speaker != speaker:
                near.setdefault(draft.lines[other].speaker, []).append(other)
        for source, rows in near.items():
            said, heard = (" ".join(tokenize(" ".join(map(draft.text, some)))) for some in ([row], rows))
            is_part = len(draft.words[row]) >= _TELLING_ECHO and len(said) < len(heard)
            if (fuzz.partial_ratio if is_part else fuzz.ratio)(said, heard) >= _ECHO_LIKENESS:
                yield row, (speaker, source), (start, row) > (draft.lines[rows[0]].start or 0, rows[0])


def _loops(draft: _Draft) -> int:
    """Words that one speaker says round and round, within a line or over several. The first round stays."""
    places = [(row, at) for row, words in enumerate(draft.words) for at, word in enumerate(words) if word]
    keys = [
        (draft.words[row][at].lower().strip(".,?!…-。、， \n"), draft.lines[row].speaker)
        for row, at in places
    ]
    said = numbered(keys)
    count = 0
    for size in range(1, min(_LONGEST_LOOP + 1, len(said))):
        repeats = said[size:] == said[:-size]
        edges = np.flatnonzero(np.diff(repeats, prepend=False, append=False)).reshape(-1, 2)
        least = min(max((rounds - 1) * size, words) for rounds, words in _LOOPED)
        for first, stop in edges[np.diff(edges)[:, 0] >= least].tolist():
            if any(word[:1].isalpha() for word, _ in keys[first : first + size]):
                extra = range(first + size, first + size + (stop - first) // size * size)
                (row, at), (last_row, last_at) = places[extra.start - 1], places[extra[-1]]
                if ends_sentence(ending := draft.words[last_row][last_at]):
                    draft.words[row][at] = ending
                for row, at in places[extra.start : extra.stop]:
                    draft.remove(row, range(at, at + 1))
                said[extra] = -1 - np.array(extra)
                count += 1
    return count


def _flipped_labels(draft: _Draft) -> int:
    """A word or two of one speaker's sentence that the file gives to another."""
    chains = [[0]]
    for row, (before, after) in enumerate(pairwise(() if draft.has_own_ids else draft.lines), 1):
        goes_on = after.text[:1].islower() and not ends_sentence(before.text)
        is_whole = goes_on and all(words and all(words) for words in draft.words[row - 1 : row + 1])
        at_once = before.end and after.start and -_SLACK < after.start - before.end < BREATH
        if not (is_whole and at_once and before.speaker != after.speaker):
            chains.append([])
        chains[-1].append(row)
    for rows in (rows for rows in chains if len(rows) > 1):
        owners = {draft.lines[row].speaker for row in rows if not is_scrap(draft.words[row])}
        # Where names come from each person's own microphone, one may well finish another's sentence.
        is_flip = draft.meeting.asr or draft.lines[rows[0]].speaker == draft.lines[rows[-1]].speaker
        if is_flip and len(owners) == 1 and ends_sentence(draft.lines[rows[-1]].text):
            draft.joined[rows[0]] = rows
            draft.lines[rows[0]] = replace(draft.lines[rows[0]], speaker=owners.pop())
    return len(draft.joined)


_STEPS = (
    (_one_name_each, "merged {} of a speaker's name", "other spelling"),
    (_noise_markers, "removed {}", "noise marker"),
    (_invented_lines, "removed {} invented over silence", "line"),
    (_echoes, "removed {} of echo", "line"),
    (_loops, "shortened {}", "loop"),
    (_flipped_labels, "corrected {}", "flipped speaker label"),
)


def _finished(draft: _Draft) -> Meeting:
    meeting, asr = draft.meeting, draft.meeting.asr
    taken = {row for rows in draft.joined.values() for row in rows[1:]}
    kept = [row for row, w in enumerate(draft.words) if draft.has_own_ids or (any(w) and row not in taken)]
    changed = {row: [row] for row in draft.changed} | draft.joined
    for row, rows in changed.items():
        text = join_pieces(word for part in rows for word in draft.words[part])
        draft.lines[row] = replace(draft.lines[row], text=text, end=draft.lines[rows[-1]].end)

    def hypotheses(at: int) -> tuple[Hypothesis, ...]:
        """The rivals of a repaired line have the same fault, and go."""
        assert asr
        if (row := kept[at]) not in changed:
            return asr.lists[row]
        words = [word for part in changed[row] for word in draft.words[part]]
        heard = [word for part in changed[row] for word in segment_of(asr.lists[part]).words]
        left = [word._replace(text=piece) for word, piece in zip(heard, words, strict=False) if piece]
        return (hypothesis_of(left, asr.lists[row][0].score),) if left else ()

    titles = {bisect_left(kept, chapter.first): chapter.title for chapter in meeting.chapters}
    return replace(
        meeting,
        utterances=tuple(draft.lines[row] for row in kept),
        asr=asr and replace(asr, lists=LazySequence(len(kept), hypotheses)),
        chapters=tuple(Chapter(first, title) for first, title in titles.items() if first < len(kept)),
    )
