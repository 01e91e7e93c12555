"""What particular programs do to a transcript, on invented text."""

import pytest

from readers.examples import FIRST, SECOND
from readers.reading import read, refusal, said, texts, timed


def cues(*contents, header="WEBVTT\n\n"):
    return header + "\n".join(
        f"00:00:{at:02}.000 --> 00:00:{at + 1:02}.000\n{text}\n" for at, text in enumerate(contents)
    )


def spoken(text, start, **more):
    return [
        {"word": w, "start": start + at, "end": start + at + 1, **more} for at, w in enumerate(text.split())
    ]


AT_1_AND_65 = {
    "teams as markdown": "**Kiln-Meeting Transcript**\n\nJune 3, 2026, 4:00PM\n\n"
    "![](data:image/png;base64...) **Ilse Kamp** started transcription\n\n"
    f"![](media/1.png){{width=1in}} **Ilse Kamp** 0:01\n{FIRST}\n\n![][image1] **Tomo Ito** 1:05\n{SECOND}",
    "teams in german": f"Ofen\n12 Min. 3 Sek.\n\nIlse Kamp   0:01\n{FIRST}\n\nTomo Ito ist beigetreten\n\n"
    f"Tomo Ito   1:05\n{SECOND}\n\nIlse Kamp Transkription beendet",
    "teams pane": f"IK\nIlse Kamp\n0 minutes 1 second0:01\nIlse Kamp 0 minutes 1 second\n{FIRST}\nTI\n\n"
    f"Tomo Ito\n1 minute 5 seconds1:05\nTomo Ito 1 minute 5 seconds\n{SECOND}\n\n"
    "Kamp, Ilse J. stopped transcription",
    "gemini with anchors": f"## Kiln \\- Transcript\n### 00:00:01 {{#00:00:01}}\n**Ilse Kamp:** {FIRST}\n"
    f"### 00:01:05 {{#00:01:05}}\n**Tomo Ito:** {SECOND}\n### Transcription ended after 00:02:00\n"
    "*This editable transcript was computer generated and may hold\nerrors.*",
    "gemini with notes": "Summary\nIlse spoke.\nKiln Repair: it works.\nKiln sync - Transcript\n"
    f"00:00:01\nIlse Kamp: {FIRST}\n00:01:05\nTomo Ito: {SECOND}",
    "gemini in spanish": f"Resumen\nIlse habló.\n📖 Transcripción\n00:00:01\nIlse Kamp: {FIRST}\n00:01:05\n"
    f"Tomo Ito: {SECOND}\n\nLa transcripción terminó después de 00:02:00\n\nPuede contener errores.",
    "linked times": f"Ilse Kamp ([00:01](https://a.example/1)):\n{FIRST}\n\n"
    f"Tomo Ito [01:05](https://a.example/2)\n{SECOND}",
    "at signs": f"@0:01 - Ilse Kamp\n{FIRST}\n\n@1:05 - Tomo Ito\n{SECOND}",
    "time inside a turn": f"[00:00:01] Ilse Kamp: {FIRST} [00:01:05]\n\nTomo Ito: {SECOND}",
    "video frames": f"Speaker,Start,Text\nIlse Kamp,00;00;01;00,{FIRST}\nTomo Ito,00;01;05;00,{SECOND}",
    "ranges": f"Time,Speaker,Text\n0:01-0:03,Ilse Kamp,{FIRST}\n1:05 - 1:07,Tomo Ito,{SECOND}",
    "russian header": f"Время,Спикер,Текст\n0:01,Ilse Kamp,{FIRST}\n1:05,Tomo Ito,{SECOND}",
    "speakers beside chunks": {
        "chunks": [{"timestamp": [1, 67], "text": f"{FIRST} {SECOND}"}],
        "speakers": [
            {"speaker": "Ilse Kamp", "timestamp": [1, 3], "text": FIRST},
            {"speaker": "Tomo Ito", "timestamp": [65, 67], "text": SECOND},
        ],
    },
}


@pytest.mark.parametrize("kind", AT_1_AND_65)
def test_only_speech_is_read(kind):
    found = [(speaker, start, text) for speaker, start, _, text in timed(AT_1_AND_65[kind])]
    assert found == [("Ilse Kamp", 1, FIRST), ("Tomo Ito", 65, SECOND)]


@pytest.mark.parametrize(
    "file",
    [
        f"0:011 second{FIRST}\n1:051 minute, 5 seconds{SECOND}",
        f"0:01\n1 second\n{FIRST}\n1:05\n1 minute, 5 seconds\n{SECOND}",
        f"whisper_init: loading\nmain: processing a.wav\n\n[00:01.000 --> 00:03.000] {FIRST} [SPEAKER_TURN]\n"
        f"[00:03.000 --> 00:09.000] [BLANK_AUDIO]\n[01:05.000 --> 01:07.000] {SECOND}\nwhisper_time: 9 ms",
    ],
)
def test_copied_panes_and_consoles(file):
    assert [(u.speaker, u.start, u.text) for u in read(file).utterances] == [
        (None, 1, FIRST),
        (None, 65, SECOND),
    ]


@pytest.mark.parametrize(
    "file",
    [
        "[Ilse] 10:02:11\nWe asked the Harbor\n\n[Ilse] 10:02:14\nTrust what\n\n[Ilse] 10:02:16\nI owe.",
        "0:00\nWe asked the Harbor\n0:03\nTrust what\n0:06\nI owe.",
        "We asked the Harbor Trust what\nI owe.",
        "id,start,end,text\n0,0,2,We asked the Harbor\n1,2,4,Trust what I owe.",
        "Ilse: We asked the Harbor Trust\nTomo: Yeah.\nIlse: what I owe.",
        cues("We asked", "We asked the Harbor", "We asked the Harbor Trust", "what I", "what I owe."),
        cues(
            "<u>We</u> asked the",
            "We <u>asked</u> the",
            "We asked <u>the</u>",
            *["Harbor Trust what I owe."] * 2,
        ),
    ],
)
def test_a_sentence_comes_whole_and_once(file):
    assert [text for text in texts(file) if text != "Yeah."] == ["We asked the Harbor Trust what I owe."]


@pytest.mark.parametrize(
    "file",
    [
        cues(f"<v Ilse>{FIRST}</v>", "<v >Hi.</v>"),
        cues(f"(Ilse)\n{FIRST}\n-\n \n()\nHi.\n-"),
        f'WEBVTT\n\n1 "Ilse" (1)\n00:01.000 --> 00:02.000\n{FIRST}\n\n2 "" (0)\n00:03.000 --> 00:04.000\nHi.',
        f">> Ilse: {FIRST}\n>> Hi.",
    ],
)
def test_an_unknown_voice_is_not_the_last_speaker(file):
    assert said(file) == [("Ilse", FIRST), (None, "Hi.")]


def test_older_teams_with_a_negative_time_and_a_missing_name():
    turns = ["0:0:-1.-20 --> 0:0:2.100\nkamp\nWarm.", "0:0:3.0 --> 0:0:4.0\n\nHi."]
    turns += [f"0:0:{n}.0 --> 0:0:{n}.500\nTomo\nYes." for n in (5, 6)]
    assert timed("\n".join(turns))[:2] == [("kamp", 0, 2.1, "Warm."), (None, 3, 4, "Hi.")]


def test_cues_at_times_of_day():
    assert timed(f"14:00:01 --> 14:00:03\nIlse: {FIRST}\n") == [("Ilse", 0, 2, FIRST)]


@pytest.mark.parametrize("name", ["Room 2024 East", "Friday Okoro", "+1 555-010-2020"])
def test_odd_names_in_teams(name):
    assert said(f"{name}   0:03\n{FIRST}\n\nTomo   0:09\n{SECOND}") == [(name, FIRST), ("Tomo", SECOND)]


def test_any_recurring_label_is_a_name_where_nearly_all_cues_have_one():
    assert read(cues(*["Ilse: Warm."] * 8, *["Project: Hot."] * 2)).speakers == ("Ilse", "Project")


@pytest.mark.parametrize(
    "file",
    [
        "Question: is it warm?\nIt is.\nWe fire on Monday.\nThat is all.",
        "我们今天讨论三个问题：预算、人员和时间。\n首先是预算。\n然后我们继续。",
    ],
)
def test_a_colon_in_prose_names_nobody(file):
    assert read(file).speakers == ()


def test_a_name_and_colon_inside_a_caption_sentence():
    assert said(cues("Ilse: We asked\nBram: he said no.", "Tomo: Fine."))[0] == (
        "Ilse",
        "We asked Bram: he said no.",
    )


def test_dashes_direction_marks_and_german_dates():
    assert texts(cues("-Is it warm?\n-It is.")) == ["Is it warm?", "It is."]
    assert texts("تم إصلاح الفرن.\u200f نبدأ غدا.") == ["تم إصلاح الفرن.", "نبدأ غدا."]
    assert texts("Es geht am 3. März los.") == ["Es geht am 3. März los."]


@pytest.mark.parametrize(
    "end", ["00:00:0", "00:00:04.000 --> 00:0", "00:00:04.000 --> 00:00:05.000\n<v Tomo>It"]
)
def test_captions_that_break_off(end):
    assert "is cut off" in refusal(cues("<v Ilse>Warm.</v>", "<v Tomo>Yes.</v>") + "\n" + end)


@pytest.mark.parametrize("line", ["2026-03-04 10:01:02 From Ilse to Everyone:", "10:01:02 Von Ilse an Alle:"])
def test_chat_logs_with_long_messages(line):
    assert "chat log" in refusal(f"{line}\n\tone\n\ttwo\n\tthree\n\tfour\n" * 2)


def test_two_channels_with_the_same_sound_count_once():
    channel = {"alternatives": [{"words": spoken(f"{FIRST} {SECOND}", 0)}]}
    assert said({"results": {"channels": [channel, channel]}}) == [(None, FIRST), (None, SECOND)]


def test_each_channel_has_its_own_speaker_0():
    channels = [{"alternatives": [{"words": spoken(*turn, speaker=0)}]} for turn in [(FIRST, 0), (SECOND, 5)]]
    assert len(read({"results": {"channels": channels}}).speakers) == 2


def test_quotation_marks_escaped_with_backslashes():
    assert texts('start,end,text\n0,2000," He said \\"go\\", then left."') == ['He said "go", then left.']


def test_a_table_with_a_row_for_each_word():
    rows = "".join(f"pump,{at},{at + 1}\n" for at in range(30))
    assert texts("word,start,end\n" + rows) == [" ".join(["pump"] * 30)]


def test_an_empty_hypothesis_in_a_short_kaldi_list():
    assert read("a-1 the kiln is warm\na-2 the kill is warm\nb-1 firing starts\nb-2\n").asr.depth == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["Är ön på ån?", "Où, déjà été?", "is is is €900 is is is", "½ cup at 20° ± 2°, café™"]
)
def test_short_text_full_of_accents_and_symbols(text, encoding):
    assert texts(text.encode(encoding)) == [text]


def test_a_name_given_twice_is_no_speech():
    assert said(f'WEBVTT\n\n1 "Ilse" (7)\n00:01.000 --> 00:02.000\nIlse: {FIRST}\n') == [("Ilse", FIRST)]


def test_milliseconds_with_exponents():
    assert timed(f"start\tend\ttext\n1e3\t3.0E+03\t{FIRST}") == [(None, 1, 3, FIRST)]


def test_times_alone_are_no_speech():
    assert "no column of speech" in refusal("start\tend\n0\t2000\n2000\t4000")


@pytest.mark.parametrize(
    "closing",
    ["Transkription nach 00:02:00 beendet\nOhne Gewähr.", "00:02:00 より後に文字起こしが終了しました"],
)
def test_the_closing_lines_of_meet_in_other_languages(closing):
    assert timed(f"00:00:00\nIlse: Ja.\nTomo: Nein.\n{closing}") == [
        ("Ilse", 0, None, "Ja."),
        ("Tomo", 0, 120, "Nein."),
    ]


@pytest.mark.parametrize(
    ("file", "speech"),
    [
        (
            "Ilse   0:03\nSend it.\n\nTomo   0:09\nTranscript\n\nIlse   0:13\nAt 10:30",
            "Send it. Transcript At 10:30",
        ),
        (
            "Ilse: Hi.\nTomo: See Kiln - Transcript\nIlse: OK.\nTomo: Bye.",
            "Hi. See Kiln - Transcript OK. Bye.",
        ),
        (
            "00:00:00\nIlse: We stop\nand meet again at 10:30:00\nor so.",
            "We stop and meet again at 10:30:00 or so.",
        ),
        ("0:00\n大家好\n0:03\n今天讨论\n0:05\n预算\n0:07\n谢谢", "大家好今天讨论预算谢谢"),
        (cues("大家好\nHello all", "谢谢\nThanks"), "大家好 Hello all 谢谢 Thanks"),
    ],
)
def test_speech_that_resembles_a_heading_is_kept(file, speech):
    assert " ".join(texts(file)) == speech


@pytest.mark.parametrize(("file", "unit"), [("泵" * 11, "words"), ([{}] * 11, "entries")])
def test_limits_on_what_has_no_spaces(monkeypatch, file, unit):
    monkeypatch.setattr("meetsum_core.ingest.limits.MAX_WORDS", 10)
    assert f"limit of 10 {unit}" in refusal(file)
