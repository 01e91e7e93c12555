"""Bad input, and what to tell the user of it."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Something the user gave cannot be used. The message is one line: the cause, and what to do."""

    @property
    def notes(self) -> list[str]:
        """Further lines, where there is a list to give."""
        return getattr(self, "__notes__", [])


class MissingDataError(InputError):
    """Corpus files are neither on disk nor downloadable."""


def nearest_names(typed: str, names: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """What a mistyped name may stand for, in any letter case."""
    known = {name.lower(): name for name in names}
    return [known[match] for match in get_close_matches(typed.lower(), known, n=4, cutoff=cutoff)]
