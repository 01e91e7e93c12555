"""Synthetic copies of a corpus meeting that look like users' files, to train and to test on."""

import re
from dataclasses import replace

from meetsum_core.meeting import Meeting, Utterance
from meetsum_core.text.function_words import FILLERS
from meetsum_core.text.words import tokenize

_LONGEST_PAUSE = 2.0
_FINISHED = re.compile(r"[.?!]\"?$")


def as_captions(
    meeting: Meeting, *, speakers: bool = True, times: bool = True
) -> tuple[Meeting, list[tuple[int, ...]]]:
    """Fillers and stutters go, and DAs merge into sentences. Also gives each sentence's DA positions."""
    sentences: list[Utterance] = []
    origins: list[tuple[int, ...]] = []
    unfinished: dict[str | None, int] = {}
    for index, utterance in enumerate(meeting.utterances):
        text = _fluent(utterance.text)
        if not text:
            continue
        place = unfinished.pop(utterance.speaker, None)
        if place is not None and (utterance.start or 0) - (sentences[place].end or 0) < _LONGEST_PAUSE:
            sentences[place] = replace(
                sentences[place], text=f"{sentences[place].text} {text}", end=utterance.end
            )
            origins[place] += (index,)
        else:
            place = len(sentences)
            sentences.append(replace(utterance, text=text[0].upper() + text[1:]))
            origins.append((index,))
        if not _FINISHED.search(utterance.text):
            unfinished[utterance.speaker] = place
    written = [
        replace(s, text=s.text if _FINISHED.search(s.text) else f"{s.text.rstrip(',')}.") for s in sentences
    ]
    if not speakers:
        written = [replace(sentence, speaker=None) for sentence in written]
    if not times:
        written = [replace(sentence, start=None, end=None) for sentence in written]
    return Meeting(meeting.name, tuple(written)), origins


def _fluent(text: str) -> str:
    kept: list[str] = []
    last: list[str] = []
    for piece in text.replace("—", " ").split():
        words = tokenize(piece)
        is_fragment = len(piece) == 1 and piece.islower() and piece != "a"
        if words and words != last and not is_fragment and not FILLERS.issuperset(words):
            kept.append(piece)
            last = words
    return " ".join(kept)
