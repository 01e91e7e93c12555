"""Mends the names that a recognizer mishears, from lines such as `Erigon: Aragon, Eragon`."""

import re
from dataclasses import dataclass
from functools import cached_property

from meetsum_core.text.words import tokenize


@dataclass(frozen=True)
class Glossary:
    pairs: tuple[tuple[str, str], ...] = ()  # a name, and one way in which it is written

    def mend(self, text: str) -> str:
        if not self.pairs:
            return text
        return self._pattern.sub(lambda found: self._names.get(_key(found[0]), found[0]), text)

    def mend_in_place(self, text: str) -> str:
        """With as many pieces between spaces as before, for what is known of each by its place."""

        def name(found: re.Match[str]) -> str:
            mended = self.mend(found[0])
            spare = len(found[0].split()) - len(mended.split())
            return found[0] if spare < 0 else "- " * spare + mended

        return self._pattern.sub(name, text) if self.pairs else text

    def spellings(self, phrase: str) -> set[str]:
        """As typed, mended, and with each way of writing its names or one that it is part of."""
        mended, spellings = _spaced(self.mend(phrase)), {phrase}
        for name, heard in self.pairs:
            spellings.add(heard if mended in _spaced(name) else mended.replace(_spaced(name), _spaced(heard)))
        return spellings | {mended}

    @cached_property
    def _names(self) -> dict[str, str]:
        return {_key(heard): name for name, heard in self.pairs if _key(heard)}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """Whole words in any case, whatever parts them. Scripts without spaces have no edge of a word."""
        spellings = {heard for _, heard in self.pairs if _key(heard)}
        longest_first = sorted(spellings, key=lambda heard: (-len(heard), heard))
        forms = (r"[\s-]*".join(map(re.escape, heard.replace("-", " ").split())) for heard in longest_first)
        letter = r"[^\W\u3040-\u9fff]"
        return re.compile(rf"(?<!{letter})(?:{'|'.join(forms)})(?!{letter})", re.IGNORECASE)


NO_GLOSSARY = Glossary()


def _spaced(text: str) -> str:
    return f" {' '.join(tokenize(text))} "


def _key(text: str) -> str:
    return "".join(tokenize(text))
