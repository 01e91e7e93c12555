"""The corpora's recognizer output, which lies beside a .da file as .da-asr."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from meetsum_core.common.lazy import LazySequence
from meetsum_core.corpus import derived
from meetsum_core.corpus.trim import trim
from meetsum_core.ingest import read_text
from meetsum_core.ingest.formats.da_spelling import asr_spelling
from meetsum_core.ingest.formats.dialogue_acts import parse_rows
from meetsum_core.meeting import MADE_DEPTH, Hypothesis, Meeting, Recognition, Utterance
from meetsum_core.models import SHIPPED, Models


def trimmed_asr(path: Path) -> Callable[[Utterance], str]:
    """Gives an utterance's 1-best from a .da-asr file, which is read when the first is asked for."""

    @cache
    def padded_lines() -> dict[str, str]:
        return {row[0]: row[-1] for row in parse_rows(read_text(path), path.name)}

    def one_best(utterance: Utterance) -> str:
        return trim(asr_spelling(padded_lines().get(utterance.id, "")), utterance.text)

    return one_best


def with_corpus_asr(meeting: Meeting, path: Path, models: Models = SHIPPED) -> Meeting:
    """Adds a .da-asr file, if there is one. It is read, trimmed and expanded only when first needed."""
    if not (path.is_file() and path.stat().st_size):
        return meeting
    one_best = trimmed_asr(path)

    def hypotheses(index: int) -> tuple[Hypothesis, ...]:
        return models.load(derived.PART, derived.Confusions).expand(one_best(meeting.utterances[index]))

    lists = LazySequence(len(meeting.utterances), hypotheses)
    origin = "corpus 1-best trimmed to each DA, with derived alternatives"
    return replace(meeting, asr=Recognition(lists, MADE_DEPTH, origin, derived=True))
