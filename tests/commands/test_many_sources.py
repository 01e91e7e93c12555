import csv
import io
import json
import os
import signal
import time
from pathlib import Path

import pytest

from meetsum_core.ingest.folders import transcripts_in


@pytest.fixture
def calls(write):
    def calls(count):
        for n in range(count):
            write(
                f"calls/{n:03}.txt", f"Ilse: The ferry number {n} leaves from the north pier.\nTomo: Okay.\n"
            )
        return "calls"

    return calls


def test_a_folder_lists_only_what_may_be_a_transcript(write):
    others = ["README.md", ".hidden.vtt", "~$b.docx", "a.mp4", "a.summary.txt", "old/c.vtt", "d.txt/e.txt"]
    for name in ["b.docx", "A.VTT", *others]:
        write(name, "")
    assert [path.name for path in transcripts_in(Path())] == ["A.VTT", "b.docx"]


@pytest.mark.parametrize("count", [2, 9], ids=["one process", "several processes"])
def test_a_bad_file_is_named_and_the_rest_go_on_in_order(program, calls, write, count):
    write("calls/000 broken.vtt", "")
    result = program("summarize", calls(count), "--format", "json")
    assert result.status == 1
    assert "000 broken.vtt" in result.err and f"1 of {count + 1}" in result.err
    assert [d["summary"][0]["text"].split()[3] for d in json.loads(result.out)] == [
        str(n) for n in range(count)
    ]


def test_several_documents_on_stdout_say_whose_they_are(cli, calls):
    assert cli("summarize", calls(2)).out.count("==> calls/00") == 2
    rows = csv.DictReader(io.StringIO(cli("summarize", "calls", "--format", "csv").out))
    assert [row["meeting"][:3] for row in rows] == ["000", "001"]
    assert cli("summarize", "calls", "--format", "html").status == 2


def test_each_source_gets_its_own_file_even_where_names_clash(cli, call, write):
    other = write("old/Call.txt", "Ann: The roof leaks above the stairs.\n")
    assert cli("minutes", call, other, "--full", "--format", "markdown", "-o", "out").status == 0
    assert "thermostat" in Path("out/call.minutes.md").read_text()
    assert "roof" in Path("out/Call-2.minutes.md").read_text()
    twin = write("May 4/Call.txt", "Ann: The gutter is blocked.\n")
    assert cli("summarize", other, twin, "-o", "out").status == 0
    assert "gutter" in Path("out/May 4-Call.summary.txt").read_text()


def test_output_beside_the_transcripts_is_neither_read_nor_replaced_by_the_next_run(cli, calls):
    assert cli("summarize", calls(2), "-o", "calls").status == 0
    Path("calls/000.summary.txt").write_text("mine")
    again = cli("summarize", calls(3), "-o", "calls")
    assert (again.status, Path("calls/000.summary.txt").read_text()) == (1, "mine")
    assert len(list(Path("calls").iterdir())) == 6


def test_an_empty_folder(cli):
    Path("empty").mkdir()
    cli("summarize", "empty").assert_one_line("empty holds no transcript")


def test_ctrl_c_stops_the_workers_without_a_traceback(start, calls):
    process = start("minutes", calls(900), "-o", "out", start_new_session=True)
    deadline = time.monotonic() + 120  # if every source failed, the unread errors would block the program
    while not Path("out").exists():
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGINT)
    _, err = process.communicate(timeout=60)  # ends only when no worker holds the pipe
    assert process.returncode == 130
    assert all(line.startswith("Done ") for line in err.decode().splitlines()), err
    assert all("ferry" in path.read_text().lower() for path in Path("out").iterdir())


def test_search_ranks_passages_across_meetings(cli, call, calls):
    hits = cli("search", "replacement thermostat", calls(2), call, "--format", "json").json["results"]
    assert (hits[0]["source"], hits[0]["speaker"], hits[0]["start"]) == (str(call), "Tomo", 8)
    assert "call.vtt" in cli("search", "thermostat", "calls", call).out


def test_search_says_when_nothing_matches_and_goes_on_past_a_bad_file(cli, call):
    cli("search", "submarine", call).assert_one_line("submarine", status=0)
    result = cli("search", "thermostat", "absent.vtt", call)
    assert result.status == 1 and "absent.vtt" in result.err and "thermostat" in result.out


def test_search_finds_a_word_that_only_an_alternative_holds(cli, write):
    lists = [{"text": "we rent a spare bump"}, {"text": "we rent a spare pump"}]
    path = write(
        "a.json", json.dumps({"utterances": [{"id": "1", "text": lists[0]["text"], "hypotheses": lists}]})
    )
    out = cli("search", "pump", path).out
    assert "spare pump" in out and "hypothesis 2" in out
