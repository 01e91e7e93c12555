"""Synthetic meetings of any size, made by repeating the main sample under a changing vocabulary."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path

from meetsum_core.corpus import samples
from meetsum_core.meeting import Utterance

_LONG_WORD = re.compile(r"[a-z]{7,}")
_SYLLABLES = [consonant + vowel for vowel in "aou" for consonant in "bdfgklmnprtvz"]


@dataclass(frozen=True)
class Shape:
    minutes: float = 60
    speakers: int = 5
    hypotheses: int = 20
    one_line: bool = False


Said = Sequence[tuple[Utterance, list[str]]]  # each utterance with its hypotheses


def write(folder: Path, form: str, shape: Shape) -> Path:
    path = folder / ("-".join(str(value) for value in vars(shape).values()) + f".{form}")
    path.write_text(FORMS[form](_said(shape)), encoding="utf-8")
    return path


@cache
def _said(shape: Shape) -> Said:
    sample = samples.read_meeting(samples.MAIN)
    assert sample.asr and sample.duration
    said: list[tuple[Utterance, list[str]]] = []
    turns = 0
    for repeat in count():
        respelled = rf"\g<0>{_SYLLABLES[repeat % len(_SYLLABLES)] if repeat else ''}"
        for place, utterance in enumerate(sample.utterances):
            start, end = (repeat * sample.duration + (time or 0) for time in (utterance.start, utterance.end))
            if start > shape.minutes * 60:
                return _as_one_line(said) if shape.one_line else said
            turns += utterance.speaker != sample.utterances[place - 1].speaker
            heard = [hypothesis.text for hypothesis in sample.asr.lists[place][: shape.hypotheses]]
            text, *heard = (_LONG_WORD.sub(respelled, text) for text in (utterance.text, *heard))
            speaker = f"Speaker {turns % shape.speakers}"
            said.append((Utterance(f"u{len(said)}", text, speaker, start, end), heard or [text]))
    raise AssertionError


def _as_one_line(said: Said) -> Said:
    text = " ".join(heard[0] for _, heard in said)
    return [(replace(said[0][0], text=text, end=said[-1][0].end), [text])]


def _corpus_form(said: Said) -> str:
    return "".join(
        f"{u.id}\t{u.start:.2f}\t{u.end:.2f}\t{u.speaker}\t-\ts\t-1\t0\t{u.text}\n" for u, _ in said
    )


def _captions(said: Said) -> str:
    def stamp(time: float | None) -> str:
        minutes, seconds = divmod(round(time or 0, 3), 60)
        return f"{minutes // 60:02.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"

    return "WEBVTT\n" + "".join(
        f"\n{stamp(u.start)} --> {stamp(u.end)}\n{u.speaker}: {u.text}\n" for u, _ in said
    )


def _azure_json(said: Said) -> str:
    phrases = [
        {
            "speaker": int(str(u.speaker).split()[-1]) + 1,
            "offsetInTicks": round((u.start or 0) * 1e7),
            "durationInTicks": round(((u.end or 0) - (u.start or 0)) * 1e7),
            "nBest": [
                {"confidence": round(0.9 - rank / 50, 2), "display": text} for rank, text in enumerate(heard)
            ],
        }
        for u, heard in said
    ]
    return json.dumps({"recognizedPhrases": phrases})


FORMS: dict[str, Callable[[Said], str]] = {
    "da": _corpus_form,
    "vtt": _captions,
    "json": _azure_json,
    "txt": lambda said: "".join(f"{u.speaker}: {u.text}\n" for u, _ in said),
    "csv": lambda said: (
        "start,speaker,text\n" + "".join(f'{u.start:.2f},{u.speaker},"{u.text}"\n' for u, _ in said)
    ),
    "stm": lambda said: "".join(
        f"m 1 {str(u.speaker).replace(' ', '_')} {u.start:.2f} {u.end:.2f} {u.text}\n" for u, _ in said
    ),
    "nbest": lambda said: "".join(
        f"{u.id}-{rank} {text}\n" for u, heard in said for rank, text in enumerate(heard, 1)
    ),
}
