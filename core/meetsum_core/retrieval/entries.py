"""What the index keeps of a meeting."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from meetsum_core.common.arrays import divide
from meetsum_core.meeting import Meeting
from meetsum_core.results import Finding
from meetsum_core.retrieval.passages import passage_numbers
from meetsum_core.settings import Curation
from meetsum_core.store.index import CAPITALS, Card, IndexEntry, Talk, row_of
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import acronyms
from meetsum_core.text.language import Language
from meetsum_core.text.words import tokenize

SCALES = {"vectors": 400, "lines": 25}  # of those parts as int8; the lines' few steps compress well


def entry_of(
    meeting: Meeting,
    sides: Sequence[Document],
    curation: Curation,
    findings: Sequence[Finding] = (),
    vectors: NDArray[np.float32] | None = None,
) -> IndexEntry:
    """The first of the sides is the transcript that is read, and the rest are only searched."""
    document, said, asr = sides[0], meeting.utterances, meeting.asr
    kept = ~np.isin(np.arange(len(said)), list(curation.dropped))
    layers = [layer.texts for side in sides for layer in side.layers]
    wordings = [[texts[index] for texts in layers] if kept[index] else [] for index in range(len(said))]
    dropped = {index: [texts[index] for texts in layers] for index in sorted(curation.dropped)}
    speakers = [curation.speaker(index, u.speaker) for index, u in enumerate(said)]
    sizes = document.sizes * kept
    firsts = np.flatnonzero(np.diff(passage_numbers(sizes), prepend=-1))
    times = [(u.start, u.end) for u in said]
    names = curation.names
    found = [replace(f, owner=f.owner and names.get(f.owner, f.owner)) for f in findings if kept[f.index]]
    language = document.language
    talk = Talk([u.id for u in said], speakers, times, wordings, sizes.tolist(), found, language, dropped)
    card = Card(
        name=meeting.name,
        title=meeting.title,
        date=meeting.date,
        duration=meeting.duration,
        language=language.code,
        people=tuple(dict.fromkeys(filter(None, [*speakers, *(each.owner for each in found)]))),
        is_recognized=document.is_asr,
        asr_origin=asr.origin if asr else None,
        is_derived=bool(asr and asr.derived),
        lacks_hypotheses=bool(asr) and not sides[-1].is_asr,
        lines=len(said),
        notices=meeting.notices,
    )
    parts = {
        "talk": msgpack.encode(talk, enc_hook=lambda number: number.item()),
        "passages": firsts.astype(np.int32).tobytes(),  # the first line of each
    }
    if vectors is not None:
        sums = np.add.reduceat(vectors * np.sqrt(sizes)[:, None], firsts)
        of_passages = divide(sums, np.linalg.norm(sums, axis=1, keepdims=True))
        of_lines = vectors * (sizes[:, None] > 2)
        for part, values in ("vectors", of_passages), ("lines", of_lines):
            parts[part] = (values * SCALES[part]).round().clip(-127, 127).astype(np.int8).tobytes()
    return IndexEntry(card, _terms(dict(enumerate(wordings)), language), parts, _terms(dropped, language))


def _terms(lines: Mapping[int, Sequence[str]], language: Language) -> dict[int, str]:
    """By row, the stems of each wording in order, followed by the other ways to ask for its words."""
    texts = {row_of(0, index) + n: text for index in lines for n, text in enumerate(lines[index]) if text}
    said = {row: tokenize(text) for row, text in texts.items()}
    words = list({word for line in said.values() for word in line})
    written, typed = (dict(zip(words, forms, strict=True)) for forms in language.folded_stems(words))
    terms = {}
    for row, line in said.items():
        forms = [written[word] for word in line] + [typed[w] for w in line if typed[w] != written[w]]
        terms[row] = " ".join(forms + [word + CAPITALS for word in acronyms(texts[row])])
    return terms
