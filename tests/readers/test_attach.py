import random
from dataclasses import replace

import pytest

from meetsum_core.errors import InputError
from meetsum_core.ingest.attach import attach_asr
from meetsum_core.meeting import Hypothesis, Meeting, Utterance
from readers.reading import read

MEETING = read(
    "id,start,end,speaker,text\n"
    "p1,0,4,Ilse,We rent a spare pump until Friday.\n"
    "p2,4,5,Tomo,Right.\n"
    "p3,5,9,Ilse,The lower field stays dry.\n"
)


def heard(meeting):
    return [[hypothesis.text for hypothesis in found] for found in meeting.asr.lists]


def invented(seed, count=300):
    chance = random.Random(seed)
    vocabulary = [f"w{rank}" for rank in range(1, 400)]
    weights = [1 / rank for rank in range(1, 400)]
    lines = (chance.choices(vocabulary, weights, k=chance.randint(3, 14)) for _ in range(count))
    return Meeting(
        "talk",
        tuple(Utterance(f"u{at}", " ".join(line), None, 5 * at, 5 * at + 5) for at, line in enumerate(lines)),
    )


def recut(meeting, shift=0):
    """A CTM of the meeting in which every fifth word is wrong."""
    lines = []
    for u in meeting.utterances:
        words = u.text.split()
        pace = (u.end - u.start) / len(words)
        for at, word in enumerate(words):
            lines.append(
                f"m A {u.start + at * pace + shift:.3f} {pace:.3f} {word if len(lines) % 5 else 'x'}"
            )
    return read("\n".join(lines))


def test_by_id():
    paired = attach_asr(
        MEETING, read("p3-1 the lower yield\np3-2 the lower field\np1-1 we went\n", "run.nbest")
    )
    assert heard(paired) == [["we went"], [], ["the lower yield", "the lower field"]]
    assert (paired.utterances, paired.has_human) == (MEETING.utterances, True)
    assert (paired.asr.origin, paired.asr.depth) == ("run.nbest", 2)


def test_our_own_numbering_is_not_an_id():
    paired = attach_asr(
        read("A: We rent a pump.\nB: The field is dry."), read("we rent\na pump the field is dry")
    )
    assert heard(paired) == [["we rent a pump"], ["the field is dry"]]


def test_time_places_what_the_text_cannot():
    segments = [(0, 4, "we rent a spare bump until friday"), (4, 9, "write the lower field stays dry")]
    file = {"segments": [{"start": s, "end": e, "text": t} for s, e, t in segments]}
    expected = [["we rent a spare bump until friday"], ["write"], ["the lower field stays dry"]]
    assert heard(attach_asr(MEETING, read(file))) == expected


def test_alternatives_and_confidences_are_cut_with_their_words():
    rivals = [
        "we rent a spare bump until friday right the lower field stays dry",
        "we rent a spare pump until friday right the lower yield stays dry",
    ]
    words = [{"word": word, "confidence": 0.25 if word == "right" else 1} for word in rivals[0].split()]
    file = {
        "results": [{"alternatives": [{"transcript": rivals[0], "words": words}, {"transcript": rivals[1]}]}]
    }
    paired = attach_asr(MEETING, read(file))
    assert heard(paired)[0] == ["we rent a spare bump until friday", "we rent a spare pump until friday"]
    assert heard(paired)[2] == ["the lower field stays dry", "the lower yield stays dry"]
    assert paired.asr.lists[1] == (Hypothesis("right", 0.25, (0.25,)),)


def test_a_script_without_spaces():
    assert heard(attach_asr(read("会议推迟到周五。预算已经通过。"), read("会议推迟到周午预算已经通过"))) == [
        ["会议推迟到周午"],
        ["预算已经通过"],
    ]


@pytest.mark.parametrize("times", ["same", "shifted", "none"])
@pytest.mark.parametrize("part", [slice(None), slice(100, 130)])
def test_another_segmentation_lands_in_the_right_utterances(times, part):
    meeting = invented(1)
    covered = meeting.utterances[part]
    recognized = recut(replace(meeting, utterances=covered), shift=90 * (times == "shifted"))
    if times == "none":
        recognized = replace(
            recognized, utterances=tuple(replace(u, start=None, end=None) for u in recognized.utterances)
        )
    found = [" ".join(texts).split() for texts in heard(attach_asr(meeting, recognized))]
    assert sum(map(len, found)) == sum(len(u.text.split()) for u in covered)
    misplaced = sum(
        abs(len(words) - len(u.text.split())) for u, words in zip(covered, found[part], strict=True)
    )
    assert misplaced <= 0.03 * sum(map(len, found))


@pytest.mark.parametrize(
    "other", [invented(2), recut(invented(2)), invented(2, count=12)], ids=["same ids", "times", "short"]
)
def test_another_meeting_is_refused(other):
    with pytest.raises(InputError, match="same meeting"):
        attach_asr(invented(1), other)
