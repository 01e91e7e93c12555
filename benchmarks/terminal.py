"""Runs Python in a pseudo-terminal of 160x48. Linux only: work is read from /proc."""

import os
import select
import subprocess
import sys
import termios
import time
from pathlib import Path
from typing import Self


class Terminal:
    def __init__(self, *arguments: str) -> None:
        self._screen, line = os.openpty()
        termios.tcsetwinsize(line, (48, 160))
        self._began = time.perf_counter()
        environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "160", "LINES": "48"}
        self._process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=line,
            stdout=line,
            stderr=line,
            env=environment,
            start_new_session=True,
        )
        self._proc = Path(f"/proc/{self._process.pid}")
        os.close(line)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._screen)

    @property
    def peak_megabytes(self) -> float:
        return int((self._proc / "status").read_text().split("VmHWM:")[1].split()[0]) / 1024

    def seconds_until(self, text: str) -> float:
        """From the launch."""
        seen = b""
        while text.encode() not in seen:
            seen += os.read(self._screen, 1 << 20)
        return time.perf_counter() - self._began

    def work_for(self, keys: str, quiet: float = 0.04) -> float:
        """The milliseconds of CPU that all threads spend from typing until they are idle and silent."""
        before = self._work()
        os.write(self._screen, keys.encode())
        while self._read(quiet) or not self._asleep():
            pass
        return self._work() - before

    def hold(self, key: str, presses: int = 60) -> None:
        for _ in range(presses):
            os.write(self._screen, key.encode())
            due = time.perf_counter() + 1 / 30
            while (left := due - time.perf_counter()) > 0:
                self._read(left)

    def settle(self) -> None:
        while self.work_for("", quiet=0.4) > 2:
            pass

    def _read(self, patience: float) -> bool:
        return bool(select.select([self._screen], [], [], patience)[0] and os.read(self._screen, 1 << 20))

    def _work(self) -> float:
        return sum(int(path.read_text().split()[0]) for path in self._proc.glob("task/*/schedstat")) / 1e6

    def _asleep(self) -> bool:
        states = (path.read_text().rpartition(")")[2].split()[0] for path in self._proc.glob("task/*/stat"))
        return all(state == "S" for state in states)
