"""Ties edits to a meeting's lines, and finds the meeting and those lines again in another reading of it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial
from heapq import nlargest
from itertools import accumulate

from msgspec.structs import replace

from meetsum_core.common.printable import one_line
from meetsum_core.meeting import Meeting
from meetsum_core.store.edits import identity, store
from meetsum_core.store.edits.store import Anchor, AnchoredEdit, Drop, Edit, Record, Rename

Subject = tuple[str, int | str]  # an edit's slot, and a line's position or a speaker's label
_LEAST_OPENING = 30  # words; fewer may be the greeting of any meeting
_TELLING_WORDS = 4  # a dropped line of fewer gives nothing away
_LINES_A_NAME = 3  # so that one line given to another speaker does not take the name along


class Anchors:
    def __init__(self, meeting: Meeting, *, garbled: bool = False) -> None:
        """`garbled` spells it as version 1 saw a file that was not clean UTF-8: in Windows-1252."""

        def spelt(text: str) -> str:
            if not garbled or text.isascii():
                return text
            encoding = meeting.encoding.lower().removesuffix("-sig")
            return text.encode(encoding, "ignore").decode("cp1252", "ignore")

        self.is_garbled = garbled
        self._speakers = {spelt(label): label for label in meeting.speakers}
        traces = [identity.trace(spelt(u.text)) for u in meeting.utterances]
        self._offsets = [0, *accumulate(map(len, traces))]
        self._lines = [
            Anchor(spelt(u.text), u.start, u.speaker and spelt(u.speaker), u.id, word)
            for u, word in zip(meeting.utterances, self._offsets, strict=False)
        ]
        self._by_text: defaultdict[str, list[int]] = defaultdict(list)
        for index, line in enumerate(self._lines):
            self._by_text[line.text].append(index)
        name, path = one_line(meeting.name), one_line(str(meeting.path or ""))
        # This reading's record, without any edit.
        self.blank = Record(meeting=name, path=path or None, date=meeting.date, trace=b"".join(traces))

    def tie(self, edit: Edit, at: int | str) -> list[AnchoredEdit]:
        own = [at] if isinstance(at, int) else (n for n, line in enumerate(self._lines) if line.speaker == at)
        return [AnchoredEdit(edit, self._lines[n]) for n in nlargest(_LINES_A_NAME, own, key=self._length)]

    def distance(self, saved: Record) -> tuple[bool, bool]:
        """Whether its words differ, and whether its file does."""
        return saved.trace != self.blank.trace, not saved.is_of_same_file(self.blank)

    def surely_owns(self, saved: Record, saved_meanwhile: bool) -> bool:
        """`saved_meanwhile` is for a browser that opened after this one, perhaps on a file that had grown."""
        was, now = saved.trace, self.blank.trace
        could_be_a_script = len(was) < identity.LONGEST_SCRIPT
        if saved.date and self.blank.date and saved.date != self.blank.date:
            return was == now and not could_be_a_script
        if not saved.is_of_same_file(self.blank):
            return was == now or (len(was) >= _LEAST_OPENING and now.startswith(was))
        if now.startswith(was) or (saved_meanwhile and identity.is_revised(now, was)):
            return True
        # A line's own edit would stay off a line that changed its sense, but a name has no such check.
        is_at_risk = could_be_a_script and any(isinstance(tied.edit, Rename) for tied in saved.edits)
        changed = (lines and not says_the_same for _, lines, says_the_same in self._follow(saved))
        return identity.is_revised(was, now) and not (is_at_risk and any(changed))

    def perhaps_owns(self, saved: Record) -> bool:
        """Whether half the word triples agree. Where words and file leave a doubt, the user decides."""
        shorter, longer = sorted((saved.trace, self.blank.trace), key=len)
        triples = {longer[at : at + 3] for at in range(len(longer))}
        return 2 * sum(shorter[at : at + 3] in triples for at in range(len(shorter))) > len(shorter)

    def resolve(self, record: Record) -> tuple[dict[Subject, Edit], list[AnchoredEdit]]:
        """The edits that fit this reading of the meeting, and those that fit nothing here."""
        edits: dict[Subject, Edit] = {}
        renames: dict[tuple[str | None, Edit], tuple[AnchoredEdit, list[int]]] = {}
        unplaced = []
        for tied, lines, says_the_same in self._follow(record):
            if isinstance(tied.edit, Rename):
                _, spoken = renames.setdefault((tied.line.speaker, tied.edit), (tied, []))
                spoken.extend(lines[:1])
            elif lines and says_the_same:
                for index in lines[:1] if isinstance(tied.edit, store.ItemEdit | store.TopicEdit) else lines:
                    if edits.get((tied.edit.slot, index)) != Drop():
                        edits[tied.edit.slot, index] = tied.edit
            else:
                unplaced.append(tied)
        for tied, spoken in renames.values():
            label = self._label(tied.line.speaker, spoken)
            if not label or edits.setdefault((Rename.slot, label), tied.edit) != tied.edit:
                unplaced.append(tied)
        return edits, [replace(tied, line=replace(tied.line, word=None)) for tied in unplaced]

    def _follow(self, record: Record) -> Iterator[tuple[AnchoredEdit, list[int], bool]]:
        """Each edit, the lines that now hold its words, and whether they say the same."""
        opening = self.blank.trace[: 2 * len(record.trace) + 100]
        places = cache(partial(identity.word_places, record.trace, opening))  # most lines are found without
        for tied in record.edits:
            is_drop = isinstance(tied.edit, Drop)
            lines = self._same_line(tied.line, self.blank.trace.startswith(record.trace))
            lines = lines or self._same_words(tied.line, places(), is_drop)
            was, now = tied.line.text, " ".join(self._lines[index].text for index in lines)
            # Mending a misheard name must not bring a dropped line back.
            lenient = is_drop and len(record.trace) >= identity.LONGEST_SCRIPT
            yield tied, lines, now == was or identity.says_the_same(was, now, any_correction=lenient)

    def _label(self, old: str | None, lines: list[int]) -> str | None:
        """Whoever says most of the lines now, since a second diarization deals the same labels anew."""
        votes: Counter[str | None] = Counter([old] * (old in self._speakers))  # it counts for half a line
        votes.update(2 * [self._lines[index].speaker for index in lines])
        return self._speakers.get(max(votes, key=votes.__getitem__, default=None) or "")

    def _same_line(self, anchor: Anchor, unchanged: bool) -> list[int]:
        fitting = {}
        for index in self._by_text.get(anchor.text, ()):
            line = self._lines[index]
            in_place, same_speaker = unchanged and line.word == anchor.word, line.speaker == anchor.speaker
            if anchor.start is None:
                is_marked = line.id == anchor.id and not _span(anchor)
            else:
                is_marked = line.start == anchor.start
            if in_place or (same_speaker and is_marked):
                fitting[index] = in_place, same_speaker, line.id == anchor.id
        return sorted(fitting, key=fitting.__getitem__)[-1:]

    def _same_words(self, anchor: Anchor, places: dict[int, int], is_drop: bool) -> list[int]:
        """The lines that now hold the edit's words: one, or the parts of a line that was split."""
        span = _span(anchor)
        held = Counter(bisect_right(self._offsets, places[place]) - 1 for place in span if place in places)
        is_cut_short = is_drop and any(n == self._length(at) >= _TELLING_WORDS for at, n in held.items())
        if 2 * held.total() <= len(span) and not is_cut_short:
            return []
        # An edit follows its words into a longer line, but a dropped "Okay" does not take that line away.
        enough = _TELLING_WORDS if is_drop else len(span) / 2
        return [index for index, words in held.items() if words >= min(enough, self._length(index) / 2)]

    def _length(self, index: int) -> int:
        return self._offsets[index + 1] - self._offsets[index]


def _span(anchor: Anchor) -> range:
    if anchor.word is None:
        return range(0)
    return range(anchor.word, anchor.word + len(identity.trace(anchor.text)))
