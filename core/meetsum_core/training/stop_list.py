"""scikit-learn's English stop words, which define the keyword score. No model reads them."""

from functools import cache


@cache
def english_stop_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return frozenset(ENGLISH_STOP_WORDS)
