import pytest

from readers.reading import read, refusal, said, texts, timed


def cues(*bodies, gap=0):
    step = 2 + gap
    return "WEBVTT\n\n" + "".join(
        f"00:{at * step:02}.000 --> 00:{at * step + 2:02}.000\n{body}\n\n" for at, body in enumerate(bodies)
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_encodings(mark, encoding, line_end):
    lines = [mark + "1", "00:00:01,000 --> 00:00:03,000", "Zoé: The café’s lease costs €900.", ""]
    assert timed(line_end.join(lines).encode(encoding)) == [("Zoé", 1, 3, "The café’s lease costs €900.")]


def test_stamps_with_no_hours_or_one_digit_fields():
    file = (
        "WEBVTT\n\n0:0:4.500 --> 0:0:9.250\n<v Ilse>The kiln is repaired.</v>\n\n"
        "02:05.000 --> 02:08.000\n<v Tomo>Firing starts on Monday.</v>"
    )
    assert [turn[:3] for turn in timed(file)] == [("Ilse", 4.5, 9.25), ("Tomo", 125, 128)]


def test_teams_pads_no_milliseconds():
    assert timed("0:0:5.90 --> 0:0:5.400\nIlse\nYes.") == [("Ilse", 5.09, 5.4, "Yes.")]


def test_identifiers_notes_and_styles_are_not_speech():
    file = (
        "WEBVTT\n\nSTYLE\n::cue { color: teal }\n\n"
        "7c1e-44ab/12-0\n00:00:01.000 --> 00:00:03.000\n<v Ilse>The glaze arrived.</v>\n\n"
        "NOTE checked by the archive desk\n\n"
        "7c1e-44ab/13-0\n00:00:04.000 --> 00:00:06.000\n<v Tomo>NOTE the batch number.</v>\n\n"
        "closing remarks\n00:00:07.000 --> 00:00:08.000\nNOTE it twice.\n"
    )
    assert texts(file) == ["The glaze arrived.", "NOTE the batch number.", "NOTE it twice."]


def test_entities():
    file = cues("<v Ren&#233;e>R&amp;D won&#39;t ship if yield is &lt; 80 or waste is &gt; 5.</v>")
    assert said(file) == [("Renée", "R&D won't ship if yield is < 80 or waste is > 5.")]


def test_an_entity_cannot_bring_in_an_escape_sequence_and_unknown_tags_are_text():
    assert texts(cues("Use &lt;b&gt; and <script>&#x202e; &#27;here.")) == ["Use <b> and <script> here."]


def test_rolling_captions_count_once():
    file = cues(
        "the ferry timetable changes",
        "the ferry timetable changes\nin early spring because",
        "in early spring because\nthe north pier is closing",
    )
    assert texts(file) == ["the ferry timetable changes in early spring because the north pier is closing"]


def test_a_speaker_who_repeats_herself_is_not_rolling():
    assert texts(cues("No.", "No.", "No.")) == ["No."] * 3


def test_a_sentence_is_rebuilt_across_lines_and_cues():
    file = (
        "1\n00:00:01,000 --> 00:00:03,000\nBram: We agreed to move the\nseed order to\n\n"
        "2\n00:00:03,000 --> 00:00:05,000\nBram: the first week of April.\n"
    )
    assert timed(file) == [("Bram", 1, 5, "We agreed to move the seed order to the first week of April.")]


def test_a_sentence_survives_an_interjection():
    file = cues("Bram: We agreed to move the", "Ilse: Mm-hm.", "Bram: seed order to April.")
    assert said(file) == [("Bram", "We agreed to move the seed order to April."), ("Ilse", "Mm-hm.")]


def test_a_name_holds_until_the_next():
    file = cues("Bram: Seeds came.", "They are dry.", "Ilse: Good.", "One thing: sow them.")
    assert [speaker for speaker, _ in said(file)] == ["Bram", "Bram", "Ilse", "Ilse"]
    assert texts(file)[-1] == "One thing: sow them."


def test_a_colon_in_speech_makes_no_speaker():
    assert (
        read(cues("Remember: seeds first.", "The plan is simple: sow.", "We start at 10:30.")).speakers == ()
    )


def test_a_change_of_speaker_ends_an_utterance_and_is_no_word():
    assert texts(cues("&gt;&gt; so we could", "- no way")) == ["so we could", "no way"]


def test_two_voices_in_one_cue():
    assert said(cues("<v Ilse>Ready?</v> <v Tomo>Ready.</v>")) == [("Ilse", "Ready?"), ("Tomo", "Ready.")]


def test_a_spoken_number_is_no_identifier():
    assert texts(cues("How many?", "12", "Good.", gap=2)) == ["How many?", "12", "Good."]


@pytest.mark.parametrize(
    "timing",
    ["00:00:04,000 --> ", "00:00:04,0x0 --> 00:00:06,000", "00:00:74,000 --> 00:00:76,000", "00:00:0"],
)
def test_a_damaged_timing_is_named(timing):
    message = refusal(f"1\n00:00:01,000 --> 00:00:03,000\nSeeds came.\n\n2\n{timing}\nThey are dry.\n")
    assert "line 6" in message


def test_a_cue_without_a_timing_is_named():
    assert "line 5" in refusal("1\n00:00:01,000 --> 00:00:03,000\nSeeds came.\n\n2\nThey are dry.\n")


def test_speech_that_lost_its_timing_is_named():
    assert "line 3" in refusal("WEBVTT\n\nSeeds came.\n\n00:01.000 --> 00:02.000\nThey are dry.")


def test_a_clock_that_starts_again_starts_another_recording():
    meeting = read("WEBVTT\n\n20:10.000 --> 20:12.000\nand so\n\n" + cues("good morning"))
    assert [(u.recording, u.start) for u in meeting.utterances] == [("1", 1210), ("2", 0)]


def test_a_damaged_first_timing_does_not_turn_captions_into_prose():
    assert "line 2" in refusal("1\n00:00:01,000 --> soon\nSeeds came.\n")
