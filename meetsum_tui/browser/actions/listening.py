"""Plays the recording from the current line, with the cursor following the sound."""

import atexit
import shutil
import subprocess
import time
from pathlib import Path

from meetsum_core.common.clock import format_time
from meetsum_core.common.jobs import Progress
from meetsum_core.errors import InputError
from meetsum_core.ingest.audio.files import recording_for
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.state.controls import Refused
from meetsum_tui.browser.state.reading import line_at

_PLAYERS = {
    "mpv": "--no-video --no-terminal --resume-playback=no --keep-open=no --speed=1 --start={:.2f}",
    "ffplay": "-nodisp -vn -autoexit -loglevel quiet -ss {:.2f}",
}
_RUN_UP = 0.2  # seconds, so that the first word is whole


def recording_of(screen: MeetingScreen) -> Path:
    paths = filter(None, (screen.session.source.path, screen.session.request.asr))
    if not (recording := next(filter(None, map(recording_for, paths)), None)):
        raise Refused("No recording of the same name lies beside this transcript.")
    return recording


def listen(screen: MeetingScreen) -> None:
    if "listen" in screen.jobs:
        screen.cancel_job("listen")
        return
    meeting, followed = screen.session.meeting, screen.reading.cursor
    if not (player := next(filter(shutil.which, _PLAYERS), None)):
        raise Refused("Install mpv or ffplay to listen.")
    if (start := meeting.utterances[followed].start) is None:
        raise Refused("This line has no time.")
    options = _PLAYERS[player].format(max(start - _RUN_UP, 0)).split()
    command = [player, *options, str(recording_of(screen).absolute())]

    def follow(seconds: float) -> None:
        nonlocal followed
        if screen.jobs.get("listen") is not job or screen.prompt or not screen.is_active:
            return  # what is being typed is about the line under the cursor
        if screen.reading.cursor != followed:
            screen.cancel_job("listen")
            with screen.reporting():
                listen(screen)
        elif (line := line_at(meeting, seconds)) > followed:
            screen.go_to(line)
            followed = screen.reading.cursor

    def play(progress: Progress) -> None:
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as process:
            atexit.register(process.kill)  # quitting does not wait for this thread
            began = time.monotonic()
            try:
                while process.poll() is None:
                    seconds = start - _RUN_UP + time.monotonic() - began
                    progress(f"Playing {format_time(max(seconds, 0))} · l stops", 0, 0)
                    screen.call_later(follow, seconds)
                    time.sleep(0.1)
            finally:
                process.kill()
        if process.returncode:
            raise InputError(f"{player} cannot play the recording; check the sound device")

    job = screen.start_job("listen", play, lambda _: None)
