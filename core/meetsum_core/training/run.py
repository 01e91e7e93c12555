"""Fits parts into a folder: the library side of `train`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from meetsum_core import encoder
from meetsum_core.common.files import write_atomically
from meetsum_core.common.jobs import Progress
from meetsum_core.corpus import catalog
from meetsum_core.corpus.download import ensure_meetings
from meetsum_core.errors import InputError
from meetsum_core.models import SHIPPED, Arrays, Models, pack_words
from meetsum_core.retrieval import reranker
from meetsum_core.training import answers, confusions, keywords, papers, tuning
from meetsum_core.training.data import Calibration, held_out_corpus_names, open_cases
from meetsum_core.training.encoder.examples import corpus_examples, labelled_examples
from meetsum_core.training.questions import gather_questions

# These are fitted on the corpora alone, quickly enough to be refitted for any held-out set.
# Each may read the parts before it. The shipped ones have seen that split of that corpus, or of both.
CORPUS_PARTS = {
    "confusions": (confusions.fit, None, "train"),
    "words": (papers.fit_words, "icsi", "train"),
    "maxent": (papers.fit_maxent, "icsi", "train"),
    "mmr": (papers.fit_mmr, "icsi", "dev"),
}
OVER_THE_ENCODER: dict[str, Callable[[Calibration], Arrays]] = {
    "best": tuning.fit_best,
    "topics": tuning.fit_topics,
    "keywords": keywords.fit,
    "minutes": tuning.fit_minutes,
    "answers": answers.fit,
}
PARTS = (*CORPUS_PARTS, encoder.PART, reranker.PART, *OVER_THE_ENCODER)


@dataclass(frozen=True)
class TrainingData:
    folders: Sequence[Path] = ()  # of labelled meetings
    with_corpora: bool = False  # beside those folders
    nxt: Path | None = None  # the corpora's topic boundaries, for the encoder
    lists: Path | None = None
    teacher: str | None = None  # a larger pretrained model, which the encoder learns from

    def parts(self, named: Sequence[str]) -> list[str]:
        """In the order in which they are fitted. What reads the encoder is refitted with it."""
        wanted = set(named or (OVER_THE_ENCODER if self.folders else CORPUS_PARTS))
        if unknown := wanted.difference(PARTS):
            raise InputError(f"--part {min(unknown)!r} is not one of {', '.join(PARTS)}")
        if not self.folders and (others := wanted.difference(CORPUS_PARTS)):
            raise InputError(f"--part {min(others)} needs a FOLDER of labelled meetings")
        wanted.update(OVER_THE_ENCODER if encoder.PART in wanted else ())
        wanted.update(["answers"] if reranker.PART in wanted else ())
        if "answers" in wanted.difference(named) and not Calibration(self.folders, SHIPPED).has_questions:
            wanted.remove("answers")  # as with the labels that the browser exports
        return [part for part in PARTS if part in wanted]


def train(folder: Path, parts: Sequence[str], data: TrainingData, progress: Progress) -> Models:
    models = Models(folder)
    held_out = Calibration(data.folders, models, held_out_corpus_names() if data.with_corpora else ())
    for done, part in enumerate(parts):
        progress(f"Fitting {part}", done, len(parts))
        path = folder / f"{part}.npz"
        if part in CORPUS_PARTS:
            _, corpus, split = CORPUS_PARTS[part]
            names = _fetched([n for n in catalog.names(corpus, split) if n != catalog.SHOWCASE], progress)
            fit_part(part, names, models, path, data.lists if part == "mmr" else None)
        elif part in OVER_THE_ENCODER:
            _fetched(held_out.corpus_names, progress)
            # Topics are tested on corpus meetings, and items follow other rules there.
            of_corpora = () if part in ("topics", "minutes") else held_out.corpus_names
            names = [*(file.name for file in held_out.files), *of_corpora]
            _save(path, names, OVER_THE_ENCODER[part](held_out))
        else:
            names = _fetched(catalog.names(None, "train") if data.with_corpora else (), progress)
            _fit_network(part, path, data, sorted(set(names).difference(held_out.corpus_names)), progress)
    return models


def fit_part(part: str, names: Sequence[str], models: Models, path: Path, lists: Path | None = None) -> None:
    """One of CORPUS_PARTS. With `lists`, MMR is tuned on those n-best files in place of the 1-best."""
    if lists:
        names = [name for name in names if (lists / f"{name}.nbest").is_file()]
        if not names:
            raise InputError(f"{lists} holds no M.nbest file of an ICSI dev meeting, such as Bed008.nbest")
    fit, _, _ = CORPUS_PARTS[part]
    with threadpool_limits(1):  # sums must run in one order for the weights to come out the same
        _save(path, names, fit(open_cases(names, models, lists)))


def _fit_network(part: str, path: Path, data: TrainingData, corpora: list[str], progress: Progress) -> None:
    """`corpora` names the corpus meetings that it learns from."""
    try:
        from meetsum_core.training.encoder.fitting import fit_encoder
        from meetsum_core.training.reranker import fit_reranker
    except ModuleNotFoundError as error:
        remedy = 'in a clone, run pip install ".[train]"'
        raise InputError(f"training the {part} needs {error.name}: {remedy}") from None
    path.parent.mkdir(parents=True, exist_ok=True)
    if part == reranker.PART:
        questioned = gather_questions(data.folders, corpora)
        fit_reranker(questioned.values(), path.with_suffix(".onnx"), progress)
        _save(path, sorted(questioned), {})
    else:
        examples = list(labelled_examples(data.folders))
        examples += corpus_examples(corpora, data.nxt) if data.with_corpora else ()
        arrays = fit_encoder(examples, data.teacher, path.parent, progress)
        _save(path, sorted({example.name for example in examples}), arrays)


def _save(path: Path, names: Sequence[str], arrays: Arrays) -> None:
    buffer = BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, fitted_on=pack_words(names), **arrays)
    write_atomically(path, buffer.getvalue())


def _fetched(names: Sequence[str], progress: Progress) -> Sequence[str]:
    ensure_meetings([entry for entry in catalog.entries() if entry.name in names], progress)
    return names
