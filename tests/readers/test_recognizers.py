import json

import pytest

from meetsum_core.ingest.formats.own_json import to_document
from meetsum_core.meeting import MAX_DEPTH, Hypothesis, Meeting, Recognition, Utterance
from readers.examples import EVERY_TEXT
from readers.reading import read, refusal, said, texts

RIVALS = ["rent a spare pump", "rent a spare bump", "went a spare pump"]


def lists(content):
    return [[hypothesis.text for hypothesis in found] for found in read(content).asr.lists]


def google(*phrases):
    return {"results": [{"alternatives": [{"transcript": text} for text in phrase]} for phrase in phrases]}


def test_unpunctuated_segments_are_the_units():
    spoken = ["the orchard pump failed again last night", "we will rent a spare", "somebody left a raincoat"]
    segments = [{"start": 5 * at, "end": 5 * at + 5, "text": text} for at, text in enumerate(spoken)]
    assert texts({"segments": segments}) == spoken


def test_unpunctuated_words_are_cut_at_pauses():
    words = [f"m A {at * 0.3 + 0.8 * (at >= 10):.1f} 0.3 w{at}" for at in range(20)]
    assert [len(text.split()) for text in texts("\n".join(words))] == [10, 10]


@pytest.mark.parametrize(
    "file",
    [
        google(RIVALS),
        {"recognizedPhrases": [{"offsetInTicks": 0, "nBest": [{"display": text} for text in RIVALS]}]},
        {"results": {"items": [], "segments": [{"alternatives": [{"transcript": text} for text in RIVALS]}]}},
        {"results": {"channels": [{"alternatives": [{"transcript": text, "words": []} for text in RIVALS]}]}},
        {"alternatives": [{"text": text} for text in RIVALS]},
        "\n".join(f"pump.7-{rank} {RIVALS[rank - 1]}" for rank in (2, 3, 1)),
    ],
)
def test_alternatives_become_a_list(file):
    assert lists(file) == [RIVALS]
    assert texts(file) == RIVALS[:1]


def test_lists_stop_at_the_greatest_depth():
    rivals = [f"rent {count} pumps" for count in range(60)]
    assert lists(google(rivals)) == [rivals[:MAX_DEPTH]]
    assert lists("\n".join(f"a1-{rank} {text}" for rank, text in enumerate(rivals, 1))) == [
        rivals[:MAX_DEPTH]
    ]


def test_alternatives_follow_their_words_into_sentences():
    file = google(["It broke. We rent a", "It spoke. We went a"], ["spare pump.", "spare bump."])
    assert lists(file) == [["It broke.", "It spoke."], ["We rent a spare pump.", "We went a spare bump."]]


def test_log_likelihoods_become_shares():
    file = {
        "alternatives": [{"text": RIVALS[0], "confidence": 301.0986}, {"text": RIVALS[1], "confidence": 300}]
    }
    assert [hypothesis.score for hypothesis in read(file).asr.lists[0]] == pytest.approx(
        [0.75, 0.25], abs=1e-4
    )


def test_word_confidences_follow_the_written_words():
    words = [{"word": "rent", "score": 0.9}, {"word": "2"}, {"word": "pumps", "score": 0.5}]
    (best,) = read({"segments": [{"text": "Rent 2 pumps.", "words": words}]}).asr.lists[0]
    assert best == Hypothesis("Rent 2 pumps.", 0.7, (0.9, 0.7, 0.5))


def test_a_missing_confidence_stays_missing():
    assert read({"text": "Rent a pump."}).asr.lists[0] == (Hypothesis("Rent a pump."),)


@pytest.mark.parametrize("ids", [("12-88-0000", "12-88-0001"), ("talk-1", "talk-2"), ("001", "002")])
def test_utterance_numbers_are_not_ranks(ids):
    meeting = read(f"{ids[0]} THE PUMP BROKE\n{ids[1]} WE WILL ASK FOR A LOAN\n")
    assert tuple(utterance.id for utterance in meeting.utterances) == ids
    assert meeting.asr.depth == 1


def test_recordings_are_never_interleaved():
    meeting = read("b 1 Ilse 5 6 second\na 1 Tomo 2 3 third\nb 2 Bram 1 2 first\n")
    assert [(u.recording, u.text) for u in meeting.utterances] == [
        ("b", "first"),
        ("b", "second"),
        ("a", "third"),
    ]


def test_scoring_marks_are_not_speech():
    file = "a 1 inter_segment_gap 0 1\na 1 Ilse 1 2 { um / uh } yes { @ / so }\n"
    file += "a 1 Ilse 2 3 IGNORE_TIME_SEGMENT_IN_SCORING"
    assert said(file) == [("Ilse", "um yes")]


@pytest.mark.parametrize(
    ("file", "place"),
    [
        ("a 1 Ilse 1 2 yes\na 1 Ilse 2 3 no\na 1 Ilse x 4 so", "line 3"),
        ("a A 1 0.2 yes\na A 2 0.2 no\na A 3", "line 3"),
        ("a1-1 rent it\na1-2 went it\na2-1 yes\nstray words", "line 4"),
        ('{"segments": [\n{"text": "Yes."},\n{"text": "N', "line 3"),
        ({"segments": [{"text": "Yes."}, {"start": "soon", "text": "No."}]}, "phrase 2"),
        ({"segments": [{"text": "Yes."}, {"start": 1, "end": 2}]}, "phrase 2"),
        ({"segments": [{"text": "Yes."}, 7]}, "phrase 2"),
        ({"utterances": [{"id": "a", "text": "Yes."}, {"id": "b"}]}, "utterance 2"),
    ],
)
def test_damage_is_named(file, place):
    assert place in refusal(file)


def test_transcript_json_reads_back_to_the_same_meeting():
    utterances = (Utterance("a", "Rent it. Now.", "7", 1.23456, 2, "monday"), Utterance("b", "", None))
    heard = [(Hypothesis("went it", 0.5, (0.25, 0.75)), Hypothesis("rent it")), ()]
    paired = Meeting("file", utterances, Recognition(tuple(heard), 5, "a recognizer", derived=True))
    for meeting in (paired, *map(read, EVERY_TEXT.values())):
        assert read(json.dumps(to_document(meeting))) == meeting


@pytest.mark.parametrize(
    ("hypothesis", "has_asr", "has_human"),
    [
        ({"text": "Rent it.", "score": None}, False, True),
        ({"text": "Rent it.", "score": 0.5}, True, False),
        ({"text": "went it", "score": None}, True, True),
    ],
)
def test_transcript_json_with_only_the_basic_fields(hypothesis, has_asr, has_human):
    entry = {
        "id": "a",
        "speaker": None,
        "start": None,
        "end": None,
        "text": "Rent it.",
        "hypotheses": [hypothesis],
    }
    meeting = read({"utterances": [entry]})
    assert (meeting.asr is not None, meeting.has_human) == (has_asr, has_human)
