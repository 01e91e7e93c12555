"""A language model words what the other parts found. It never chooses an item, an owner or a deadline."""

from meetsum_core.writing.minutes import write_minutes
from meetsum_core.writing.sentences import Scribe
from meetsum_core.writing.writers import Writer, WriterError, address, open_writer

__all__ = ["Scribe", "Writer", "WriterError", "address", "open_writer", "write_minutes"]
