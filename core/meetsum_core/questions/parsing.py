"""Takes a question apart: what it is about, whose words it wants, and what kind of answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from meetsum_core.common.arrays import Bools
from meetsum_core.text.document import Document
from meetsum_core.text.folding import fold
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.names import speakers_by_word
from meetsum_core.text.terms import acronyms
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
    presenting describe described contribute insist prefer
""")
_ASKING = _REPORTING.union(*_SECTION_WORDS.values()) | word_set("""
    summarize summarise summary discussion discussions opinion opinions thoughts view views idea ideas
    suggestion suggestions proposal presentation comments regarding concerning according related happen
    happened happening going meeting team team's group group's members participants people topic subject
    finally please give show know get got make made take item items point points main key status update
""")
_ASKING_ABROAD = word_set("""
    gesagt sagte besprochen beschlossen entschieden dit propos sujet decide discute dijo hablo decidio acerca
    dito decidido detto deciso gezegd besloten сказали говорили решили
""")
_QUALIFIERS = word_set("next open outstanding remaining big biggest final")  # "the next steps"
_ABOUT = word_set("about regarding concerning")
_OPENERS = (["what"], ["what's"], ["summarize"], ["summarise"], ["summary"])
_QUESTION_WORDS = word_set("what what's why how who which when where did does do is are was were")
_MOST_WORDS = 60
_SETTING = word_set("when while during")  # "... when discussing the budget" only says where to look
SETTING_WEIGHT = 0.5
ASKER_WEIGHT = 0.1  # "what did the surveyor say": a role that no speaker's label holds


@dataclass(frozen=True)
class Question:
    subject: dict[str, float]  # each word with its weight
    speakers: frozenset[str]  # labels
    section: str | None  # of the minutes, where it asks what was decided, is to be done or is wrong
    is_general: bool  # it asks, but names no subject
    wants_overview: bool  # "summarize ..." or a bare subject, whose answers are longer

    def said_by(self, document: Document) -> Bools:
        """The utterances of the speakers that it names."""
        return np.array([utterance.speaker in self.speakers for utterance in document.utterances], dtype=bool)


def parse(text: str, document: Document, names: Mapping[str, str] | None = None) -> Question:
    """`names` holds what a reader has renamed the speakers to, by label."""
    typed = tokenize(text)[:_MOST_WORDS]
    words = [word if word in FUNCTION_WORDS else word.removesuffix("'s") for word in typed]
    named, capitals = _named_speakers(text, words, document, names or {}), acronyms(text)
    plain = [
        word
        for word in words
        if word not in named
        and (is_unspaced(word) or word in capitals or not document.language.is_function_word(word))
    ]
    qualifiers = _QUALIFIERS & {
        word for word, after in pairwise(words) if any(after in cues for cues in _SECTION_WORDS.values())
    }
    subject = [word for word in plain if not (word in qualifiers or _only_asks(word, document))]
    section = next((name for name, cues in _SECTION_WORDS.items() if not cues.isdisjoint(words)), None)
    if not (subject or section):  # "the presentation" and "what about the proposal?" do have one
        about = next((place for place, word in enumerate(words) if word in _ABOUT), len(words))
        asks = not _REPORTING.isdisjoint(words) or bool(named) or words[:1] in _OPENERS
        subject = [
            word for word in (words[about + 1 :] if asks else words) if word in plain and word != "meeting"
        ]
    weights = _weights(words, typed)
    return Question(
        subject=_paired({word: weights[word] for word in subject}, words, document),
        speakers=frozenset(label for labels in named.values() for label in labels),
        section=section,
        is_general=not subject and bool(plain or named),
        wants_overview=_QUESTION_WORDS.isdisjoint(words[:1]),
    )


def _only_asks(word: str, document: Document) -> bool:
    abroad = not document.is_english and fold(word) in _ASKING_ABROAD
    return abroad or word in _ASKING or (len(word) == 1 and word.isascii() and word.isalpha())


def _named_speakers(
    text: str, words: list[str], document: Document, names: Mapping[str, str]
) -> dict[str, list[str]]:
    known = speakers_by_word(document) | speakers_by_word(document, names)
    by_word = {fold(word): labels for word, labels in known.items()}
    named = {
        word: by_word[fold(word)]
        for before, word in pairwise(["", *words])
        if fold(word) in by_word and before not in _ABOUT | {"the", "a"}  # "about Ilse", "the bill"
    }
    # Labels that hold no name, such as B or Speaker 2, count only when they are typed out.
    typed = f" {' '.join(words)} "
    for label in dict.fromkeys(utterance.speaker for utterance in document.utterances if utterance.speaker):
        parts = tokenize(label)
        if len(parts) > 1 and f" {' '.join(parts)} " in typed:
            named |= {part: [label] for part in parts}
        elif len(label) == 1 and label.isupper() and re.search(rf"(?<=\s){label}\b", text):
            named[label.lower()] = [label]
    return named


def _weights(words: list[str], typed: list[str]) -> dict[str, float]:
    weights = [1.0] * len(words)
    setting = next((place for place, word in enumerate(words) if place > 2 and word in _SETTING), len(words))
    if any(word not in FUNCTION_WORDS and word not in _ASKING for word in words[:setting]):
        weights[setting:] = [SETTING_WEIGHT] * (len(words) - setting)
    for place, word in enumerate(words):
        askers = range(0)
        if word != typed[place] and not _ASKING.isdisjoint(words[place + 1 : place + 2]):
            askers = range(max(0, place - 1), place + 1)  # "the site manager's opinion"
        elif word in ("did", "does", "do"):
            verbs = (at for at in range(place + 1, min(place + 6, len(words))) if words[at] in _REPORTING)
            askers = range(place + 1, next(verbs, 0))  # "what did the site manager say"
        for at in askers:
            weights[at] = ASKER_WEIGHT
    return {word: weight for weight, word in sorted(zip(weights, words, strict=True))}


def _paired(subject: dict[str, float], words: list[str], document: Document) -> dict[str, float]:
    """In scripts without spaces a word is a character, which means too little alone: pairs stand in."""
    is_function = document.language.is_function_word
    pairs = [a + b for a, b in pairwise(words) if is_unspaced(a) and is_unspaced(b)]
    telling = [pair for pair in pairs if not (is_function(pair) or all(map(is_function, pair)))]
    spaced = {word: weight for word, weight in subject.items() if not (pairs and is_unspaced(word))}
    return spaced | dict.fromkeys(telling, 1.0)


def is_unspaced(word: str) -> bool:
    return len(tokenize(word * 2)) > 1
