class InputError(Exception):
    """Something the user gave cannot be used. The message is one line: the cause, and what to do."""


class MissingDataError(InputError):
    """Corpus files are neither on disk nor downloadable."""
