"""Applies a reader's corrections to what the models found.

No correction pulls in or pushes out another line.
"""

from collections.abc import Sequence
from dataclasses import replace

from meetsum_core.meeting import Chapter, Hypothesis, Utterance
from meetsum_core.results import Finding
from meetsum_core.settings import Curation
from meetsum_core.text.document import Document
from meetsum_core.text.layers import Layers


def curated_document(
    document: Document, lists: Sequence[tuple[Hypothesis, ...]], curation: Curation
) -> Document:
    """With dropped lines blank, and one label for each person."""
    speakers = [u.speaker for u in reversed(document.utterances) if u.speaker]
    labels = {curation.names.get(label, label): label for label in speakers}

    def curated(index: int, said: Utterance) -> Utterance:
        name = curation.speaker(index, said.speaker)
        label, text = name and labels.get(name, name), "" if index in curation.dropped else said.text
        return said if (label, text) == (said.speaker, said.text) else replace(said, speaker=label, text=text)

    layers = document.layers
    if curation.dropped:
        kept = [() if index in curation.dropped else heard for index, heard in enumerate(lists)]
        layers = Layers(kept).down_to(len(layers))
    return Document([curated(*pair) for pair in enumerate(document.utterances)], layers, document.is_asr)


def curated_findings(found: Sequence[Finding], curation: Curation) -> list[Finding]:
    """A line that the reader has judged is one item, or none."""
    by_line = {finding.index: finding for finding in sorted(found, key=lambda finding: finding.listed)}
    judged = []
    for index, change in curation.items.items():
        base = by_line.get(index)
        if change.listed is not False and (kind := change.kind or (base and base.kind)):
            withdrawn_by = base.withdrawn_by if base and not change.stands else None
            listed = bool(change.listed or not base or base.listed)
            judged.append(Finding(kind, index, 1.0, listed=listed, withdrawn_by=withdrawn_by))
    unjudged = (finding for finding in found if finding.index not in curation.items)
    # Dropping the words that took an item back does not make it stand again.
    return [f for f in (*unjudged, *judged) if curation.dropped.isdisjoint((f.index, f.withdrawn_by))]


def curated_chapters(found: Sequence[Chapter], curation: Curation, *, are_given: bool) -> list[Chapter]:
    """Up to the last start that the reader has fixed, automatic ones no longer count."""
    last = -1 if are_given else max(curation.topics, default=-1)
    titles = {0: None} | {chapter.first: chapter.title for chapter in found if chapter.first > last}
    for index, change in curation.topics.items():
        if change.begins:
            titles[index] = change.title or titles.get(index)
        elif index:
            titles.pop(index, None)
    return [Chapter(first, titles[first]) for first in sorted(titles)]
