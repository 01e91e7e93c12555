"""Fits parts into a folder: the library side of `train`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from meetsum_core import encoder
from meetsum_core.common.jobs import Progress
from meetsum_core.corpus import catalog
from meetsum_core.corpus.download import ensure_meetings
from meetsum_core.errors import InputError
from meetsum_core.models import SHIPPED, Arrays, Models
from meetsum_core.retrieval import reranker
from meetsum_core.training import answers, best, keywords, minutes, topics
from meetsum_core.training.calibration import Calibration
from meetsum_core.training.corpus_parts import CORPUS_PARTS, fit_part, save_part
from meetsum_core.training.encoder.gathering import gather_examples
from meetsum_core.training.reranker.questions import gather_questions
from meetsum_core.training.splits import held_out_corpus_names

OVER_THE_ENCODER: dict[str, Callable[[Calibration], Arrays]] = {
    "best": best.fit,
    "topics": topics.fit,
    "keywords": keywords.fit,
    "minutes": minutes.fit,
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
        wanted.update(["answers"] * (reranker.PART in wanted))
        held_out = Calibration(self.folders, SHIPPED, with_corpora=False)
        if "answers" in wanted.difference(named) and not held_out.has_questions:
            wanted.remove("answers")  # as with the labels that the browser exports
        return [part for part in PARTS if part in wanted]


def train(folder: Path, parts: Sequence[str], data: TrainingData, progress: Progress) -> Models:
    models = Models(folder)
    held_out = Calibration(data.folders, models, data.with_corpora)
    for done, part in enumerate(parts):
        progress(f"Fitting {part}", done, len(parts))
        path = folder / f"{part}.npz"
        if part in CORPUS_PARTS:
            names = _fetched(CORPUS_PARTS[part].meetings(), progress)
            fit_part(part, names, models, path, data.lists)
        elif part in OVER_THE_ENCODER:
            _fetched(held_out_corpus_names() * data.with_corpora, progress)
            # Topics are tested on corpus meetings, and items follow other rules there.
            used = (
                held_out if part in ("best", "keywords", "answers") else replace(held_out, with_corpora=False)
            )
            save_part(path, used.names, OVER_THE_ENCODER[part](used))
        else:
            _fetched(catalog.names(None, "train") * data.with_corpora, progress)
            _train_network(part, path, data, progress)
    return models


def _train_network(part: str, path: Path, data: TrainingData, progress: Progress) -> None:
    try:
        from meetsum_core.training.encoder.distillation import fit_encoder
        from meetsum_core.training.reranker.export import fit_reranker
    except ModuleNotFoundError as error:
        raise InputError(
            f'training the {part} needs {error.name}: in a clone, run pip install ".[train]"'
        ) from None
    path.parent.mkdir(parents=True, exist_ok=True)
    if part == reranker.PART:
        questioned = gather_questions(data.folders, with_corpora=data.with_corpora)
        fit_reranker(questioned.values(), path.with_suffix(".onnx"), progress)
        save_part(path, sorted(questioned), {})
        return
    examples = gather_examples(data.folders, data.with_corpora, data.nxt)
    arrays = fit_encoder(examples, data.teacher, path.parent, progress)
    save_part(path, sorted({example.name for example in examples}), arrays)


def _fetched(names: list[str], progress: Progress) -> list[str]:
    ensure_meetings([entry for entry in catalog.entries() if entry.name in names], progress)
    return names
