"""The meeting, the settings that the panes show, and their scores."""

from functools import lru_cache

from meetsum_core.common.printable import counted
from meetsum_core.settings import LEVELS, NORMALIZED_METHODS, PAPER_NORM
from meetsum_tui.browser.quotes import LinePrefix, clock
from meetsum_tui.browser.spans import Row, fit, joined, spread, width_of
from meetsum_tui.browser.state.reading import Reading
from meetsum_tui.browser.state.session import Frame
from meetsum_tui.browser.widgets.canvas import Canvas

_LEVELS = dict(zip(LEVELS, ("meeting", "speaker", "turn"), strict=True))
_MEASURES = {"DA-F": "da_f", "Pyr": "pyramid", "R-1": "rouge_1", "R-2": "rouge_2"}


class Header(Canvas):
    def __init__(self, reading: Reading, prefix: LinePrefix, id: str) -> None:
        super().__init__(id)
        self.reading = reading
        self.prefix = prefix

    def draw(self, width: int, height: int) -> list[Row]:
        return _rows(self.reading.frame, self.prefix, width)[-height:]


@lru_cache(maxsize=1)
def _rows(frame: Frame, prefix: LinePrefix, width: int) -> list[Row]:
    name: Row = ((f" {frame.view.meeting.name}", "bold"),)
    speakers: Row = ((counted(len(frame.view.talk), "speaker"), "muted"),) if frame.view.talk else ()
    duration: Row = ((clock(prefix.duration), "muted"),) if prefix.duration else ()
    whole, controls = joined([name, speakers, duration]), ((" ", ""), *_controls(frame, width))
    # What goes first as the terminal narrows. The scores never show without their caveats.
    tops = [(whole, _scores(frame, 4)), (whole, _scores(frame, 2)), (name, _scores(frame, 2))]
    left, right = next((top for top in tops if sum(map(width_of, top)) < width), tops[-1])
    if width_of(right) > width - 10:
        right = ()
    credited = frame.labelled_by and not _is_model_labelled(frame)
    source: Row = ((f"references: {frame.labelled_by} ", "muted"),) if credited else ()
    fits = width_of(controls) + width_of(source) < width
    rows = [spread(left, right, width), spread(controls, source, width) if fits else fit(controls, width)]
    return [tuple((text, f"bar {roles}") for text, roles in row) for row in rows]


def _controls(frame: Frame, width: int) -> Row:
    """Each with its key and what it does, in as many words as fit."""
    settings, view = frame.choice.settings, frame.views[-1]
    size, asr = settings.size, view.meeting.asr
    words = "│".join(f"{side.summary_words:,}" for side in frame.views) + " words"
    asked = f"{size.amount * 100:.3g}%" if size.unit == "ratio" else f"{size.amount:g} {size.unit}"
    tally = f"{' at most:' if settings.about else ' ='} {words}" * bool(frame.summary)
    controls: list[tuple[str, tuple[str, str], Row]] = [
        ("+/-", ("summary length", "summary"), ((asked, "bold"),)),
        ("m", ("chosen by method", "method"), ((settings.method, "bold @method"),)),
    ]
    if asr and asr.depth > 1 and view.settings.transcript == "asr":
        depth = (
            (f"{min(settings.nbest, asr.depth)}-best", "bold @deeper"),
            (" derived" * asr.derived, "warning"),
        )
        controls.append(("</>", ("recognizer’s guesses", "guesses"), depth))
    if settings.method in NORMALIZED_METHODS and len(view.meeting.speakers) > 1:
        levels = (
            ((f"●{name}", f"bold @{level}") if level in settings.norm else (f"○{name}", f"faint @{level}"),)
            for level, name in _LEVELS.items()
        )
        shown = (
            (("the paper’s mix", "bold @paper"),)
            if settings.norm == PAPER_NORM
            else joined(levels, (" ", ""))
        )
        controls.append(("1 2 3", ("compare lines within", "rank per"), shown))

    def worded(length: int, *, keyed: bool = True, tallied: bool = False) -> Row:
        return joined(
            (
                (f"{keys} " * keyed, "accent"),
                (f"{labels[length]} " if length < 2 else "", "muted"),
                *value,
                (tally * (tallied and keys == "+/-"), ""),
            )
            for keys, labels, value in controls
        )

    rows = [
        worded(0, tallied=True),
        worded(1, tallied=True),
        worded(1),
        worded(1, keyed=False),
        worded(2, keyed=False),
    ]
    return next((row for row in rows if width_of(row) < width), rows[-1])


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
    figures = (
        (
            (f"{name} ", "muted @plots"),
            ("│".join(f"{100 * getattr(s, field):.1f}" for s in frame.scores), "bold"),
        )
        for name, field in list(_MEASURES.items())[:measures]
    )
    notes = (((text, "warning"),) for text, applies in caveats if applies)
    return ((" ", ""), *joined([joined(figures, ("  ", "")), *notes]), (" ", ""))
