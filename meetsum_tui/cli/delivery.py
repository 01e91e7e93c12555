"""Runs a printing command over its sources, and sends each document to stdout, a file or a folder."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import typer

from meetsum_core import export
from meetsum_core.errors import InputError
from meetsum_core.ingest.decoding import one_line
from meetsum_tui.cli import batch, console, options
from meetsum_tui.cli.destination import Destination, inputs
from meetsum_tui.cli.job import Job


def deliver(kind: str, values: Mapping[str, Any]) -> None:
    """`values` holds the command's arguments by name."""
    settings = options.settings_from(values)
    names: list[str] = values.get("sources") or [values["source"]]
    several = len(names) > 1 or batch.is_collection(names[0])
    output, force = options.output_from(values), values["force"]
    folder = output if output and _is_folder(output, values["output"], several=several) else None
    file = None if folder else output
    format = options.format_from(values, file)
    if several and values["asr"]:
        raise typer.BadParameter("--asr belongs to one meeting, so give one source")
    if several and not folder and format in ("html", "vtt"):
        raise typer.BadParameter(f"{format} holds one meeting a file, so give --output FOLDER")
    sources = batch.expand(names)
    topics, stop_words = values.get("topics", "auto"), values.get("stop_words") or ()
    read = inputs([*sources, values["asr"], values["nxt"], topics, *stop_words])
    destination = Destination(file, format, force=force, protect=read)
    targets = _targets(sources, folder, f".{kind}{export.SUFFIXES[format]}") if folder else {}
    job = Job(
        kind=kind,
        format=format,
        settings=settings,
        given=frozenset(name for name, value in values.items() if value),
        asr=values["asr"],
        nxt=values["nxt"],
        topics=topics,
        stop_words=options.stop_words_from(stop_words),
        clean=values.get("clean", False),
        terminal=None if folder else destination.terminal,
        alone=not several,
    )

    documents: dict[str, str] = {}
    for source, outcome in batch.each(job, sources, "Done"):
        if isinstance(outcome, batch.Failure):
            continue
        for notice in outcome.notices:
            console.notice(f"{outcome.name}: {notice}")
        try:
            if folder:
                export.save(outcome.text, targets[source], force=force, protect=read)
            documents[source] = outcome.text
        except InputError as error:
            console.error(str(error))
    if documents and not folder:
        destination.send(_combined(documents, format) if several else documents[sources[0]])
    elif documents:
        saved = (
            f"{len(documents)} files to {folder}" if len(documents) > 1 else targets[next(iter(documents))]
        )
        console.notice(f"Wrote {saved}")
    batch.finish(len(documents), len(sources))


def _is_folder(output: Path, typed: str, *, several: bool) -> bool:
    """Several sources share one file only if its name says that it is one, as all.md does."""
    return typed.endswith(("/", "\\")) or output.is_dir() or (several and not export.format_of(output))


def _targets(sources: Sequence[str], folder: Path, ending: str) -> dict[str, Path]:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and several sources need a folder")
    paths = {source: Path("stdin" if source == "-" else source).absolute() for source in sources}
    uses = Counter(path.name.casefold() for path in paths.values())
    taken: set[str] = set()
    targets = {}
    for source, path in paths.items():
        # Zoom gives every meeting's file one name, in a folder named for the meeting.
        stem = f"{path.parent.name}-{path.stem}" if uses[path.name.casefold()] > 1 else path.stem
        name = next(name for n in count(1) if (name := stem + f"-{n}" * (n > 1)).casefold() not in taken)
        taken.add(name.casefold())
        targets[source] = folder / (name + ending)
    return targets


def _combined(documents: Mapping[str, str], format: str) -> str:
    texts = list(documents.values())
    if format == "json":
        return "[\n" + ",\n".join(textwrap.indent(text.rstrip(), "  ") for text in texts) + "\n]\n"
    if format == "csv":
        return texts[0] + "".join(text.partition("\n")[2] for text in texts[1:])
    if format == "text":
        texts = [f"==> {one_line(source)} <==\n{text}" for source, text in documents.items()]
    return "\n".join(texts)
