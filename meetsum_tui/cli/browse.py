"""Opens the browser, where there is a terminal for it."""

import sys

from meetsum_core.errors import InputError
from meetsum_tui.browser.app import run_browser
from meetsum_tui.cli import console
from meetsum_tui.opening import open_meeting
from meetsum_tui.request import OpenRequest


def open_browser(request: OpenRequest | None) -> None:
    streams = [sys.stdout] if request and request.source == "-" else [sys.stdout, sys.stdin]
    if all(stream and stream.isatty() for stream in streams):
        run_browser(request, console.progress)
        return
    if request:
        open_meeting(request)  # what is wrong with the input is the more useful message
    raise InputError(
        "the browser needs a terminal; `summarize`, `minutes` and the rest of --help print instead"
    )
