"""Ties edits to a meeting's lines, and finds those lines again in another reading of it."""

import dataclasses
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import accumulate

from msgspec.structs import replace

from meetsum_core.meeting import Meeting
from meetsum_core.store.edits import identity
from meetsum_core.store.edits.kinds import Anchor, AnchoredEdit, Drop, Edit, ItemEdit, Rename, TopicEdit
from meetsum_core.store.edits.store import Record

Subject = tuple[str, int | str]  # an edit's slot, and a line's position or a speaker's label
_TELLING_WORDS = 4  # a dropped line of fewer gives nothing away
_LINES_A_NAME = 3  # so that one line given to another speaker does not take the name along


class Anchors:
    def __init__(self, meeting: Meeting, *, garbled: bool = False) -> None:
        """`garbled` spells it as version 1 saw a file that was not clean UTF-8: in Windows-1252."""

        def spelt(text: str) -> str:
            if not garbled or text.isascii():
                return text
            return text.encode(meeting.encoding.lower().removesuffix("-sig"), "ignore").decode(
                "cp1252", "ignore"
            )

        self._lines = meeting.utterances
        if garbled:
            self._lines = tuple(
                dataclasses.replace(u, text=spelt(u.text), speaker=u.speaker and spelt(u.speaker))
                for u in self._lines
            )
        self._speakers = {spelt(label): label for label in meeting.speakers}
        traces = [identity.trace(line.text) for line in self._lines]
        self.trace = b"".join(traces)
        self._offsets = [0, *accumulate(map(len, traces))]
        self._by_text: defaultdict[str, list[int]] = defaultdict(list)
        for index, line in enumerate(self._lines):
            self._by_text[line.text].append(index)

    def tie(self, edit: Edit, at: int | str) -> list[AnchoredEdit]:
        own = [at] if isinstance(at, int) else (n for n, line in enumerate(self._lines) if line.speaker == at)
        lines = ((self._lines[n], self._offsets[n]) for n in nlargest(_LINES_A_NAME, own, key=self._length))
        return [AnchoredEdit(edit, Anchor(u.text, u.start, u.speaker, u.id, word)) for u, word in lines]

    def resolve(self, record: Record) -> tuple[dict[Subject, Edit], list[AnchoredEdit]]:
        """The edits that fit this reading of the meeting, and those that fit nothing here."""
        edits: dict[Subject, Edit] = {}
        renames: defaultdict[tuple[str | None, Edit], list[tuple[AnchoredEdit, list[int]]]] = defaultdict(
            list
        )
        unplaced = []
        for tied, lines, says_the_same in self._follow(record):
            if isinstance(tied.edit, Rename):
                renames[tied.line.speaker, tied.edit].append((tied, lines))
            elif lines and says_the_same:
                for index in lines[:1] if isinstance(tied.edit, ItemEdit | TopicEdit) else lines:
                    if edits.get((tied.edit.slot, index)) != Drop():
                        edits[tied.edit.slot, index] = tied.edit
            else:
                unplaced.append(tied)
        for (old, rename), found in renames.items():
            label = self._label(old, [lines[0] for _, lines in found if lines])
            if not label or edits.setdefault((rename.slot, label), rename) != rename:
                unplaced.append(found[0][0])
        return edits, [replace(tied, line=replace(tied.line, word=None)) for tied in unplaced]

    def puts_a_name_in_doubt(self, record: Record) -> bool:
        """Whether the record has a name, and an edited line that now says something else."""
        return any(isinstance(tied.edit, Rename) for tied in record.edits) and any(
            lines and not says_the_same for _, lines, says_the_same in self._follow(record)
        )

    def _follow(self, record: Record) -> Iterator[tuple[AnchoredEdit, list[int], bool]]:
        wanted = (place for tied in record.edits for place in _span(tied.line))
        places = identity.word_places(record.trace, self.trace[: 2 * len(record.trace) + 100], wanted)
        for tied in record.edits:
            is_drop = isinstance(tied.edit, Drop)
            lines = self._same_line(tied.line, self.trace.startswith(record.trace))
            lines = lines or self._same_words(tied.line, places, is_drop)
            now = " ".join(self._lines[index].text for index in lines)
            # Mending a misheard name must not bring a dropped line back.
            lenient = is_drop and len(record.trace) >= identity.LONGEST_SCRIPT
            was = tied.line.text
            yield tied, lines, now == was or identity.says_the_same(was, now, any_correction=lenient)

    def _label(self, old: str | None, lines: list[int]) -> str | None:
        """Whoever says most of the lines now, since a second diarization deals the same labels anew."""
        votes: Counter[str | None] = Counter([old] * (old in self._speakers))  # it counts for half a line
        votes.update(2 * [self._lines[index].speaker for index in lines])
        return self._speakers.get(max(votes, key=votes.__getitem__, default=None) or "")

    def _same_line(self, anchor: Anchor, unchanged: bool) -> list[int]:
        def agreement(index: int) -> tuple[bool, bool, bool]:
            line = self._lines[index]
            in_place = unchanged and self._offsets[index] == anchor.word
            return in_place, line.speaker == anchor.speaker, line.id == anchor.id

        def fits(index: int) -> bool:
            in_place, same_speaker, same_id = agreement(index)
            if anchor.start is not None and anchor.start == self._lines[index].start and same_speaker:
                return True
            return in_place or (not _span(anchor) and anchor.start is None and same_speaker and same_id)

        return sorted(filter(fits, self._by_text.get(anchor.text, ())), key=agreement)[-1:]

    def _same_words(self, anchor: Anchor, places: dict[int, int], is_drop: bool) -> list[int]:
        """The lines that now hold the edit's words: one, or the parts of a line that was split."""
        span = _span(anchor)
        held = Counter(bisect_right(self._offsets, places[place]) - 1 for place in span if place in places)
        is_cut_short = is_drop and any(n == self._length(at) >= _TELLING_WORDS for at, n in held.items())
        if 2 * held.total() <= len(span) and not is_cut_short:
            return []
        # An edit follows its words into a longer line, but a dropped "Okay" does not take that line away.
        return [
            index
            for index, words in held.items()
            if 2 * words >= self._length(index)
            or (words >= _TELLING_WORDS if is_drop else 2 * words >= len(span))
        ]

    def _length(self, index: int) -> int:
        return self._offsets[index + 1] - self._offsets[index]


def _span(anchor: Anchor) -> range:
    if anchor.word is None:
        return range(0)
    return range(anchor.word, anchor.word + len(identity.trace(anchor.text)))
