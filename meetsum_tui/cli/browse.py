"""The commands that open the browser."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from meetsum_core.errors import InputError
from meetsum_tui.cli import options as o

if TYPE_CHECKING:
    from meetsum_tui.browser.request import OpenRequest

EXAMPLES = o.examples(
    "meeting Bmr013 --norm mt,spkr --ratio 10%",
    "meeting call.vtt --at 41:30",
    "meeting human.txt --asr whisper.json",
)


def meeting(
    source: o.Source,
    at: Annotated[
        str | None, typer.Option(metavar="TIME", help="Where to open: 41:30, 1:02:03 or 90.")
    ] = None,
    method: o.Method = o.DEFAULTS.method,
    norm: o.Norm = None,
    nbest: o.Nbest = None,
    ratio: o.Ratio = None,
    words: o.Words = None,
    lines: o.Lines = None,
    about: o.About = None,
    transcript: o.Transcript = o.DEFAULTS.transcript,
    asr: o.Asr = None,
    nxt: o.Nxt = None,
    topics: o.Topics = "auto",
    keywords: o.Keywords = o.DEFAULTS.keywords,
    stop_words: o.StopWords = None,
    top: o.Top = o.DEFAULTS.top,
) -> None:
    """Open a meeting in the browser."""
    from meetsum_core.common.clock import parse_time
    from meetsum_tui.browser.request import OpenRequest

    seconds = None if at is None else parse_time(at)
    if at is not None and seconds is None:
        raise typer.BadParameter(f"--at takes a time such as 41:30, 1:02:03 or 90, not {at!r}")
    settings = o.settings_from(locals())
    open_browser(OpenRequest(source, settings, seconds, asr, nxt, topics, o.stop_words_from(stop_words)))


def open_browser(request: OpenRequest | None) -> None:
    reads_stdin = request is not None and request.source == "-"
    streams = [sys.stdout] if reads_stdin else [sys.stdout, sys.stdin]
    if all(stream and stream.isatty() for stream in streams):
        from meetsum_tui.browser.app import run_browser

        run_browser(request)
        return
    if request:
        from meetsum_core.sources import open_source

        # What is wrong with the input is the more useful message.
        open_source(request.source, asr=request.asr, nxt=request.nxt).chapters(request.topics)
    raise InputError(
        "the browser needs a terminal; `summarize`, `minutes` and the rest of --help print instead"
    )
