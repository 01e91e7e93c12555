"""Takes a question apart: what it is about, whose words it wants, and what kind of answer."""

import re
from dataclasses import dataclass
from itertools import pairwise

from meetsum_core.text.document import Document
from meetsum_core.text.folding import fold
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.names import speakers_by_word
from meetsum_core.text.words import tokenize

_SECTION_WORDS = {
    "decisions": word_set(
        "decide decided decides deciding decision decisions agree agreed agreement conclude concluded"
        " conclusion conclusions outcome outcomes settled"
    ),
    "actions": word_set("action actions todo todos tasks assigned steps"),
    "problems": word_set("problem problems issues concern concerns worries blockers risks unresolved"),
}
_REPORTING = word_set("""
    say says said saying think thinks thought tell told talk talks talked talking discuss discussed discusses
    discussing mention mentioned suggest suggested propose proposed recommend recommended explain explained
    feel felt believe want wanted ask asked agree disagree disagreed decide conclude present presented
    presenting describe described
""")
_ASKING = _REPORTING.union(*_SECTION_WORDS.values()) | word_set("""
    summarize summarise summary discussion discussions opinion opinions thoughts view views idea ideas
    suggestion suggestions proposal presentation comments regarding concerning according related happen
    happened happening going meeting team team's group group's members participants people topic subject
    finally please give show know get got make made take item items point points main key status update
""")
_ASKING_ABROAD = word_set("""
    wer wie wann warum wurde wurden wird ist sind hat haben uber zum zur zu der das den dem des ein eine und
    von mit fur im wir gesagt besprochen beschlossen entschieden sagte
    que qu qui quoi quel quelle est ce ete sur le la les du de un une et au aux dit propos sujet t il
    se dijo sobre el los las del una y en fue hablo decidio acerca foi dito o os da um uma decidido
    cosa che e stato detto sul sulla di deciso wat werd er het een gezegd besloten
    что кто как о об про по было сказали говорили решили
""")
_SETTING = word_set("when while during")  # "... when discussing the budget" only says where to look
_SETTING_WEIGHT = 0.5
_ASKER_WEIGHT = 0.1  # "what did the surveyor say": a role that no speaker's label holds


@dataclass(frozen=True)
class Question:
    subject: dict[str, float]  # each word with its weight
    speakers: frozenset[str]  # labels
    section: str | None  # of the minutes, where it asks what was decided, is to be done or is wrong
    is_general: bool  # it asks, but names no subject


def parse(text: str, document: Document, *, english: bool) -> Question:
    words = [word.removesuffix("'s") if word not in FUNCTION_WORDS else word for word in tokenize(text)]
    named = _named_speakers(text, words, document)
    weights = _weights(words, text)
    plain = [
        word
        for word in words
        if word not in FUNCTION_WORDS and word not in named and (english or fold(word) not in _ASKING_ABROAD)
    ]
    subject = [
        word
        for word in plain
        if word not in _ASKING and (len(word) > 1 or not word.isascii() or len(words) == 1)
    ]
    section = next((name for name, cues in _SECTION_WORDS.items() if not cues.isdisjoint(words)), None)
    if not (subject or named or section) and len(plain) == len(words) and "summar" not in text.lower():
        subject = plain  # a bare "presentation" is a subject
    return Question(
        subject=_paired({word: weights[word] for word in subject}, words),
        speakers=frozenset(label for labels in named.values() for label in labels),
        section=section,
        is_general=not subject and bool(plain or named),
    )


def _named_speakers(text: str, words: list[str], document: Document) -> dict[str, list[str]]:
    by_word = {fold(word): labels for word, labels in speakers_by_word(document).items()}
    named = {word: by_word[fold(word)] for word in words if fold(word) in by_word}
    # Labels that hold no name, such as B or Speaker 2, count only when they are typed out.
    typed = f" {' '.join(words)} "
    for label in dict.fromkeys(utterance.speaker for utterance in document.utterances if utterance.speaker):
        parts = tokenize(label)
        if len(parts) > 1 and f" {' '.join(parts)} " in typed:
            named |= {part: [label] for part in parts}
        elif len(label) == 1 and label.isupper() and re.search(rf"(?<=\s){label}\b", text):
            named[label.lower()] = [label]
    return named


def _weights(words: list[str], text: str) -> dict[str, float]:
    weights = [1.0] * len(words)
    setting = next((place for place, word in enumerate(words) if place > 2 and word in _SETTING), len(words))
    if any(word not in FUNCTION_WORDS and word not in _ASKING for word in words[:setting]):
        weights[setting:] = [_SETTING_WEIGHT] * (len(words) - setting)
    for place, word in enumerate(words):
        owns = f"{word}'s" in text.lower().replace("’", "'") and not _ASKING.isdisjoint(
            words[place + 1 : place + 2]
        )
        if owns:
            weights[max(1, place - 1) : place + 1] = [_ASKER_WEIGHT] * (place + 1 - max(1, place - 1))
        if word in ("did", "does", "do"):
            verbs = [at for at in range(place + 1, min(place + 6, len(words))) if words[at] in _REPORTING]
            for at in range(place + 1, min(verbs, default=0)):
                weights[at] = _ASKER_WEIGHT
    return {word: weight for weight, word in sorted(zip(weights, words, strict=True))}


def _paired(subject: dict[str, float], words: list[str]) -> dict[str, float]:
    """In scripts without spaces a word is a character, which means too little alone: pairs stand in."""
    alone = {word for word in subject if is_unspaced(word)}
    pairs = [first + second for first, second in pairwise(words) if first in alone and second in alone]
    return {
        word: weight for word, weight in subject.items() if not (pairs and word in alone)
    } | dict.fromkeys(pairs, 1.0)


def is_unspaced(word: str) -> bool:
    return len(tokenize(word * 2)) > 1
