"""The archive's commands. Items are made as edits, so that none depends on the weights."""

import os
import sqlite3
import stat
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from meetsum_core.analysis import Analysis
from meetsum_core.archive.keeping import index_path
from meetsum_core.ingest.folders import is_export, transcripts_in
from meetsum_core.results import Kind
from meetsum_core.sources import open_source
from meetsum_core.store.edits import Edits
from writing.server import serving

JSON = ("--format", "json")
MARCH, APRIL = "calls/2026-03-02 10.00.00 Weekly/call.txt", "calls/2026-04-06 10.00.00 Weekly/call.txt"


@pytest.fixture
def calls(write):
    write(
        MARCH,
        "Ana Ruiz: We decided to hold the summer party at the boathouse.\n"
        "Kai Berg: I will order the marquee by Friday.\n"
        "Ana Ruiz: The zymurgy club runs Aragon on its server.\n",
    )
    write(
        APRIL,
        "Ana Ruiz: We decided to hold the summer party at the town hall.\n"
        "kai (he/him): I will print the invitations tomorrow.\n"
        "Ana Ruiz: I will call the plumber about the boiler.\n",
    )
    write(str(Path(MARCH).with_name("meeting_saved_chat.txt")), "10:01 Kai: the zymurgy link")
    return "calls"


def edits(path):
    return Edits(open_source(path).meeting)


@pytest.fixture
def marked(calls):
    for path, kinds in {
        MARCH: (Kind.DECISION, Kind.ACTION),
        APRIL: (Kind.DECISION, Kind.ACTION, Kind.ACTION),
    }.items():
        said, saved = open_source(path).meeting.utterances, edits(path)
        for index, kind in enumerate(kinds):
            saved.change_item(index, kind=kind, listed=True, owner=said[index].speaker)
    edits(MARCH).change_item(2, listed=False)
    return calls


def found(cli, *arguments):
    return [(hit["source"], hit["id"]) for hit in cli("search", *arguments, *JSON).json["results"]]


def test_search_enters_subfolders_and_needs_no_encoder(cli, calls, monkeypatch):
    monkeypatch.delattr(Analysis, "encoding")
    (hit,) = cli("search", "zymurgy", calls, *JSON).json["results"]
    assert (Path(hit["source"]), hit["date"]) == (Path(MARCH), "2026-03-02")
    assert os.name == "nt" or stat.S_IMODE(index_path().stat().st_mode) == 0o600


def test_only_what_changed_is_read_again(cli, calls, write, monkeypatch):
    assert found(cli, "boiler", calls)
    read = []
    monkeypatch.setattr(
        "meetsum_tui.opening.open_source", lambda n, **o: read.append(n) or open_source(n, **o)
    )
    write(APRIL, "Ana Ruiz: The radiator is cold.\n")
    assert found(cli, "radiator", calls) and not found(cli, "boiler", calls)
    assert list(map(Path, read)) == [Path(APRIL)]


def test_a_dropped_line_answers_nothing(cli, calls):
    assert cli("ask", "zymurgy", calls, *JSON).json["passages"]
    edits(MARCH).toggle_drop(2)
    for question in ("zymurgy club", "zymurgi", "Who orders the marquee?"):
        assert "zymurgy" not in str(cli("ask", question, calls, *JSON).json["passages"])
    assert "zymurgy" not in cli("summarize", MARCH, "--about", "marquee server").out


def test_search_alone_finds_a_dropped_line_and_marks_it(cli, marked):
    def quotes(*arguments):
        results = cli("search", *arguments, marked, *JSON).json["results"]
        assert all(hit.get("dropped") == hit["quote"][0].get("dropped") for hit in results)
        return sorted(
            [(line["text"].split()[-1], "dropped" in line) for line in hit["quote"]] for hit in results
        )

    together = [[("Friday.", False), ("server.", False)]]
    assert quotes("marquee zymurgy") == together
    edits(MARCH).toggle_drop(2)
    assert quotes("marquee zymurgy") == [[("Friday.", False)], [("server.", True)]]
    assert quotes('"zymurgy club"') == [[("server.", True)]]
    assert quotes("marquee") == [[("Friday.", False)]]
    for format in ("text", "markdown"):
        out = cli("search", "marquee zymurgy", marked, "--format", format).out.replace("\\", "")
        assert out.count("[dropped]") == out.count("[dropped] The zymurgy") == 1
    rows = cli("search", "marquee zymurgy", marked, "--format", "csv").out.splitlines()
    assert sorted(row.rpartition(",")[2] for row in rows) == ["False", "True", "dropped"]
    for command in ("actions", "decisions"):
        assert "zymurgy" not in cli(command, marked, *JSON).out
        assert cli(command, marked, "--about", "zymurgy", *JSON).json == []
    assert quotes("marquee zymurgy", "--no-edits") == together


def test_the_latest_ruling_comes_first(cli, marked):
    question = "What did we decide about the summer party?"
    first, *others = cli("ask", question, marked, *JSON).json["passages"]
    assert ("town hall" in first["text"], first["date"], first["replaced"]) == (True, "2026-04-06", False)
    assert [passage["replaced"] for passage in others if "boathouse" in passage["text"]] == [True]
    assert "replaced" in cli("ask", question, marked).out
    cli("ask", "What was said about volcanoes?", marked).assert_one_line("Nothing was said", status=0)


def test_one_person_is_one_owner_and_ticks_apply(cli, marked):
    def tasks(*options):
        return [(item["owner"], item["date"]) for item in cli("actions", marked, *options, *JSON).json]

    assert tasks("--owner", "KAI") == [("Kai Berg", "2026-03-02"), ("Kai Berg", "2026-04-06")]
    assert tasks("--about", "boilers") == [("Ana Ruiz", "2026-04-06")]
    assert tasks("--since", "2026-04", "--owner", "Kai Berg") == [("Kai Berg", "2026-04-06")]
    edits(APRIL).change_item(1, done=True)
    assert tasks("--owner", "Kai", "--open") == [("Kai Berg", "2026-03-02")]
    owed = cli("ask", "What does Kai need to do?", marked, *JSON).json["passages"]
    assert [passage["text"] for passage in owed] == ["I will order the marquee by Friday."]


def test_what_was_saved_into_the_folder_is_no_meeting(cli, marked):
    before = found(cli, "party marquee", marked)
    for suffix in ("txt", "md", "csv", "json"):
        for command in (["actions"], ["decisions"], ["ask", "summer party"], ["search", "party"]):
            assert cli(*command, marked, "-o", f"calls/{command[0]}.{suffix}").status == 0
    assert found(cli, "party marquee", marked) == before


def test_a_written_answer_stands_above_its_quotes_unless_it_strays(cli, marked):
    asking = "ask", "Where is the summer party?", APRIL, "--write", "--writer"
    with serving(lambda asked: "The summer party is at the town hall.") as server:
        assert cli(*asking, server.url).out.startswith("The summer party is at the town hall. ✎\n")
    with serving(lambda asked: "Zelda booked 14 rooms in Oslo.") as server:
        document = cli(*asking, server.url, "--writer-model", "other", *JSON).json
    assert document["answer"] is None and document["passages"]


def test_a_glossary_mends_names_but_never_the_text(cli, marked, write):
    assert not found(cli, "Erigon", marked)
    write("calls/glossary.txt", "# clients\nErigon: Aragon, Eragon\npavilion: town hall\n")
    (hit,) = cli("search", "Erigon", marked, *JSON).json["results"]
    assert "Aragon" in hit["text"] and "Erigon" in hit["clean"]
    assert "pavilion" in cli("decisions", marked, "--about", "pavilion").out
    decision = cli("minutes", APRIL, *JSON).json["decisions"][0]
    assert "pavilion" in decision["brief"] and "town hall" in decision["text"]
    assert "aragon" not in cli("keywords", MARCH, "--top", "30").out.lower()


def holds(word):
    """Whether any cached byte spells it, also once uncompressed."""
    files = [path.read_bytes() for path in index_path().parents[1].rglob("*") if path.is_file()]
    with closing(sqlite3.connect(index_path())) as index:
        talks = [
            zlib.decompress(talk) for (talk,) in index.execute("SELECT data FROM parts WHERE name = 'talk'")
        ]
    return any(word in data for data in files + talks)


@pytest.mark.parametrize("deleted", [False, True])
def test_nothing_is_left_of_a_meeting_that_is_forgotten_or_gone(cli, calls, write, deleted):
    write("calls/lone.txt", "Ilse: The quokka enclosure is flooded.\nTomo: So is the yard.\n")
    edits("calls/lone.txt").toggle_drop(1)
    assert cli("actions", calls).status == 0 and holds(b"uokka")
    if deleted:
        Path("calls/lone.txt").unlink()
        assert not found(cli, "quokka", calls)
    else:
        assert cli("forget", "calls/lone.txt").status == 0
    assert not holds(b"uokka") and not holds(b"yard") and holds(b"ymurgy")
    assert cli("forget", "--all").status == 0
    assert not [path for path in index_path().parents[1].rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    "damage", [lambda data: b"junk" * 999, lambda data: data[:5000], lambda d: d[:4096].ljust(len(d))]
)
def test_a_damaged_index_costs_only_time(cli, calls, damage):
    before = found(cli, "party", calls)
    index_path().write_bytes(damage(index_path().read_bytes()))
    assert found(cli, "party", calls) == before


def test_two_processes_and_a_kill_in_mid_write_lose_nothing(cli, calls, start):
    fault = "import os; from meetsum_core.store.index import Index; d = Index._delete\n"
    fault += "Index._delete = lambda s, k: (d(s, k), s._db.execute('DELETE FROM words'), os._exit(9))"
    before = found(cli, "party", calls)
    Path(APRIL).touch()
    assert start("search", "party", calls, before=fault).wait(60) == 9
    outputs = [process.communicate(timeout=60) for process in [start("search", "party", calls) for _ in "ab"]]
    assert outputs[0][0] == outputs[1][0] and b"boathouse" in outputs[0][0]
    assert found(cli, "party", calls) == before


def test_a_cache_that_cannot_be_written_costs_only_time(cli, calls, write, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(write("no-folder", "")))
    assert len(found(cli, "party", calls)) == 2


def test_a_ruling_on_another_number_is_no_answer(cli, write):
    write("tickets/2026-03-02.txt", "Ana: We decided to close ticket 7610.\nKai: That suits me fine.\n")
    write("tickets/2026-04-06.txt", "Ana: We decided to reopen ticket 8070.\nKai: That suits me fine.\n")
    passages = cli("ask", "What did we decide about ticket 7610?", "tickets", *JSON).json["passages"]
    assert [(passage["date"], passage["replaced"]) for passage in passages] == [("2026-03-02", False)]


@pytest.mark.parametrize("heading", ["", "id\tscore\n", "# by hand\n"])
def test_a_file_of_scores_is_no_meeting(write, heading):
    scores = write("mixed/ranks.tsv", heading + "".join(f"u{n}\t{-n / 7e5}\n" for n in range(2000)))
    talk = write("mixed/talk.tsv", "speaker\ttext\nAna\tHow many chairs?\nKai\t12\nAna\tGood.\n")
    assert is_export(Path(scores)) and not is_export(Path(talk))
    assert [path.name for path in transcripts_in(Path("mixed"))] == ["talk.tsv"]
