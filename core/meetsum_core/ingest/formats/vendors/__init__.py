"""An adapter for each vendor's JSON: `matches` knows its objects, and `read` gives their segments."""

from . import amazon, assemblyai, azure, deepgram, google, monologues, whisper, youtube

VENDORS = (amazon, assemblyai, azure, deepgram, google, monologues, whisper, youtube)
