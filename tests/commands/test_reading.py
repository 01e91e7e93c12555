"""What was guessed or repaired is told on stderr, and can be overruled."""

import re
from pathlib import Path


def test_a_guessed_encoding_is_named_and_can_be_overruled(cli):
    Path("a.txt").write_bytes("Paweł: Mąka przyjdzie w środę, więc będzie już działać.".encode("cp1250"))
    guessed, named = cli("transcript", "a.txt"), cli("transcript", "a.txt", "--encoding", "cp1252")
    assert "Paweł" in guessed.out
    assert "a.txt: read as Windows-1250" in guessed.err
    assert "Pawe³" in named.out
    assert "read as" not in named.err


def test_repairs_are_told_and_the_file_can_be_printed_as_it_is(cli, write):
    path = write("a.txt", "Ilse: The oven leaks.\nTomo: [coughs] We mend it.\n")
    repaired, as_is = cli("transcript", path), cli("transcript", path, "--as-is")
    assert "coughs" not in repaired.out
    assert "removed 1 noise marker" in repaired.err
    assert "[coughs] We mend it." in as_is.out
    assert not as_is.err


def test_cues_never_go_back_where_people_talk_at_once(cli, write):
    path = write(
        "a.vtt",
        "WEBVTT\n\n00:01.000 --> 00:09.000\n<v Ilse>The oven leaks. It needs a seal. That is dear.\n\n"
        "00:02.000 --> 00:03.000\n<v Tomo>I know.\n",
    )
    starts = re.findall(r"(\S+) -->", cli("transcript", path, "--format", "vtt").out)
    assert len(starts) == 4
    assert starts == sorted(starts)


def test_headings_are_the_topics_unless_they_are_to_be_detected(cli, write):
    path = write("a.md", "## Hearth\nIlse: The oven leaks.\nTomo: Yes.\n## Stores\nIlse: Rye is late.\n")
    assert "Stores" in cli("keywords", path).out
    assert "Stores" not in cli("keywords", path, "--topics", "detect").out
