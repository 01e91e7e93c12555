"""The meeting, the settings that the panes show, and their scores."""

from functools import lru_cache

from meetsum_core.settings import LEVELS, NORMALIZED_METHODS, PAPER_NORM
from meetsum_tui.browser.quotes import LinePrefix, clock, count
from meetsum_tui.browser.spans import Row, fit, joined, spread, width_of
from meetsum_tui.browser.state.reading import Reading
from meetsum_tui.browser.state.session import Frame
from meetsum_tui.browser.widgets.canvas import Canvas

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
    speakers: Row = ((count(len(prefix.numbers), "speaker"), "muted"),) if prefix.numbers else ()
    duration: Row = ((clock(prefix.duration), "muted"),) if prefix.duration else ()
    whole, controls = joined([name, speakers, duration]), ((" ", ""), *_controls(frame))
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


def _controls(frame: Frame) -> Row:
    settings, view = frame.choice.settings, frame.views[-1]
    size = settings.size
    words = "│".join(f"{side.summary_words:,}" for side in frame.views) + " words"
    asked = f"{size.amount * 100:.3g}%" if size.unit == "ratio" else f"{size.amount:g} {size.unit}"
    amount: Row = ((asked, "bold"), (f"{' at most:' if settings.about else ' ='} {words}", ""))
    asr = view.meeting.asr
    if asr is None:
        depth: Row = (("no n-best", "faint @deeper"),)
    else:
        in_use = view.settings.transcript == "asr"
        depth = (
            (f"{max(1, min(settings.nbest, asr.depth))}-best", f"{'bold' if in_use else 'faint'} @deeper"),
        )
        depth += ((" derived", "warning"),) if asr.derived and in_use else ()
        depth += () if in_use else ((" (ASR only)", "faint"),)
    return joined([((settings.method, "bold @method"),), _norm(frame), depth, amount])


def _norm(frame: Frame) -> Row:
    settings = frame.choice.settings
    if settings.method not in NORMALIZED_METHODS:
        return (("no norm", "faint @mt"),)
    if settings.norm == PAPER_NORM:
        return (("norm ", "muted"), ("paper", "bold @paper"))
    levels = (
        (f" ●{level}", f"bold @{level}") if level in settings.norm else (f" ○{level}", f"faint @{level}")
        for level in LEVELS
    )
    return (("norm", "muted"), *levels)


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
