"""Prints what each group of signals adds to `best`, by cross-validation over the train and dev meetings."""

from collections.abc import Callable, Sequence

import numpy as np

from meetsum_core.analysis import Analysis
from meetsum_core.corpus import catalog
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.models import SHIPPED, Arrays, Built, Models
from meetsum_core.settings import Settings
from meetsum_core.sources import open_source
from meetsum_core.summarize.best.model import GROUPS, PART
from meetsum_core.training import best
from meetsum_core.training.best_examples import Example, examples
from meetsum_core.training.held_out import fold_of, models_without

FOLDS = 4


class WithBest(Models):
    def __init__(self, others: Models, arrays: Arrays) -> None:
        super().__init__()
        self._others, self._arrays = others, arrays

    def load(self, part: str, build: Callable[[Arrays], Built]) -> Built:
        return build(self._arrays) if part == PART else self._others.load(part, build)


def row(data: Sequence[Example], method: str, without: Sequence[str] = ()) -> str:
    scores: dict[str, tuple[float, float]] = {}
    for fold in range(FOLDS):
        held_out = frozenset(name for name in best.meetings() if fold_of(name, FOLDS) == fold)
        models = models_without(held_out)
        if method == "best":
            seen = [example for example in data if example.meeting not in held_out]
            models = WithBest(models, best.fit_examples(seen, without))
        for name in held_out:
            source = open_source(name)
            assert source.annotations
            view = Analysis(source.meeting, models=models).view(Settings(method=method))
            result = SummaryScorer(source.meeting, source.annotations).score(view)
            scores[name] = result.da_f, result.pyramid
    means = (
        np.mean([scores[n] for n in catalog.names(c, "train", "dev") if n in scores], 0)
        for c in catalog.CORPORA
    )
    return " | ".join(f"{100 * da_f:.1f} / {100 * pyramid:.1f}" for da_f, pyramid in means)


def main() -> None:
    data = list(examples(best.meetings(), SHIPPED))
    print("| DA-F / Pyramid | ICSI | AMI |\n| --- | --- | --- |")
    for method in ("maxent", "best"):
        print(f"| `{method}` | {row(data, method)} |", flush=True)
    for group in GROUPS:
        print(f"| `best` without {group} | {row(data, 'best', [group])} |", flush=True)


if __name__ == "__main__":
    main()
