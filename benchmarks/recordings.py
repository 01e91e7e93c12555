"""`transcribe` against faster-whisper, on each recording with an STM file in `audio` beside MEETSUM_DATA."""

import os
import re
from collections import Counter
from pathlib import Path

import numpy as np
from joblib import cpu_count
from rapidfuzz.distance import Levenshtein
from scipy.optimize import linear_sum_assignment

from benchmarks.measuring import MEETSUM, print_table, process
from meetsum_core.ingest.audio.files import recording_for
from meetsum_core.meeting import Meeting
from meetsum_core.models.whisper import whisper_folder
from meetsum_core.sources import open_source
from meetsum_core.store.cache import forget

_DEPTHS = (1, 2, 5, 10, 20)
_FILLERS = frozenset("um uh mm hmm mhm ah er erm".split())
_SPEED = ("Recording", "WER", "faster-whisper", "Seconds", "faster-whisper", "Times faster", "MB")
_LISTS = ("Recording", "Voices found", "Right voice", "Wrong voice", "Lines with a list")


def run(scratch: Path) -> None:
    references = sorted(Path(os.environ.get("MEETSUM_DATA", scratch / "none")).parent.glob("audio/*.stm"))
    if not references:
        print("\nNo recordings: put some, each with its STM file, in a folder `audio` beside MEETSUM_DATA.")
        return
    model = str(whisper_folder(os.environ.get("SPEECH_MODEL", "base"), lambda *_: None))
    peer, text = Path(__file__).with_name("faster_whisper_text.py"), scratch / "peer.txt"
    rows, megabytes = {}, {}
    for reference in references:
        recording = recording_for(reference)
        forget(recording.name)
        ours = process(*MEETSUM, "transcribe", recording, "--speech-model", model, runs=1)
        theirs = process(peer, model, str(cpu_count(only_physical_cores=True)), recording, text, runs=1)
        rows[reference.stem] = row = counts(open_source(recording).meeting, reference)
        said = [word for word, _ in _said(reference)]
        row.update(peer=Levenshtein.distance(said, _words(text.read_text("utf-8"))))
        row.update(ours=ours.seconds, theirs=theirs.seconds)
        megabytes[reference.stem] = ours.megabytes
    rows["All"], megabytes["All"] = sum(rows.values(), Counter()), max(megabytes.values())
    print_table(_SPEED, ((name, *_speed(row), f"{megabytes[name]:.0f}") for name, row in rows.items()))
    oracles = (f"Oracle WER at {depth}" for depth in _DEPTHS[1:])
    print_table((*_LISTS, *oracles), ((name, *lists(row)) for name, row in rows.items()))


def _speed(row: Counter) -> tuple[str, ...]:
    errors = (f"{row[key] / row['words']:.3f}" for key in (1, "peer"))
    return *errors, f"{row['ours']:.1f}", f"{row['theirs']:.1f}", f"{row['theirs'] / row['ours']:.2f}"


def lists(row: Counter) -> tuple[str, ...]:
    shares = (row["right"] / row["paired"], row["wrong"] / row["paired"], row["listed"] / row["lines"])
    oracles = (f"{row[depth] / row['words']:.3f}" for depth in _DEPTHS[1:])
    return f"{row['found']} of {row['speakers']}", *(f"{share:.0%}" for share in shares), *oracles


def counts(meeting: Meeting, reference: Path) -> Counter:
    """Each reference word goes to the line of the word that it is aligned with, or of the one before."""
    said = _said(reference)
    heard = [(word, at) for at, line in enumerate(meeting.utterances) for word in _words(line.text)]
    meant: list[list[str]] = [[] for _ in meeting.utterances]
    voices: Counter = Counter()
    for step in Levenshtein.opcodes([word for word, _ in said], [word for word, _ in heard]):
        for offset, (word, speaker) in enumerate(said[step.src_start : step.src_end]):
            line = heard[max(step.dest_start - 1, 0) if step.tag == "delete" else step.dest_start + offset][1]
            meant[line].append(word)
            voices[speaker, meeting.utterances[line].speaker] += step.tag != "delete"
    speakers = sorted({speaker for _, speaker in said})
    table = np.array([[voices[speaker, found] for found in meeting.speakers] for speaker in speakers])
    right = table[linear_sum_assignment(table, maximize=True)].sum()
    row = Counter(words=len(said), paired=voices.total(), right=right, wrong=table.sum() - right)
    row.update(found=len(meeting.speakers), speakers=len(speakers))
    for words, hypotheses in zip(meant, meeting.asr.lists, strict=True):
        errors = [Levenshtein.distance(words, _words(hypothesis.text)) for hypothesis in hypotheses]
        row.update({depth: min(errors[:depth]) for depth in _DEPTHS}, lines=1, listed=len(errors) > 1)
    return row


def _said(reference: Path) -> list[tuple[str, str]]:
    rows = (line.split(maxsplit=5) for line in reference.read_text("utf-8").splitlines())
    return [(word, row[2]) for row in rows if len(row) == 6 for word in _words(row[5])]


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", re.sub("['’]", "", text.lower())) if word not in _FILLERS]
