"""The settings that a reader has chosen, and what each control makes of them."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Self

from meetsum_core.meeting import Meeting
from meetsum_core.settings import DEPTHS, LEVELS, METHODS, NORMALIZED_METHODS, PAPER_NORM, Settings, Size
from meetsum_core.view import View


class Refused(Exception):
    """Why an action does nothing here, in a sentence."""


@dataclass(frozen=True)
class Choice:
    """A control that cannot apply raises Refused."""

    settings: Settings
    side_by_side: bool = False
    whole_size: Size | None = None  # the summary's size before a question, which comes back after it

    @property
    def sides(self) -> tuple[Settings, ...]:
        if self.side_by_side:
            return replace(self.settings, transcript="human"), replace(self.settings, transcript="asr")
        return (self.settings,)

    def changed(self, **settings: object) -> Self:
        return replace(self, settings=replace(self.settings, **settings))  # type: ignore[arg-type]

    def step_ratio(self, step: int, shown: View) -> Self:
        """A size given in words or lines goes on from the share of the words that it came to."""
        size, share_now = self.settings.size, shown.summary_words / (shown.total_words or 1)
        percent = round(100 * (size.amount if size.unit == "ratio" else share_now)) + step
        if self.settings.about and step < 0:  # an answer seldom fills its budget
            percent = min(percent, max(ceil(100 * share_now) - 1, 1))
        if size.unit == "ratio" and not 1 <= percent <= 100:
            raise Refused(f"The summary is at its {'longest' if step > 0 else 'shortest'}.")
        return self.changed(size=Size(max(1, min(percent, 100)) / 100))

    def ask(self, question: str | None) -> Self:
        size = self.whole_size or self.settings.size
        if question and question == self.settings.about:
            return self
        return replace(self, whole_size=size if question else None).changed(about=question, size=size)

    def step_depth(self, step: int, meeting: Meeting) -> Self:
        depths = depths_of(meeting)
        if meeting.asr is None:
            raise Refused("No n-best depth: this meeting has no ASR. Attach some with --asr FILE.")
        if len(depths) == 1:
            raise Refused("No n-best depth: the recognizer gave one hypothesis an utterance.")
        now = min(self.settings.nbest, depths[-1])
        further = [depth for depth in depths[::step] if (depth - now) * step > 0]
        only_human = self.sides[-1].transcript == "human"
        if not (further or only_human):
            raise Refused(f"{now}-best is the {'greatest' if step > 0 else 'least'} depth.")
        return replace(self, side_by_side=self.side_by_side or only_human).changed(nbest=[*further, now][0])

    def toggle(self, level: str) -> Self:
        """One of LEVELS, or the paper's own mix of them."""
        if self.settings.method not in NORMALIZED_METHODS:
            raise Refused(f"{self.settings.method} uses no normalization; m goes on to a method that does.")
        is_mixed = self.settings.norm == PAPER_NORM
        if level in PAPER_NORM:
            return self.changed(norm=LEVELS if is_mixed else PAPER_NORM)
        if not (levels := set(LEVELS if is_mixed else self.settings.norm) ^ {level}):
            raise Refused(f"{level} stays on: the features need at least one level.")
        return self.changed(norm=tuple(levels))

    def next_method(self, first: str) -> Self:
        """`first` is the one that the meeting was opened with, which may be the user's own."""
        methods = list(dict.fromkeys((*METHODS, first)))
        return self.changed(method=methods[(methods.index(self.settings.method) + 1) % len(methods)])

    def next_view(self, meeting: Meeting) -> Self:
        if meeting.asr is None:
            raise Refused("No other view: this meeting has no ASR. Attach some with --asr FILE.")
        if not meeting.has_human:
            raise Refused("No other view: this meeting has only the recognizer's text.")
        if self.side_by_side:
            return replace(self, side_by_side=False).changed(transcript="asr")
        return replace(self, side_by_side=self.settings.transcript == "human").changed(transcript="human")


def depths_of(meeting: Meeting) -> list[int]:
    deepest = max(meeting.asr.depth, 1) if meeting.asr else 1
    return sorted({min(depth, deepest) for depth in (*DEPTHS, deepest)})
