"""Which language a transcript is in, told by its function words, and how that language's words are stemmed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import Stemmer

from meetsum_core.arrays import Ints
from meetsum_core.text.function_words import FUNCTION_WORDS

_PLAINLY_ENGLISH = 0.4  # function words are about 0.55 of spoken English
_LEAST_SHARE = 0.12  # of the tokens, for another language's list to count
_LEAST_KINDS = 3  # so that a terse English note is not taken for French over one "pour"
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu|un|[a-z]{1,4}ll)['’](?=\w)", re.IGNORECASE)


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-1
    function_words: frozenset[str]

    def is_function_word(self, word: str) -> bool:
        return word in self.function_words or self.unelided(word) in self.function_words

    def unelided(self, word: str) -> str:
        """Without the article or pronoun that French, Italian and Catalan join to it, as in l'eau."""
        return _ELISION.sub("", word) if self.code in ("fr", "it", "ca") else word

    def stem(self, words: Sequence[str]) -> list[str]:
        try:
            stemmer = Stemmer.Stemmer(self.code, 0)
        except KeyError:  # Snowball has none for this language
            return list(words)
        stems: list[str] = stemmer.stemWords(words)
        return stems


ENGLISH = Language("en", FUNCTION_WORDS)


def detect_language(words: Sequence[str], counts: Ints) -> Language:
    """From distinct words and their counts. A meeting in English and another language gets both lists."""
    is_english = np.array([word in FUNCTION_WORDS for word in words], dtype=bool)
    english = counts[is_english].sum()
    if english >= _PLAINLY_ENGLISH * counts.sum():
        return ENGLISH
    import stopwordsiso

    if _share(words, counts, "\u3040", "\u3100") > _LEAST_SHARE:
        hiragana = map(chr, range(0x3041, 0x30A0))  # the script of endings and particles
        return Language("ja", FUNCTION_WORDS.union(stopwordsiso.stopwords("ja"), hiragana))
    if _share(words, counts, "\u3400", "\ua000") > _PLAINLY_ENGLISH:
        return Language("zh", FUNCTION_WORDS | stopwordsiso.stopwords("zh"))
    place = {word: number for number, word in enumerate(words) if word > "a" and (word[1:] or word > "z")}
    listed = {
        code: [place[word] for word in stopwordsiso.stopwords(code) & place.keys()]
        for code in sorted(stopwordsiso.langs() - {"en"})
    }
    code = max(listed, key=lambda code: counts[listed[code]].sum())
    foreign = [number for number in listed[code] if not is_english[number]]
    if len(foreign) < _LEAST_KINDS or counts[foreign].sum() < _LEAST_SHARE * counts.sum():
        return ENGLISH
    function_words = FUNCTION_WORDS | stopwordsiso.stopwords(code)
    return Language("en" if english > counts[listed[code]].sum() else code, function_words)


def _share(words: Sequence[str], counts: Ints, first: str, stop: str) -> float:
    """Of the tokens that begin with a letter of one block of Unicode."""
    return float(counts[[first <= word < stop for word in words]].sum() / counts.sum())
