"""The official NXT downloads of both corpora, as a zip, an unpacked folder, or a folder of zips."""

from meetsum_core.corpus.nxt.archive import WHERE_TO_GET, meeting_names
from meetsum_core.corpus.nxt.meetings import read_nxt_meeting
from meetsum_core.corpus.nxt.speakers import Participant, read_participants
from meetsum_core.corpus.nxt.topics import annotated_chapters, galley_chapters, galley_names

__all__ = [
    "WHERE_TO_GET",
    "Participant",
    "annotated_chapters",
    "galley_chapters",
    "galley_names",
    "meeting_names",
    "read_nxt_meeting",
    "read_participants",
]
