"""All the meetings that the encoder learns from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from meetsum_core.analysis import Analysis
from meetsum_core.annotations import Annotations
from meetsum_core.corpus import catalog, nxt
from meetsum_core.corpus.labelled_folder import labelled_files
from meetsum_core.encoder.outputs import LineOutput
from meetsum_core.errors import InputError
from meetsum_core.settings import Settings
from meetsum_core.sources import open_source
from meetsum_core.training.encoder.example import Example
from meetsum_core.training.encoder.targets import corpus_example, labelled_example, unlabelled_example
from meetsum_core.training.splits import held_out_corpus_names, held_out_teams, team_of

# How often each is read, against a labelled meeting. AMI's teams all design one remote control.
_ICSI, _ICSI_ASR, _AMI, _SYNTHETIC = 0.6, 0.3, 0.35, 0.6


def gather_examples(folders: Sequence[Path], with_corpora: bool, nxt_path: Path | None) -> list[Example]:
    files = [file for folder in folders for file in labelled_files(folder, with_unlabelled=True)]
    held_out, examples = held_out_teams(files), []
    if not held_out:
        raise InputError(
            "too few labelled meetings: some whole series of them must be left to fit the rest on"
        )
    for file in files:
        if file.split != "test" and team_of(file) not in held_out:
            meeting = file.meeting()
            examples.append(
                labelled_example(file.name, meeting, file.labels(meeting))
                if file.labels_path.is_file()
                else unlabelled_example(file.name, meeting)
            )
            if file.split == "synthetic":
                examples[-1] = replace(examples[-1], weight=_SYNTHETIC, is_real=False)
            if file.split == "corpus":  # the corpora's own annotators decide these
                examples[-1].line_targets[:, [LineOutput.WORTH, LineOutput.OPENS_TOPIC]] = float("nan")
    return [*examples, *(_of_corpora(nxt_path) if with_corpora else ())]


def _of_corpora(nxt_path: Path | None) -> Iterator[Example]:
    only_in_nxt = [
        name for name in (nxt.meeting_names(nxt_path, "topic") if nxt_path else ()) if not catalog.find(name)
    ]
    for name in sorted({*catalog.names(None, "train"), *only_in_nxt} - {*held_out_corpus_names()}):
        source = open_source(name, nxt=nxt_path if name in only_in_nxt else None)
        meeting, annotations = source.meeting, source.annotations or Annotations("nobody")
        chapters = (
            (nxt.galley_chapters(nxt_path, meeting) or nxt.annotated_chapters(nxt_path, meeting))
            if nxt_path
            else ()
        )
        is_icsi = name.startswith("B")
        yield replace(corpus_example(meeting, annotations, chapters), weight=_ICSI if is_icsi else _AMI)
        if is_icsi and meeting.asr:
            heard = Analysis(meeting).utterances(Settings(transcript="asr", nbest=1))
            recognized = corpus_example(replace(meeting, utterances=tuple(heard)), annotations, chapters)
            yield replace(recognized, weight=_ICSI_ASR)
