"""The list of commands, and what becomes of an error that reaches the top."""

from collections.abc import Sequence
from typing import Annotated

import typer

from meetsum_core.errors import InputError
from meetsum_tui import __version__
from meetsum_tui.cli import browse, console, data, documents, evaluate, reproduce, search, train
from meetsum_tui.cli.options import examples

app = typer.Typer(
    rich_markup_mode=None,  # rich alone would double the time that --help takes
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog=examples(
        "meeting orchard-planning        # a sample, offline",
        "meeting Bmr013                  # an ICSI meeting",
        "minutes call.vtt -o call.html   # one page to send",
        'summarize call.vtt --about "the budget"',
        'search "spare pump" calls/',
    ),
)
app.command(epilog=browse.EXAMPLES)(browse.meeting)
for _command in (documents.summarize, documents.minutes, documents.keywords, documents.transcript):
    app.command(epilog=documents.EXAMPLES[_command.__name__])(_command)
app.command(epilog=search.EXAMPLES)(search.search)
app.command(epilog=evaluate.EXAMPLES)(evaluate.evaluate)
app.command(epilog=reproduce.EXAMPLES)(reproduce.reproduce)
app.command(epilog=train.EXAMPLES)(train.train)
app.add_typer(data.app, name="data")


def _print_version(wanted: bool) -> None:
    if wanted:
        console.emit(f"meetsum-tui {__version__}\n")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def library(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Get through a long meeting: summaries, topics and minutes, each line a quote, offline.

    Without a command, opens the library of samples, corpus meetings and transcripts in this folder.
    """
    if context.invoked_subcommand is None:
        browse.open_browser(None)


def run(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0, 1 for bad input, or 2 for bad usage."""
    try:
        typer.main.get_command(app).main(arguments, prog_name="meetsum-tui")
    except SystemExit as leaving:
        return int(leaving.code or 0)
    except InputError as error:
        console.error(str(error))
    except OSError as error:
        console.error(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
    except Exception as crash:
        console.error(console.describe_crash(crash))
    return 1
