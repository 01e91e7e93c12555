"""Make n-best lists for a meeting: speak it with flite, decode it with pocketsphinx.

    meetsum-tui transcript SOURCE --format json | python tools/speak_and_decode.py -o SOURCE.nbest

The output is in Kaldi's text form, `<utterance id>-<rank> words`, best first. An
utterance in which nothing is recognized has no line. Needs the flite program and
the packages in tools/requirements-speech.txt.
"""

from __future__ import annotations

import argparse
import importlib
import json
import shutil
import subprocess
import sys
import tempfile
import wave
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

# flite's 16 kHz voices, the rate of the acoustic model. A fifth speaker reuses the first.
VOICES = ("slt", "rms", "awb", "kal16")
# A narrow search, which trades some accuracy for speed.
DECODER_SETTINGS = {"fwdflat": False, "maxhmmpf": 3000, "maxwpf": 10, "topn": 2, "pl_window": 10}
# Many lattice paths differ only in silences or pronunciations, and so spell the same words.
PATHS_PER_HYPOTHESIS = 25


class Utterance(NamedTuple):
    id: str
    speaker: str
    text: str


def parse_utterances(document: str) -> list[Utterance]:
    """Read the JSON that `meetsum-tui transcript --format json` prints."""
    try:
        utterances = [
            Utterance(str(row["id"]), str(row["speaker"]), row["text"].strip())
            for row in json.loads(document)["utterances"]
        ]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ValueError(
            f"expected the output of `meetsum-tui transcript SOURCE --format json` ({error!r})"
        ) from error
    for utterance in utterances:
        if utterance.id.split() != [utterance.id]:
            raise ValueError(f"Kaldi form needs ids of one word, not {utterance.id!r}")
    return utterances


def speak(text: str, voice: str) -> bytes:
    """Return `text` spoken, as 16-bit mono samples."""
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "speech.wav")
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        with wave.open(path) as audio:
            return bytes(audio.readframes(audio.getnframes()))


def decode(decoder: Any, samples: bytes, depth: int) -> list[str]:
    """Return up to `depth` distinct hypotheses, the decoder's best first."""
    if not samples:
        return []
    decoder.start_utt()
    decoder.process_raw(samples, full_utt=True)
    decoder.end_utt()
    best = decoder.hyp()
    if best is None or not best.hypstr:
        return []
    hypotheses: list[str] = []
    for path in chain([best], islice(decoder.nbest() or (), depth * PATHS_PER_HYPOTHESIS)):
        if path is not None and path.hypstr and path.hypstr not in hypotheses:
            hypotheses.append(path.hypstr)
            if len(hypotheses) == depth:
                break
    return hypotheses


def nbest_lines(decoder: Any, utterances: Sequence[Utterance], depth: int) -> Iterator[str]:
    """Speak and decode each utterance, giving voices out in order of first appearance."""
    voices: dict[str, str] = {}
    for done, utterance in enumerate(utterances, 1):
        voice = voices.setdefault(utterance.speaker, VOICES[len(voices) % len(VOICES)])
        if any(character.isalnum() for character in utterance.text):
            hypotheses = decode(decoder, speak(utterance.text, voice), depth)
            for rank, words in enumerate(hypotheses, 1):
                yield f"{utterance.id}-{rank} {words}\n"
        if sys.stderr.isatty():
            end = "\n" if done == len(utterances) else ""
            print(f"\r{done}/{len(utterances)} utterances", end=end, file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("transcript", nargs="?", default="-", help="JSON file (default: stdin)")
    parser.add_argument("-o", "--output", type=Path, help="file to write (default: stdout)")
    parser.add_argument("--depth", type=int, default=20, help="most hypotheses (default: 20)")
    args = parser.parse_args()
    if args.depth < 1:
        parser.error("--depth must be 1 or more")
    if args.output and not args.output.parent.is_dir():
        parser.error(f"no such folder: {args.output.parent}")
    try:
        raw = sys.stdin.buffer.read() if args.transcript == "-" else Path(args.transcript).read_bytes()
        utterances = parse_utterances(raw.decode("utf-8"))
    except (OSError, ValueError) as error:
        parser.error(str(error))

    if shutil.which("flite") is None:
        sys.exit("flite is not installed (on Debian: apt-get install flite)")
    try:
        pocketsphinx = importlib.import_module("pocketsphinx")
    except ImportError:
        sys.exit("pocketsphinx is not installed: pip install -r tools/requirements-speech.txt")

    decoder = pocketsphinx.Decoder(loglevel="FATAL", **DECODER_SETTINGS)
    # Decode everything first, so that an interrupted run leaves an existing file whole.
    text = "".join(nbest_lines(decoder, utterances, args.depth))
    if args.output:
        args.output.write_text(text, encoding="utf-8", newline="\n")
    else:
        sys.stdout.write(text)


if __name__ == "__main__":
    main()
