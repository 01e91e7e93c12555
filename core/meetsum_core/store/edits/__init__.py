"""A reader's pins, drops and speaker names, saved as they are made and found again with the meeting."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.meeting import Meeting
from meetsum_core.settings import Curation
from meetsum_core.store.edits import store
from meetsum_core.store.edits.anchors import Anchors

_Subject = int | str  # a line's position, or a speaker's label
# A line has the mark "drop", "pin" or "pin <question>", and a speaker has a name. None is no edit.
_State = dict[_Subject, str | None]


class Edits:
    """A change that cannot be saved raises InputError, still shows in `curation`, and is saved with the next.

    `notices` holds a sentence for each file or edit that could not be applied.
    """

    def __init__(self, meeting: Meeting, folder: Path | None = None) -> None:
        self._meeting = meeting
        self._folder = folder or store.default_folder()
        self._saved: _State = {}
        self._unsaved: _State = {}
        self._history: list[tuple[_Subject, str | None]] = []
        self.notices: tuple[str, ...] = ()
        self.reload()

    @property
    def curation(self) -> Curation:
        state = self._state.items()
        lines = [
            (index, *mark.partition(" ")[::2]) for index, mark in state if isinstance(index, int) and mark
        ]
        return Curation(
            pinned=frozenset(index for index, action, _ in lines if action == "pin"),
            dropped=frozenset(index for index, action, _ in lines if action == "drop"),
            names={label: name for label, name in state if isinstance(label, str) and name},
            pinned_for={index: question for index, _, question in lines if question},
        )

    def toggle_pin(self, index: int, about: str | None = None) -> None:
        """A line pinned for a question is in the answer to it, as well as in the whole summary."""
        self._toggle(index, f"pin {about}" if about else "pin")

    def toggle_drop(self, index: int) -> None:
        self._toggle(index, "drop")

    def rename(self, label: str, name: str) -> None:
        """`label` is the speaker as the file has it. An empty name brings the label back."""
        if label not in self._meeting.speakers:
            raise InputError(f"{self._meeting.name} has no speaker {label!r}")
        name = one_line(name)
        self._change(label, name if name not in ("", label) else None)

    def undo(self) -> bool:
        """Takes back this object's last change, never another browser's. False if there is none."""
        if not self._history:
            return False
        self._save(*self._history.pop())
        return True

    def reload(self) -> None:
        """Takes in what other browsers have saved."""
        try:
            if store.sketches(self._folder):
                self._read()
            else:
                self._saved, self.notices = {}, ()
        except OSError as error:
            self.notices = (f"Saved edits cannot be read ({error.strerror}): {self._folder}",)

    @property
    def _state(self) -> _State:
        return self._saved | self._unsaved

    @cached_property
    def _anchors(self) -> Anchors:
        return Anchors(self._meeting)

    def _toggle(self, index: int, mark: str) -> None:
        index = range(len(self._meeting.utterances))[index]
        now = self._state.get(index) or ""
        self._change(index, None if mark in (now, now.partition(" ")[0]) else mark)

    def _change(self, subject: _Subject, value: str | None) -> None:
        if value != self._state.get(subject):
            self._history.append((subject, self._state.get(subject)))
            self._save(subject, value)

    def _read(self) -> store.Record:
        """Returns the record with only the edits that this reading of the meeting has no place for."""
        record, notices = store.find(self._folder, self._anchors.trace)
        marks, names, orphans = self._anchors.resolve(record)
        if orphans:
            count = "1 saved edit fits" if len(orphans) == 1 else f"{len(orphans)} saved edits fit"
            notices.append(f"{count} no line of this transcript; kept in case the text comes back.")
        self._saved, self.notices = dict([*marks.items(), *names.items()]), tuple(notices)
        return replace(record, trace=self._anchors.trace, edits=tuple(orphans))

    def _save(self, subject: _Subject, value: str | None) -> None:
        self._unsaved[subject] = value
        try:
            with store.locked(self._folder):
                record = self._read()
                edits = (edit for change in self._state.items() for edit in self._tie(*change))
                store.write(replace(record, edits=(*edits, *record.edits)), self._meeting.name)
        except OSError as error:
            cause = error.strerror or "another program holds the lock"
            raise InputError(f"The edit is shown but not saved in {self._folder}: {cause}.") from None
        self._saved, self._unsaved = self._state, {}

    def _tie(self, subject: _Subject, value: str | None) -> list[store.Edit]:
        if not value:
            return []
        if isinstance(subject, str):
            return self._anchors.tie_name(subject, value)
        action, _, question = value.partition(" ")
        return [replace(self._anchors.tie(action, subject), about=question or None)]
