"""The words by which speakers can be named."""

from meetsum_core.text.document import Document
from meetsum_core.text.function_words import FUNCTION_WORDS, word_set
from meetsum_core.text.words import tokenize

_NO_NAME = FUNCTION_WORDS | word_set("speaker spk unknown unidentified channel guest user room mr mrs ms dr")


def speakers_by_word(document: Document) -> dict[str, list[str]]:
    """The first two words of each label, with the labels that have them.

    Any more words are usually a firm or a note.
    """
    labels: dict[str, list[str]] = {}
    for label in dict.fromkeys(utterance.speaker for utterance in document.utterances if utterance.speaker):
        words = (word for word in tokenize(label.partition("(")[0])[:2] if word.isalpha() and len(word) > 1)
        for word in dict.fromkeys(word for word in words if word not in _NO_NAME):
            labels.setdefault(word, []).append(label)
    return labels
