"""Finds the lines of a search, of a keyword and of a speaker."""

from meetsum_core.results import Keyword
from meetsum_core.retrieval.literal import find
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.names import speakers_by_word
from meetsum_core.text.words import tokenize
from meetsum_tui.browser.state.reading import SpeakerFilter, Trail
from meetsum_tui.browser.state.session import Frame


def of_search(frame: Frame, text: str) -> Trail:
    meeting = frame.view.meeting
    sides = {view.settings.transcript for view in frame.views}
    kind = "derived hypothesis" if meeting.asr and meeting.asr.derived else "hypothesis"
    matches = find(meeting, text)
    notes = {
        match.index: "≈ in the human text" if match.in_human else f"≈ in {kind} {(match.hypothesis or 0) + 1}"
        for match in matches
        if not ((match.in_human and "human" in sides) or (match.in_best and "asr" in sides))
    }
    return Trail(text, tuple(match.index for match in matches), (text,), notes, is_search=True)


def of_keyword(keyword: Keyword) -> Trail:
    # A mention may be another form of the words, which a shorter beginning still finds.
    shortened = (keyword.text[:end] for end in range(len(keyword.text) - 1, 3, -1))
    return Trail(keyword.text, keyword.mentions, (keyword.text, *shortened))


def of_speaker(frame: Frame, name: str) -> SpeakerFilter:
    view = frame.view
    said = frozenset(index for index in range(len(view.texts)) if view.speaker(index) == name)
    own = {label for label in view.meeting.speakers if view.curation.names.get(label, label) == name}
    names = {word for word, labels in speakers_by_word(view.document).items() if not own.isdisjoint(labels)}
    if name not in own:
        names |= set(tokenize(name)[:2]) - FUNCTION_WORDS
    named = (index for index, text in enumerate(view.texts) if not names.isdisjoint(_bare_words(text)))
    return SpeakerFilter(name, said, frozenset(named) - said)


def _bare_words(text: str) -> list[str]:
    return [word.removesuffix("'s") for word in tokenize(text)]
