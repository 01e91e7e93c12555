"""The table of commands, and what becomes of an error that reaches the top.

A command imports its module as it runs, so that --help is instant.
"""

from collections.abc import Callable, Mapping, Sequence
from inspect import Signature, get_annotations, signature
from typing import Any

import typer

from meetsum_core.errors import InputError
from meetsum_tui import __version__
from meetsum_tui.cli import commands as c
from meetsum_tui.cli import console
from meetsum_tui.cli.options import OptionGroup

Commands = Mapping[str, tuple[type[OptionGroup], Callable[[Any], None]]]


def _browse(request: c.MeetingCommand | None) -> None:
    from meetsum_tui.browser.app import run_browser

    run_browser(request.opening(request.source) if request else None, console.progress)


def _print_documents(request: c.DocumentCommand) -> None:
    from meetsum_tui.cli.documents import print_documents

    print_documents(request)


def _archive(request: c.ArchiveOptions | c.ForgetCommand) -> None:
    from meetsum_tui.cli.archive import forget, run_on_archive

    forget(request) if isinstance(request, c.ForgetCommand) else run_on_archive(request)


def _score(request: c.EvaluateCommand | c.ReproduceCommand) -> None:
    from meetsum_tui.cli.scoring import evaluate, reproduce

    evaluate(request) if isinstance(request, c.EvaluateCommand) else reproduce(request)


def _train(request: c.TrainCommand) -> None:
    from meetsum_tui.cli.train import train

    train(request)


def _data(request: c.DataOptions) -> None:
    from meetsum_tui.cli.data import list_or_fetch

    list_or_fetch(request)


COMMANDS: Commands = {
    "meeting": (c.MeetingCommand, _browse),
    "summarize": (c.SummarizeCommand, _print_documents),
    "minutes": (c.MinutesCommand, _print_documents),
    "keywords": (c.KeywordsCommand, _print_documents),
    "transcript": (c.TranscriptCommand, _print_documents),
    "transcribe": (c.TranscribeCommand, _print_documents),
    "ask": (c.AskCommand, _archive),
    "actions": (c.ActionsCommand, _archive),
    "decisions": (c.DecisionsCommand, _archive),
    "search": (c.SearchCommand, _archive),
    "forget": (c.ForgetCommand, _archive),
    "evaluate": (c.EvaluateCommand, _score),
    "reproduce": (c.ReproduceCommand, _score),
    "train": (c.TrainCommand, _train),
}
DATA_COMMANDS: Commands = {"list": (c.ListCommand, _data), "fetch": (c.FetchCommand, _data)}


def _print_version(wanted: bool) -> None:
    if wanted:
        console.emit(f"meetsum-tui {__version__}\n")
        raise typer.Exit


_VERSION = typer.Option(False, "--version", callback=_print_version, is_eager=True, help="Print the version.")


def _library(context: typer.Context, version: bool = _VERSION) -> None:
    """Get through a long meeting: summaries, topics and minutes, each line a quote, offline.

    Without a command, opens the library of samples, corpus meetings and transcripts in this folder.
    """
    if context.invoked_subcommand is None:
        _browse(None)


def _epilog(examples: Sequence[str]) -> str:
    """\\b keeps the lines from being joined."""
    return "\b\nExamples:\n" + "\n".join(f"  meetsum-tui {line}" for line in examples)


def _callback(request: type[OptionGroup], work: Callable[[Any], None]) -> Callable[..., None]:
    """Typer reads a function's signature, so this one shows it the request's fields, group by group."""

    def callback(**values: object) -> None:
        work(request(**values))

    fields = signature(request).parameters
    names = dict.fromkeys(name for group in request.__mro__ for name in get_annotations(group))
    callback.__signature__ = Signature([fields[name] for name in names if name in fields])  # type: ignore[attr-defined]
    return callback


def _group(commands: Commands, *examples: str) -> typer.Typer:
    group = typer.Typer(
        epilog=_epilog(examples),
        rich_markup_mode=None,  # rich alone would double the time that --help takes
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    for name, (request, work) in commands.items():
        group.command(name, help=request.__doc__, epilog=_epilog(request.examples))(_callback(request, work))
    return group


def build() -> typer.Typer:
    app = _group(
        COMMANDS,
        "meeting orchard-planning        # a sample, offline",
        "meeting Bmr013                  # an ICSI meeting",
        "minutes call.vtt -o call.html   # one page to send",
        'summarize call.vtt --about "the budget"',
        'ask "What did we decide about the venue?" calls/',
    )
    app.callback(invoke_without_command=True)(_library)
    data = _group(DATA_COMMANDS, "data list icsi --split test", "data fetch Bmr013 ES2004a")
    data.info.help = "Show and download the ICSI and AMI meetings."
    app.add_typer(data, name="data", no_args_is_help=True)
    return app


def run(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0, 1 for bad input, or 2 for bad usage.

    Without `arguments` Typer reads the command line itself, and on Windows expands its wildcards.
    """
    try:
        typer.main.get_command(build()).main(arguments, prog_name="meetsum-tui")
    except SystemExit as leaving:
        return int(leaving.code or 0)
    except InputError as error:
        console.error(str(error), error.notes)
    except Exception as failure:
        console.error(console.describe(failure))
    return 1
