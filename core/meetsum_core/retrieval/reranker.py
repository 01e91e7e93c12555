"""Runs the cross-encoder, which reads a question together with each passage."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import numpy as np

from meetsum_core import encoder
from meetsum_core.common.arrays import Floats, divide, logistic, sum_by
from meetsum_core.models import Models
from meetsum_core.retrieval.passages import lead_in, reranker_input
from meetsum_core.retrieval.scope import Scope

PART = "reranker"
Passage = Sequence[tuple[str, str]]  # each line's speaker and text
Verdict = tuple[float, Floats]  # a passage's log odds of answering, and what each line adds to them


def rerank(scope: Scope, question: str, chosen: list[int], models: Models) -> Floats:
    """For each line that was chosen, the verdict on its passage, on itself, and on the passages beside."""
    shown, lengths = [], []
    for number, lines in map(scope.lines_of, chosen):
        talk, mend = scope.talk(number), scope.glossaries[number].mend
        with_lead_in = range(lead_in(np.array(talk.sizes), lines.start), lines.stop)
        shown.append([(talk.speakers[index] or "", mend(talk.text(index))) for index in with_lead_in])
        lengths.append(len(lines))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        whole, pushes = zip(*pool.map(_reader(models), [question] * len(shown), shown), strict=True)
    own = np.concatenate([each[-length:] for each, length in zip(pushes, lengths, strict=True)])
    beside = np.exp(-abs(np.subtract.outer(chosen, chosen)) / 3) @ logistic(np.array(whole))
    return np.column_stack([np.repeat(whole, lengths), own, np.repeat(beside, lengths)])


@lru_cache(maxsize=2)
def _reader(models: Models) -> Callable[[str, Passage], Verdict]:
    from meetsum_core.models.sessions import open_session  # `search` needs no runtime

    session, tokenizer = open_session(models.path(PART).with_suffix(".onnx")), encoder.tokenizer(models)

    def spell(text: str) -> list[int]:
        return list(tokenizer.encode(text.encode(errors="replace").decode(), add_special_tokens=False).ids)

    def read(question: str, passage: Passage) -> Verdict:
        lines = [(spell(speaker), spell(text)) for speaker, text in passage]
        tokens, places = (np.array(part, np.int64) for part in reranker_input(spell(question), lines))
        odds, pushes = session.run(None, {"tokens": tokens, "sides": places.clip(max=1)})
        sums, counts = (sum_by(places, values, len(lines) + 1)[1:] for values in (pushes, places > 0))
        return float(odds[0]), np.where(counts > 0, divide(sums, counts), pushes.min())

    return read
