"""Corrections of who spoke, of misheard names, and of the topics."""

from pathlib import Path

from meetsum_core.common.printable import one_line
from meetsum_core.ingest.glossaries import NAME, add_entry, glossary_files, glossary_for, series_folder
from meetsum_core.results import Topic
from meetsum_core.settings import TopicChange
from meetsum_tui.browser.actions.finding import needs_speakers
from meetsum_tui.browser.screens.meeting import Action, MeetingScreen
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.widgets.prompt import Prompt


def _speaker(screen: MeetingScreen) -> str:
    line = screen.reading.cursor
    if name := screen.session.curation.speaker(line, screen.session.meeting.utterances[line].speaker):
        return name
    raise Refused("This line has no speaker; S gives it one.")


def rename_speaker(screen: MeetingScreen) -> Prompt:
    speaker = _speaker(screen)

    def apply(name: str) -> None:
        with screen.editing() as edits:
            edits.rename(speaker, name)
            screen.tell(f"{speaker} shows as {_speaker(screen)}; u undoes.")

    own = speaker in screen.session.meeting.speakers
    return Prompt(f"Rename {speaker}", apply, value="" if own else speaker, allow_empty=True)


def merge_speaker(screen: MeetingScreen) -> Prompt:
    speaker = _speaker(screen)
    others = [name for name in screen.view.talk if name != speaker]
    if not others:
        raise Refused("Nobody else speaks.")

    def apply(name: str) -> None:
        if name not in others:
            raise Refused(f"Nobody else is called {name}; R renames a speaker.")
        with screen.editing(f"{speaker} is merged into {name}") as edits:
            edits.rename(speaker, name)

    return Prompt(f"Merge {speaker} into", apply, placeholder=", ".join(others), completions=others)


def reassign(screen: MeetingScreen) -> Prompt:
    view, line = screen.view, screen.reading.cursor

    def apply(name: str) -> None:
        with screen.editing(f"{name} says this line") as edits:
            edits.reassign(line, name)

    others = [name for name in view.talk if name != view.speaker(line)]
    return Prompt("Give this line to", apply, placeholder=", ".join(others), completions=others)


def add_to_glossary(screen: MeetingScreen) -> Prompt:
    session = screen.session
    folder = session.source.path.parent if session.source.path else Path()
    path = session.request.glossary or next(iter(glossary_files(folder)), series_folder(folder) / NAME)

    def apply(line: str) -> None:
        add_entry(path, line)
        session.use_glossary(glossary_for(folder, session.request.glossary))
        screen.retune()
        screen.tell(f"Added to {one_line(str(path))}")

    return Prompt("Right name: what was heard", apply, placeholder="Erigon: Aragon, Eragon")


def _topic(screen: MeetingScreen) -> Topic:
    if screen.reading.topic is None:
        raise Refused("The topics are still being found.")
    return screen.reading.frame.topics[screen.reading.topic]


def _change_topic(screen: MeetingScreen, line: int, change: TopicChange, notice: str) -> None:
    with screen.editing(notice) as edits:
        edits.change_topic(screen.reading.frame.topics, line, change)


def rename_topic(screen: MeetingScreen) -> Prompt:
    topic = _topic(screen)

    def apply(title: str) -> None:
        _change_topic(screen, topic.first, TopicChange(title=title or None), "The topic is renamed")

    return Prompt("Topic", apply, value=topic.title, allow_empty=True)


def split_topic(screen: MeetingScreen) -> None:
    if screen.reading.cursor <= screen.reading.first_spoken(_topic(screen).first):
        raise Refused("A topic begins here already.")
    _change_topic(screen, screen.reading.cursor, TopicChange(), "A topic begins here, which N names")


def merge_topic(screen: MeetingScreen) -> None:
    if screen.reading.topic == 0:
        raise Refused("No topic comes before this one.")
    _change_topic(screen, _topic(screen).first, TopicChange(begins=False), "Merged into the topic before")


def _needs_lookalike(screen: MeetingScreen) -> None:
    if not screen.session.edits.lookalike:
        raise Refused("No other file with edits looks like this meeting.")


def take_over(screen: MeetingScreen) -> None:
    with screen.editing() as edits:
        taken = edits.take_over()
        screen.tell("Its edits apply here too; u undoes." if taken else "None of its edits fits here.")


ACTIONS = (
    Action("R", "Rename this line's speaker", rename_speaker, needs_speakers),
    Action("M", "Merge this line's speaker into another", merge_speaker, needs_speakers),
    Action("S", "Give this line to another speaker", reassign),
    Action("N", "Name this topic", rename_topic, _topic),
    Action("b", "Begin a new topic at this line", split_topic, _topic),
    Action("B", "Merge this topic into the one before", merge_topic, _topic),
    Action("O", "Take over the edits of a file that looks like this meeting", take_over, _needs_lookalike),
    Action("X", "Glossary: mend a misheard name in all meetings", add_to_glossary),
)
