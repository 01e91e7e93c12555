"""Takes a question apart: what it is about, whose words it wants, and what kind of answer."""

import re
from dataclasses import dataclass
from itertools import pairwise

from meetsum_core.results import Kind
from meetsum_core.retrieval.scope import Scope
from meetsum_core.store.index import CAPITALS
from meetsum_core.text.function_words import FUNCTION_WORDS, acronyms, word_set
from meetsum_core.text.people import name_words
from meetsum_core.text.words import fold, is_unspaced, tokenize

_KIND_WORDS = {
    Kind.DECISION: word_set(
        "decide decided decides deciding decision decisions agree agreed agreement conclude concluded"
        " conclusion conclusions outcome outcomes settled"
    ),
    Kind.ACTION: word_set(
        "action actions todo todos tasks assigned steps owe owes promise promised promises"
    ),
    Kind.PROBLEM: word_set("problem problems issues concern concerns worries blockers risks unresolved"),
}
_REPORTING = word_set("""
    say says said saying think thinks thought tell told talk talks talked talking discuss discussed discusses
    discussing mention mentioned suggest suggested propose proposed recommend recommended explain explained
    feel felt believe want wanted ask asked agree disagree disagreed decide conclude present presented
    presenting describe described contribute insist prefer
""")
_ASKING = _REPORTING.union(*_KIND_WORDS.values()) | word_set("""
    summarize summarise summary discussion discussions opinion opinions thoughts view views idea ideas
    suggestion suggestions proposal presentation comments regarding concerning according related happen
    happened happening going meeting team team's group group's members participants people topic subject
    finally please give show know get got make made take item items point points main key status update
    advantage advantages disadvantage disadvantages merits demerits pros cons benefits drawbacks
""")
_ASKING_ABROAD = word_set("""
    gesagt sagte besprochen beschlossen entschieden dit propos sujet decide discute dijo hablo decidio acerca
    dito decidido detto deciso gezegd besloten сказали говорили решили
""")
_QUALIFIERS = word_set("next open outstanding remaining big biggest final")  # "the next steps"
_ABOUT = word_set("about regarding concerning")
_OPENERS = (["what"], ["what's"], ["summarize"], ["summarise"], ["summary"])
_TO_DO = re.compile(
    r"\b(?:(?:needs?|has|have|had|supposed|going|left|agreed?) to do"
    r"|(?:should|must|will) (?:\w+ ){1,2}do|to dos?)\b"
)
_OF_A_TO_DO = word_set("need needs supposed left dos")
_OUTCOME = re.compile(
    r"^(?:is|are|(?:when|where|who|which(?: \w+){1,3}|how m\w+ ?\w*)(?:'s| is| are| do| does)) "
    r"|^(?!why).*\b(?:will|going to|final|latest|current|now|still|deadline|date|status)\b"
)
_POINTED = word_set("when where why how who whose which is are was were will can do does did has have should")
_POINTED_WHAT = re.compile(r"what(?!.* about )")
_TIME = re.compile(
    r"(?i)\b(?:\d+(?:st|nd|rd|th|:\d\d| ?[ap]\.?m)"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun|to)day|tomorrow|tonight|20\d\d"
    r"|(?:day|week|month|year|hour|minute|quarter)s?|jan|feb|march|april|(?-i:May)|june|july|aug|sept|oct|nov|dec)"
    r"(?:uary|ruary|ust|ember|ober)?\b"
)
_AMOUNT = re.compile(
    r"(?i)\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|hundred|thousand|[mb]illion|half)\b"
)
_FORMS = {
    r"^(?:by )?when|\bhow (?:soon|long)|\b(?:dates?|deadline)\b": _TIME,
    r"\bhow (?:much|many|big)": _AMOUNT,
}
_MOST_WORDS = 60


@dataclass(frozen=True)
class Question:
    text: str
    subject: tuple[str, ...]  # words; in scripts without spaces, pairs of characters
    speakers: frozenset[str]
    kind: Kind | None  # where it asks what was decided, is to be done or is wrong
    is_general: bool  # it asks, but names no subject
    form: re.Pattern[str] | None  # what an answer holds, where it asks for a time or an amount
    is_plain: bool  # it asks for whatever was said of its subject
    asks_outcome: bool  # a later answer would replace an earlier one


def parse(text: str, scope: Scope) -> Question:
    text, languages = scope.glossary.mend(text), scope.languages
    speakers = {person for card in scope.cards.values() for person in card.people}
    words = [w if w in FUNCTION_WORDS else w.removesuffix("'s") for w in tokenize(text)[:_MOST_WORDS]]
    kind = next((kind for kind, cues in _KIND_WORDS.items() if cues.intersection(words)), None)
    if to_do := _TO_DO.search(said := " ".join(words)):
        kind = Kind.ACTION
        words = [w for w in said.replace(to_do[0], f"{to_do[0]} todo").split() if w not in _OF_A_TO_DO]
    named, capitals = _named_speakers(text, words, speakers), acronyms(text)
    is_abroad = any(language.code != "en" for language in languages)

    def is_function(word: str) -> bool:
        return any(language.is_function_word(word) for language in languages)

    def only_asks(word: str) -> bool:
        is_letter = len(word) == 1 and "a" <= word <= "z"
        return is_letter or word in _ASKING or (is_abroad and fold(word) in _ASKING_ABROAD)

    plain = [w for w in words if w not in named and (is_unspaced(w) or w in capitals or not is_function(w))]
    qualifiers = _QUALIFIERS & {a for cues in _KIND_WORDS.values() for a, b in pairwise(words) if b in cues}
    subject = [word for word in plain if not (word in qualifiers or only_asks(word))]
    if not (subject or kind):  # "the presentation" and "what about the proposal?" do have one
        about = next((place for place, word in enumerate(words) if word in _ABOUT), len(words))
        asks = not _REPORTING.isdisjoint(words) or bool(named) or words[:1] in _OPENERS
        subject = [w for w in (words[about + 1 :] if asks else words) if w in plain and w != "meeting"]
    # "Phase 2" is one name, and another than "phase 3".
    subject += [f"{a} {b}" for a, b in pairwise(words) if a in subject and b.isdigit() and len(b) < 3]
    # A character means too little alone.
    if pairs := [a + b for a, b in pairwise(words) if is_unspaced(a) and is_unspaced(b)]:
        subject = [word for word in subject if not is_unspaced(word)]
        subject += [pair for pair in pairs if not (is_function(pair) or any(map(is_function, pair)))]
    return Question(
        text=text,
        subject=tuple(dict.fromkeys(word + CAPITALS * (word in capitals) for word in subject)),
        speakers=frozenset(label for labels in named.values() for label in labels),
        kind=kind,
        is_general=not subject and bool(plain or named),
        form=next((form for asking, form in _FORMS.items() if re.search(asking, said)), None),
        is_plain=kind is None and _POINTED.isdisjoint(words[:1]) and not _POINTED_WHAT.match(said),
        asks_outcome=kind == Kind.DECISION or bool(_OUTCOME.search(said)),
    )


def _named_speakers(text: str, words: list[str], speakers: set[str]) -> dict[str, set[str]]:
    typed = f" {' '.join(words)} "
    not_naming = _ABOUT | {"the", "a"}  # as in "about Ilse" or "the bill"
    naming = {fold(word): word for before, word in pairwise(["", *words]) if before not in not_naming}
    named: dict[str, set[str]] = {}
    whole: dict[str, set[str]] = {}
    for label in speakers:
        for word in naming.keys() & name_words(label):
            named.setdefault(naming[word], set()).add(label)
        # Labels that hold no name, such as B or Speaker 2, count only when they are typed out.
        parts = tokenize(label)
        is_letter = len(label) == 1 and label.isupper() and re.search(rf"(?<=\s){label}\b", text)
        for part in parts if is_letter or (len(parts) > 1 and f" {' '.join(parts)} " in typed) else ():
            whole.setdefault(part, set()).add(label)
    return named | whole
