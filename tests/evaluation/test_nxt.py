import zipfile

import pytest

from meetsum_core.corpus import nxt
from meetsum_core.errors import InputError
from meetsum_core.meeting import Chapter, Utterance
from meetsum_core.sources import open_source

WORDS = "Corpus/Words/Kln001.A.words.xml"
FILES = {
    WORDS: """
        <w nite:id="w.998" starttime="1.0" endtime="1.2">The</w>
        <w nite:id="w.999" starttime="" endtime="">café</w>
        <w nite:id="w.1,000" starttime="" endtime="2.0">'s</w>
        <vocalsound nite:id="v.1" starttime="" endtime=""/>
        <w nite:id="w.1,001" starttime="2.0" endtime="2.5">shut</w>
        <w nite:id="w.1,002" starttime="" endtime="">.</w>
        <w nite:id="w.1,003" starttime="9.0" endtime="9.5">Glaze</w>""",
    "Corpus/DialogueActs/Kln001.A.dialogue-acts.xml": """
        <dialogueact nite:id="a2" starttime="" endtime="" participant="fn001">
          <nite:child href="Kln001.A.words.xml#w.1,003"/></dialogueact>
        <dialogueact nite:id="a1" starttime="0.9" endtime="2.6" participant="fn001">
          <nite:child href="Kln001.A.words.xml#id(w.998)..id(w.1,002)"/></dialogueact>""",
    "Corpus/speakers.xml": '<speaker tag="fn001" gender="Female"><education>Professor</education></speaker>',
    "Corpus/Contributions/GalleyTopics/Kln001.tops.xml": """
        <top starttime="0.1" type="cut"/><top starttime="5"/>""",
    "Corpus/Contributions/Summarization/abstractive/Kln001.abssumm.xml": """
        <decisions><sentence nite:id="s1">Buy glaze.</sentence></decisions>
        <problems><sentence nite:id="s2">NA.</sentence></problems>""",
    "Corpus/Contributions/Summarization/extractive/Kln001.summlink.xml": """
        <summlink><nite:pointer role="extractive" href="Kln001.A.dialogue-acts.xml#id(a2)"/>
        <nite:pointer role="abstractive" href="Kln001.abssumm.xml#id(s1)"/></summlink>""",
    "Corpus/Contributions/AutomaticSpeechRecognition/words/Kln002.A.words.xml": "",
}


def xml(body, doctype=""):
    root = f'<nite:root xmlns:nite="http://nite.sourceforge.net/">{body}</nite:root>'
    return f'<?xml version="1.0" encoding="ISO-8859-1"?>{doctype}{root}'.encode("latin-1")


def zipped(path, words=None):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, body in FILES.items():
            file.writestr(name, words if words and name == WORDS else xml(body))
    return path


@pytest.fixture(params=["zip", "folder of zips", "unpacked"])
def download(request, tmp_path):
    path = zipped(tmp_path / "corpus.zip")
    if request.param == "unpacked":
        with zipfile.ZipFile(path) as file:
            file.extractall(tmp_path / "unpacked")
    return {"zip": path, "folder of zips": tmp_path, "unpacked": tmp_path / "unpacked"}[request.param]


def test_reads_a_meeting_with_its_annotations(download):
    meeting, annotations = nxt.read_nxt_meeting(download, "kln001")
    assert meeting.utterances == (
        Utterance("a1", "The café's shut.", "A", 0.9, 2.6),
        Utterance("a2", "Glaze", "A", 9.0, 9.5),
    )
    minutes = annotations.references[0].minutes
    assert [(s.section, s.text, s.links) for s in minutes] == [("decisions", "Buy glaze.", (1,))]
    assert nxt.galley_chapters(download, meeting) == (Chapter(0, "cut"), Chapter(1))
    assert nxt.read_participants(download, "Kln001") == {
        "A": nxt.Participant("fn001", "female", False, "Professor")
    }


def test_the_restricted_asr_folder_is_not_read(download):
    with pytest.raises(InputError, match="no meeting named 'Kln002'; nearest: Kln001"):
        nxt.read_nxt_meeting(download, "Kln002")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (xml("<w>&a;</w>", '<!DOCTYPE r [<!ENTITY a "word">]>'), "declares XML entities"),
        (xml("<w>"), "cannot be read"),
        (xml(" " * 20_000), "over the limit"),
    ],
    ids=["entity", "broken", "huge"],
)
def test_bad_files_are_refused_by_name(tmp_path, monkeypatch, words, message):
    monkeypatch.setattr(nxt, "MAX_FILE_BYTES", 10_000)
    with pytest.raises(InputError, match=f"Kln001.A.words.xml.*{message}"):
        nxt.read_nxt_meeting(zipped(tmp_path / "bad.zip", words), "Kln001")


def test_what_is_no_download_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    for name, message in (
        ("absent", "does not exist"),
        ("notes.txt", "cannot be read"),
        ("", "holds no NXT"),
    ):
        with pytest.raises(InputError, match=message):
            nxt.read_nxt_meeting(tmp_path / name, "Bmr013")


@pytest.mark.parametrize("name", ["Bmr013", "ES2004a"])
def test_the_official_files_read_as_the_da_files_do(outside_data, name):
    official, plain = open_source(name, nxt=outside_data("nxt")), open_source(name)
    assert set(official.meeting.utterances) == set(plain.meeting.utterances)
    first, second = (
        {source.meeting.utterances[index].id for index in source.annotations.references[0].utterances}
        for source in (official, plain)
    )
    assert first == second


def test_participants_have_the_roles_of_the_da_files(outside_data, corpora):
    for corpus, name in (("icsi", "Bmr013"), ("ami", "ES2004a")):
        rows = [line.split("\t") for line in (corpora / corpus / f"{name}.da").read_text().splitlines()]
        found = nxt.read_participants(outside_data("nxt"), name)
        assert {row[3]: row[4] for row in rows} == {channel: p.role for channel, p in found.items()}
