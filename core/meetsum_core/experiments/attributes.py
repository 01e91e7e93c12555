"""The three speaker attributes of the speaker paper."""

import numpy as np

from meetsum_core.common.arrays import Bools
from meetsum_core.corpus.nxt import read_participants
from meetsum_core.evaluation.cases import Case
from meetsum_core.experiments.study import Study

ATTRIBUTES = ("Male/Female", "Native/Non-native", "Faculty/Non-faculty")


def attributes_of(study: Study, case: Case) -> Bools:
    """Utterances by ATTRIBUTES: whether the speaker is of the first kind."""
    of_channel = {
        channel: (person.gender == "male", bool(person.native), person.role == "Professor")
        for channel, person in read_participants(study.nxt, case.name).items()
    }
    return np.array([of_channel.get(u.speaker or "", (False,) * 3) for u in case.meeting.utterances])
