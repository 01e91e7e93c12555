"""A folder's meetings are told from the exports that lie beside them."""

from pathlib import Path

import pytest

from meetsum_core.common.outputs import SUFFIXES
from meetsum_core.ingest.folders import transcripts_in

SAMPLE = "orchard-planning"
RELEASED = {
    "a.md": "# Minutes of call.vtt\n\n1:12, 3 speakers, 46 words\n\n- 0:01 **Ilse**: The kiln failed.\n",
    "b.txt": "Minutes of call.vtt (1:12, 3 speakers, 46 words)\nIlse 50%, Tomo 50%\n",
    "c.txt": "1. 0:01  Kiln and thermostat\n         kiln, thermostat\n",
    "d.csv": "section,id,speaker,start,end,text,score,context,owner,due,meeting,asr\n",
    "e.json": '{\n  "meeting": "call.vtt",\n  "settings": {}\n}',
    "f.vtt": "WEBVTT\n\n00:00:01.000 --> 00:00:05.000\n<v Ilse>Decision: We order it.</v>\n",
    "call-summary.vtt": "WEBVTT\n\n00:00:01.000 --> 00:00:05.000\n<v Ilse>The kiln failed.</v>\n",
    "summary.txt": "0:01  Ilse  The kiln failed.\n",
}
MEETINGS = {
    "minutes.txt": "Ilse: Minutes of the last meeting, anyone?\nTomo: Only 40 words.\n",
    "summary.md": "# Summary of the call\n\nIlse: The kiln failed.\n",
    "30 minutes.vtt": RELEASED["call-summary.vtt"],
    "talk.txt": "Minutes of fun are what we had.\nTomo: Say it in 3 words.\n",
    "broken.docx": "no zip",
}


def names():
    return [path.name for path in transcripts_in(Path())]


@pytest.mark.parametrize("command", ["summarize", "minutes", "keywords"])
def test_no_export_is_taken_for_a_meeting_whatever_its_name(cli, command):
    for suffix in SUFFIXES.values():
        cli(command, SAMPLE, "-o", f"board{suffix}")
    assert len(list(Path().glob("board.*"))) >= 6
    assert names() == []


def test_the_exports_of_the_first_release_are_known_and_look_alikes_are_kept(write):
    for name, text in (RELEASED | MEETINGS).items():
        write(name, text)
    assert names() == sorted(MEETINGS)


@pytest.mark.parametrize("copy", ["copy.md", "copy.json"])
def test_a_transcript_that_we_wrote_counts_only_without_its_original(cli, call, copy):
    cli("transcript", call, "-o", copy)
    assert names() == ["call.vtt"]
    call.unlink()
    assert names() == [copy]


def test_a_whole_transcript_as_text_is_no_summary(cli):
    cli("transcript", SAMPLE, "-o", "board.txt")
    assert names() == ["board.txt"]


@pytest.mark.parametrize("separator", ["\t", ",", " "])
def test_scores_are_no_meeting_however_their_columns_are_parted(write, separator):
    write(
        "run.csv",
        "".join(f"{id_}{separator}{score}\n" for id_, score in [("id", "score"), ("7", 0.5), ("8", 0.1)]),
    )
    write("count.txt", "Ilse: Guess.\nTomo: 42\n")
    write("timed.tsv", "Ilse\t1.5\tThe kiln failed.\nTomo\t4.0\tAgain?\n")
    assert sorted(names()) == ["count.txt", "timed.tsv"]
