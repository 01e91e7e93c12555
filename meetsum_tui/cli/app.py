"""The list of commands, and what becomes of an error that reaches the top."""

import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Annotated

import typer

from meetsum_core.errors import InputError
from meetsum_tui import __version__
from meetsum_tui.cli import browse, console
from meetsum_tui.cli.options import examples

# Each command, and the module here that holds its function and its EXAMPLES.
_MODULES = {
    "meeting": "browse",
    **dict.fromkeys(("summarize", "minutes", "keywords", "transcript"), "documents"),
    **{name: name for name in ("search", "evaluate", "reproduce", "train", "data")},
}


def build(names: Iterable[str] = _MODULES) -> typer.Typer:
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
    app.callback(invoke_without_command=True)(library)
    for name in names:
        module = import_module(f"{__package__}.{_MODULES[name]}")
        if name == "data":
            app.add_typer(module.app, name=name)
        else:
            epilog = module.EXAMPLES[name] if isinstance(module.EXAMPLES, dict) else module.EXAMPLES
            app.command(epilog=epilog)(getattr(module, name))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        console.emit(f"meetsum-tui {__version__}\n")
        raise typer.Exit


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
    arguments = sys.argv[1:] if arguments is None else arguments
    # Typer takes a millisecond or two to read each command, so it gets only the one that is named.
    named = [name for name in arguments[:1] if name in _MODULES]
    try:
        typer.main.get_command(build(named or _MODULES)).main(arguments, prog_name="meetsum-tui")
    except SystemExit as leaving:
        return int(leaving.code or 0)
    except InputError as error:
        console.error(str(error))
    except OSError as error:
        console.error(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
    except MemoryError:
        console.error("there is not enough memory for this meeting; split the file, or free some")
    except Exception as crash:
        console.error(console.describe_crash(crash))
    return 1
