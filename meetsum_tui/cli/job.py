"""From the name of a source to its finished document. A Job pickles, so any process can run it."""

from dataclasses import dataclass, replace
from pathlib import Path

from meetsum_core import export
from meetsum_core.analysis import Analysis
from meetsum_core.export.text import Terminal
from meetsum_core.meeting import Meeting
from meetsum_core.settings import NORMALIZED_METHODS, Curation, Settings
from meetsum_core.sources import Source, open_source
from meetsum_core.store.edits import Edits
from meetsum_core.view import View
from meetsum_tui.cli import console


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    notices: tuple[str, ...]


@dataclass(frozen=True)
class Job:
    kind: str
    format: str
    settings: Settings
    given: frozenset[str]  # the options that the user set
    asr: Path | None
    nxt: Path | None
    topics: str
    stop_words: tuple[str, ...]
    clean: bool
    terminal: Terminal | None
    alone: bool  # no other progress bar is showing

    def __call__(self, name: str) -> Document:
        edits = "no_edits" not in self.given
        source, curation, notices = open_edited(name, self.asr, self.nxt, edits=edits, alone=self.alone)
        meeting = source.meeting
        if self.kind == "transcript" and "nbest" in self.given:
            meeting = _down_to(meeting, self.settings.nbest)
        analysis = Analysis(meeting, chapters=source.chapters(self.topics), stop_words=self.stop_words)
        view = analysis.view(self.settings, curation)
        text = export.render(view, self.kind, self.format, self.clean, self.terminal)
        return Document(meeting.name, text, (*notices, *self._remarks(view)))

    def _remarks(self, view: View) -> list[str]:
        remarks = []
        if view.settings.about and not view.summary:
            remarks.append(f'nothing was said about "{view.settings.about}"')
        if "norm" in self.given and view.settings.method not in NORMALIZED_METHODS:
            remarks.append(f"--norm applies only to {' and '.join(NORMALIZED_METHODS)}")
        lists_shown = (self.kind, self.format) == ("transcript", "json")
        if self.given & {"nbest", "asr"} and view.settings.transcript == "human" and not lists_shown:
            hint = "add --transcript asr" if view.meeting.asr else "it has no recognizer output"
            remarks.append(f"the human transcript is used, so --nbest and --asr change nothing; {hint}")
        return remarks


def open_edited(
    name: str, asr: Path | None, nxt: Path | None, *, edits: bool, alone: bool
) -> tuple[Source, Curation, list[str]]:
    """A source with the browser's edits, and what the user should hear about them."""
    with console.progress() as progress:
        source = open_source(name, asr=asr, nxt=nxt, progress=progress if alone else None)
    if not edits:
        return source, Curation(), []
    saved = Edits(source.meeting)
    curation = saved.curation
    counts = {
        "pinned": len(curation.pinned),
        "dropped": len(curation.dropped),
        "renamed": len(curation.names),
    }
    applied = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    said = [f"applied your saved edits ({applied}); --no-edits ignores them"] if applied else []
    return source, curation, [*said, *saved.notices]


def _down_to(meeting: Meeting, depth: int) -> Meeting:
    if (asr := meeting.asr) is None:
        return meeting
    lists = [hypotheses[:depth] for hypotheses in asr.lists]
    return replace(meeting, asr=replace(asr, lists=lists, depth=min(asr.depth, depth)))
