"""The minutes in an annotator's or a language model's words. Each sentence leads to its lines."""

from itertools import groupby

from meetsum_core.annotations import Reference
from meetsum_core.export import Extras, outline
from meetsum_core.results import Written
from meetsum_tui.browser.pages.entries import Page, Paragraph, begin_section, heading, plain
from meetsum_tui.browser.spans import styled
from meetsum_tui.browser.state.session import Frame

_BULLET = styled("• ", "muted")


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
            text = (
                (f"{bullet.owner}: " if bullet.owner else "", "bold"),
                (bullet.marked, ""),
                (f" Due: {bullet.deadline}" if bullet.due else "", "accent"),
                (f" ({bullet.source})" if bullet.source else "", "muted"),
            )
            paragraphs.append(Paragraph(text, _BULLET, (bullet.key.index,)))
    begin_section(paragraphs, "Topics")
    for row in minutes.topics:
        time = styled(f"{row.time:>7} ", "muted")
        paragraphs.append(Paragraph(styled(row.title), time, (row.topic.first,)))
    return Page(minutes.title, paragraphs)
