"""Tabulate how often each English word is a noun, verb, adjective or adverb, into models/word_classes.npz.

    python tools/tabulate_word_classes.py /usr/share/wordnet .../textblob/en/en-lexicon.txt

The first argument is the database folder of WordNet 3.0 (Princeton University, WordNet licence; Debian's
wordnet-base), which counts each lemma's senses in tagged text. The second is Eric Brill's lexicon (MIT
licence, with additions from Carnegie Mellon's Twitter data, CC BY 3.0) as TextBlob 0.20 ships it, which
gives each inflected form its commonest tag. The table is the mean of the two.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from meetsum_core.keywords.word_classes import PART, guess_class
from meetsum_core.models import SHIPPED, pack_words
from meetsum_core.text.function_words import FUNCTION_WORDS

WORDNET_CLASSES = ("noun", "verb", "adj", "adv")
SENSE_TYPES = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
PENN_CLASSES = {"NN": 0, "VB": 1, "JJ": 2, "RB": 3, "UH": 3, "IN": 3}
# What an inflection adds to a lemma, and what it takes away, as in WordNet's morphy(7).
ENDINGS = {
    "noun": (("s", ""), ("es", ""), ("ies", "y")),
    "verb": (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "adj": (("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
    "adv": (),
}
FORMS_OF_A_VERB = 3  # its count is spread over more forms than that of a noun such as "meeting"


def rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith((" ", ";;;"))]


def lemma_counts(folder: Path) -> Counter[tuple[str, str]]:
    counts = Counter(
        {(row[0], kind): 1 for kind in WORDNET_CLASSES for row in rows(folder / f"index.{kind}")}
    )
    for key, _, count in rows(folder / "cntlist.rev"):
        lemma, _, sense = key.partition("%")
        counts[lemma, SENSE_TYPES[sense[0]]] += int(count)
    return counts


def main(wordnet: Path, lexicon: Path) -> None:
    counts = lemma_counts(wordnet)
    irregular = {(row[0], kind): row[1] for kind in WORDNET_CLASSES for row in rows(wordnet / f"{kind}.exc")}

    def count(word: str, kind: str) -> float:
        lemmas = [word.removesuffix(added) + lost for added, lost in ENDINGS[kind] if word.endswith(added)]
        inflected = max(counts[lemma, kind] for lemma in (*lemmas, irregular.get((word, kind), "")))
        return max(counts[word, kind], inflected / (FORMS_OF_A_VERB if kind == "verb" else 1))

    table = {}
    for word, tag, *_ in sorted(row for row in rows(lexicon) if len(row) > 1):
        if not re.fullmatch("[a-z]{2,}", word) or word in FUNCTION_WORDS or tag[:2] not in PENN_CLASSES:
            continue
        tagged = np.eye(4)[PENN_CLASSES[tag[:2]]]
        senses = np.array([count(word, kind) for kind in WORDNET_CLASSES])
        shares = (tagged + senses / senses.sum()) / 2 if senses.any() else tagged
        if np.abs(shares - guess_class(word)).max() > 0.1:  # the others need no row
            table[word] = np.round(shares * 100)
    np.savez_compressed(
        SHIPPED.path(PART), words=pack_words(table), percent=np.array(list(table.values()), dtype=np.uint8)
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
