"""Cuts English speech down to the clauses that carry an item.

Words are only deleted, and never a negation, a condition or a number.
"""

import re
from collections.abc import Mapping
from itertools import combinations

from meetsum_core.results import Kind
from meetsum_core.text.cleaning import clean
from meetsum_core.text.function_words import CONDITIONS, FUNCTION_WORDS, NEGATIONS, is_number, word_set
from meetsum_core.text.words import tokenize

_SHORT, _LONG = 16, 28  # words: up to the first no clause is cut, and past the second each word costs double
_MOST_CLAUSES = 20

_SUBJECT = r"(?:i|we|you|he|she|they|it|there|that's|this (?:is|will|would)|let's)\b"
_SOFTLY = r"(?:(?:just|also|really|quickly|do|did) )*"
_OPENER = (
    r"so(?! (?:far|that (?:we|they|you|i|it)|long|many|much)\b)|and|but|then|yeah|yes|yep|ok(?:ay)?|oh"
    r"|all ?right|anyways?|i mean|to be (?:honest|fair|clear)"
    rf"|(?:you know|again|like)(?=,| {_SUBJECT})"
    r"|(?:well|right|now|great|cool|good|perfect|awesome|sure|also|sorry|thanks|thank you)(?=[,.]| so\b)"
    r"|(?:as|like) (?:i|we) (?:said|mentioned)(?: earlier| in the beginning)?(?=,)"
    r"|(?:just )?as a (?:heads.up|reminder)"
    r"|(?:the other|another|the) thing(?: here)? is(?:,? that|(?=,))"
    r"|i(?: would|'d) (?:just )?say(?: that)?(?= (?:the|we|let's) )"
    rf"|(?:i|we)(?:'d| would)? {_SOFTLY}(?:want(?:ed)?|like) to {_SOFTLY}"
    r"(?:say|mention|add|note|point out|highlight|flag|let \w+ know)(?:,? that(?= \w+ \w+ \w)|(?=,))"
)
_PADDING = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?<!\bnot )\b(?:basically|actually|essentially|obviously|honestly|literally)\b(?!-),?",
        r"(?<=,) (?:like,(?! (?:\d|an? |half))|you know,|yeah,|well,|okay,|again,)",
        rf"(?:(?<=\band)|(?<=\bso)|(?<=\bbut)|(?<=think)|(?<=because)) (?:you know|like)(?= {_SUBJECT})",
        r"(?:(?<='ll)|(?<=\bwill)|(?<=\bto)|(?<=\bcan)|(?<=let's)),? "
        r"(?:just|go ahead and|kind of)\b(?!-| (?:the|th[ai]\w|th[eo]se|an?|one|\d+)\b),?",
        r",? (?:and|or) (?:stuff|things|something) like (?:that|this)\b|, right(?=,)",
        r"(?:,? \b(?:and stuff|or whatever|to be honest|yeah)|, (?:so|you know|okay))+(?=[.… ]*$)",
        r",? \b(?:and|but|because|which)(?:,? (?:so|then|yeah|i|we|it's|that's|the|a|i'll|we'll))*(?=[.…]*$)",
        r"^because,? (?=(?:[^,]|, (?:but|and) )*$)(?!of )",
        rf"(?:^|(?<=[.?!] ))(?:(?:{_OPENER})\b(?![-'])[,.… ]*)+",
    )
]
_FULL_STOP = 2.0  # seconds of silence that stand for one
# Recognizers put a mark wherever the speaker pauses.
_PAUSE = re.compile(
    r"\b(the|an?|our|their|your|my|and|but|because|we|I|\w+'(?:ll|re|ve))(?:,|…|\.\.\.)(?= (?!or\b))"
    r"|\b(of|to|at|with|for|from|is|are|be|have|will|would|should|could)(?:,|…|\.\.\.)"
    rf"(?= (?!(?i:{_SUBJECT}|(?:or|and|but|so|then|because|if|which|please)\b)))"
    rf"|(?<=[a-z]{{4}})\.(?= (?!{_SUBJECT}|(?:the|th[aeio]\w+|and|but|so|if|no|not|please|my|our)\b)[a-z]+\b)"
)
_BREAK = re.compile(
    r"(?<=\w{3}[.?!;]) (?=[A-Z]|(?:and|but|so|because)\b)|(?<=,) (?=(?:but|so|because|which)\b)"
    r"|(?<!\band)(?<!\bbut)(?<!\bso)(?<!just)(?<!\bis)(?<!'s)(?<!\bnot) "
    rf"(?=(?:and(?: then| so)?|but|so|because),? (?i:{_SUBJECT}))"
)
_AWAITS_RESULT = re.compile(r"\b(?:if|once|when)\b[^,]*,?$", re.IGNORECASE)
_ALSO_NAMES = word_set("will may kay till more")
_BARE_CONDITION = re.compile(
    r"(?:(?:and|so|but),? )*if\b(?!.*(?:'ll|\b(?:then|will|would|should|can|please|let|feel)\b))[^,?]*", re.I
)
_UNFINISHED = word_set("""
    a an the and or but so because if of my our your their i we they he she i'm i'll we'll we're it's that's
    there's gonna than which
""")
_CUES = {
    Kind.DECISION: r"decid|decision|agree|approv|adopt|motion|pass|let's|we(?:'ll| will| should|'re go)",
    Kind.ACTION: r"'ll\b|\bwill\b|going to|gonna|(?:can|could) you|\bi can\b|please|needs? to|let me|'d like",
    Kind.PROBLEM: r"issue|problem|concern|worr|risk|block|question|unclear|fail|\bstill\b|n't|\bnot\b",
    Kind.POINT: r"\d",
}
_LIGHT = FUNCTION_WORDS | word_set("""
    think guess know mean want wanted going go get got make take put see look say said try need let thing
    things stuff kind sort lot bit little way good great fine sense sounds works agree agreed please thanks
    thank able happy today makes definitely
""")
_POINTS_BACK = re.compile(
    r"\b(?:it(?!'s| is| would| seems| sounds| looks)|them|those|these)\b|^(?:it|that|this|they)\b"
    r"|\b(?:that|this)(?=\W*$|[,.]| (?:one|up|out|in|on|to|by|for|with|and|as|today|tomorrow|next)\b)",
    re.IGNORECASE,
)


def shorten(text: str, kind: Kind, chances: Mapping[str, float] | None = None) -> str:
    """`chances` tell how likely each word is to stand in written minutes."""
    clauses = _BREAK.split(_unpadded(clean(text)))
    if 1 < len(clauses) <= _MOST_CLAUSES:
        clauses = clauses[slice(*_best_span(clauses, kind, chances or {}))]
    short = clean(_unpadded(" ".join(clauses)))
    return as_sentence(short) if tokenize(short) else text


def rest_of_clause(text: str, following: str, silence: float) -> tuple[str, str] | None:
    """The two halves of a clause that a caption or a recognizer cut between two lines."""
    is_open = not re.search(r"[.?!…][\"”)]*$", text) and not re.match(r"(?!I\b)[A-Z][a-z]", following)
    is_open = is_open and silence < _FULL_STOP
    goes_on = re.match(r"(?:of|to|with|that|than|unless|until|is|are)\b", following)
    goes_on = goes_on or _BARE_CONDITION.fullmatch(text)
    if is_unfinished(text) or goes_on or (is_open and not re.match(rf"(?:{_OPENER})\b", following, re.I)):
        return _BREAK.split(text)[-1].rstrip(".…"), _BREAK.split(following)[0]
    return None


def worth(text: str, chances: Mapping[str, float]) -> float:
    return sum(2 * chances.get(word, 0.5) for word in set(content_words(text)))


def as_sentence(text: str) -> str:
    text = text.strip(" ,;:")
    first, stop = text.partition(" ")[0], ("…" if is_unfinished(text) else ".") * text[-1].isalnum()
    return (text[0].upper() + text[1:] if first.islower() else text) + stop


def content_words(text: str) -> list[str]:
    return [word for word in tokenize(text) if word not in _LIGHT]


def stands_alone(text: str) -> bool:
    """Whether it says what it is about, before any "it" or "that" points elsewhere."""
    pointer = _POINTS_BACK.search(text)
    needed = 2 if pointer is None else 1 if len(content_words(text)) > 5 else 3
    return len(content_words(text[: pointer.start()] if pointer else text)) >= needed


def is_unfinished(text: str) -> bool:
    words = tokenize(text[-30:])
    return bool(words) and words[-1] in _UNFINISHED and not text.endswith(("A.", "think so.", "hope so."))


def is_binding(text: str) -> bool:
    """Whether it holds a negation, a condition or a number."""
    words = tokenize(text)
    in_a_phrase = re.search(r"\b(?:[as][so] (?:long|soon) as|in case|subject to)\b", " ".join(words))
    return bool(in_a_phrase) or any(w in NEGATIONS or w in CONDITIONS or is_number(w) for w in words)


def _unpadded(text: str) -> str:
    for padding in _PADDING:
        text = padding.sub(lambda found: found[0] if is_binding(found[0]) else "", text)
        text = re.sub(r",? +(?=[,.?](?!\w))", "", " ".join(text.split())).lstrip(" ,")
    text = re.sub(r"\bi(?=[ '])", "I", _PAUSE.sub(r"\1\2", text))
    text = re.sub(r"(?<=[a-z]{4}[.?] )[a-z]+\b", lambda word: word[0].capitalize(), text)
    return re.sub(r"(?<=[a-z,] )[A-Z][a-z']+\b(?! [A-Z][a-z])", _uncapitalized, text)


def _uncapitalized(word: re.Match[str]) -> str:
    is_common = word[0].lower() in FUNCTION_WORDS - _ALSO_NAMES and not word[0].startswith("I'")
    return word[0].lower() if is_common else word[0]


def _best_span(clauses: list[str], kind: Kind, chances: Mapping[str, float]) -> tuple[int, int]:
    """Neighbouring clauses, so that no two are joined that the speaker kept apart."""
    sizes = [len(clause.split()) for clause in clauses]
    cued = [bool(re.search(_CUES[kind], clause, re.IGNORECASE)) for clause in clauses]
    worths = [worth(clause, chances) * (1 + cue) for clause, cue in zip(clauses, cued, strict=True)]
    needed = [place for place, clause in enumerate(clauses) if is_binding(clause)]

    # A condition keeps its result, and a statement the "but" that limits it.
    tied = {place + 1 for place in needed if _AWAITS_RESULT.search(clauses[place])}
    tied |= {place for place, clause in enumerate(clauses) if re.match(r"[Bb]ut\b(?:\W+\w+){3}", clause)}

    def allowed(first: int, end: int) -> bool:
        if first and re.match(r"because|which|so (?:that|we can)", clauses[first]):
            return False
        return all(first <= place < end for place in needed) and (end == len(clauses) or end not in tied)

    def value(span: tuple[int, int]) -> float:
        part = slice(*span)
        size, text = sum(sizes[part]), " ".join(clauses[part])
        cost = 0.05 * size + 0.5 * (max(size - _SHORT, 0) + max(size - _LONG, 0))
        return sum(worths[part]) - cost + 4 * (any(cued[part]) + stands_alone(text) - 2 * is_unfinished(text))

    return max((span for span in combinations(range(len(clauses) + 1), 2) if allowed(*span)), key=value)
