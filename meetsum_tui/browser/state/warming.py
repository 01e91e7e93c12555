"""Computes ahead, in steps short enough to give way to a key, what the next keys may ask for."""

from collections.abc import Iterator
from contextlib import suppress

from meetsum_core.settings import LEVELS, METHODS, Curation, Settings
from meetsum_tui.browser.state import controls
from meetsum_tui.browser.state.session import Choice, Frame, Session

_LISTS_A_STEP = 50
# Past about two hours of talk, every depth of every method would take more memory than it is worth.
_MOST_UTTERANCES_FOR_ALL = 3000


class Warming:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._warm: set[Settings] = set()
        self._lists_read = 0
        self._layers_read = 0

    def steps(self, frame: Frame) -> Iterator[None]:
        curation = frame.view.curation
        for ahead in _one_key_away(frame.choice):
            self._session.frame(ahead, curation)
            yield
        for ahead in self._further(frame.choice.changed(size=Settings().size, about=None)):
            for settings in ahead.sides:
                if settings not in self._warm and self._session.analysis.is_encoded(settings):
                    yield from self._prepare(settings, curation, with_topics=not ahead.side_by_side)
                    self._warm.add(settings)

    def _further(self, choice: Choice) -> Iterator[Choice]:
        meeting = self._session.meeting
        yield controls.next_method(choice, choice.settings.method)
        if meeting.asr is None or len(meeting.utterances) > _MOST_UTTERANCES_FOR_ALL:
            return
        on_asr = choice if choice.side_by_side else Choice(choice.settings).changed(transcript="asr")
        yield on_asr
        depths = sorted(controls.depths_of(meeting), key=lambda depth: abs(depth - choice.settings.nbest))
        yield from (on_asr.changed(nbest=depth) for depth in depths[:3])
        yield from (on_asr.changed(method=method) for method in METHODS)
        yield from (on_asr.changed(nbest=depth) for depth in depths[3:])

    def _prepare(self, settings: Settings, curation: Curation, *, with_topics: bool) -> Iterator[None]:
        analysis, asr = self._session.analysis, self._session.meeting.asr
        if asr and settings.transcript == "asr":
            while self._lists_read < len(asr.lists):
                asr.lists[self._lists_read : self._lists_read + _LISTS_A_STEP]
                self._lists_read += _LISTS_A_STEP
                yield
            while self._layers_read < min(settings.nbest, asr.depth):
                self._layers_read += 1
                analysis.layers("asr").down_to(self._layers_read)
                yield
            _ = analysis.word_error_rate
            yield
        _ = analysis.view(settings).chosen
        yield
        if with_topics:
            analysis.topics(settings, curation)
            yield
            analysis.findings(settings, curation)
            yield


def _one_key_away(choice: Choice) -> Iterator[Choice]:
    for step in (1, -1) if choice.settings.size.unit == "ratio" else ():
        with suppress(controls.Refused):
            yield controls.step_ratio(choice, step, choice.settings.size.amount)
    for level in LEVELS:
        with suppress(controls.Refused):
            yield controls.toggle_level(choice, level)
