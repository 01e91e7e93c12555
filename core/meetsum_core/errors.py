class InputError(Exception):
    """Something the user gave cannot be used. The message is one line: the cause, and what to do."""

    @property
    def notes(self) -> list[str]:
        """Further lines, where there is a list to give."""
        return getattr(self, "__notes__", [])


class MissingDataError(InputError):
    """Corpus files are neither on disk nor downloadable."""
