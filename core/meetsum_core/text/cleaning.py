"""A reading of English speech without its fillers, stutters and false starts.

Words are only ever deleted, and where a deletion could change the meaning the words stay.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from meetsum_core.models import SHIPPED
from meetsum_core.text import lexicon
from meetsum_core.text.document import Document
from meetsum_core.text.function_words import BACKCHANNELS, FUNCTION_WORDS, NEGATIONS, is_number, word_set
from meetsum_core.text.language import ENGLISH

_LONGEST_REPEAT = 6
_LONGEST_FALSE_START = 4

_HESITATION = re.compile(r"u+h+|u+h?m+|er|erm+|eh|ah+|hm+|mm+")
_ALSO_UNITS = word_set("mm ah hm")
_TITLES = word_set("mr mrs ms dr professor")
_ALSO_FOREIGN = word_set(
    "a i an am in is so was will also me no do as on or he her we of had over die be by to for at my all"
    " has us are men under till via per come but been near mine nor like even just till out it can may"
)
_ONLY_ENGLISH = FUNCTION_WORDS - BACKCHANNELS - _ALSO_FOREIGN - {"em"}
_CONTRACTIONS = frozenset(word for word in FUNCTION_WORDS if "'" in word) - NEGATIONS
# No English sentence says these twice running, as it may "had had", "that that" or "log in in May".
_NEVER_DOUBLED = _CONTRACTIONS | word_set(
    "i we they he she the a an and but or if of my our your their because when which what how where some"
)
_NEVER_DOUBLED_FIRST = word_set("it you this that there so in on")
_JOINS = word_set("and but so or because then well yeah okay")
_OPENS_CLAUSE = word_set("if when whenever what whatever as once where until unless while since")
_RUNS_ON = _NEVER_DOUBLED | word_set("to for with from at is are was were be gonna")
_FRAGMENT = re.compile(r"[bdfghjlsvw]|[bcfgpst][hlrp]|st|str")  # other letters are often symbols: k, n, t


class _Piece(NamedTuple):
    said: str
    mark: str  # the punctuation after it
    word: str  # lower case; an opening quote or bracket stays on, so that quoted words match nothing
    hesitant: bool = False  # a filler followed it

    @property
    def broken(self) -> bool:
        return self.mark.rstrip(",") in ("-", "--", "—", "–")

    @property
    def ends_sentence(self) -> bool:
        return any(stop in self.mark for stop in ".?!")


def cleaner_for(document: Document) -> Callable[[str], str]:
    """A short line may not show its language, as "Er hat das Budget" does not; the whole meeting does."""
    return clean if document.is_english else str


def clean(text: str) -> str:
    """Text in another language, or with nothing to delete or nothing to keep, comes back as it is."""
    pieces = [_piece(piece) for piece in text.split()]
    if not _is_english([piece.word for piece in pieces]):
        return text
    kept = _without_repeats(_without_fillers(pieces, shouted=text.isupper()), cased=not text.islower())
    if len(kept) == len(pieces) or not any(piece.word for piece in kept):
        return text
    return " ".join(piece.said + piece.mark for piece in kept)


def _piece(text: str) -> _Piece:
    end = next((end for end in range(len(text), 0, -1) if text[end - 1].isalnum()), 0)
    return _Piece(text[:end], text[end:], text[:end].lower().replace("’", "'"))


def _is_english(words: list[str]) -> bool:
    if 8 * sum(word in _ONLY_ENGLISH for word in words) >= len(words):
        return True
    parts = [part for word in words for part in re.findall(r"[^\W\d_]+", word)]
    return 3 * SHIPPED.load(lexicon.PART, lexicon.Lexicon).known(ENGLISH.stem(parts)) >= 2 * len(parts)


def _without_fillers(pieces: list[_Piece], *, shouted: bool) -> list[_Piece]:
    kept: list[_Piece] = []
    place = 0
    while place < len(pieces):
        before = kept[-1] if kept and not kept[-1].ends_sentence else None
        piece = pieces[place]
        named = (piece.said.isupper() and not shouted) or (kept and kept[-1].word in _TITLES)
        length = 0 if named else _filler_length(before, pieces[place : place + 3])
        if not length:
            kept.append(piece)
            place += 1
            continue
        place += length
        last = pieces[place - 1]
        if before is None:
            _pass_capital(piece, pieces, place)
        elif last.ends_sentence or (last.broken and not before.broken):
            kept[-1] = before._replace(mark=before.mark.rstrip(",") + last.mark)
        else:
            runs_on = before.mark == "," and (before.word in _RUNS_ON or before.word.endswith("'s"))
            kept[-1] = before._replace(mark="" if runs_on else before.mark, hesitant=True)
    return kept


def _filler_length(before: _Piece | None, ahead: list[_Piece]) -> int:
    first = ahead[0]
    set_off = before is None or before.mark == "," or before.broken or before.hesitant
    if _HESITATION.fullmatch(first.word) and not first.mark.strip(",.-—–…"):
        return int(first.word not in _ALSO_UNITS or (set_off and not (before and is_number(before.word))))
    words = [piece.word for piece in ahead]
    if not set_off or len(ahead) < 2:
        return 0
    if words[0] == "like" and first.mark == ",":  # before a number or a noun it means "about" or "such as"
        return int(before is not None and before.word in _RUNS_ON and words[1] in _NEVER_DOUBLED)
    if len(ahead) < 3 or first.mark or ahead[1].mark != ",":
        return 0
    corrects = not (words[2] in _NEVER_DOUBLED and (before is None or before.word in _JOINS))
    return 2 if words[:2] == ["you", "know"] or (words[:2] == ["i", "mean"] and not corrects) else 0


def _without_repeats(pieces: list[_Piece], *, cased: bool) -> list[_Piece]:
    kept: list[_Piece] = []
    place = 0
    while place < len(pieces):
        before = kept[-1] if kept and not kept[-1].ends_sentence else None
        ahead = pieces[place : place + 2 * _LONGEST_REPEAT]
        length = _abandoned_length(before, ahead) or int(cased and _is_fragment(before, ahead))
        if not length:
            kept.append(ahead[0])
        elif before is None:
            _pass_capital(ahead[0], pieces, place + length)
        place += length or 1
    return kept


def _abandoned_length(before: _Piece | None, ahead: list[_Piece]) -> int:
    """How many of the next words the speaker takes back by starting them again."""
    for length, last in enumerate(ahead[: min(_LONGEST_REPEAT, len(ahead) - 1)], 1):
        trails_off = last.mark in ("…", "...")
        if not last.word or is_number(last.word) or not (last.broken or trails_off or last.mark in ("", ",")):
            break
        first, again = ([piece.word for piece in ahead[at : at + length]] for at in (0, length))
        if last.broken:
            if _restarts(first, again):
                return length
        elif trails_off:
            return length * (first == again and first[0] in _NEVER_DOUBLED | {"it"})
        elif first == again and _is_stutter(before, ahead[:length], ahead[2 * length - 1]):
            return length
        if last.mark == ",":
            break
    return 0


def _restarts(first: list[str], again: list[str]) -> bool:
    if len(again) == len(first) and first[:-1] == again[:-1] and again[-1].startswith(first[-1]):
        return first == again or first[-1] in FUNCTION_WORDS or len(first[-1]) <= 4
    says_nothing = all(word in FUNCTION_WORDS and word not in NEGATIONS for word in first)
    same_opening = first[0] in _NEVER_DOUBLED | {"it"} and first[0].split("'")[0] == again[0].split("'")[0]
    return says_nothing and same_opening and len(first) <= _LONGEST_FALSE_START


def _is_stutter(before: _Piece | None, first: list[_Piece], last_again: _Piece) -> bool:
    """Whether words said twice, with no break-off between, were meant once."""
    last = first[-1]
    if last.word not in FUNCTION_WORDS or last.word in BACKCHANNELS or last_again.mark not in ("", ",", "—"):
        return False
    opens = before is None or before.word in _JOINS
    if len(first) > 1:  # "if we can, we can" and "more and more and more" mean what they say
        return opens or not (last.mark or last.word == "and" or (before and before.word in _OPENS_CLAUSE))
    if "A" in (last.said, last_again.said) and before is not None:
        return False
    if last.word in _NEVER_DOUBLED or (opens and last.word in _NEVER_DOUBLED_FIRST):
        return True
    return last.word in _RUNS_ON and last.word not in ("is", "was") and not last.mark


def _is_fragment(before: _Piece | None, ahead: list[_Piece]) -> bool:
    """The first sounds of the next word, with no dash to mark them: "the f feel"."""
    if len(ahead) < 2 or not _FRAGMENT.fullmatch(ahead[0].said + ahead[0].mark):
        return False
    return ahead[1].word.startswith(ahead[0].word) and (before is None or before.word in FUNCTION_WORDS)


def _pass_capital(deleted: _Piece, pieces: list[_Piece], place: int) -> None:
    if deleted.said[:1].isupper() and place < len(pieces) and pieces[place].said.islower():
        said = pieces[place].said
        pieces[place] = pieces[place]._replace(said=said[0].upper() + said[1:])
