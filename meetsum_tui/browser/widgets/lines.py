"""The transcript and the summary: the meeting's lines, in a column of marked text for each side on screen."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import zip_longest

from meetsum_core.common.clock import format_time
from meetsum_core.common.printable import counted
from meetsum_core.retrieval.literal import spans
from meetsum_core.view import View
from meetsum_tui.browser.quotes import as_shown, side_name, word_errors
from meetsum_tui.browser.spans import Mark, Row, Span, fit, hanging, marked, spread, styled, width_of, wrap
from meetsum_tui.browser.widgets.canvas import ReadingCanvas
from meetsum_tui.browser.widgets.pane import Block, Pane

_BARS = {"entered": ("+", "bold success"), "left": ("−", "bold error")}
_DIVIDER = (" │", "faint")
_LEAST_COLUMN = 40  # narrower than this, a turn's speaker and time take a row of their own


class Lines(ReadingCanvas, Pane, can_focus=True):
    def column_widths(self, width: int) -> list[int]:
        if len(self.reading.frame.views) == 1:
            return [width]
        left = max(width - 2, 0) // 2
        return [left, max(width - 2 - left, 0)]

    def across(self, cells: Sequence[Row], widths: list[int]) -> Row:
        """A missing cell is blank."""
        left, *right = (cell or fit((), room) for cell, room in zip_longest(cells, widths))
        return (*left, _DIVIDER, *right[0]) if right else left

    def columns(self, index: int, lead: Row, width: int, *, only_chosen: bool = False) -> list[Row]:
        widths = self.column_widths(width - width_of(lead))
        views = self.reading.frame.views
        texts = [self._text(view, index) for view in views]
        errors = word_errors(*texts) if len(texts) == 2 else ([],)
        cells = [
            self._cell(view, index, text, marks, room, only_chosen)
            for view, text, marks, room in zip(views, texts, errors, widths, strict=True)
        ]
        rows = hanging(lead, (self.across(line, widths) for line in zip_longest(*cells)))
        return rows if width - width_of(lead) > 8 else [fit(row, width) for row in rows]

    def _text(self, view: View, index: int) -> str:
        text = view.line(index).text if view.chosen.get(index) else view.texts[index]
        return as_shown(view, text, cleaned=self.reading.cleaned)

    def _cell(
        self, view: View, index: int, text: str, errors: list[Mark], width: int, only_chosen: bool
    ) -> list[Row]:
        chosen = index in view.chosen
        change = self.reading.changes.get((view.settings.transcript, index))
        views = self.reading.frame.views
        if only_chosen and not (chosen or change) and any(index in side.chosen for side in views):
            return [fit(styled(" ·", "faint"), width)]
        roles = "chosen" if chosen and not only_chosen else "" if chosen else "said"
        if index in view.curation.dropped:
            roles = "muted strike"
        row = marked(text, f"{roles} {change or ''}", [*errors, *self._found(index, text)])
        bar = _BARS[change] if change else ("▌" if chosen else " ", "accent")
        tagged = (*(row or styled("…", "faint")), *self._tags(view, index))
        return [(bar, *line) for line in wrap(tagged, max(width - 1, 0))]

    def _found(self, index: int, text: str) -> list[Mark]:
        trail = self.reading.trail
        if not (trail and trail.place_of(index)):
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


class TranscriptPane(Lines):
    """The meeting by speaker turn, with the summary's lines marked."""

    def block(self, position: int, width: int) -> Block:
        view, prefix = self.reading.frame.view, self.reading.frame.prefix
        index = self.items[position]
        previous = self.items[position - 1] if position else -1
        heading = self._gap(previous, index, width) + self._topic_rule(previous, index, width)
        new_turn = bool(heading) or position == 0 or view.speaker(index) != view.speaker(previous)
        lead = self._lead(index, width, named=new_turn)
        if lead is None and new_turn and (prefix.colours or prefix.time_width):
            time = format_time(view.meeting.utterances[index].start)
            turn = (prefix.speaker(index), (f" {time}", "muted"))
            widths = self.column_widths(width)
            heading.append(fit(self.across([fit(turn, widths[0])], widths), width))
        rows = self.columns(index, lead or (), width)
        if position == len(self.items) - 1:
            rows += self._gap(index, len(view.meeting.utterances), width)
        return Block(heading + rows, len(heading))

    def title(self, width: int) -> Row:
        # In a long turn, the speaker's name has scrolled out of the window.
        speaker = self.reading.frame.prefix.speaker(self.reading.cursor)
        sides, corner = self._sides(width), self.label(styled(*speaker))
        if width_of(sides) + width_of(corner) > width:
            return sides
        return spread(sides, corner, width, ("─", self.edge))

    def _sides(self, width: int) -> Row:
        labels = [self._side(view) for view in self.reading.frame.views]
        if len(labels) == 1:
            return labels[0]
        indent = width_of(self._lead(0, width - 1, named=False) or ())
        divider = 1 + indent + self.column_widths(width - 1 - indent)[0] + 1
        return (*fit(labels[0], divider, ("─", self.edge)), ("┬", self.edge), *labels[1])

    def caption(self) -> Row:
        reading = self.reading
        is_blank = reading.frame.is_complete and reading.frame.view.curation.blank
        states = {"no suggestions": is_blank, "folded": reading.folded, "cleaned": reading.cleaned}
        parts = [styled(name, "accent") for name, on in states.items() if on]
        if reading.speaker:
            parts.append(styled(reading.speaker.name, "accent"))
        if reading.topic is not None:
            parts.append(styled(f"topic {reading.topic + 1}/{len(reading.frame.topics)}", "muted"))
        parts.append(styled(f"line {reading.cursor + 1}/{len(reading.meeting.utterances)}", "muted"))
        return self.label(*parts)

    def footnote(self) -> Row:
        view = self.reading.frame.views[-1]
        asr = view.meeting.asr if view.settings.transcript == "asr" else None
        return self.label(styled(asr.origin, "muted")) if asr and asr.origin != view.meeting.name else ()

    def _side(self, view: View) -> Row:
        rate = self.reading.frame.word_error_rate if view.settings.transcript == "asr" else None
        return self.label(styled(side_name(view)), () if rate is None else styled(f"WER {rate:.0%}"))

    def _lead(self, index: int, width: int, *, named: bool) -> Row | None:
        frame = self.reading.frame
        lead = frame.prefix.row(index, width, named=named)
        if not frame.prefix.colours and width >= _LEAST_COLUMN:
            return lead
        return lead if (width - width_of(lead)) // len(frame.views) >= _LEAST_COLUMN else None

    def _gap(self, before: int, after: int, width: int) -> list[Row]:
        hidden = self.reading.spoken_between(before, after)
        return [fit(styled(f" ┄ {counted(hidden, 'line')} ┄", "faint"), width)] if hidden else []

    def _topic_rule(self, previous: int, index: int, width: int) -> list[Row]:
        topics = self.reading.frame.topics
        number = bisect_right(topics, index, key=lambda topic: topic.first)
        if not number or topics[number - 1].first <= previous:
            return []
        title = styled(f"━━ {number} {topics[number - 1].title} ", "bold primary")
        return [fit(title, width, ("━", "faint"))]


class SummaryPane(Lines):
    """The chosen lines alone."""

    def block(self, position: int, width: int) -> Block:
        index = self.items[position]
        lead = self.reading.frame.prefix.row(index, width)
        return Block(self.columns(index, lead, width, only_chosen=True))

    def title(self, width: int) -> Row:
        frame = self.reading.frame
        place = bisect_right(frame.summary, self.item) if self.item is not None else 0
        parts = [styled(f"Summary {place}/{len(frame.summary)}")]
        if question := frame.choice.settings.about:
            parts.append(styled(f"about “{question}”", "bold accent"))
        if len(frame.views) == 2:
            human, asr = frame.views
            parts += [styled(f"{side_name(view)} {len(view.chosen)}", "muted") for view in frame.views]
            parts.append(styled(f"{len(human.chosen.keys() & asr.chosen.keys())} in both", "muted"))
        return self.label(*parts)

    def caption(self) -> Row:
        curation = self.reading.frame.view.curation
        edits = (("pinned", len(curation.pinned)), ("dropped", len(curation.dropped)))
        return self.label(*(styled(f"{counted(n, 'line')} {verb}", "muted") for verb, n in edits if n))

    def empty_text(self) -> str:
        frame = self.reading.frame
        if frame.view.curation.blank:
            return "Space pins a line here." if frame.is_complete else "The summary is on its way…"
        if frame.summary:
            return "The summary has no line of this speaker."
        if frame.choice.settings.about:
            return "Nothing was said about that. Esc brings back the whole summary."
        return "No line is in the summary."
