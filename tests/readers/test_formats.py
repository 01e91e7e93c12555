import csv

import pytest

from meetsum_core.errors import InputError
from meetsum_core.ingest import read_file
from readers import examples
from readers.examples import FIRST, SECOND, TURNS
from readers.reading import read, timed, word_document

SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "blank lines around": lambda text: f"\n\n{text}\n\n\n".encode(),
    "doubled line ends": lambda text: text.replace("\n", "\n\n").encode(),
    "in a code fence": lambda text: f"```text\n{text}\n```\n".encode(),
    "no-break spaces": lambda text: (text if "{" in text else text.replace(" ", "\xa0")).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
}


@pytest.mark.parametrize("kind", examples.WITH_NAMES_AND_ENDS)
def test_formats_with_names_starts_and_ends(kind):
    assert timed(examples.WITH_NAMES_AND_ENDS[kind]) == TURNS


@pytest.mark.parametrize("kind", examples.WITH_NAMES_AND_STARTS)
def test_a_missing_end_stays_missing(kind):
    assert timed(examples.WITH_NAMES_AND_STARTS[kind]) == [
        ("Ilse", 1, None, FIRST),
        ("Tomo", 4, None, SECOND),
    ]


@pytest.mark.parametrize("kind", examples.WITH_NAMES)
def test_missing_times_stay_missing(kind):
    meeting = read(examples.WITH_NAMES[kind])
    assert timed(examples.WITH_NAMES[kind]) == [("Ilse", None, None, FIRST), ("Tomo", None, None, SECOND)]
    assert meeting.has_human
    assert meeting.asr is None


@pytest.mark.parametrize("kind", examples.RECOGNIZED)
def test_recognizers_give_words_times_and_confidences(kind):
    speakers, file = examples.RECOGNIZED[kind]
    meeting = read(file)
    assert [(u.start, u.end, u.text) for u in meeting.utterances] == [turn[1:] for turn in TURNS]
    assert len(meeting.speakers) == speakers
    assert not meeting.has_human
    assert [[(h.text, round(h.score, 4)) for h in found] for found in meeting.asr.lists] == [
        [(FIRST, 0.5)],
        [(SECOND, 0.5)],
    ]


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_copy_saved_another_way_reads_the_same(saving):
    differing = [k for k, text in examples.EVERY_TEXT.items() if read(SAVINGS[saving](text)) != read(text)]
    assert differing == []


@pytest.mark.parametrize("kind", ["older teams", "teams", "otter", "word", "header", "zoom vtt"])
def test_a_word_document_reads_as_its_text_does(kind):
    text = examples.EVERY_TEXT[kind]
    assert read(word_document(*text.split("\n"))) == read(text)
    assert read(word_document(*text.split("\n\n"))) == read(text)


def test_a_table_in_a_word_document():
    rows = [("Speaker", "Start", "End", "Text"), *(tuple(map(str, turn)) for turn in TURNS)]
    assert timed(word_document("Kiln meeting", table=rows)) == TURNS


def test_real_exports_give_their_speakers_words_and_depth(outside_data):
    folder = outside_data("exports")
    with (folder / "EXPECTED.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        if row["file"].endswith(".rttm"):
            with pytest.raises(InputError, match="RTTM"):
                read_file(folder / row["file"])
            continue
        meeting = read_file(folder / row["file"])
        lengths = [len(utterance.text.split()) for utterance in meeting.utterances]
        assert sum(lengths) == pytest.approx(int(row["words"]), rel=0.01), row
        assert max(lengths) < 80, row
        assert row["speakers"] in ("?", str(len(meeting.speakers))), row
        assert (meeting.asr.depth if meeting.asr else 1) == int(row["nbest"]), row
        if row["end"] and not row["file"].startswith("zoom-captions"):  # whose times are of the day
            assert meeting.duration == pytest.approx(float(row["end"]), abs=1), row
