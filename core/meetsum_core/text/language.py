"""Which language a transcript is in, told by its function words, and how its words are stemmed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import Stemmer

from meetsum_core.common.arrays import Ints
from meetsum_core.text.function_words import FUNCTION_WORDS

_PASSAGE = 50  # tokens
_ENGLISH = 0.27  # the least share of function words in a passage of English; talk has about 0.55
_LEAST_DOUBT = 0.08  # the share of other passages from which another language is looked for
_LEAST_SHARE = 0.12  # of those passages' tokens, for its list to count
_LEAST_KINDS = 3  # so that a terse English note is not taken for French over one "pour"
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
    "ja": "今日 一度",
}
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu|un|[a-z]{1,4}ll)['’](?=\w)", re.IGNORECASE)


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-1, or "und" for one that is not known
    function_words: frozenset[str]

    def is_function_word(self, word: str) -> bool:
        return word in self.function_words or ("'" in word and self.unelided(word) in self.function_words)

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


def detect_language(words: Sequence[str], tokens: Ints) -> Language:
    """`tokens` index `words`, in spoken order. A meeting in English and another language gets both lists."""
    is_english = np.array([word in FUNCTION_WORDS for word in words], dtype=bool)
    passage = np.arange(len(tokens)) // _PASSAGE
    shares = np.bincount(passage, is_english[tokens]) / np.bincount(passage)
    doubtful = np.bincount(tokens[shares[passage] < _ENGLISH], minlength=len(words))
    if doubtful.sum() <= _LEAST_DOUBT * len(tokens):
        return ENGLISH
    counts = np.bincount(tokens, minlength=len(words))
    if (kana := _share(words, counts, "\u3040", "\u3100")) > _LEAST_SHARE:
        hiragana = map(chr, range(0x3041, 0x30A0))  # the script of endings and particles
        code = "en" if is_english[tokens].mean() > kana else "ja"
        return Language(code, _function_words("ja").union(hiragana))
    if _share(words, counts, "\u3400", "\ua000") > 0.5:
        return Language("zh", _function_words("zh"))

    code, listed = _best_list(words, doubtful)
    foreign = listed[~is_english[listed]]
    if _share(words, counts, "\u0370", "\U0010ffff") > 0.5:  # not in the Latin alphabet
        return Language(code, _function_words(code)) if len(foreign) else Language("und", FUNCTION_WORDS)
    if len(foreign) < _LEAST_KINDS or doubtful[foreign].sum() < _LEAST_SHARE * doubtful.sum():
        return ENGLISH
    return Language("en" if counts[is_english].sum() > counts[listed].sum() else code, _function_words(code))


def _best_list(words: Sequence[str], counts: Ints) -> tuple[str, Ints]:
    """The language whose function words cover most tokens, and which words those are."""
    import stopwordsiso

    # Some lists hold digits and stray Latin letters, which tell nothing.
    numbers = {
        word: n for n, word in enumerate(words) if counts[n] and word > "a" and (word[1:] or word > "z")
    }
    listed = {
        code: np.array(
            [numbers[word] for word in stopwordsiso.stopwords(code) & numbers.keys()], dtype=np.intp
        )
        for code in sorted(stopwordsiso.langs() - {"en"})
    }
    return max(listed.items(), key=lambda pair: int(counts[pair[1]].sum()))


def _function_words(code: str) -> frozenset[str]:
    import stopwordsiso

    return FUNCTION_WORDS.union(stopwordsiso.stopwords(code), _SPOKEN.get(code, "").split())


def _share(words: Sequence[str], counts: Ints, first: str, stop: str) -> float:
    """Of the tokens that begin with a letter of one block of Unicode."""
    return float(counts[[first <= word < stop for word in words]].sum() / counts.sum())
