"""The meeting at a glance: what came of it, then its topics and who spoke."""

from meetsum_core.export.briefs import brief_of, recapped
from meetsum_core.results import OUTCOMES, Item, Kind, Written
from meetsum_tui.browser.pages.card import facts
from meetsum_tui.browser.pages.entries import BLANK, Entry, Page, Paragraph, heading
from meetsum_tui.browser.quotes import LinePrefix, as_shown, clock, place_keywords
from meetsum_tui.browser.spans import Row, fit, joined, wrap
from meetsum_tui.browser.state.session import Frame

_MOST_NAMED = 12


def overview(frame: Frame, width: int, height: int, written: Written | None, *, cleaned: bool) -> Page:
    view, prefix = frame.view, LinePrefix(frame.view.meeting)
    minutes, entries, lead = view.minutes, [], list[Paragraph]()
    indent = fit((), max(prefix.time_width + 1, 2))
    room = max(width - max(prefix.time_width + 1, 2), 1)

    def time(seconds: float | None) -> Row:
        return ((f"{clock(seconds):>{prefix.time_width}} " if prefix.time_width else "• ", "muted"),)

    def wording(item: Item) -> Row:
        brief = brief_of(view, item, written)
        return joined([facts(item), ((brief.text + " ✎" * brief.by_model, "muted strike" * item.done),)])

    def add(line: int, *body: Paragraph) -> None:
        entries.append(Entry(body, tuple(lead), (line,)))
        lead.clear()

    sections = {kind.heading: recapped(view, kind) for kind in (*OUTCOMES, Kind.POINT)} | {
        "Taken back": minutes.withdrawn
    }
    rows = {item: wording(item) for items in sections.values() for item in items}
    # Where the decisions would push the action items off the first screen, each is cut to one row.
    are_cut = sum(len(wrap(rows[item], room)) for item in minutes.decisions) > height // 2
    nothing = "none found" if view.document.is_english else "found only in English"
    for title, items in sections.items():
        if items or title in (Kind.DECISION.heading, Kind.ACTION.heading):
            lead += [BLANK] * bool(entries or lead) + [heading(f"{title} ({len(items) or nothing})")]
        for item in items:
            row = fit(rows[item], room) if are_cut and item in minutes.decisions else rows[item]
            add(item.line.index, Paragraph(row, time(item.line.start)))
    lead += [BLANK, heading("Topics")]
    for topic in frame.topics:
        keywords = ", ".join(topic.keywords[number].text for number in place_keywords(topic)[1])
        body = [Paragraph(fit(((topic.title, "bold"), (f"  {keywords}", "muted")), room), time(topic.start))]
        if best := view.best_line(topic):
            name = (prefix.speaker(view, best.index), (": ", "muted")) if best.speaker else ()
            body.append(
                Paragraph(fit((*name, (as_shown(view, best.text, cleaned=cleaned), "")), room), indent)
            )
        add(topic.first, *body)
    present = [((share.speaker, "bold"), (f" {share.talk:.0%}", "muted")) for share in view.speakers]
    if len(present) > _MOST_NAMED:
        present[_MOST_NAMED:] = [((f"{len(present) - _MOST_NAMED} more", ""), ("", ""))]
    entries += [Entry((Paragraph(joined(present)),), (BLANK, heading("Who spoke")))] if present else []
    return Page(f"Overview · {view.meeting.name}", tuple(entries), "enter goes there · esc closes")
