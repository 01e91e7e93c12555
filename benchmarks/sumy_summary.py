"""usage: sumy_summary.py LexRank|Luhn FILE LINES, where FILE holds one utterance a paragraph."""

import re
import sys
from typing import Any


class Tokenizer:
    """In place of NLTK's, which needs a download and is slower."""

    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return [paragraph]

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_][\w']*", sentence)


def main(method: str, path: str, lines: str) -> None:
    # NLTK imports these where they are installed, which a user of sumy alone would not pay for.
    absent: Any = None
    sys.modules.update(sklearn=absent, scipy=absent)
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.luhn import LuhnSummarizer
    from sumy.utils import get_stop_words

    summarizer = {"LexRank": LexRankSummarizer, "Luhn": LuhnSummarizer}[method](Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    print(*summarizer(PlaintextParser.from_file(path, Tokenizer()).document, int(lines)), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
