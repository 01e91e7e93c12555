"""The minutes on screen: an item on its card, the overview, and as a person or a model wrote them."""

from itertools import groupby

from meetsum_core.annotations import Reference
from meetsum_core.common.clock import format_time
from meetsum_core.export import Extras, outline
from meetsum_core.export.briefs import brief_of, recapped
from meetsum_core.results import OUTCOMES, Item, Kind, Written
from meetsum_core.view import View
from meetsum_tui.browser.pages.entries import Detail, Page, Paragraph, begin_section, heading, plain
from meetsum_tui.browser.quotes import as_shown, cited, place_keywords
from meetsum_tui.browser.spans import Row, fit, joined, styled, wrap
from meetsum_tui.browser.state.session import Frame

KINDS_BY_KEY = {"1": Kind.DECISION, "2": Kind.ACTION, "3": Kind.PROBLEM, "4": Kind.POINT}
_CHOICES = "  ".join(f"{key} {kind}" for key, kind in KINDS_BY_KEY.items())
_IN_SIGHT = 2  # lines on each side of the cursor that the transcript surely shows
_MOST_NAMED = 12
_BULLET = styled("• ", "muted")


def _facts(item: Item) -> Row:
    named = (("owner: ", item.owner), ("due: ", item.due), ("✓ ", item.done and "done"))
    return joined(styled(f"{name}{value}", "accent") for name, value in named if value)


def item_at(view: View, index: int) -> Item | None:
    """A key point that the page has no room for gives way to a candidate on its line."""
    item = view.minutes.at(index)
    if item and item.kind == Kind.POINT and item not in recapped(view, Kind.POINT):
        return next((other for other in view.minutes.candidates if other.line.index == index), item)
    return item


def _card(frame: Frame, index: int, width: int) -> Page:
    view = frame.view
    item, change = item_at(view, index), view.curation.items.get(index)
    rejected = change is not None and change.listed is False
    if item is None:
        state = "y accepts it after all." if rejected else "1, 2, 3 or 4 makes this line an item."
        state = "This line is dropped." if index in view.curation.dropped else state
        return Page("Rejected" if rejected else "No item", [plain(state, "muted")], _CHOICES)
    is_listed = item in (*recapped(view, item.kind), *view.minutes.withdrawn)
    state = "accepted" if change else "listed" if is_listed else "a candidate"
    brief = brief_of(view, item)
    paragraphs = [plain(brief.text, "bold")]
    paragraphs += [Paragraph(note)] if (note := _facts(item)) else []
    if item.withdrawn_by:
        paragraphs.append(plain(f"Taken back at {cited(item.withdrawn_by)}", "warning"))
    paragraphs += [plain(cited(line), "muted") for line in brief.quote if abs(line.index - index) > _IN_SIGHT]
    title = filter(None, (item.kind.noun.capitalize(), state, brief.topic.title if brief.topic else ""))
    return Page(" · ".join(title), paragraphs, _CHOICES)


def overview(frame: Frame, width: int, height: int, written: Written | None, *, cleaned: bool) -> Page:
    view, prefix = frame.view, frame.prefix
    room = max(width - max(prefix.time_width + 1, 2), 1)

    def time(seconds: float | None) -> Row:
        return styled(f"{format_time(seconds):>{prefix.time_width}} " if prefix.time_width else "• ", "muted")

    def wording(item: Item) -> Row:
        brief = brief_of(view, item, written)
        text = f"{brief.text} {outline.WRITTEN_MARK}" if brief.by_model else brief.text
        return joined([_facts(item), ((text, "muted strike" * item.done),)])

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
            name = (prefix.speaker(best.index), (": ", "muted")) if best.speaker else ()
            quote = fit((*name, (as_shown(view, best.text, cleaned=cleaned), "")), room)
        paragraphs.append(Paragraph(text, time(topic.start), (topic.first,), below=quote))
    present: list[Row] = [((who.speaker, "bold"), (f" {who.talk:.0%}", "muted")) for who in view.speakers]
    if len(present) > _MOST_NAMED:
        present[_MOST_NAMED:] = [styled(f"{len(present) - _MOST_NAMED} more")]
    if present:
        begin_section(paragraphs, "Who spoke")
        paragraphs.append(Paragraph(joined(present), targets=()))
    return Page(f"Overview · {view.meeting.name}", paragraphs, "enter goes there · esc closes")


def written_minutes(frame: Frame, references: tuple[Reference, ...], number: int) -> Page:
    reference = references[number]
    picks = reference.utterances
    hits = [len(picks & view.chosen.keys()) for view in frame.views]
    tally = {
        "✓ hit": hits,
        "○ missed": [len(picks) - hit for hit in hits],
        "△ extra": [len(view.chosen) - hit for view, hit in zip(frame.views, hits, strict=True)],
    }
    caption = " ".join(f"{name} {'│'.join(map(str, counts))}" for name, counts in tally.items())
    paragraphs = [plain(f"references: {frame.labelled_by}", "muted")] if frame.labelled_by else []
    for section, sentences in groupby(reference.minutes, lambda sentence: sentence.section):
        paragraphs.append(heading(section.capitalize()))
        for sentence in sentences:
            links = tuple(sorted(set(sentence.links)))
            covered = sum(link in frame.view.chosen for link in links)
            note = f" {covered}/{len(links)}\xa0links\xa0hit" if links else " no\xa0links"
            text = ((sentence.text, ""), (note, "success" if covered else "muted"))
            paragraphs.append(Paragraph(text, _BULLET, links))
    title = f"Minutes by {reference.annotator} ({number + 1}/{len(references)})"
    return Page(title, paragraphs if reference.minutes else (), caption)


def recap(frame: Frame, written: Written | None) -> Page:
    minutes = outline.build(frame.view, "minutes", False, Extras(written=written))
    paragraphs = [plain(text, "muted") for text in (minutes.facts, *minutes.notes)]
    for listing in minutes.listings:
        begin_section(paragraphs, listing.heading)
        if not listing.bullets:
            paragraphs.append(plain(listing.when_empty, "muted"))
        for bullet in listing.bullets:
            text = tuple(zip(bullet.parts, ("bold", "", "accent", "muted"), strict=True))
            paragraphs.append(Paragraph(text, _BULLET, (bullet.key.index,)))
    begin_section(paragraphs, "Topics")
    for row in minutes.topics:
        time = styled(f"{row.time:>7} ", "muted")
        paragraphs.append(Paragraph(styled(row.title), time, (row.topic.first,)))
    return Page(minutes.title, paragraphs)


CARD = Detail(_card, follows_cursor=True)
