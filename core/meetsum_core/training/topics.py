"""How far apart the lines that vouch for a cut may lie, and how sure they must be: chosen by Pk."""

from itertools import product
from statistics import fmean

import numpy as np

from meetsum_core.evaluation.segmentation import pk
from meetsum_core.models import Arrays
from meetsum_core.topics import find_chapters
from meetsum_core.training.calibration import Calibration

_CHOICES = ((60, 100, 150), (0.2, 0.25, 0.3, 0.35, 0.4), (0, 0.25, 0.5))  # find_chapters' three numbers
_FOR_THE_COUNT = 0.1  # Pk forgives a missing topic more than a reader does


def fit(held_out: Calibration) -> Arrays:
    def error(cutting: tuple[float, ...]) -> float:
        errors, counts = [], []
        for analysis, labels in held_out.labelled:
            document, wanted = analysis.document(), [topic.first - 1 for topic in labels.topics]
            found = [chapter.first for chapter in find_chapters(document, analysis.encoding(), *cutting)]
            errors.append(pk(wanted, found, document.sizes))
            counts.append(len(found) / max(len(wanted), 1))
        return fmean(errors) + _FOR_THE_COUNT * abs(fmean(counts) - 1)

    return {"weights": np.array(min(product(*_CHOICES), key=error))}
