"""One annotator's written minutes, each sentence with the lines that it links to."""

from meetsum_core.annotations import Reference
from meetsum_tui.browser.pages.entries import Entry, Page, Paragraph, heading, plain
from meetsum_tui.browser.state.session import Frame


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
    lead = [plain(f"references: {frame.labelled_by}", "muted")] if frame.labelled_by else []
    entries, section = [], None
    for sentence in reference.minutes:
        if sentence.section != section:
            section = sentence.section
            lead.append(heading(section.capitalize()))
        links = tuple(sorted(set(sentence.links)))
        covered = sum(link in frame.view.chosen for link in links)
        note = f" {covered}/{len(links)}\xa0links\xa0hit" if links else " no\xa0links"
        text = ((sentence.text, ""), (note, "success" if covered else "muted"))
        entries.append(Entry((Paragraph(text, (("• ", "muted"),)),), tuple(lead), links))
        lead = []
    return Page(f"Minutes by {reference.annotator} ({number + 1}/{len(references)})", tuple(entries), caption)
