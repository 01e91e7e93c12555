"""What each control makes of the settings. One that cannot apply raises Refused with its reason."""

from dataclasses import replace
from math import ceil

from meetsum_core.meeting import Meeting
from meetsum_core.settings import DEPTHS, LEVELS, METHODS, NORMALIZED_METHODS, PAPER_NORM, Size
from meetsum_tui.browser.state.session import Choice


class Refused(Exception):
    """Why an action does nothing here, in a sentence."""


def step_ratio(choice: Choice, step: int, share_now: float) -> Choice:
    """A size given in words or lines goes on from the share of the words that it came to."""
    size = choice.settings.size
    percent = round(100 * (size.amount if size.unit == "ratio" else share_now)) + step
    if choice.settings.about and step < 0:  # an answer seldom fills its budget
        percent = min(percent, max(ceil(100 * share_now) - 1, 1))
    if size.unit == "ratio" and not 1 <= percent <= 100:
        raise Refused(f"The summary is at its {'longest' if step > 0 else 'shortest'}.")
    return choice.changed(size=Size(max(1, min(percent, 100)) / 100))


def ask(choice: Choice, question: str | None) -> Choice:
    size = choice.whole_size or choice.settings.size
    if question and question == choice.settings.about:
        return choice
    return replace(choice, whole_size=size if question else None).changed(about=question, size=size)


def depths_of(meeting: Meeting) -> list[int]:
    deepest = max(meeting.asr.depth, 1) if meeting.asr else 1
    return sorted({min(depth, deepest) for depth in (*DEPTHS, deepest)})


def step_depth(choice: Choice, step: int, meeting: Meeting) -> Choice:
    depths = depths_of(meeting)
    if meeting.asr is None:
        raise Refused("No n-best depth: this meeting has no ASR. Attach some with --asr FILE.")
    if len(depths) == 1:
        raise Refused("No n-best depth: the recognizer gave one hypothesis an utterance.")
    now = min(choice.settings.nbest, depths[-1])
    further = [depth for depth in depths[::step] if (depth - now) * step > 0]
    only_human = choice.sides[-1].transcript == "human"
    if not (further or only_human):
        raise Refused(f"{now}-best is the {'greatest' if step > 0 else 'least'} depth.")
    return replace(choice, side_by_side=choice.side_by_side or only_human).changed(nbest=[*further, now][0])


def toggle_level(choice: Choice, level: str) -> Choice:
    levels = set(LEVELS if _norm(choice) == PAPER_NORM else _norm(choice)) ^ {level}
    if not levels:
        raise Refused(f"{level} stays on: the features need at least one level.")
    return choice.changed(norm=tuple(levels))


def toggle_paper_mix(choice: Choice) -> Choice:
    return choice.changed(norm=LEVELS if _norm(choice) == PAPER_NORM else PAPER_NORM)


def next_method(choice: Choice, first: str) -> Choice:
    """`first` is the one that the meeting was opened with, which may be the user's own."""
    methods = list(dict.fromkeys((*METHODS, first)))
    return choice.changed(method=methods[(methods.index(choice.settings.method) + 1) % len(methods)])


def next_view(choice: Choice, meeting: Meeting) -> Choice:
    if meeting.asr is None:
        raise Refused("No other view: this meeting has no ASR. Attach some with --asr FILE.")
    if not meeting.has_human:
        raise Refused("No other view: this meeting has only the recognizer's text.")
    if choice.side_by_side:
        return replace(choice, side_by_side=False).changed(transcript="asr")
    return replace(choice, side_by_side=choice.settings.transcript == "human").changed(transcript="human")


def _norm(choice: Choice) -> tuple[str, ...]:
    if choice.settings.method not in NORMALIZED_METHODS:
        raise Refused(f"{choice.settings.method} uses no normalization; m goes on to a method that does.")
    return choice.settings.norm
