import json
import os
import subprocess
import sys
from dataclasses import dataclass

import pytest

from meetsum_tui.cli.app import run

CALL = """WEBVTT

00:00:01.000 --> 00:00:05.000
<v Ilse>The kiln thermostat failed again during the weekend firing.</v>

00:00:06.000 --> 00:00:07.000
<v Tomo>Okay.</v>

00:00:08.000 --> 00:00:14.000
<v Tomo>Um, we we decided to order a replacement thermostat from the supplier.</v>

00:00:15.000 --> 00:00:20.000
<v Bram>I will phone the supplier about the thermostat by Friday.</v>

00:01:05.500 --> 00:01:10.000
<v Ilse>The spring exhibition needs forty glazed bowls and a new banner.</v>

00:01:11.000 --> 00:01:12.000
<v Tomo>Okay.</v>
"""


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def assert_one_line(self, *words, status=1):
        assert (self.status, self.out) == (status, "")
        assert len(self.err.splitlines()) == 1, self.err
        assert all(word in self.err for word in words), self.err


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def call(write):
    return write("call.vtt", CALL)


@pytest.fixture
def cli(capsys):
    """Runs a command in this process."""

    def cli(*arguments):
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return cli


@pytest.fixture
def start():
    """Starts the real program, after some Python that sets up the fault under test."""
    started = []

    def start(*arguments, before="", env=None, **options):
        script = f"{before}\nfrom meetsum_tui.cli import main\nmain()"
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, "-c", script, *map(str, arguments)]
        started.append(subprocess.Popen(command, env=os.environ | (env or {}), **pipes | options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def program(start):
    """Runs the real program to its end."""

    def program(*arguments, encoding="utf-8", **options):
        process = start(*arguments, **options)
        out, err = process.communicate(timeout=120)
        return Result(process.returncode, (out or b"").decode(encoding), err.decode(encoding))

    return program
