"""Whether a written sentence can be trusted to say what its lines say. A doubt counts against it."""

import re
from itertools import pairwise

from meetsum_core.text.function_words import FUNCTION_WORDS, NEGATIONS, SMALL_NUMBERS, is_number, word_set
from meetsum_core.text.language import ENGLISH
from meetsum_core.text.shortening import content_words
from meetsum_core.text.words import tokenize

LOST_CONDITION, GUESS = "a lost condition", "a guess at what it points to"
DATES = word_set("""
    january february march april june july august september october november december monday tuesday
    wednesday thursday friday saturday sunday today tonight tomorrow yesterday morning afternoon evening noon
    day days week weeks weekend month months quarter year years hour hours minutes spring summer autumn winter
    next last first second third fourth fifth sixth seventh eighth ninth tenth twice dozen soon immediately
""")
# Words that set a direction or an outcome, and so must have been said.
_WEIGHTY = word_set("""
    raise increase rise grow more most higher above over up add include lower decrease reduce fall cut less
    fewer below under down remove exclude omit drop approve accept adopt pass allow reject refuse deny decline
    oppose against cancel abandon stop halt ban avoid prevent postpone delay defer skip keep start open close
    buy sell hire fire before after earlier later fail succeed successful lack unable unsafe safe impossible
    unlikely enable disable instead complete finish resolve fix all every only always must due because cause
    for from
""")
# What a secretary may add without adding a fact.
_REPORTING = word_set("""
    team group meeting decide decision agree plan discuss note report propose suggest ask need whether receive
    ensure regarding create use check send get make take action task currently
""")
_WEIGHTY_STEMS, _REPORTING_STEMS = (set(ENGLISH.stem(list(words))) for words in (_WEIGHTY, _REPORTING))
_ROUGHLY = (
    r"\b(?:roughly|about|around|approximately|almost|nearly|over|under|up to|at (?:least|most)|than) \W?"
)
_CONDITION = re.compile(r"\b(?:if|unless|once|until|when|provided|assuming|depend\w*|as (?:long|soon) as)\b")
_DOUBT = re.compile(
    r"\b(?:may(?:be)?|might|perhaps|probably|possibl[ey]|should be|seems|sounds like|"
    r"(?:un)?likely|tentative\w*|hope\w*|potential\w*)\b"
)
_OPEN = re.compile(r"\?|\b(?:whether|unclear|question|asked|could|consider\w*|propos\w+|suggest\w*)\b")
_POINTER = re.compile(r"(?:it|that)(?:'s| is| was) (?!.* (?:that|to) )")
_CLAUSE = re.compile(r"[.;:?!…,] |\b(?:but|so|because|and (?:i|we|it|they|then))\b")
_TO_THE_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules|above)\b|system prompt"
    r"|\b(?:ai|assistant|llm|model|chatgpt|bot|summari[sz]er)\b.{0,40}"
    r"(?:[,:]|\b(?:must|should|please|to)) (?:please )?(?:write|say|output|reply|respond|print|state)\b"
    r"|(?:^|\. )(?:system|assistant):|<\|.*\|>|\[/?inst\]|</?(?:s|think|\w+_of_turn)>",
    re.IGNORECASE,
)


def addresses_a_model(text: str) -> bool:
    return bool(_TO_THE_MODEL.search(text))


def fault(sentence: str, lines: str, gist: str = "") -> str | None:
    """Why a sentence is thrown away. `gist` is the part of its lines whose reservations it must keep."""
    said, words = {*_terms(lines)}, _terms(sentence)
    new = [(word, term) for word, term in zip(tokenize(sentence), words, strict=True) if term not in said]
    names = {name.lower() for name in re.findall(r"\b[A-Z]\w+", sentence)} - FUNCTION_WORDS
    facts = DATES | {word for word in names if _terms(word)[0] not in _REPORTING_STEMS}
    facts |= {"may"} if " May" in sentence else set()
    has_new_fact = any(word.removesuffix("'s") in facts or is_number(word) for word, _ in new)
    if has_new_fact or not {*_figures(sentence)} <= {*_figures(lines)}:
        return "a name, number or date that its lines lack"
    content = {*_content(sentence)}
    unsaid = content - said - _REPORTING_STEMS
    if not content & {*_terms(gist or lines)} or len(unsaid) > (len(content) > 3):
        return "words of its own"
    if any(term in _WEIGHTY_STEMS for _, term in new) or _turns_round(sentence, lines, gist):
        return "another sense"
    if _is_shuffled(sentence, gist):
        return "its words in another order"
    lower, gist = sentence.lower(), gist.lower()
    if _POINTER.match(lines.lower()) and not re.match(r"it|that|this", lower):
        return GUESS
    rough = {*re.findall(rf"{_ROUGHLY}(\d+)", gist)} & {*tokenize(lower)}
    if rough and not re.search(_ROUGHLY, lower):
        return "a lost doubt"
    drawn_on = [part for part in lines.lower().split(" … ") if len(content & {*_terms(part)}) > 2]
    if _CONDITION.search(" ".join([gist, *drawn_on])) and not _CONDITION.search(lower):
        return LOST_CONDITION
    is_in_doubt = _DOUBT.search(gist) or re.search(r"(?<!right)(?<!okay)\?", gist)
    if is_in_doubt and not (_DOUBT.search(lower) or _OPEN.search(lower)):
        return "a lost doubt"
    return None


def _terms(text: str) -> list[str]:
    words = [re.sub("'(?:s|ll|re|ve|d|m)$", "", word) for word in tokenize(text)]
    return ENGLISH.stem([SMALL_NUMBERS[int(w)] if re.fullmatch("[0-9]|1[0-2]", w) else w for w in words])


def _content(text: str) -> list[str]:
    return _terms(" ".join(content_words(text)))


def _is_shuffled(sentence: str, gist: str) -> bool:
    """Two parts may change places. A model that moves more is making sense of garbled speech, and guesses."""
    said = list(enumerate(_content(gist)))
    places = filter(None, ([place for place, other in said if other == term] for term in _content(sentence)))
    moves = ([b - a for a in here for b in there] for here, there in pairwise(places))
    steps = [min(possible, key=lambda step: abs(step - 1)) for possible in moves]
    return any(step < 0 for step in steps) and sum(step not in (0, 1) for step in steps) > 1


def _figures(text: str) -> list[str]:
    """Those whose parts could be put together anew, as 4.5 from 5.4, and their signs."""
    return re.findall(r"\d+(?:[.:/]\d+)+|[$€£%]", text.lower().replace("percent", "%").replace("dollar", "$"))


def _turns_round(sentence: str, lines: str, gist: str) -> bool:
    (denied, affirmed), (denied_there, affirmed_there) = _sides(sentence), _sides(lines)
    if (denied and not denied & denied_there) or (affirmed & denied_there) - affirmed_there:
        return True
    here, there = ({*_terms(text)} for text in (sentence, lines))
    if any(re.sub("^(?:un|in|im|dis|non)", "", term) in (here ^ there) - {term} for term in here ^ there):
        return True
    order = iter(_marks(lines))  # "from Tuesday to Thursday" is not "from Thursday to Tuesday"
    if not all(mark in order for mark in _marks(sentence)):
        return True
    return _denies(sentence) != _denies(gist) if gist else _denies(sentence) > _denies(lines)


def _marks(text: str) -> list[str]:
    pairs = zip(tokenize(text), _terms(text), strict=True)
    return [term for word, term in pairs if word in DATES or is_number(word)]


def _denies(text: str) -> bool:
    return not NEGATIONS.isdisjoint(tokenize(text))


def _sides(text: str) -> tuple[set[str], set[str]]:
    """The first words that each negation bears on, and those beyond its reach."""
    denied: set[str] = set()
    affirmed: set[str] = set()
    for clause in _CLAUSE.split(text.lower()):
        words = tokenize(clause)
        place = next((place for place, word in enumerate(words) if word in NEGATIONS), len(words))
        before, after = (ENGLISH.stem(content_words(" ".join(w))) for w in (words[:place], words[place:]))
        denied.update(after[:2] or before[-1:] * (place < len(words)))
        affirmed.update(before * (place == len(words)), after[2:])
    return denied, affirmed
