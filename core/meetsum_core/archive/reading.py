"""Turns an analysed meeting into its entry in the index."""

from dataclasses import replace
from pathlib import Path

from meetsum_core.analysis import Analysis
from meetsum_core.archive.items import item_parts
from meetsum_core.archive.keeping import Needs
from meetsum_core.common.jobs import Progress
from meetsum_core.ingest.dates import find_date
from meetsum_core.meeting import MAX_DEPTH
from meetsum_core.results import ASIDES, Finding, Item, Kind
from meetsum_core.retrieval.entries import entry_of
from meetsum_core.settings import Curation, Settings
from meetsum_core.store.edits import Edits, identity
from meetsum_core.store.index import IndexEntry
from meetsum_core.text.glossary import NO_GLOSSARY

_SUBJECTS = 4


def read_entry(analysis: Analysis, transcript: str, needs: Needs, progress: Progress | None) -> IndexEntry:
    """The glossary is left out, and applied to what is found, so that a new entry in it costs nothing."""
    meeting, analysis.glossary = analysis.meeting, NO_GLOSSARY
    if meeting.date is None and meeting.path:
        meeting = replace(meeting, date=find_date(Path(meeting.path).parent.name))
    curation = Edits(meeting).curation if needs.edits else Curation()
    view = analysis.view(Settings(transcript=transcript), curation)
    sides = [analysis.document(replace(view.settings, nbest=MAX_DEPTH))]
    if meeting.asr and not sides[0].is_asr and (needs.hypotheses or not meeting.asr.derived):
        sides.append(analysis.document(Settings(transcript="asr", nbest=MAX_DEPTH)))
    if needs.models is None:
        entry = entry_of(meeting, sides, curation)
    else:
        vectors = analysis.encoding(view.settings, progress).vectors
        listed = [*(item for kind in Kind for item in view.minutes.of(kind)), *view.minutes.withdrawn]
        findings = [_finding(item, listed=not item.done) for item in listed]
        findings += [_finding(item, listed=False) for item in view.minutes.candidates]
        entry = entry_of(meeting, sides, curation, findings, vectors)
        entry.parts.update(item_parts(view, Kind.DECISION) | item_parts(view, Kind.ACTION))
        titles = (topic.title for topic in sorted(view.topics, key=lambda topic: topic.first - topic.last))
        entry.card.subjects = tuple(dict.fromkeys(t for t in titles if t not in ("", *ASIDES)))[:_SUBJECTS]
        entry.card.models = needs.models
    trace = b"".join(identity.trace(utterance.text) for utterance in meeting.utterances)
    entry.card.sketches = tuple(identity.sketches_of_openings(trace))
    return entry


def _finding(item: Item, *, listed: bool) -> Finding:
    """As the user has corrected it."""
    key, taken_back = item.line, item.withdrawn_by.index if item.withdrawn_by else None
    context = tuple(line.index for line in item.quote if line.index != key.index)
    return Finding(item.kind, key.index, key.score, context, item.owner, item.due, listed, taken_back)
