"""Finds the likely decisions, action items and open problems."""

from collections.abc import Sequence

import numpy as np

from meetsum_core.arrays import Floats
from meetsum_core.minutes.assignment import Assignments
from meetsum_core.minutes.context import context_of
from meetsum_core.minutes.cues import CUES
from meetsum_core.minutes.wording import Wording
from meetsum_core.models import Models
from meetsum_core.results import Finding
from meetsum_core.summarize.trees import logistic
from meetsum_core.text.document import Document

SECTIONS = ("decisions", "actions", "problems")
_EXPLICIT = 3
_MOST_ITEMS = 30


def find_items(document: Document, models: Models) -> dict[str, Sequence[Finding]]:
    wording, assignments = Wording(document), Assignments(document, models)
    said = {name: wording.says(cue.pattern) for name, cue in CUES.items()}
    items: dict[str, Sequence[Finding]] = {}
    for section in SECTIONS:
        points: Floats = np.column_stack(list(said.values())) @ [
            getattr(cue, section) for cue in CUES.values()
        ]
        best = [i for i in np.argsort(-points, kind="stable")[:_MOST_ITEMS].tolist() if points[i] >= 2]
        items[section] = [
            Finding(
                index,
                float(logistic(points[index] - _EXPLICIT)),
                context_of(document, index, said["motion"] if said["vote"][index] else None),
                assignments.owner(index) if section == "actions" else None,
                assignments.due([index]) if section == "actions" else None,
            )
            for index in best
        ]
    return items
