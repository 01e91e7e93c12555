import os
import resource
import signal
import stat
from pathlib import Path

import pytest

from meetsum_core.common.files import write_atomically


def names():
    return sorted(path.name for path in Path().iterdir())


def test_a_file_is_replaced_only_with_force_and_stays_as_private(cli, call, write):
    kept = write("out.txt", "mine")
    kept.chmod(0o600)
    cli("summarize", call, "-o", kept).assert_one_line("out.txt", "--force")
    assert kept.read_text() == "mine"
    assert cli("summarize", call, "-o", kept, "--force").status == 0
    assert kept.read_text() == cli("summarize", call).out
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_made_meanwhile_is_not_replaced(write, monkeypatch, has_links):
    def unsupported(*_):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(os, "link", unsupported)
    write_atomically(Path("out.txt"), b"first", replace=False)
    with pytest.raises(FileExistsError):
        write_atomically(Path("out.txt"), b"second", replace=False)
    assert (names(), Path("out.txt").read_text()) == (["out.txt"], "first")


def test_no_input_is_written_to_even_with_force(cli, call, write, program):
    before, agenda = call.read_bytes(), write("agenda.txt", "0:00 Kiln\n")
    Path("alias.vtt").symlink_to(call)
    for target in ("call.vtt", "alias.vtt", "new/../call.vtt", agenda):
        cli("minutes", call, "--topics", agenda, "-o", target, "--force").assert_one_line("being read")
    with call.open() as stdin:
        program("summarize", "-", "-o", call, "--force", stdin=stdin).assert_one_line("being read")
    assert call.read_bytes() == before


def test_a_pipe_is_written_to_and_not_replaced(cli, call):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert cli("summarize", call, "-o", "pipe").status == 0
    assert os.read(reader, 9999).decode() == cli("summarize", call).out
    os.close(reader)


def test_a_place_that_cannot_be_written_is_named(cli, call):
    cli("summarize", call, "-o", "call.vtt/out.txt").assert_one_line("cannot be written")


def test_a_full_disk_keeps_the_old_file(program, call, write):
    kept = write("out.html", "mine")
    result = program(
        *("minutes", call, "-o", kept, "--force"),
        before="import sys; sys.dont_write_bytecode = True",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    result.assert_one_line("out.html cannot be written")
    assert (names(), kept.read_text()) == (["call.vtt", "out.html"], "mine")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_export_that_is_stopped_keeps_the_old_file(program, call, write, stop):
    kept = write("out.txt", "mine")
    before = f"import os; os.fsync = lambda _: os.kill(os.getpid(), {stop:d})"
    result = program("transcript", call, "-o", kept, "--force", before=before)
    assert result.status in (128 + stop, -stop)
    assert (result.err, kept.read_text()) == ("", "mine")
    assert names() == ["call.vtt", "out.txt"] or stop == signal.SIGKILL


@pytest.mark.parametrize("name", ["minutes.doc", "minutes.PDF", ""])
def test_text_is_not_saved_under_the_name_of_another_format(cli, call, name):
    assert cli("minutes", call, "-o", name).status == 2
    assert list(call.parent.glob("*minutes*")) == []


def test_several_sources_share_a_file_whose_name_gives_a_format(cli, call, write):
    other = write("other.txt", "Odile: The greenhouse roof needs new panels.")
    assert cli("summarize", call, other, "-o", "all.md").status == 0
    assert (call.parent / "all.md").read_text() == cli("summarize", call, other, "--format", "markdown").out
    cli("summarize", call, other, "-o", other, "--force").assert_one_line("being read")


@pytest.mark.parametrize("name", ["hits.txt", "hits.md", "hits.csv", "hits.json"])
def test_search_saves_like_the_other_commands(cli, call, name):
    assert cli("search", "banner", call, "-o", name).status == 0
    assert "forty glazed bowls" in (call.parent / name).read_text()
    cli("search", "banner", call, "-o", name).assert_one_line("--force")
    cli("search", "banner", call, "-o", call, "--format", "text", "--force").assert_one_line("being read")
