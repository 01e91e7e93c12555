"""The meeting, the settings that the panes show, and their scores."""

from functools import lru_cache

from meetsum_core.common.clock import format_time
from meetsum_core.common.printable import counted
from meetsum_core.settings import LEVELS, NORMALIZED_METHODS, PAPER_NORM
from meetsum_tui.browser.spans import Row, joined, shaded, spread, styled, width_of
from meetsum_tui.browser.state.session import Frame
from meetsum_tui.browser.widgets.canvas import ReadingCanvas

_LEVELS = dict(zip(LEVELS, ("meeting", "speaker", "turn"), strict=True))
_MEASURES = {"DA-F": "da_f", "Pyr": "pyramid", "R-1": "rouge_1", "R-2": "rouge_2"}


class Header(ReadingCanvas):
    def draw(self, width: int, height: int) -> list[Row]:
        return _rows(self.reading.frame, width)[-height:]


@lru_cache(maxsize=1)
def _rows(frame: Frame, width: int) -> list[Row]:
    duration = frame.view.meeting.duration
    name = styled(f" {frame.view.meeting.name}", "bold")
    speakers = styled(counted(len(frame.view.talk), "speaker"), "muted") if frame.view.talk else ()
    length = styled(format_time(duration), "muted") if duration else ()
    whole, controls = joined([name, speakers, length]), ((" ", ""), *_controls(frame, width))
    # What goes first as the terminal narrows. The scores never show without their caveats.
    tops = [(whole, _scores(frame, 4)), (whole, _scores(frame, 2)), (name, _scores(frame, 2))]
    left, right = next((top for top in tops if sum(map(width_of, top)) < width), tops[-1])
    credited = frame.labelled_by and not _is_model_labelled(frame)
    source = styled(f"references: {frame.labelled_by} ", "muted") if credited else ()
    rows = [
        spread(left, right if width_of(right) <= width - 10 else (), width),
        spread(controls, source if width_of(controls) + width_of(source) < width else (), width),
    ]
    return [shaded(row, "bar") for row in rows]


def _controls(frame: Frame, width: int) -> Row:
    """Each with its key and what it does, in as many words as fit."""
    settings, view = frame.choice.settings, frame.views[-1]
    size, asr = settings.size, view.meeting.asr
    words = "│".join(f"{side.summary_words:,}" for side in frame.views) + " words"
    asked = f"{size.amount * 100:.3g}%" if size.unit == "ratio" else f"{size.amount:g} {size.unit}"
    tally = f"{' at most:' if settings.about else ' ='} {words}" if frame.summary else ""
    controls = [  # keys, a long and a short label, the value
        ("+/-", "summary length", "summary", styled(asked, "bold")),
        ("m", "chosen by method", "method", styled(settings.method, "bold @m")),
    ]
    if asr and asr.depth > 1 and view.settings.transcript == "asr":
        depth = styled(f"{min(settings.nbest, asr.depth)}-best", "bold @>")
        depth += styled(" derived", "warning") if asr.derived else ()
        controls.append(("</>", "recognizer’s guesses", "guesses", depth))
    if settings.method in NORMALIZED_METHODS and len(view.meeting.speakers) > 1:
        controls.append(("1 2 3", "compare lines within", "rank per", _levels(settings.norm)))

    def worded(labels: str, *, keyed: bool = True, tallied: bool = False) -> Row:
        parts = []
        for keys, long, short, value in controls:
            label = {"long": f"{long} ", "short": f"{short} ", "none": ""}[labels]
            after = tally if tallied and keys == "+/-" else ""
            parts.append(((f"{keys} " if keyed else "", "accent"), (label, "muted"), *value, (after, "")))
        return joined(parts)

    rows = [worded("long", tallied=True), worded("short", tallied=True), worded("short")]
    rows += [worded("short", keyed=False), worded("none", keyed=False)]
    return next((row for row in rows if width_of(row) < width), rows[-1])


def _levels(norm: tuple[str, ...]) -> Row:
    if norm == PAPER_NORM:
        return styled("the paper’s mix", "bold @4")
    levels = (
        styled(f"●{name}", f"bold @{key}") if level in norm else styled(f"○{name}", f"faint @{key}")
        for key, (level, name) in enumerate(_LEVELS.items(), 1)
    )
    return joined(levels, (" ", ""))


def _is_model_labelled(frame: Frame) -> bool:
    return "model" in (frame.labelled_by or "")


def _scores(frame: Frame, measures: int) -> Row:
    if not frame.scores:
        return ()
    curation = frame.view.curation
    caveats = [
        ("trained on this", frame.trained_on),
        ("model-labelled", _is_model_labelled(frame)),
        ("unedited", curation.pinned or curation.dropped),
    ]
    figures = []
    for name, field in list(_MEASURES.items())[:measures]:
        sides = "│".join(f"{100 * getattr(scores, field):.1f}" for scores in frame.scores)
        figures.append(((f"{name} ", "muted @P"), (sides, "bold")))
    notes = (styled(text, "warning") for text, applies in caveats if applies)
    return ((" ", ""), *joined([joined(figures, ("  ", "")), *notes]), (" ", ""))
