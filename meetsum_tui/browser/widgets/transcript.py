"""The meeting by speaker turn, with the summary's lines marked."""

from bisect import bisect_right

from meetsum_core.common.printable import counted
from meetsum_core.view import View
from meetsum_tui.browser.quotes import clock, side_name
from meetsum_tui.browser.spans import Row, fit, joined, spread, width_of
from meetsum_tui.browser.widgets.lines import Lines
from meetsum_tui.browser.widgets.pane import Block

_LEAST_COLUMN = 40  # narrower than this, a turn's speaker and time take a row of their own


class TranscriptPane(Lines):
    def block(self, position: int, width: int) -> Block:
        reading, view = self.reading, self.reading.frame.view
        index = self.items[position]
        previous = self.items[position - 1] if position else -1
        heading = self._gap(previous, index, width) + self._topic_rule(previous, index, width)
        new_turn = bool(heading) or position == 0 or view.speaker(index) != view.speaker(previous)
        lead = self._lead(index, width, named=new_turn)
        turn = (
            self.prefix.speaker(view, index),
            (" " + clock(reading.meeting.utterances[index].start), "muted"),
        )
        if lead is None and new_turn and (self.prefix.colours(view) or self.prefix.time_width):
            left, *right = self.column_widths(width)
            heading.append(fit(self.across([fit(turn, left), *(fit((), room) for room in right)]), width))
        rows = self.columns(index, lead or (), width)
        if position == len(self.items) - 1:
            rows += self._gap(index, len(reading.meeting.utterances), width)
        return Block(heading + rows, len(heading))

    def title(self, width: int) -> Row:
        # In a long turn, the speaker's name has scrolled out of the window.
        speaker = self.prefix.speaker(self.reading.frame.view, self.reading.cursor)
        sides, corner = self._sides(width), self.label(speaker) if speaker[0] else ()
        if width_of(sides) + width_of(corner) > width:
            return sides
        return spread(sides, corner, width, ("─", self.edge))

    def _sides(self, width: int) -> Row:
        labels = [self.label(*self._side(view)) for view in self.reading.frame.views]
        if len(labels) == 1:
            return labels[0]
        indent = width_of(self._lead(0, width - 1, named=False) or ())
        divider = 1 + indent + self.column_widths(width - 1 - indent)[0] + 1
        return (*fit(labels[0], divider, ("─", self.edge)), ("┬", self.edge), *labels[1])

    def caption(self) -> Row:
        reading = self.reading
        states = [
            (reading.frame.is_complete and reading.frame.view.curation.blank, "no suggestions"),
            (reading.folded, "folded"),
            (reading.cleaned, "cleaned"),
            (reading.speaker, reading.speaker and reading.speaker.name),
        ]
        parts: list[Row] = [((name or "", "accent"),) for on, name in states if on]
        if reading.topic is not None:
            parts.append(((f"topic {reading.topic + 1}/{len(reading.frame.topics)}", "muted"),))
        parts.append(((f"line {reading.cursor + 1}/{len(reading.meeting.utterances)}", "muted"),))
        return self.label(*joined(parts))

    def footnote(self) -> Row:
        view = self.reading.frame.views[-1]
        asr = view.meeting.asr if view.settings.transcript == "asr" else None
        return self.label((asr.origin, "muted")) if asr and asr.origin != view.meeting.name else ()

    def _side(self, view: View) -> Row:
        rate = self.reading.frame.word_error_rate if view.settings.transcript == "asr" else None
        return joined([((side_name(view), ""),), () if rate is None else ((f"WER {rate:.0%}", ""),)])

    def _lead(self, index: int, width: int, *, named: bool) -> Row | None:
        frame = self.reading.frame
        lead = self.prefix.row(frame.view, index, self.prefix.name_width(frame.view, width), named=named)
        if not self.prefix.colours(frame.view) and width >= _LEAST_COLUMN:
            return lead
        return lead if (width - width_of(lead)) // len(frame.views) >= _LEAST_COLUMN else None

    def _gap(self, before: int, after: int, width: int) -> list[Row]:
        hidden = self.reading.spoken_between(before, after)
        return [fit(((f" ┄ {counted(hidden, 'line')} ┄", "faint"),), width)] if hidden else []

    def _topic_rule(self, previous: int, index: int, width: int) -> list[Row]:
        topics = self.reading.frame.topics
        number = bisect_right(topics, index, key=lambda topic: topic.first)
        if not number or topics[number - 1].first <= previous:
            return []
        return [fit(((f"━━ {number} {topics[number - 1].title} ", "bold primary"),), width, ("━", "faint"))]
