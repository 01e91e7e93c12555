"""The meeting at a glance: who was there, its topics, and its likely decisions, actions and problems."""

from meetsum_core.results import Item, Line
from meetsum_tui.browser.pages.entries import BLANK, Entry, Page, Paragraph, heading, plain
from meetsum_tui.browser.quotes import LinePrefix, as_shown, clock, place_keywords
from meetsum_tui.browser.spans import Row, fit, joined
from meetsum_tui.browser.state.session import Frame, sections

_HEADINGS = {
    "decision": "Likely decisions",
    "action": "Likely action items",
    "problem": "Likely open problems",
}
_MOST_NAMED = 12


def overview(frame: Frame, width: int, *, cleaned: bool) -> Page:
    view, prefix = frame.view, LinePrefix(frame.view.meeting)

    def quote(line: Line, roles: str = "") -> Row:
        name = (prefix.speaker(view, line.index), (": ", "muted")) if line.speaker else ()
        return (*name, (as_shown(view, line.text, cleaned=cleaned), roles))

    def time(seconds: float | None) -> Row:
        return ((f"{clock(seconds):>{prefix.time_width}} " if prefix.time_width else "• ", "muted"),)

    def finding(item: Item) -> tuple[Paragraph, ...]:
        lines = [
            Paragraph(quote(line), time(line.start))
            if line.index == item.line.index
            else Paragraph(quote(line, "muted"), indent)
            for line in item.quote
        ]
        facts = (
            (f"{name}: {value}", "accent")
            for name, value in (("owner", item.owner), ("due", item.due))
            if value
        )
        note = joined((fact,) for fact in facts)
        return (*lines, Paragraph(note, indent)) if note else tuple(lines)

    indent = fit((), max(prefix.time_width + 1, 2))
    present = [((share.speaker, "bold"), (f" {share.talk:.0%}", "muted")) for share in view.speakers]
    if len(present) > _MOST_NAMED:
        present[_MOST_NAMED:] = [((f"{len(present) - _MOST_NAMED} more", ""), ("", ""))]
    lead = [Paragraph(joined(present)), BLANK] if present else []
    entries = []
    for topic in frame.topics:
        keywords = ", ".join(topic.keywords[number].text for number in place_keywords(topic)[1])
        room = width - max(prefix.time_width + 1, 2)
        body = [
            Paragraph(
                fit(((topic.title, "bold primary"), (f"  {keywords}", "muted")), room), time(topic.start)
            )
        ]
        if best := view.best_line(topic):
            body.append(Paragraph(fit(quote(best), room), indent))
        entries.append(Entry(tuple(body), tuple(lead), (topic.first,)))
        lead = []
    for kind, items in sections(view.minutes):
        lead += [BLANK, heading(_HEADINGS[kind])]
        if not items:
            entries.append(Entry((plain("None found.", "muted"),), tuple(lead)))
            lead = []
        for item in sorted(items, key=lambda item: item.line.index):
            entries.append(Entry(finding(item), tuple(lead), (item.line.index,)))
            lead = []
    return Page(f"Overview · {view.meeting.name}", tuple(entries), "enter goes there · esc closes")
