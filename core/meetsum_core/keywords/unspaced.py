"""Chinese and Japanese, which a Document holds a character at a time, cut into words."""

import re
from dataclasses import replace

from meetsum_core.meeting import Hypothesis
from meetsum_core.text.document import Document
from meetsum_core.text.layers import Layers
from meetsum_core.text.words import tokenize

LANGUAGES = ("zh", "ja")
_RUN = "[\u3400-\u9fff\uf900-\ufaff々]+|[\u30a1-\u30faー]+"  # of Chinese characters, or of katakana
_GAP = "(?<=[\u30a1-\u9fff々]) (?=[\u30a1-\u9fff])"


def in_words(document: Document) -> Document:
    code = document.language.code
    lists = [
        tuple(
            Hypothesis(_spaced(layer.texts[row], code), float(layer.likelihood[row]))
            for layer in document.layers
            if layer.likelihood[row]
        )
        for row in range(len(document))
    ]
    return replace(document, layers=Layers(lists, _tokens).down_to(len(document.layers)))


def words_of(text: str, code: str) -> list[str]:
    return [token for piece in _spaced(text, code).split() for token in _tokens(piece)]


def closed_up(text: str) -> str:
    return re.sub(_GAP, "", text)


def _spaced(text: str, code: str) -> str:
    if code == "ja":  # its nouns are runs of one script, and hiragana stands between them
        return re.sub(f"{_RUN}|[\u3041-\u309f]+", r" \g<0> ", text)
    import rjieba

    return re.sub(_RUN, lambda run: f" {' '.join(rjieba.cut(run[0]))} ", text)


def _tokens(piece: str) -> list[str]:
    return [piece] if re.fullmatch(_RUN, piece) else tokenize(piece)
