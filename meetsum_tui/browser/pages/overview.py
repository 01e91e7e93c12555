"""The meeting at a glance: what came of it, then its topics and who spoke."""

from meetsum_core.common.clock import format_time
from meetsum_core.export.briefs import brief_of, recapped
from meetsum_core.results import OUTCOMES, Item, Kind
from meetsum_tui.browser.pages.card import facts
from meetsum_tui.browser.pages.entries import Page, Paragraph, begin_section
from meetsum_tui.browser.quotes import LinePrefix, as_shown, place_keywords
from meetsum_tui.browser.spans import Row, fit, joined, styled, wrap
from meetsum_tui.browser.state.session import Frame, Session

_MOST_NAMED = 12


def overview(frame: Frame, width: int, height: int, session: Session, *, cleaned: bool) -> Page:
    view, prefix = frame.view, LinePrefix(frame.view.meeting)
    room = max(width - max(prefix.time_width + 1, 2), 1)

    def time(seconds: float | None) -> Row:
        return styled(f"{format_time(seconds):>{prefix.time_width}} " if prefix.time_width else "• ", "muted")

    def wording(item: Item) -> Row:
        brief = brief_of(view, item, session.written)
        return joined([facts(item), ((brief.text + " ✎" * brief.by_model, "muted strike" * item.done),)])

    sections = {kind.heading: recapped(view, kind) for kind in (*OUTCOMES, Kind.POINT)}
    sections["Taken back"] = list(view.minutes.withdrawn)
    rows = {item: wording(item) for items in sections.values() for item in items}
    # Where the decisions would push the action items off the first screen, each is cut to one row.
    if sum(len(wrap(rows[item], room)) for item in view.minutes.decisions) > height // 2:
        rows |= {item: fit(rows[item], room) for item in view.minutes.decisions}
    nothing = "none found" if view.document.is_english else "found only in English"
    paragraphs: list[Paragraph] = []
    for title, items in sections.items():
        if items or title in (Kind.DECISION.heading, Kind.ACTION.heading):
            begin_section(paragraphs, f"{title} ({len(items) or nothing})")
        paragraphs += [Paragraph(rows[item], time(item.line.start), (item.line.index,)) for item in items]
    begin_section(paragraphs, "Topics")
    for topic in frame.topics:
        keywords = ", ".join(topic.keywords[number].text for number in place_keywords(topic)[1])
        text = fit(((topic.title, "bold"), (f"  {keywords}", "muted")), room)
        quote: Row = ()
        if best := view.best_line(topic):
            name = (prefix.speaker(view, best.index), (": ", "muted")) if best.speaker else ()
            quote = fit((*name, (as_shown(view, best.text, cleaned=cleaned), "")), room)
        paragraphs.append(Paragraph(text, time(topic.start), (topic.first,), below=quote))
    present: list[Row] = [((who.speaker, "bold"), (f" {who.talk:.0%}", "muted")) for who in view.speakers]
    if len(present) > _MOST_NAMED:
        present[_MOST_NAMED:] = [styled(f"{len(present) - _MOST_NAMED} more")]
    if present:
        begin_section(paragraphs, "Who spoke")
        paragraphs.append(Paragraph(joined(present), targets=()))
    return Page(f"Overview · {view.meeting.name}", paragraphs, "enter goes there · esc closes")
