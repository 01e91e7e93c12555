import pytest

from readers.reading import read, said, texts, timed


def test_times_of_day_count_from_the_first_even_past_midnight():
    file = "[Ilse (Depot) • Ops] 23:59:50\nLate again.\n\n[*tomo] 00:00:20\nIt is."
    assert timed(file) == [("Ilse (Depot) • Ops", 0, None, "Late again."), ("*tomo", 30, None, "It is.")]
    assert [turn[1] for turn in timed("[11:58 AM] Ilse: Lunch?\n[12:03 PM] Tomo: Yes.")] == [0, 300]


def test_google_meet():
    file = (
        "Kiln (2026-03-04 10:02 GMT+1) - Transcript\nAttendees\nIlse, Tomo\nTranscript\n"
        "This editable transcript was computer generated and might contain errors. People can edit it.\n"
        "Ilse: It is warm.\n00:05:00\nTomo: It is hot.\nMeeting ended after 00:06:10 👋\n"
    )
    assert timed(file) == [("Ilse", 0, None, "It is warm."), ("Tomo", 300, 370, "It is hot.")]


def test_square_brackets_stay():
    lines = ["We lost [inaudible] crates, see [/depot] and the [bold] label.", "The scanner only printed [/"]
    meeting = read(f"Ilse: {lines[0]}\nTomo: {lines[1]}\n", "[red] standup.txt")
    assert [utterance.text for utterance in meeting.utterances] == lines
    assert meeting.name == "[red] standup.txt"


def test_control_characters_go_from_text_and_names():
    meeting = read("Il\x07se: Look \x1b[2Jhere\u202e.", "a\x1b[31m\nb.txt")
    assert (meeting.name, meeting.speakers, meeting.utterances[0].text) == (
        "a b.txt",
        ("Ilse",),
        "Look [2Jhere.",
    )


def test_an_unlabelled_paragraph_continues_the_turn():
    file = "Ilse: The kiln is warm.\n\nNote: it was cold.\n\nTomo: Good.\nThe rule is this: wait."
    assert said(file) == [
        ("Ilse", "The kiln is warm."),
        ("Ilse", "Note: it was cold."),
        ("Tomo", "Good."),
        ("Tomo", "The rule is this: wait."),
    ]


def test_speech_before_the_first_name_is_kept():
    assert said("Kiln meeting\n\nCan you hear me?\nIlse: Yes.\nTomo: No.")[0] == (None, "Can you hear me?")


def test_speech_under_a_heading_is_never_a_label_or_a_time():
    file = "Ilse  0:01\nGlaze: that is the issue.\nWe meet at 10:30\n\nTomo  0:09\n10:30 suits me."
    assert said(file) == [
        ("Ilse", "Glaze: that is the issue."),
        ("Ilse", "We meet at 10:30"),
        ("Tomo", "10:30 suits me."),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "ilse",
        "Dr. Ilse van der Kamp",
        "Kamp, Ilse",
        "SPEAKER_01",
        "Speaker 2",
        "Łucja",
        "田中",
        "Q",
        "IT Support",
        "You",
        "Will",
        "P1",
    ],
)
def test_kinds_of_name(name):
    assert said(f"{name}: It is warm.\nTomo: It is.") == [(name, "It is warm."), ("Tomo", "It is.")]


def test_prose_with_hard_line_breaks():
    file = (
        "# Kiln\n\nWe spoke to the people from the Harbor\nTrust. Dr. Kamp paid 3.50 for it.\n\n"
        "The plan is simple: wait.\n\nConclusion: it works."
    )
    assert said(file) == [
        (None, "We spoke to the people from the Harbor Trust."),
        (None, "Dr. Kamp paid 3.50 for it."),
        (None, "The plan is simple: wait."),
        (None, "Conclusion: it works."),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "We have 2 3 or 4 kilns.",
        "B12 is a vitamin.",
        "Well, 3, 4, maybe more.",
        "At 10:30 we fire it.",
        "Text me later.",
    ],
)
def test_prose_that_resembles_another_format(line):
    assert texts(line) == [line]


def test_an_open_quotation_mark_holds_no_sentences_together():
    assert len(texts('Ilse: He said "go. We went. It rained (a lot. We came back."')) == 4


def test_other_scripts():
    assert said("田中：会議は金曜日です。資料を送ります。\n李：好的。") == [
        ("田中", "会議は金曜日です。"),
        ("田中", "資料を送ります。"),
        ("李", "好的。"),
    ]
    assert texts("Иван: Смету утвердили. Начинаем завтра.") == ["Смету утвердили.", "Начинаем завтра."]
    assert texts("बैठक कल है। सब आएँगे।") == ["बैठक कल है।", "सब आएँगे।"]
    assert texts("1\n00:00:01,000 --> 00:00:02,000\n会议推迟\n到周五。") == ["会议推迟到周五。"]


def test_unpunctuated_lines_are_the_units():
    lines = ["the orchard pump failed again last night and the field stayed dry", "we will rent a spare"]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize("word", ["pump ", "泵", "pump, "])
def test_an_endless_line_is_cut_to_a_readable_length(word):
    found = texts(word * 1000)
    assert sum(text.count(word.strip()) for text in found) == 1000
    assert all(8 <= text.count(word.strip()) <= 60 for text in found)


def test_a_second_transcript_heading_drops_nothing():
    assert texts("Transcript\nIlse: Warm.\nTomo: Yes.\nTranscript\nIlse: Hot.") == ["Warm.", "Yes.", "Hot."]


def test_colour_codes_and_decomposed_accents():
    assert said("\x1b[32mZoe\u0301: It is warm.\x1b[0m") == [("Zoé", "It is warm.")]
