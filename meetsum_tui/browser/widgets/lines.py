"""What the transcript and the summary share: a column of marked text for each side on screen."""

from bisect import bisect_left
from itertools import zip_longest

from meetsum_core.retrieval.literal import spans
from meetsum_core.view import View
from meetsum_tui.browser.quotes import LinePrefix, as_shown, word_errors
from meetsum_tui.browser.spans import Mark, Row, Span, fit, marked, width_of, wrap
from meetsum_tui.browser.state.reading import Reading
from meetsum_tui.browser.widgets.pane import Pane

_BARS = {"entered": ("+", "bold success"), "left": ("−", "bold error")}
_DIVIDER = (" │", "faint")


class Lines(Pane):
    def __init__(self, reading: Reading, prefix: LinePrefix, id: str) -> None:
        super().__init__(id)
        self.reading = reading
        self.prefix = prefix

    def column_widths(self, width: int) -> list[int]:
        if len(self.reading.frame.views) == 1:
            return [width]
        left = max(width - 2, 0) // 2
        return [left, max(width - 2 - left, 0)]

    def across(self, cells: list[Row]) -> Row:
        return cells[0] if len(cells) == 1 else (*cells[0], _DIVIDER, *cells[1])

    def columns(self, index: int, lead: Row, width: int, *, only_chosen: bool = False) -> list[Row]:
        indent = width_of(lead)
        widths = self.column_widths(width - indent)
        views = self.reading.frame.views
        texts = [self._text(view, index) for view in views]
        errors = word_errors(*texts) if len(texts) == 2 else ([],)
        cells = [
            self._cell(view, index, text, marks, room, only_chosen)
            for view, text, marks, room in zip(views, texts, errors, widths, strict=True)
        ]
        rows = []
        for n, line in enumerate(zip_longest(*cells)):
            filled = [cell or fit((), room) for cell, room in zip(line, widths, strict=True)]
            rows.append((*(fit((), indent) if n else lead), *self.across(filled)))
        return rows if width - indent > 8 else [fit(row, width) for row in rows]

    def _text(self, view: View, index: int) -> str:
        text = view.line(index).text if view.chosen.get(index) else view.texts[index]
        return as_shown(view, text, cleaned=self.reading.cleaned)

    def _cell(
        self, view: View, index: int, text: str, errors: list[Mark], width: int, only_chosen: bool
    ) -> list[Row]:
        chosen = index in view.chosen
        change = self.reading.changes.get((view.settings.transcript, index))
        if (
            only_chosen
            and not (chosen or change)
            and any(index in side.chosen for side in self.reading.frame.views)
        ):
            return [fit(((" ·", "faint"),), width)]
        roles = "chosen" if chosen and not only_chosen else "" if chosen else "said"
        if index in view.curation.dropped:
            roles = "muted strike"
        row = marked(text, f"{roles} {change or ''}", [*errors, *self._found(index, text)])
        bar = _BARS[change] if change else ("▌" if chosen else " ", "accent")
        tagged = (*(row or (("…", "faint"),)), *self._tags(view, index))
        return [(bar, *line) for line in wrap(tagged, max(width - 1, 0))]

    def _found(self, index: int, text: str) -> list[Mark]:
        trail = self.reading.trail
        if not (trail and trail.texts):
            return []
        at = bisect_left(trail.lines, index)
        if trail.lines[at : at + 1] != (index,):
            return []
        found = next(filter(None, (spans(text, wanted) for wanted in trail.texts)), [])
        return [(*span, "found") for span in found]

    def _tags(self, view: View, index: int) -> list[Span]:
        reading, chosen = self.reading, index in view.chosen
        tags = []
        if hypothesis := view.chosen.get(index):
            tags.append((f"#{hypothesis + 1}", "accent"))
        if reading.picks is not None and index in reading.picks:
            tags.append(("✓ hit", "success") if chosen else ("○ missed", "warning"))
        elif reading.picks is not None and chosen:
            tags.append(("△ extra", "error"))
        if view is reading.frame.view:
            if index in reading.frame.findings:
                tags.append((f"◆ {reading.frame.findings[index]}", "warning"))
            if index in view.curation.pinned:
                tags.append(("★ pinned", "accent"))
            if index in view.curation.dropped:
                tags.append(("× dropped", "muted"))
            if reading.speaker and index in reading.speaker.named:
                tags.append(("@ named", "accent"))
        if view is reading.frame.views[-1] and reading.trail and index in reading.trail.notes:
            tags.append((reading.trail.notes[index], "accent"))
        # A no-break space keeps each sign with its word.
        return [(" " + text.replace(" ", "\xa0", 1), roles) for text, roles in tags]
