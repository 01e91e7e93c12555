"""Runs a printing command over its sources, and sends each document to stdout, a file or a folder."""

import sys
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import typer

from meetsum_core import export
from meetsum_core.analysis import Analysis
from meetsum_core.common.jobs import Progress
from meetsum_core.common.outputs import SUFFIXES, WORD, format_of
from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError
from meetsum_core.export import saving
from meetsum_core.export.outline import WRITTEN_MARK
from meetsum_core.export.text import Terminal
from meetsum_core.meeting import Meeting
from meetsum_core.results import Written
from meetsum_core.settings import NORMALIZED_METHODS, Curation, Size
from meetsum_core.store.edits import Edits
from meetsum_core.view import View
from meetsum_tui.cli import batch, console
from meetsum_tui.cli.commands import DocumentCommand, MinutesCommand, TranscribeCommand
from meetsum_tui.cli.destination import Destination
from meetsum_tui.cli.options import CleanOption, SummaryOptions, WithTranscriptOption
from meetsum_tui.opening import open_meeting
from meetsum_tui.request import OpenRequest, inputs


def print_documents(request: DocumentCommand) -> None:
    names = request.sources
    opening = request.opening(names[0])
    several = len(names) > 1 or batch.is_collection(names[0])
    output = request.output_path()
    folder = output if output and _is_folder(output, str(request.output), several=several) else None
    file = None if folder else output
    format = request.format_for(file)
    if several and request.asr:
        raise typer.BadParameter("--asr belongs to one meeting, so give one source")
    if several and not folder and format in ("html", "vtt", WORD):
        raise typer.BadParameter(f"{format} holds one meeting a file, so give --output FOLDER")
    sources = batch.expand(names, recordings=isinstance(request, TranscribeCommand))
    read = inputs([*sources, *opening.files])
    destination = Destination(request, file, read)
    targets = _targets(sources, folder, f".{request.kind}{SUFFIXES[format]}") if folder else {}
    if format == WORD and not folder and destination.terminal:
        raise typer.BadParameter("a terminal cannot show a Word file, so give --output FILE.docx")
    render = partial(_render, request, format, None if folder else destination.terminal)

    documents: dict[str, str | bytes] = {}
    for source, (document, notices) in batch.each(render, sources, parallel=not opening.write):
        for notice in notices:
            console.notice(notice)
        try:
            if folder:
                saving.save(document, targets[source], force=request.force, protect=read)
            documents[source] = document
        except InputError as error:
            console.error(str(error))
    if documents and not folder:
        destination.send(_combined(documents, format) if several else documents[sources[0]])
    elif len(documents) > 1:
        console.notice(f"Wrote {len(documents)} files to {folder}")
    elif documents:
        console.notice(f"Wrote {targets[next(iter(documents))]}")
    batch.finish(len(documents), len(sources))


def _saved_edits(meeting: Meeting) -> tuple[Curation, list[str]]:
    """The browser's edits, and what the user should hear about them."""
    saved = Edits(meeting)
    curation = saved.curation
    counts = {
        "pinned": len(curation.pinned),
        "dropped": len(curation.dropped),
        "renamed": len(curation.names),
        "given to another speaker": len(curation.speakers),
        "reviewed": len(curation.items),
        "topics set": sum(topic.begins for topic in curation.topics.values()),
    }
    applied = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    said = [f"applied your saved edits ({applied}); --no-edits ignores them"] if applied else []
    return curation, [*said, *saved.notices]


def _render(
    request: DocumentCommand, format: str, terminal: Terminal | None, name: str, progress: Progress | None
) -> tuple[str | bytes, list[str]]:
    """One source's document, and the notices that go with it."""
    opening = request.opening(name)
    _, analysis = open_meeting(opening, progress)
    meeting, analysis.progress = analysis.meeting, progress
    curation, notices = (Curation(), []) if request.no_edits else _saved_edits(meeting)
    notices[:0] = meeting.notices
    if request.kind == "transcript" and request.nbest and (asr := meeting.asr):
        lists = [hypotheses[: request.nbest] for hypotheses in asr.lists]
        asr = replace(asr, lists=lists, depth=min(asr.depth, request.nbest))
        analysis = Analysis(replace(meeting, asr=asr))
    view = analysis.view(opening.settings, curation)
    clean = isinstance(request, CleanOption) and request.clean
    full = isinstance(request, MinutesCommand) and request.full
    with_transcript = isinstance(request, WithTranscriptOption) and request.with_transcript
    if with_transcript and format in export.DATA_FORMATS:
        notices.append(f"--with-transcript changes nothing in {format}; `transcript` prints it")
    written = _write(view, opening, progress) if opening.write else None
    if written and written.failure:
        notices.append(f"{written.failure}; {'the rest is' if written.items else 'the minutes are'} quoted")
    elif not written and (opening.writer or opening.writer_model):
        notices.append("nothing is sent to a writer without --write")
    extras = export.Extras(full, with_transcript, written)
    document = export.render_file(view, request.kind, format, clean, extras, terminal)
    return document, [f"{meeting.name}: {said}" for said in notices + _remarks(request, format, view)]


def _write(view: View, opening: OpenRequest, progress: Progress | None) -> Written:
    from meetsum_core.writing import open_writer, write_minutes

    watched = bool(sys.stderr and sys.stderr.isatty())  # drafts are for a person, not for a log

    def report(what: str, done: int, total: int) -> None:
        if progress:
            progress(what[-40:].ljust(40) if watched else "Writing", done, total)

    def show(so_far: Written, newest: str) -> None:
        if watched:
            console.notice(f"{WRITTEN_MARK} {newest}")

    return write_minutes(view, open_writer(opening.writer, opening.writer_model), report, show)


def _remarks(request: DocumentCommand, format: str, view: View) -> list[str]:
    remarks = []
    if view.settings.about and not view.summary:
        remarks.append(f'nothing was said about "{view.settings.about}"')
    has_norm = isinstance(request, SummaryOptions) and request.norm
    if has_norm and view.settings.method not in NORMALIZED_METHODS:
        remarks.append(f"--norm applies only to {' and '.join(NORMALIZED_METHODS)}")
    is_recap = isinstance(request, MinutesCommand) and not request.full and format not in export.DATA_FORMATS
    if is_recap and view.settings.size != Size():
        remarks.append("the size applies to the topics' summaries, which --full adds")
    lists_shown = (request.kind, format) == ("transcript", "json")
    if (request.nbest or request.asr) and view.settings.transcript == "human" and not lists_shown:
        hint = "add --transcript asr" if view.meeting.asr else "it has no recognizer output"
        remarks.append(f"the human transcript is used, so --nbest and --asr change nothing; {hint}")
    return remarks


def _is_folder(output: Path, typed: str, *, several: bool) -> bool:
    """Several sources share one file only if its name says that it is one, as all.md does."""
    return typed.endswith(("/", "\\")) or output.is_dir() or (several and not format_of(output))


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


def _combined(documents: Mapping[str, str | bytes], format: str) -> str:
    texts = list(map(str, documents.values()))
    if format == "json":
        return "[\n" + ",\n".join(textwrap.indent(text.rstrip(), "  ") for text in texts) + "\n]\n"
    if format == "csv":
        return texts[0] + "".join(text.partition("\n")[2] for text in texts[1:])
    if format == "text":
        texts = [f"==> {one_line(source)} <==\n{text}" for source, text in zip(documents, texts, strict=True)]
    return "\n".join(texts)
