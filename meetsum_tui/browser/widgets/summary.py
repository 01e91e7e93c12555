"""The chosen lines alone. Side by side, each transcript's choice has a column."""

from bisect import bisect_right

from meetsum_core.common.printable import counted
from meetsum_tui.browser.quotes import side_name
from meetsum_tui.browser.spans import Row, joined
from meetsum_tui.browser.widgets.lines import Lines
from meetsum_tui.browser.widgets.pane import Block


class SummaryPane(Lines):
    def block(self, position: int, width: int) -> Block:
        view, index = self.reading.frame.view, self.items[position]
        lead = self.prefix.row(view, index, self.prefix.name_width(view, width))
        return Block(self.columns(index, lead, width, only_chosen=True))

    def title(self, width: int) -> Row:
        frame = self.reading.frame
        place = bisect_right(frame.summary, self.item) if self.item is not None else 0
        parts: list[Row] = [((f"Summary {place}/{len(frame.summary)}", ""),)]
        if question := frame.choice.settings.about:
            parts.append(((f"about “{question}”", "bold accent"),))
        if len(frame.views) == 2:
            human, asr = frame.views
            parts += [((f"{side_name(view)} {len(view.chosen)}", "muted"),) for view in frame.views]
            parts.append(((f"{len(human.chosen.keys() & asr.chosen.keys())} in both", "muted"),))
        return self.label(*joined(parts))

    def caption(self) -> Row:
        curation = self.reading.frame.view.curation
        edits = (("pinned", curation.pinned), ("dropped", curation.dropped))
        parts = joined(
            ((f"{counted(len(lines), 'line')} {verb}", "muted"),) for verb, lines in edits if lines
        )
        return self.label(*parts) if parts else ()

    def empty_text(self) -> str:
        if self.reading.frame.view.curation.blank:
            return (
                "Space pins a line here." if self.reading.frame.is_complete else "The summary is on its way…"
            )
        if self.reading.frame.summary:
            return "The summary has no line of this speaker."
        if self.reading.frame.choice.settings.about:
            return "Nothing was said about that. Esc brings back the whole summary."
        return "No line is in the summary."
