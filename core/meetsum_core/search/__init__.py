"""`find` and `spans` match text as it is typed; `search` ranks passages across meetings."""

from meetsum_core.search.literal import Match, find, spans
from meetsum_core.search.ranked import Hit, search

__all__ = ["Hit", "Match", "find", "search", "spans"]
