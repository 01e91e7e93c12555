"""One annotator's written minutes, each sentence with the lines that it links to."""

from meetsum_core.annotations import Reference
from meetsum_tui.pages.entries import Entry, Page, Paragraph, heading, plain
from meetsum_tui.quotes import side_name
from meetsum_tui.state.session import Frame


def written_minutes(frame: Frame, references: tuple[Reference, ...], number: int) -> Page:
    reference = references[number]
    picks = reference.utterances
    lead = []
    for view in frame.views:
        hits = len(picks & view.chosen.keys())
        tally = (
            (f"{side_name(view)}: " if len(frame.views) == 2 else "", "muted"),
            (f"✓ {hits} hit  ", "success"),
            (f"○ {len(picks) - hits} missed  ", "warning"),
            (f"△ {len(view.chosen) - hits} extra", "error"),
        )
        lead.append(Paragraph(tally))
    if frame.labelled_by:
        lead.append(plain(f"references: {frame.labelled_by}", "muted"))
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
    return Page(f"Minutes by {reference.annotator} ({number + 1}/{len(references)})", tuple(entries))
