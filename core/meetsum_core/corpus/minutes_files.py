"""The corpora's annotations: written minutes with their links, and QMSum's topics and questions."""

import json
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from meetsum_core.annotations import Annotations, MinuteSentence, Passage, Reference
from meetsum_core.errors import InputError
from meetsum_core.ingest import read_text
from meetsum_core.ingest.formats.dialogue_acts import parse_rows
from meetsum_core.meeting import Meeting

_SECTIONS = ("abstract", "decisions", "actions", "problems", "progress")
_ONLY_ANNOTATOR = "annotator"


def read_annotations(da_path: Path, meeting: Meeting) -> Annotations | None:
    """Whatever lies beside a .da file, and in the qmsum folder beside its own."""
    positions = {utterance.id: index for index, utterance in enumerate(meeting.utterances)}
    references = _references(da_path, positions)
    qmsum = da_path.parent.parent / "qmsum" / f"{da_path.stem}.json"
    topics, questions = _qmsum(qmsum, da_path, positions) if qmsum.is_file() else ((), ())
    return Annotations("corpus annotators", references, topics, questions) if references or topics else None


def _references(da_path: Path, positions: dict[str, int]) -> tuple[Reference, ...]:
    minutes: defaultdict[str, list[MinuteSentence]] = defaultdict(list)
    prefix = f"{da_path.stem}."
    beside = sorted(path for path in da_path.parent.iterdir() if path.name.startswith(prefix))
    for section in _SECTIONS:
        for path in beside:
            if path.suffix == f".{section}" and path.stat().st_size:
                annotator = path.name.removeprefix(prefix).rpartition(".")[0] or _ONLY_ANNOTATOR
                minutes[annotator] += _sentences(read_text(path), section, positions)
    if len(minutes) > 1:  # the unnamed files repeat one of the named annotators'
        minutes.pop(_ONLY_ANNOTATOR, None)
    references = (Reference(annotator, tuple(minutes[annotator])) for annotator in sorted(minutes))
    return tuple(reference for reference in references if reference.utterances)


def _sentences(text: str, section: str, positions: dict[str, int]) -> list[MinuteSentence]:
    linked: list[tuple[str, list[int]]] = []
    for row in (line.split("\t") for line in text.split("\n")):
        if len(row) == 3:
            linked.append((row[2].strip(), []))
        elif linked and row[0] in positions:
            linked[-1][1].append(positions[row[0]])
    sentences = (MinuteSentence(section, sentence, tuple(sorted(set(links)))) for sentence, links in linked)
    return [sentence for sentence in sentences if not sentence.is_blank]


def _qmsum(path: Path, da_path: Path, positions: dict[str, int]) -> list[tuple[Passage, ...]]:
    rows = parse_rows(read_text(da_path), da_path.name)
    turns = [[positions[row[0]] for row in run] for _, run in groupby(rows, key=lambda row: row[3])]
    last_turn = len(turns) - 1  # a few meetings count one more than their .da file has

    def passage(text: str, spans: list[list[str]]) -> Passage:
        ends = ((turns[min(int(a), last_turn)][0], turns[min(int(b), last_turn)][-1]) for a, b in spans)
        return Passage(text, tuple((min(pair), max(pair)) for pair in ends))

    try:
        document = json.loads(read_text(path))
        return [
            tuple(passage(item[text], item["relevant_text_span"]) for item in document[key])
            for key, text in (("topic_list", "topic"), ("specific_query_list", "query"))
        ]
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is not a QMSum file; delete it or fetch it again") from error
