"""Where one speaker's run of words is cut into utterances."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from sentencex import get_sentence_boundaries

from meetsum_core.ingest.segments import Segment, Word
from meetsum_core.ingest.sounds import MARKER

LONGEST_SENTENCE = 70  # words; past this it is speech that nobody punctuated
LONGEST_MARKED_CLAUSE = 50  # where there are commas to cut at
LONGEST_CLAUSE = 32
SHORTEST_CLAUSE = 8
LONGEST_LIST = 40  # a phrase with alternatives stays whole up to here, since they belong to all of it
BREATH, PAUSE, SILENCE = 0.6, 1.0, 8.0  # seconds
_LONGEST_INTERJECTION = 4  # words
_LONGEST_WAIT = 2.0  # seconds that an interrupted speaker takes to go on

_CLOSERS = "\"'”’»)]」』）*_ \n"
_STOPS = tuple(".?!…。！？؟।۔։።")
_COMMAS = tuple(",;:—–-、，；：،")
_OPENERS = frozenset(
    "and but so because okay ok now well then also anyway yeah um uh however which if when".split()
)
_UNFINISHED = frozenset(
    """a an the and or but of to in on at by for with from as into about than if because my your our their
    his its i we they he she i'm we're they're is are was were be will would very mr mrs ms dr""".split()
)
_RESPONSES = frozenset(
    """yeah yes yep yup no nope okay ok right sure exactly true good great cool fine mhm mm mmm hmm hm mm-hmm
    uh-huh uh um oh ah wow thanks thank sorry please aye agreed correct absolutely definitely""".split()
)
# Words that the splitter takes for abbreviations.
_WHOLE_WORDS = frozenset("no ok am so i me may".split())
# The splitter never cuts inside quotes or brackets, which speech opens and forgets to close.
_UNPAIRED = str.maketrans(
    dict.fromkeys('"“”„«»()[]{}<>‘「」『』（）《》*_`\n', " ") | {"'": "x", "’": "x", "…": "."}
)
_GERMAN_DATE = re.compile(
    r"\d\d?\. (?:Januar|Februar|März|April|Mai|Ju[nl]i|August|(?:Septem|Okto|Novem|Dezem)ber)\b"
)
_WINDOW = 400  # words given to the splitter at a time, which keeps it linear
_Joints = dict[int, bool]  # the words at which a segment starts, and whether the one before it was wrapped


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_STOPS)


def is_scrap(texts: Sequence[str]) -> bool:
    """A word or two, and not what a listener throws in."""
    return len(texts) <= 2 and not any(text.lower().strip(".,?!- \n") in _RESPONSES for text in texts)


def is_punctuated(segments: Sequence[Segment]) -> bool:
    stops = sum(ends_sentence(word.text) for segment in segments for word in segment.words)
    return stops * 45 >= sum(len(segment.words) for segment in segments)


def pause(before: Word, after: Word) -> float | None:
    return None if before.end is None or after.start is None else after.start - before.end


def resumes(before: Word, after: Word, words_between: int) -> bool:
    gap = pause(before, after)
    if ends_sentence(before.text) or not (after.text[0].islower() or is_unfinished(before.text)):
        return False
    if gap is None:
        return after.text[0].islower() and words_between <= _LONGEST_INTERJECTION
    return gap <= (_LONGEST_WAIT if words_between <= _LONGEST_INTERJECTION else _LONGEST_WAIT / 4)


def find_cuts(run: Sequence[Segment], punctuated: bool) -> list[int]:
    """Positions among the run's words: 0, the start of each later utterance, and the number of words."""
    words = [word for segment in run for word in segment.words]
    edges = list(accumulate((len(segment.words) for segment in run), initial=0))
    joints = {edge: segment.wrapped for edge, segment in zip(edges[1:-1], run, strict=False)}
    turns = {at for at, (before, after) in enumerate(pairwise(words), 1) if before.speaker != after.speaker}
    cuts = {0, len(words), *turns, *_sentence_starts(words)}
    cuts.update(at for at, wrapped in joints.items() if _starts_afresh(words[at - 1], words[at], wrapped))
    cuts.update(at for at, pair in enumerate(pairwise(words), 1) if (pause(*pair) or 0) >= SILENCE)
    for segment, (first, last) in zip(run, pairwise(edges), strict=True):
        bracketed = words[first].text[0] in "[(*" and (first in cuts or ends_sentence(words[first - 1].text))
        if bracketed and MARKER.fullmatch("".join(word.text for word in segment.words).strip()):
            cuts.update((first, last))
    for first, last in pairwise(sorted(cuts)):
        is_sentence = punctuated or ends_sentence(words[last - 1].text)
        if not is_sentence or sum(_size(word.text) for word in words[first:last]) > LONGEST_SENTENCE:
            cuts.update(_clause_starts(words, first, last, joints, is_sentence))
    for segment, (first, last) in zip(run, pairwise(edges), strict=True):
        if first in cuts and re.fullmatch(r"\d\d?\. ", words[first].text):
            cuts.discard(first + 1)  # the number of an item in a list
        if segment.alternatives and last - first <= LONGEST_LIST and {first, last} <= cuts:
            cuts.difference_update(at for at in range(first + 1, last) if at not in turns)
    return sorted(cuts)


def _size(text: str) -> float:
    """In English words: a Chinese character is less than one, and a Thai phrase is several."""
    return 1 + len(text) // 16 if text[-1].isspace() else 0.6


def _sentence_starts(words: Sequence[Word]) -> Iterator[int]:
    for offset in range(0, len(words) - 1, _WINDOW):
        first = max(offset - 2, 0)
        texts = [word.text for word in words[first : offset + _WINDOW + 2]]
        stops = {at for at, text in enumerate(texts[:-1]) if ends_sentence(text)}
        if not stops:
            continue
        bare = [(text.rstrip(_CLOSERS) if at in stops else text)[-40:] for at, text in enumerate(texts)]
        bare = [(text.translate(_UNPAIRED).strip() or "x") + " " for text in bare]
        found = get_sentence_boundaries("en", "".join(bare))
        ends = {sentence["start_index"] + len(sentence["text"].rstrip()) + 1 for sentence in found}
        cased = sum(texts[at + 1].islower() for at in stops) < len(stops) / 2
        for at, end in enumerate(accumulate(map(len, bare))):
            is_new = at in stops and offset <= first + at < offset + _WINDOW
            if is_new and _is_boundary(texts[at], texts[at + 1], end in ends, cased):
                yield first + at + 1


def _is_boundary(before: str, after: str, found: bool, cased: bool) -> bool:
    """Corrects the splitter, which knows written English, for habits of speech and of recognizers."""
    word = before.rstrip(_CLOSERS)
    if word.endswith(("…", "..")):
        return after[0].isupper() and not is_unfinished(word)
    if word.endswith(".") and ((cased and after.islower()) or _GERMAN_DATE.match(f"{word} {after}")):
        return False
    return found or (word[:-1].lower() in _WHOLE_WORDS and after[0].isupper())


def is_unfinished(text: str) -> bool:
    return text.rstrip().endswith(_COMMAS) or text.lower().rstrip(".… \n").replace("’", "'") in _UNFINISHED


def _starts_afresh(before: Word, after: Word, wrapped: bool) -> bool:
    """A sentence whose full stop is missing: a capital follows, after a pause or on a line of its own."""
    gap = pause(before, after)
    ends_line = not wrapped and not re.match(r"I[ '’]", after.text)  # which is a capital anywhere
    stopped = before.text.endswith("]\n") or (ends_line if gap is None else gap >= PAUSE)
    return stopped and not after.text[0].islower() and not is_unfinished(before.text)


def _clause_starts(words: list[Word], first: int, last: int, joints: _Joints, is_sentence: bool) -> list[int]:
    """Cuts what punctuation leaves too long: where the speaker stopped, then at the best places left."""
    marks = sum(word.text.rstrip().endswith(_COMMAS + _STOPS) for word in words[first : last - 1])
    has_marks = marks * 25 > last - first
    stops = [] if is_sentence and has_marks else _natural_stops(words, first, last, joints)
    longest = LONGEST_MARKED_CLAUSE if has_marks else LONGEST_CLAUSE
    clauses = pairwise([first, *stops, last])
    return stops + [cut for start, end in clauses for cut in _shorten(words, start, end, joints, longest)]


def _natural_stops(words: Sequence[Word], first: int, last: int, joints: _Joints) -> list[int]:
    """The segment ends and pauses of unpunctuated speech, but for those that would leave a scrap."""
    stops = [first]
    for at in range(first + 1, last):
        gap = pause(words[at - 1], words[at]) or 0
        long_enough = min(at - stops[-1], 2 * (last - at)) >= SHORTEST_CLAUSE
        breathes = gap >= BREATH and long_enough and not is_unfinished(words[at - 1].text)
        if joints.get(at) is False or gap >= 2 * PAUSE or breathes:
            stops.append(at)
    return stops[1:]


def _strength(before: Word, after: Word, wrapped: bool | None) -> float:
    """How good a place to cut this is. `wrapped` is None inside a segment."""
    strength = 4 * min(max(pause(before, after) or 0, 0), 1) + {None: 0, True: 1, False: 2}[wrapped]
    if after.text.lower().rstrip(", \n") in _OPENERS and before.text.lower().strip() not in _OPENERS:
        strength += 1.5
    if ends_sentence(before.text):
        return strength + 6
    if before.text.rstrip().endswith(_COMMAS):
        return strength + 3
    return strength - 3 * is_unfinished(before.text)


def _shorten(words: list[Word], first: int, last: int, joints: _Joints, longest: int) -> Iterator[int]:
    sizes = dict(enumerate(accumulate((_size(word.text) for word in words[first:last]), initial=0.0), first))
    while sizes[last] - sizes[first] > longest and last - first > 1:
        places = [
            (_strength(words[at - 1], words[at], joints.get(at)), at)
            for at in range(first + 1, min(last, first + 2 * longest))
            if SHORTEST_CLAUSE <= sizes[at] - sizes[first] <= longest
            and sizes[last] - sizes[at] >= SHORTEST_CLAUSE
        ]
        _, first = max(places, default=(0, first + 1))
        yield first
