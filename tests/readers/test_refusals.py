import io
import json
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meetsum_core.errors import InputError
from meetsum_core.ingest import limits, read_file, read_text
from readers.examples import EVERY_TEXT
from readers.reading import read, refusal, texts, word_document

SCRAPS = st.sampled_from(
    [*'\n\t ,:;"{}[]<>-.0#\\*|', "-->", "99", "1e999", "&#0;", "\\ud800", "\\u001b", "。", "²", "٣"]
)
JSON_VALUES = st.sampled_from(
    [None, True, -1, 10**400, 1e308, float("nan"), "", "x", "\x1b", [], [[]], [1], [{}], {}, {"a": 1}]
)


def archive(members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return saved.getvalue()


def assert_meeting_or_input_error(content):
    try:
        meeting = read(content)
    except InputError as error:
        assert str(error).isprintable()
        return
    assert len({utterance.id for utterance in meeting.utterances}) == len(meeting.utterances) > 0
    for u in meeting.utterances:
        assert not any(
            c < " " or "\ud800" <= c <= "\udfff" for c in f"{u.id}{u.speaker}{u.text}{u.recording}"
        )
        assert all(time is None or 0 <= time < 1e15 for time in (u.start, u.end))
    if meeting.asr:
        assert len(meeting.asr.lists) == len(meeting.utterances)
        for hypothesis in (hypothesis for found in meeting.asr.lists for hypothesis in found):
            scores = hypothesis.word_scores
            assert scores is None or len(scores) == len(hypothesis.text.split())
            assert all(0 <= score <= 1 for score in (hypothesis.score or 0, *(scores or ())))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no speech"),
        (" \n\n", "holds no speech"),
        ("WEBVTT\n\n", "holds no speech"),
        ("speaker,text\n", "holds no speech"),
        ({"text": "", "segments": []}, "holds no speech"),
        ([], "holds no speech"),
        (b"RIFF\x24\0\0\0WAVEfmt ", "audio"),
        (b"ID3\x04\0\0", "audio"),
        (b"\0\0\0\x20ftypM4A ", "audio"),
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1 Ilse: Yes.}", "RTF"),
        (bytes(range(256)) * 4, "UTF-8"),
        ("<!DOCTYPE html><p>Sign in</p>", "web page"),
        ("SPEAKER kiln 1 1.04 3.8 <NA> <NA> 0 <NA> <NA>\n", "RTTM"),
        ("10:02:11 From Ilse to Everyone:\n\tSee the link.\n", "chat log"),
        ("10:02:11\t From  Ilse : See the link.\n", "chat log"),
        ("00:02:11\tIlse:\tSee the link.\n", "chat log"),
        ("[04/03/2026, 10:02:11] Ilse: See the link.\n", "chat log"),
        ({"name": "kiln", "version": "1.0"}, "unknown shape"),
        ([{"name": "kiln", "value": 3}, {"name": "pump", "value": 4}], "unknown shape"),
        ([1, 2, 3], "unknown shape"),
        ({"status": "error", "error": "No audio", "text": None}, "failed"),
        ("[" * 100_000, "nested too deeply"),
        ('{"recognitionStatus": ' + "[" * 700 + "]" * 700 + "}", "nested too deeply"),
        (archive({"xl/workbook.xml": ""}), "Excel"),
        (archive({"a.vtt": "WEBVTT"}), "Unpack"),
        (archive({"word/document.xml": "<a>"}), "damaged"),
        (archive({"word/document.xml": "<a>" * 1000}), "levels of nesting"),
        (archive({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><t>&b;</t>'}), "entities"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_what_is_no_transcript_gets_its_cause(content, cause):
    assert cause in refusal(content)


def test_missing_files_and_folders(tmp_path):
    for read_path in (read_file, read_text):
        with pytest.raises(InputError, match=r"gone\.vtt cannot be read: No such file"):
            read_path(tmp_path / "gone.vtt")
        with pytest.raises(InputError, match="is a folder"):
            read_path(tmp_path)


def test_a_huge_file_is_refused_by_its_size(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 256 MB"):
        read_file(tmp_path / "huge.txt")


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with a Linux resource limit")
@pytest.mark.parametrize(
    "make",
    [
        lambda: archive({"word/document.xml": b" " * (limits.MAX_UNZIPPED_BYTES + 1)}),
        lambda: b"a " * (limits.MAX_WORDS + 1),
        lambda: b"a b c d e f g h\n" * (limits.MAX_WORDS // 7),
        lambda: b"\n" * (limits.MAX_LINES + 1),
        lambda: b"[" + b"[]," * (limits.MAX_JSON_VALUES // 2) + b"[]]",
    ],
    ids=["zip", "one line", "words", "lines", "json"],
)
def test_limits_hold_under_a_cap_on_memory_and_time(tmp_path, make):
    (tmp_path / "big").write_bytes(make())
    program = (
        "import resource, sys, pathlib, meetsum_core.ingest as readers\n"
        "resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))\n"
        "resource.setrlimit(resource.RLIMIT_CPU, (20, 20))\n"
        "readers.read_file(pathlib.Path(sys.argv[1]))"
    )
    done = subprocess.run([sys.executable, "-c", program, tmp_path / "big"], capture_output=True, text=True)
    assert "InputError: big holds more than the limit" in done.stderr


@settings(max_examples=1500)
@given(
    st.sampled_from(list(EVERY_TEXT.values())),
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 6), SCRAPS), max_size=3),
)
def test_damaged_text_gives_a_meeting_or_the_input_error(text, edits):
    for place, length, scrap in edits:
        at = place * len(text) // 1000
        text = text[:at] + scrap + text[at + length :]
    assert_meeting_or_input_error(text)


@settings(max_examples=1000)
@given(
    st.sampled_from([text for text in EVERY_TEXT.values() if text.startswith(("{\n", "[\n", "[{"))]),
    st.data(),
)
def test_json_with_a_value_of_the_wrong_kind(text, data):
    def places(node):
        keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
        return [place for key in keys for place in ((node, key), *places(node[key]))]

    found = places(document := json.loads(text))
    parent, key = found[data.draw(st.integers(0, len(found) - 1))]
    parent[key] = data.draw(JSON_VALUES)
    assert_meeting_or_input_error(document)


@settings(max_examples=100)
@given(st.integers(0, 9999), st.binary(max_size=4), st.booleans())
def test_a_damaged_word_document(place, scrap, cut_off):
    whole = archive({"word/document.xml": "<document><p><r><t>Ilse: It is warm.</t></r></p></document>"})
    at = place % len(whole)
    assert_meeting_or_input_error(whole[:at] + scrap + (b"" if cut_off else whole[at + len(scrap) :]))


@given(st.binary() | st.text().map(str.encode))
def test_any_bytes(content):
    assert_meeting_or_input_error(content)


@given(
    st.lists(
        st.lists(st.sampled_from(["pump", "The", "dry.", "Mr.", "so,", "why?", "7"]), min_size=1), min_size=1
    )
)
def test_no_word_is_dropped_doubled_or_moved(cues):
    file = "WEBVTT\n\n" + "\n\n".join(
        f"{at}:00.000 --> {at}:59.900\n<v Ilse>{' '.join(cue)}" for at, cue in enumerate(cues)
    )
    assert " ".join(texts(file)).split() == [word for cue in cues for word in cue]


def test_a_word_document_with_no_text():
    assert "holds no speech" in refusal(word_document(""))
