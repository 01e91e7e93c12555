"""Which language a transcript is in, and how its words are stemmed."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
import Stemmer

from meetsum_core.common.arrays import Bools, Ints
from meetsum_core.text.function_words import FUNCTION_WORDS
from meetsum_core.text.words import fold

_ENGLISH = 0.25  # the share of function words that makes a passage plainly English; talk has about 0.55
_LEAST_OTHER = 0.08  # of the tokens, for another language to count
_PASSAGE = 10  # tokens that the identifier needs
_ODDS = 20  # against English, for a passage to count as another language
_UNSURE = "und"
# The library's lists come from writing, and lack these fillers and everyday words of talk.
_SPOKEN = {
    "de": "äh ähm öh halt naja nee ne genau klar danke hallo eigentlich vielleicht glaube finde hab gibt's",
    "es": "em este pues vale bueno venga ajá claro gracias hola vamos",
    "fr": "euh ben bah bon voilà ouais hein merci bonjour d'accord",
    "it": "ehm allora cioè vabbè insomma grazie ciao",
    "nl": "eh ehm nou hè oké gewoon eigenlijk bedankt",
    "pt": "né tá hum então tipo obrigado obrigada olá",
    "ru": "э эм ага угу ладно типа короче давайте думаю",
    "hi": "मैं मुझे मेरा मेरी मेरे हम हमें हमारा हमारी हमारे तुम आपका आपकी आपको क्या क्यों कैसे हाँ हां जी अच्छा "
    "ठीक मतलब आज अब अगर बात हूँ हूं रही होगा होगी करेंगे चाहिए",
    "zh": "今天 觉得 好的 一下 那个 就是 谢谢",
    "ja": "今日 一度 " + " ".join(map(chr, range(0x3041, 0x30A0))),  # hiragana spells endings and particles
}
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu|un|[a-z]{1,4}ll)['’](?=\w)", re.IGNORECASE)


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-1
    function_words: frozenset[str]

    def is_function_word(self, word: str) -> bool:
        return word in self.function_words or ("'" in word and self.unelided(word) in self.function_words)

    def unelided(self, word: str) -> str:
        """Without the article or pronoun that French, Italian and Catalan join to it, as in l'eau."""
        return _ELISION.sub("", word) if self.code in ("fr", "it", "ca") else word

    def stem(self, words: Sequence[str]) -> list[str]:
        try:
            return list(Stemmer.Stemmer(self.code, 0).stemWords(words))
        except KeyError:  # Snowball has none for this language
            return list(words)

    def folded_stems(self, words: Iterable[str]) -> tuple[list[str], list[str]]:
        """As the index has them: as written, and as typed without accents, which some stemmers need."""
        bare = [self.unelided(word) for word in words]
        return list(map(fold, self.stem(bare))), list(map(fold, self.stem(list(map(fold, bare)))))


ENGLISH = Language("en", FUNCTION_WORDS)


def detect_language(texts: Sequence[str], is_function: Bools, row: Ints) -> tuple[Language, Bools]:
    """A transcript's language, and which of its lines are English.

    For each token, `is_function` says whether it is an English function word, and `row` gives its line.
    A meeting in English and another language gets both lists of function words.
    """
    all_english = ENGLISH, np.ones(len(texts), dtype=bool)
    passage = _passages(np.bincount(row, minlength=len(texts)))
    sizes = np.bincount(passage[row], minlength=passage.max(initial=0) + 1)
    functional = np.bincount(passage[row], is_function, len(sizes))
    if sizes[functional < _ENGLISH * sizes].sum() <= _LEAST_OTHER * len(row):
        return all_english
    edges = np.searchsorted(passage, np.arange(len(sizes) + 1))
    identify, function_words = _libraries()
    codes = np.array([identify(" ".join(texts[first:stop])) for first, stop in pairwise(edges)])
    others = {str(code): sizes[codes == code].sum() for code in sorted(set(codes) - {"en", _UNSURE})}
    if sum(others.values()) <= _LEAST_OTHER * len(row):
        return all_english
    other = max(others, key=others.__getitem__)
    sure = np.flatnonzero(codes != _UNSURE)
    is_english = np.interp(np.arange(len(codes)), sure, codes[sure] == "en") > 0.5  # as the nearest sure one
    code = "en" if 2 * sizes[is_english].sum() > len(row) else other
    words = FUNCTION_WORDS.union(function_words(other), _SPOKEN.get(other, "").split())
    return Language(code, words), is_english[passage]


def _passages(sizes: Ints) -> Ints:
    """Each line's passage: a long line stands alone, and short ones go together."""
    numbers, number, filled = [], 0, 0
    for size in sizes.tolist():
        if filled >= _PASSAGE or (filled and size >= _PASSAGE):
            number, filled = number + 1, 0
        numbers.append(number)
        filled += size
    return np.array(numbers, dtype=np.intp)


@cache
def _libraries() -> tuple[Callable[[str], str], Callable[[str], set[str]]]:
    """The identifier takes half a second to load, which a plainly English meeting is spared."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier
    from stopwordsiso import stopwords

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # Dialects and creoles, which have three letters, would share out the chances of their language.
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])

    def identify(text: str) -> str:
        chances: dict[str, float] = dict(identifier.rank(text))
        english, other = chances.pop("en"), next(iter(chances))
        return "en" if english > chances[other] else other if chances[other] > _ODDS * english else _UNSURE

    return identify, stopwords
