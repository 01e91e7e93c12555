"""What recognizers and recorders do to a transcript is undone, and what people really say is not."""

import json

import pytest

from meetsum_core.analysis import Analysis
from meetsum_core.ingest.repairs import repair
from meetsum_core.sources import open_source
from readers.reading import read

TALK = [
    ("Ilse", "The bakery oven loses heat through the door seal."),
    ("Tomo", "A new seal would cost 1,300 crowns with the fitting."),
    ("Ilse", "Then we have decided to replace the door seal."),
    ("Tomo", "I'll call the wholesaler about the seal by Friday."),
    ("Tomo", "Fine by me."),
]
CLEAN = [(who, 6.0 * at, 6.0 * at + 4, text) for at, (who, text) in enumerate(TALK)]
TEXTS = [text for _, text in TALK]


def captions(cues):
    def stamp(time):
        return f"{int(time // 60):02}:{time % 60:06.3f}"

    blocks = (f"{stamp(s)} --> {stamp(e)}\n{f'<v {who}>' if who else ''}{text}" for who, s, e, text in cues)
    return "WEBVTT\n\n" + "\n\n".join(blocks)


def whisper(cues, **more):
    return [
        {"start": start, "end": end, "text": f" {text}", "avg_logprob": -0.2, "no_speech_prob": 0.01} | more
        for _, start, end, text in cues
    ]


def repaired(content):
    """Whatever the repair, lines keep their ids and their order, hypotheses follow, and the user is told."""
    before = read(content)
    after = repair(before)
    ids = [u.id for u in after.utterances]
    assert ids == [u.id for u in before.utterances if u.id in ids]
    assert (after.utterances != before.utterances) == (after.notices != before.notices)
    if after.asr:
        assert [found[0].text for found in after.asr.lists] == [u.text for u in after.utterances]
    return after


def spoken(content):
    return [(u.speaker, u.text) for u in repaired(content).utterances]


def texts(content):
    return [text for _, text in spoken(content)]


def test_a_loop_is_said_once_and_titles_nothing():
    looped = [*CLEAN, (None, 30, 90, "Flour gets in" + ", and the red dough hook" * 30 + ".")]
    meeting = repaired({"segments": whisper(looped)})
    assert [u.text for u in meeting.utterances] == [*TEXTS, "Flour gets in, and the red dough hook."]
    assert "1 loop" in meeting.notices[0]


def test_a_loop_over_many_lines():
    looped = [("Ilse", 30 + at, 31 + at, "It is on the shelf.") for at in range(9)]
    assert texts(captions([*CLEAN, *looped])) == [*TEXTS, "It is on the shelf."]


@pytest.mark.parametrize(
    "cues",
    [
        [("Ilse", 0, 4, "No, no, no, no, no, no, that is very, very, very wrong.")],
        [("Ilse", at, at + 1, "Bread for all of us.") for at in range(5)],
        [(f"Member {at}", at, at + 1, "Aye.") for at in range(20)],
        [("Ilse", 0, 9, "The code is " + "0 " * 16 + "now.")],
        [("Ilse", 0, 3, "We open at six on Monday."), ("Tomo", 3, 6, "We open at six on Monday.")] * 2,
        [("Ilse", 0, 2, "Thanks for watching."), ("Tomo", 2, 3, "*Not today!*")],
        [("Ilse", 0, 5, "We lost [inaudible] crates for the (wedding ring) and the (music) stand.")],
        [("Ilse", 0, 2, "We could sell the"), ("Tomo", 2, 2.3, "yeah"), ("Ilse", 2.3, 4, "old mixer.")],
        [("Ilse", 0, 2, "We need a new"), ("Tomo", 2.1, 3, "mixer?")],
        [
            ("Ilse (Sales)", 0, 2, "Yes."),
            ("Ilse (Legal)", 2, 3, "No."),
            ("A", 3, 4, "Hm."),
            ("a", 4, 5, "So."),
        ],
    ],
)
def test_what_people_really_say_is_left(cues):
    meeting = read(captions(cues))
    assert repair(meeting) is meeting


def test_lines_invented_over_silence_go_and_doubted_speech_stays():
    invented = [(None, 40, 69, "I'll upload the next part tomorrow."), (None, 70, 99, "see you soon")]
    segments = whisper(CLEAN, no_speech_prob=0.7) + whisper(invented, no_speech_prob=0.95, avg_logprob=-0.6)
    assert texts({"segments": segments}) == TEXTS


def test_stock_phrases_go_where_the_file_gives_no_probabilities():
    assert texts(captions([*CLEAN, (None, 40, 69, "Thank you for watching!")])) == TEXTS


def test_an_echo_goes_and_the_words_stay_with_who_said_them():
    echoes = [
        ("Ilse", s + 0.3, e + 0.3, t.replace("the ", "a ", 1)) for who, s, e, t in CLEAN if who == "Tomo"
    ]
    assert spoken(captions(sorted(CLEAN + echoes, key=lambda cue: cue[1]))) == TALK


@pytest.mark.parametrize("other", ["tomo ito", "Tomo Ito (Unverified)", "Ito, Tomo", "Tomo Ito (he/him)"])
def test_one_person_has_one_name(other):
    names = ["Ilse", "Tomo Ito", "Ilse", "Tomo Ito", other]
    cues = [(name, *cue[1:]) for name, cue in zip(names, CLEAN, strict=True)]
    assert repaired(captions(cues)).speakers == ("Ilse", "Tomo Ito")


def test_a_segment_without_a_leading_space_goes_on_with_the_word():
    parts = [" It costs 1,", "300 at the whole", "saler.", " Good."]
    cpp = [{"offsets": {"from": 900 * at, "to": 900 * at + 900}, "text": t} for at, t in enumerate(parts)]
    meeting = repaired({"transcription": cpp})
    assert [u.text for u in meeting.utterances] == ["It costs 1,300 at the wholesaler.", "Good."]
    assert "2 words" in meeting.notices[0]


@pytest.mark.parametrize("marker", ["(mixer whirring)", "*tray clatters*", "[Music]", "♪♪"])
def test_noise_is_no_speech_and_glues_no_sentences(marker):
    cues = [cue for _, s, e, text in CLEAN for cue in ((None, s, e, text), (None, e, e + 1, marker))]
    assert texts(captions(cues)) == TEXTS


def test_noise_inside_a_line():
    assert texts("Ilse: [laughs] We sell (phone ringing) rye.\nTomo: Yes.") == ["We sell rye.", "Yes."]


@pytest.mark.parametrize("flipped", [{0}, {3}, {3, 4}, {8}])
def test_a_flipped_label_is_turned_back_with_its_confidences(flipped):
    words = [
        {
            "word": w,
            "start": 1 + at / 2,
            "end": 1.5 + at / 2,
            "score": at / 10,
            "speaker": "AB"[at in flipped],
        }
        for at, w in enumerate(TEXTS[0].split())
    ]
    meeting = repaired({"segments": [{"start": 1, "end": 6, "text": f" {TEXTS[0]}", "words": words}]})
    assert [(u.speaker, u.start, u.end, u.text) for u in meeting.utterances] == [("A", 1, 5.5, TEXTS[0])]
    assert meeting.asr.lists[0][0].word_scores == tuple(word["score"] for word in words)


def test_a_flipped_label_in_captions():
    cues = [("Ilse", 1, 2, "We could sell the"), ("Tomo", 2, 2.3, "old"), ("Ilse", 2.3, 4, "mixer today.")]
    assert spoken(captions(cues)) == [("Ilse", "We could sell the old mixer today.")]


def test_a_table_with_its_own_ids_keeps_its_rows():
    table = "id\tspeaker\ttext\nL1\tIlse\t[Music]\nL2\tIlse\tWe open. At six."
    assert [(u.id, u.text) for u in repaired(table).utterances] == [("L1", ""), ("L2", "We open. At six.")]


def test_headings_stay_with_their_lines():
    meeting = repaired("## Oven\nIlse: [Music]\nTomo: It leaks.\n## Flour\nIlse: It is late.\nTomo: Yes.")
    firsts = [(meeting.utterances[c.first].text, c.title) for c in Analysis(meeting).chapters]
    assert firsts == [("It leaks.", "Oven"), ("It is late.", "Flour")]


def test_opening_repairs_unless_told_not_to(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(json.dumps({"segments": whisper([*CLEAN, (None, 40, 42, "[Music]")])}))
    assert [len(open_source(path, as_is=as_is).meeting.utterances) for as_is in (False, True)] == [5, 6]
