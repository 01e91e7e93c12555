"""A reader's corrections, saved as they are made and found again with the meeting."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import structs

from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.meeting import Meeting
from meetsum_core.results import Kind, Topic
from meetsum_core.settings import Curation, ItemChange, TopicChange
from meetsum_core.store.cache import file_state
from meetsum_core.store.edits import identity, store
from meetsum_core.store.edits.anchors import Anchors, Subject
from meetsum_core.store.edits.store import Drop, Edit, ItemEdit, Pin, Reassign, Rename, TopicEdit

_Changes = dict[Subject, Edit | None]  # None takes an edit away


class Edits:
    """A change that cannot be saved raises InputError, still shows in `curation`, and is saved with the next.

    `notices` holds a sentence for each file or edit that could not be applied, and `lookalike` the edits of
    another file that may be this meeting.
    """

    def __init__(self, meeting: Meeting, folder: Path | None = None) -> None:
        self._meeting = meeting
        self._folder = folder or store.default_folder()
        self._saved: dict[Subject, Edit] = {}
        self._unsaved: _Changes = {}
        self._unplaced: list[store.AnchoredEdit] = []
        self._history: list[_Changes] = []
        self._file: Path | None = None
        self._records: dict[Path, store.Record] = {}
        self._before_opening: dict[Path, store.Record] | None = None
        self.notices: tuple[str, ...] = ()
        self.lookalike: store.Record | None = None
        self.reload()
        self._before_opening = self._records

    @property
    def curation(self) -> Curation:
        """With whatever other browsers have saved by now."""
        if self._stamp() != self._read_at:
            self.reload()
        state = self._state

        def of(kind: type[Edit]) -> dict[Any, Any]:
            return {at: edit for (_, at), edit in state.items() if isinstance(edit, kind)}

        return Curation(
            pinned=frozenset(of(Pin)),
            dropped=frozenset(of(Drop)),
            names={label: edit.name for label, edit in of(Rename).items()},
            pinned_for={index: edit.about for index, edit in of(Pin).items() if edit.about},
            speakers={index: edit.name for index, edit in of(Reassign).items()},
            items={index: edit.change for index, edit in of(ItemEdit).items()},
            topics={index: edit.change for index, edit in of(TopicEdit).items()},
        )

    def toggle_pin(self, index: int, about: str | None = None) -> None:
        """A line pinned for a question is in the answer to it, as well as in the whole summary."""
        now = self._state.get(subject := self._line(Pin, index))
        self._change({subject: None if isinstance(now, Pin) and about in (None, now.about) else Pin(about)})

    def toggle_drop(self, index: int) -> None:
        subject = self._line(Drop, index)
        self._change({subject: None if self._state.get(subject) == Drop() else Drop()})

    def rename(self, speaker: str, name: str) -> None:
        """`speaker` is a label or a name on show. Another's name merges them; none brings the label back."""
        now, name = self.curation, one_line(name)
        shown = {label: now.names.get(label, label) for label in self._meeting.speakers}
        old = speaker if speaker in (*shown.values(), *now.speakers.values()) else shown.get(speaker)
        if old is None:
            raise InputError(f"{self._meeting.name} has no speaker {speaker!r}")
        labels = [label for label in shown if shown[label] == old]
        changes: _Changes = {(Rename.slot, at): None if name in ("", at) else Rename(name) for at in labels}
        name = name or next(iter(labels), "")
        for index in (index for index, given in now.speakers.items() if given == old):
            changes[Reassign.slot, index] = Reassign(name) if name else None
        for index in (index for index, item in now.items.items() if item.owner == old):
            changes[ItemEdit.slot, index] = ItemEdit(replace(now.items[index], owner=name or old))
        self._change(changes)

    def reassign(self, index: int, name: str) -> None:
        """Gives a line to the speaker who shows under that name, or to a new one."""
        subject, name = self._line(Reassign, index), one_line(name)
        label = self._meeting.utterances[index].speaker or ""
        own = name in ("", self.curation.names.get(label, label))
        self._change({subject: None if own else Reassign(name)})

    def change_item(self, index: int, **fields: Kind | bool | str | None) -> None:
        """Sets fields of ItemChange for the item of a key line, as in change_item(41, done=True)."""
        subject = self._line(ItemEdit, index)
        typed: dict[str, Any] = {name: one_line(to) if type(to) is str else to for name, to in fields.items()}
        change = replace(self.curation.items.get(index, ItemChange()), **typed)
        change = replace(change, kind=change.kind and Kind(change.kind))
        self._change({subject: None if change == ItemChange() else ItemEdit(change)})

    def change_topic(self, topics: Sequence[Topic], index: int, change: TopicChange) -> None:
        """Fixes the starts of the `topics` on show too, so that no other model or longer file moves them."""
        fixed = {topic.first: TopicChange() for topic in topics} | self.curation.topics | {index: change}
        self._change({self._line(TopicEdit, at): TopicEdit(change) for at, change in fixed.items()})

    def take_over(self) -> int:
        """Copies the lookalike's edits that fit a line here, and counts them. Its own file stays as it is."""
        edits = self._reading_of(self.lookalike).resolve(self.lookalike)[0] if self.lookalike else {}
        return len(self._change({subject: edits[subject] for subject in edits.keys() - self._state.keys()}))

    def undo(self) -> Iterable[Subject]:
        """Takes back this object's last change, never another browser's. Empty if there is none."""
        before = self._history.pop() if self._history else {}
        self._unsaved |= before
        self.save()
        return before.keys()

    def reload(self) -> None:
        self._read_at = self._stamp()
        try:
            self._read()
        except OSError as error:
            self.notices = (f"Saved edits cannot be read ({error.strerror}): {self._folder}",)

    def save(self) -> None:
        """Writes the changes that an earlier attempt could not, if there are any."""
        if not self._unsaved:
            return
        try:
            with store.locked(self._folder):
                self._read()
                anchors = self._readings[0]
                tied = (tie for (_, at), edit in self._state.items() for tie in anchors.tie(edit, at))
                record = structs.replace(anchors.blank, edits=(*tied, *self._unplaced))
                self._file = self._file or store.free_path(self._folder, record)
                # An empty record stays while another could apply in its place.
                if record.edits or self._records.keys() - {self._file}:
                    store.write(self._file, record)
                else:
                    self._file.unlink(missing_ok=True)
                self._read_at = self._stamp()
        except OSError as error:
            cause = error.strerror or "another program holds the lock"
            raise InputError(f"The edit is shown but not saved in {self._folder}: {cause}.") from None
        self._saved, self._unsaved = self._state, {}

    @property
    def _state(self) -> dict[Subject, Edit]:
        return {subject: edit for subject, edit in (self._saved | self._unsaved).items() if edit}

    @cached_property
    def _readings(self) -> list[Anchors]:
        """The meeting as it is, and as it may have been misread when version 1 was saved."""
        may_differ = not all(f"{u.speaker}{u.text}".isascii() for u in self._meeting.utterances)
        if may_differ and store.has_version_1(self._folder):
            return [Anchors(self._meeting), Anchors(self._meeting, garbled=True)]
        return [Anchors(self._meeting)]

    def _reading_of(self, record: store.Record) -> Anchors:
        if len(self._readings) == 1:
            return self._readings[0]
        return max(self._readings, key=lambda reading: identity.likeness(record.trace, reading.blank.trace))

    def _stamp(self) -> list[str]:
        return [file_state(path) for path in (self._folder, self._file) if path]

    def _line(self, kind: type[Edit], index: int) -> Subject:
        if not 0 <= index < len(self._meeting.utterances):
            raise InputError(f"{self._meeting.name} has no line at index {index}")
        return kind.slot, index

    def _change(self, changes: _Changes) -> _Changes:
        state = self._state
        if changes := {subject: edit for subject, edit in changes.items() if edit != state.get(subject)}:
            self._history.append({subject: state.get(subject) for subject in changes})
            self._unsaved |= changes
            self.save()
        return changes

    def _read(self) -> None:
        readings = self._readings if store.listing(self._folder) else []  # they take a while to make
        self._records, notices = store.records_near(self._folder, [reading.blank for reading in readings])
        self._saved, self._unplaced, self._file, self.lookalike = {}, [], None, None
        own = None
        found = [(self._reading_of(record), record, path) for path, record in self._records.items()]
        found.sort(key=lambda each: (each[0].is_garbled, readings[0].distance(each[1])))
        for anchors, record, path in found:
            saved_meanwhile = self._before_opening is not None and self._before_opening.get(path) != record
            if not own and anchors.surely_owns(record, saved_meanwhile):
                own, (self._saved, self._unplaced) = record, anchors.resolve(record)
                # A longer copy starts from the original's edits, and leaves its file alone.
                # So does a garbled one's successor, since that file's name holds the garbled sketch.
                self._file = None if anchors.is_garbled or all(anchors.distance(record)) else path
            elif record.edits and not self.lookalike and anchors.perhaps_owns(record):
                self.lookalike = record
        if self.lookalike and not own:
            other = self.lookalike.path or self.lookalike.meeting
            if self.lookalike.is_of_same_file(readings[0].blank):
                other = f"an earlier text of {other}"
            notices.append(
                f"Your edits to {other} are not applied, since this may be another meeting. "
                "If it is the same, O in the browser takes them over."
            )
        if count := len(self._unplaced):
            fit = "1 saved edit fits" if count == 1 else f"{count} saved edits fit"
            drops = sum(tied.edit == Drop() for tied in self._unplaced)
            notices.append(
                f"{fit} no line of this transcript; kept in case the text comes back."
                + " A dropped line that was reworded shows again." * bool(drops)
            )
        self.notices = tuple(notices)
