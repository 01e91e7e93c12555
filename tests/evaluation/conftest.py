import json
from types import SimpleNamespace

import pytest

from meetsum_tui.cli.app import run


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return call


@pytest.fixture
def report(command):
    """A command's JSON, with `cells[name, row, column]` for its measured values."""

    def call(*arguments):
        done = command(*arguments, "--format", "json")
        assert done.status == 0, done.err
        document = json.loads(done.out)
        cells = {(r["name"], r["row"], r["column"]): r["measured"] for r in document["results"]}
        notes = " ".join(note for table in document["tables"] for note in table["notes"])
        return SimpleNamespace(cells=cells, results=document["results"], notes=notes)

    return call


@pytest.fixture
def no_corpora(monkeypatch, own_home):
    monkeypatch.setenv("MEETSUM_DATA", str(own_home))
