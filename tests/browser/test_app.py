import asyncio
import os
import subprocess
import sys
from collections import Counter

import pytest
from rich.cells import cell_len
from textual.app import App
from textual.color import Color

from browser.driving import browse
from meetsum_tui.browser.actions.reviewing import ON_CARD
from meetsum_tui.browser.app import Browser
from meetsum_tui.browser.keymap import ACTIONS
from meetsum_tui.browser.widgets.palette import Palette


def test_no_key_has_two_actions():
    keys = Counter((key, action in ON_CARD) for action in ACTIONS for key in action.keys.split())
    assert [key for key, uses in keys.items() if uses > 1] == []


async def test_help_and_the_palette_list_every_action(call):
    async with browse(call, size=(160, 100)) as reader:
        commands = {command.title for command in reader.app.get_system_commands(reader.screen)}
        await reader.press("?")
        for action in ACTIONS:
            assert any(action.keys in row and action.title in row for row in reader.rows)
            assert action.title in commands
        await reader.press("escape", "ctrl+p", *"next method")
        await reader.until(lambda: "Next method" in reader.text and "Page down" not in reader.text)
        await reader.press("enter")
        await reader.until(lambda: "maxent" in reader.rows[1])
        await reader.press("q")
        assert reader.app.return_code == 0


async def test_the_theme_is_remembered(call):
    async with browse(call) as reader:
        await reader.press("T", *"solarized-light")
        await reader.until(lambda: "nord" not in reader.text and reader.text.count("solarized-light") > 1)
        await reader.press("enter")
        await reader.until(lambda: reader.app.screen is reader.screen and not reader.app.current_theme.dark)
        await reader.settle()
        paper = next(iter(reader.screen.transcript.render_lines(reader.screen.size.region)[2])).style.bgcolor
        assert Color.from_rich_color(paper).brightness > 0.8
    assert Browser().theme == "solarized-light"


@pytest.mark.parametrize("theme", ["textual-dark", "textual-light"])
def test_text_has_the_contrast_that_wcag_asks_for(theme):
    def luminance(color):
        parts = (part / 255 for part in color.get_truecolor())
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    palette = Palette(Browser().available_themes[theme])
    roles = ["said", "chosen", "muted", "wrong", "found", "accent", "warning", "success", "cursor said"]
    for role in (*roles, *(f"speaker{n}" for n in range(8))):
        (segment,) = palette.strip((("x", role),))
        dark, light = sorted(map(luminance, (segment.style.color, segment.style.bgcolor)))
        assert light / dark >= 4.5, role


@pytest.mark.parametrize("size", [(80, 24), (47, 30)])
async def test_brackets_and_wide_characters_stay_as_they_are(call, size):
    async with browse(call, size) as reader:
        await reader.press("j")
        assert "[red] call.vtt" in reader.rows[0]
        assert "We lost [inaudible] crates, see [/depot] and the [bold] label." in reader.pane("transcript")
        assert "東京の事務所は五月に開きます。" in reader.pane("transcript").replace(" ", "")
        assert {cell_len(row) for row in reader.rows} == {size[0]}


async def test_a_transcript_without_speakers_or_times(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("The ferry timetable changes in spring. The north pier is closing for repairs.\n")
    async with browse(path, (80, 24)) as reader:
        assert "None" not in reader.text and "speaker" not in reader.text
        for key, reason in (
            (":", "no times"),
            ("s", "no speakers"),
            ("@", "no speakers"),
            ("R", "no speakers"),
        ):
            await reader.press(key)
            assert reason in reader.footer


def in_terminal(code, keys, stdin=None):
    """Runs the program in a pseudo-terminal, types once it has painted, and gives what follows its screen.

    Without keys, the terminal goes away instead.
    """
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    take_terminal = "import fcntl, termios; fcntl.ioctl(1, termios.TIOCSCTTY)\n"
    process = subprocess.Popen(
        [
            sys.executable,
            "-c",
            f"{take_terminal}{code}\nfrom meetsum_tui.cli import main; main()",
            "meeting",
            "-",
        ],
        stdin=stdin,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
        env={**os.environ, "TERM": "xterm", "COLUMNS": "100", "LINES": "30"},
    )
    os.close(theirs)
    seen = b""
    with os.fdopen(ours, "r+b", buffering=0) as terminal:
        while b"Summary" not in seen:
            seen += terminal.read(65536)
        if keys is None:
            terminal.close()
            try:
                return process.wait(30), ""
            finally:
                process.kill()
        terminal.write(keys)
        try:
            while more := terminal.read(65536):
                seen += more
        except OSError:  # how Linux says that the other end has closed
            pass
    _, left_its_screen, after = seen.decode().rpartition("\x1b[?1049l")
    assert left_its_screen
    return process.wait(), after


@pytest.mark.parametrize("key", [b"q", b"\x03"])
def test_a_piped_transcript_still_takes_keys_from_the_terminal(call, key):
    with call.open() as piped:
        assert in_terminal("", key, piped)[0] == 0


def test_a_crash_report_holds_none_of_the_meeting(call):
    bug = "from meetsum_core.view import View; View.explain = lambda view, index: {}[view.texts[index]]"
    with call.open() as piped:
        status, report = in_terminal(bug, b"w", piped)
    assert status == 1 and "KeyError" in report
    assert "kiln" not in report and "Ilse" not in report


def test_textual_still_reports_a_crash_through_the_private_hook_that_the_browser_replaces(monkeypatch):
    reported = []
    monkeypatch.setattr(App, "_fatal_error", lambda app: reported.append(app._exception))
    App()._handle_exception(error := KeyError())
    assert reported == [error] and "_fatal_error" in vars(Browser)


def test_the_browser_ends_with_its_terminal_though_hang_ups_are_ignored(call):
    with call.open() as piped:
        status, _ = in_terminal("import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)", None, piped)
    assert status >= 0


@pytest.mark.parametrize("opener", ["T", "ctrl+p"])
async def test_page_keys_may_come_before_a_palette_has_its_list(call, opener):
    async with browse(call) as reader:
        reader.send(opener)
        for _ in range(40):
            reader.send("pagedown", "pageup")
            await asyncio.sleep(0.01)
        await reader.settle()
        assert reader.app.is_running and not reader.app.crash
