"""How far apart the lines that vouch for a cut may lie, and how sure they must be: chosen by Pk."""

from itertools import product
from statistics import fmean

import numpy as np

from meetsum_core.evaluation.segmentation import pk
from meetsum_core.models import Arrays
from meetsum_core.topics import find_chapters
from meetsum_core.training.calibration import Calibration

_REACHES = (60, 100, 150, 220)
_CHANCES = (0.2, 0.25, 0.3, 0.35, 0.4, 0.5)


def fit(held_out: Calibration) -> Arrays:
    def mean_pk(cutting: tuple[float, float]) -> float:
        return fmean(
            pk(
                [topic.first - 1 for topic in labels.topics],
                [
                    chapter.first
                    for chapter in find_chapters(analysis.document(), analysis.encoding(), *cutting)
                ],
                analysis.document().sizes,
            )
            for analysis, labels in held_out.labelled
        )

    return {"weights": np.array(min(product(_REACHES, _CHANCES), key=mean_pk))}
