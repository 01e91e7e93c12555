"""What only a real process shows: its imports, its streams and their encodings."""

import json
import os
import pty
import subprocess
from contextlib import nullcontext
from pathlib import Path

import pytest

from meetsum_core.analysis import Analysis
from meetsum_tui.cli import console

TELL = """import atexit, json, os, sys
atexit.register(lambda: json.dump([list(sys.modules), os.environ["OPENBLAS_NUM_THREADS"]], sys.stderr))
os.environ.pop("OPENBLAS_NUM_THREADS", None)"""
HEAVY = {
    "textual",
    "rich",
    "sklearn",
    "scipy",
    "requests",
    "joblib",
    "jinja2",
    "docx",
    "filelock",
    "pydantic",
}
FOREIGN = "Łucja: The 東京 office opens in May.\n"


@pytest.mark.parametrize("arguments", [["--version"], ["--help"], ["summarize", "--help"]])
def test_help_imports_nothing_heavy(program, arguments):
    modules, _ = json.loads(program(*arguments, before=TELL).err)
    assert not {*HEAVY, "numpy"} & set(modules)


def test_summarize_loads_no_heavy_library_and_starts_no_blas_threads(program, call):
    modules, threads = json.loads(program("summarize", call, before=TELL).err)
    assert not HEAVY & set(modules)
    assert threads == "1"


@pytest.mark.parametrize(
    ("typed", "offered"), [("orch", "orchard-planning"), ("bmr01", "bmr013"), ("ca", "call.vtt")]
)
def test_the_shell_completes_names(program, call, typed, offered):
    env = {
        "_MEETSUM_TUI_COMPLETE": "complete_bash",
        "COMP_WORDS": f"meetsum-tui meeting {typed}",
        "COMP_CWORD": "2",
    }
    assert offered in program(env=env).out.split()


def test_closed_standard_input_is_no_bug(program):
    program("summarize", "-", preexec_fn=lambda: os.close(0)).assert_one_line("standard input is closed")


def test_running_out_of_memory_is_no_bug(cli, call, monkeypatch):
    monkeypatch.setattr(Analysis, "document", lambda *_: bytearray(2**62))
    cli("summarize", call).assert_one_line("call.vtt", "not enough memory")


def test_typer_reads_the_command_line_itself_and_so_expands_wildcards_on_windows(program, call):
    spy = """import typer.core
main = typer.core.TyperGroup.main
typer.core.TyperGroup.main = lambda self, args, **more: print(args) or main(self, args, **more)"""
    assert program("--version", before=spy).out.startswith("None\n")


def test_slow_work_shows_a_bar_on_a_terminal(start, call):
    slow = """import sys, meetsum_tui.opening as opening
read = opening.open_source
def open_source(*given, progress, **named):
    progress("Listening [hard]", 1, 4)
    sys.stdin.read()
    return read(*given, **named)
opening.open_source = open_source"""
    screen, stderr = pty.openpty()
    process = start(
        "transcript", call, before=slow, stdin=subprocess.PIPE, stderr=stderr, env={"TERM": "xterm"}
    )
    os.close(stderr)
    shown = b""
    while b"25%" not in shown:
        shown += os.read(screen, 9999)
    out, _ = process.communicate(timeout=60)
    os.close(screen)
    assert b"Listening [hard]" in shown and b"thermostat" in out and b"Listening" not in out


@pytest.mark.parametrize(
    ("command", "encodes"), [("minutes", True), ("transcript", False), ("summarize --method mmr", False)]
)
@pytest.mark.usefixtures("own_cache")
def test_the_encoder_reports_its_progress_where_it_is_needed(cli, call, monkeypatch, command, encodes):
    stages = set()
    monkeypatch.setattr(console, "progress", lambda: nullcontext(lambda what, *_: stages.add(what)))
    assert cli(*command.split(), call).status == 0
    assert ("Reading the meeting" in stages) == encodes


def test_a_closed_pipe_is_no_error(program, call):
    reader, writer = os.pipe()
    os.close(reader)
    result = program("transcript", call, stdout=writer)
    os.close(writer)
    assert (result.status, result.err) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_behind_stdout(program, call):
    with Path("/dev/full").open("w") as full:
        program("transcript", call, stdout=full).assert_one_line("No space")


def test_without_a_terminal_the_browser_says_what_to_use(cli, call):
    cli().assert_one_line("terminal", "summarize")
    cli("meeting", call).assert_one_line("terminal", "summarize")
    cli("meeting", "Bmr13").assert_one_line("nearest")


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_told_otherwise(program, call, no_color):
    screen, stdout = pty.openpty()
    program("transcript", call, stdout=stdout, env={"NO_COLOR": no_color, "TERM": "xterm"})
    shown = os.read(screen, 9999)
    os.close(screen), os.close(stdout)
    assert b"Ilse" in shown and (b"\x1b[" in shown) != bool(no_color)


def test_commands_need_no_home(cli, call, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(call))  # a file, in which not even root can make a folder
    result = cli("minutes", call)
    assert (result.status, result.err) == (0, "")


def test_a_narrow_encoding_loses_only_what_it_cannot_show(program, write):
    path, env = write("a.txt", FOREIGN), {"PYTHONIOENCODING": "cp1252"}
    shown = program("summarize", path, env=env, encoding="cp1252")
    assert (shown.status, shown.out) == (0, "?ucja  The ?? office opens in May.\n")
    assert program("summarize", path, "--format", "json", env=env).json["summary"][0]["speaker"] == "Łucja"


def test_files_and_pipes_are_utf8_under_an_ascii_locale(program, write):
    path, env = write("a.txt", FOREIGN), {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    program("summarize", path, "-o", "out.txt", env=env)
    expected = "Łucja  The 東京 office opens in May.\n"
    assert Path("out.txt").read_text(encoding="utf-8") == program("summarize", path, env=env).out == expected


@pytest.mark.parametrize("command", [["summarize"], ["search", "kiln"]])
def test_a_crash_report_holds_none_of_the_meeting(cli, call, monkeypatch, command):
    def crash(analysis, *_):
        raise KeyError(analysis.meeting.utterances[0].text)

    monkeypatch.setattr(Analysis, "document", crash)
    result = cli(*command, call)
    result.assert_one_line("KeyError", "test_process.py")
    assert "thermostat" not in result.err
