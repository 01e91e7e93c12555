"""Ties edits to a meeting's lines, and finds those lines again in another reading of it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import replace
from heapq import nlargest
from itertools import accumulate

from meetsum_core.meeting import Meeting
from meetsum_core.store.edits import identity
from meetsum_core.store.edits.store import Edit, Record

_LINES_A_NAME = 3  # so that one line given to another speaker does not take the name along


class Anchors:
    def __init__(self, meeting: Meeting) -> None:
        self._lines = meeting.utterances
        self._speakers = frozenset(meeting.speakers)
        traces = [identity.trace(line.text) for line in self._lines]
        self.trace = b"".join(traces)
        self._offsets = [0, *accumulate(map(len, traces))]
        self._by_text: defaultdict[str, list[int]] = defaultdict(list)
        for index, line in enumerate(self._lines):
            self._by_text[line.text].append(index)

    def tie(self, action: str, index: int, name: str | None = None) -> Edit:
        line = self._lines[index]
        return Edit(action, line.text, line.start, line.speaker, line.id, self._offsets[index], name)

    def tie_name(self, label: str, name: str) -> list[Edit]:
        own = (index for index, line in enumerate(self._lines) if line.speaker == label)
        return [self.tie("rename", index, name) for index in nlargest(_LINES_A_NAME, own, key=self._length)]

    def resolve(self, record: Record) -> tuple[dict[int, str], dict[str, str], list[Edit]]:
        """Each line's mark, each renamed speaker's name, and the edits that fit nothing here."""
        wanted = (place for edit in record.edits for place in _span(edit))
        places = identity.word_places(record.trace, self.trace, wanted)
        unchanged = record.trace == self.trace
        marks: dict[int, str] = {}
        names: dict[str, str] = {}
        renames: defaultdict[tuple[str | None, str], list[tuple[Edit, list[int]]]] = defaultdict(list)
        orphans = []
        for edit in record.edits:
            lines = self._same_line(edit, unchanged) or self._same_words(edit, places)
            if edit.action == "rename" and edit.name:
                renames[edit.speaker, edit.name].append((edit, lines))
            elif lines:
                marks.update(dict.fromkeys(lines, f"{edit.action} {edit.about or ''}".strip()))
            else:
                orphans.append(edit)
        for (old, name), tied in renames.items():
            label = self._label(old, [lines[0] for _, lines in tied if lines])
            if not label or names.setdefault(label, name) != name:
                orphans.append(tied[0][0])
        return marks, names, [replace(edit, word=None) for edit in orphans]

    def _label(self, old: str | None, lines: list[int]) -> str | None:
        """Whoever says most of the lines now, since a second diarization deals the same labels anew."""
        votes: Counter[str | None] = Counter(
            [old] if old in self._speakers else []
        )  # it counts for half a line
        votes.update(2 * [self._lines[index].speaker for index in lines])
        return max(votes, key=votes.__getitem__, default=None)

    def _same_line(self, edit: Edit, unchanged: bool) -> list[int]:
        def agreement(index: int) -> tuple[bool, bool, bool]:
            line = self._lines[index]
            in_place = unchanged and self._offsets[index] == edit.word
            return in_place, line.speaker == edit.speaker, line.id == edit.id

        def fits(index: int) -> bool:
            in_place, same_speaker, same_id = agreement(index)
            if edit.start is not None and edit.start == self._lines[index].start and same_speaker:
                return True
            return in_place or (not _span(edit) and edit.start is None and same_speaker and same_id)

        return sorted(filter(fits, self._by_text.get(edit.text, ())), key=agreement)[-1:]

    def _same_words(self, edit: Edit, places: dict[int, int]) -> list[int]:
        """The lines that now hold the edit's words: one, or the parts of a line that was split."""
        span = _span(edit)
        held = Counter(bisect_right(self._offsets, places[place]) - 1 for place in span if place in places)
        if 2 * held.total() <= len(span):
            return []
        # A pin follows its words into a longer line; a drop must not take other words away with it.
        return [
            index
            for index, words in held.items()
            if 2 * words >= self._length(index) or (edit.action != "drop" and 2 * words >= len(span))
        ]

    def _length(self, index: int) -> int:
        return self._offsets[index + 1] - self._offsets[index]


def _span(edit: Edit) -> range:
    return range(0) if edit.word is None else range(edit.word, edit.word + len(identity.trace(edit.text)))
