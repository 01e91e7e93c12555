"""A meeting cut at pauses, as a recognizer cuts it, and not into dialogue acts."""

from dataclasses import replace

from meetsum_core.common.lazy import LazySequence
from meetsum_core.meeting import Hypothesis, Meeting

_PAUSE = 0.15  # seconds; gives the n-best paper's three segments to four DAs on the ICSI dev meetings


def as_pause_segments(meeting: Meeting) -> tuple[Meeting, list[tuple[int, ...]]]:
    """Joins a speaker's DAs where no pause parts them. Also gives each segment's DA positions."""
    said, asr = meeting.utterances, meeting.asr
    origins: list[tuple[int, ...]] = []
    latest: dict[str | None, int] = {}
    for index, utterance in enumerate(said):
        place = latest.get(utterance.speaker)
        ended = None if place is None else said[origins[place][-1]].end
        if place is None or ended is None or utterance.start is None or utterance.start - ended >= _PAUSE:
            place = latest[utterance.speaker] = len(origins)
            origins.append(())
        origins[place] += (index,)

    def hypotheses(place: int) -> tuple[Hypothesis, ...]:
        """Each joins those of one rank; a DA with a shorter list gives its best."""
        lists = [asr.lists[index] for index in origins[place] if asr and asr.lists[index]]
        ranks = range(max(map(len, lists), default=0))
        return tuple(Hypothesis(" ".join(one[r * (r < len(one))].text for one in lists)) for r in ranks)

    joined = tuple(
        replace(said[group[0]], text=" ".join(said[index].text for index in group), end=said[group[-1]].end)
        for group in origins
    )
    recognized = asr and replace(asr, lists=LazySequence(len(origins), hypotheses))
    return replace(meeting, utterances=joined, asr=recognized, chapters=()), origins
