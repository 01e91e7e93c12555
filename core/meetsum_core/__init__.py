"""Summaries, topics, keywords and minutes of meetings. See docs/api.md.

Each public name is imported when it is first used, so that the command line can start without numpy.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from meetsum_core.analysis import Analysis, Ranker
    from meetsum_core.common.speech import HeardWord, Recognizer, Rival, SpeechOptions
    from meetsum_core.errors import InputError
    from meetsum_core.evaluation.summary_scores import SummaryScorer
    from meetsum_core.meeting import Meeting, Utterance
    from meetsum_core.models import open_models
    from meetsum_core.results import Item, Kind, Line, Minutes, Topic
    from meetsum_core.settings import Settings, Size
    from meetsum_core.sources import Source, open_source
    from meetsum_core.view import View

_HOMES = {
    "analysis": ("Analysis", "Ranker"),
    "errors": ("InputError",),
    "evaluation.summary_scores": ("SummaryScorer",),
    "meeting": ("Meeting", "Utterance"),
    "models": ("open_models",),
    "results": ("Item", "Kind", "Line", "Minutes", "Topic"),
    "settings": ("Settings", "Size"),
    "sources": ("Source", "open_source"),
    "common.speech": ("HeardWord", "Recognizer", "Rival", "SpeechOptions"),
    "view": ("View",),
}
__all__ = ["Analysis", "InputError", "Item", "Kind", "Line", "Meeting", "Minutes", "Ranker", "Settings"]
__all__ += ["Size", "Source", "SummaryScorer", "Topic", "Utterance", "View", "open_models", "open_source"]
__all__ += ["HeardWord", "Recognizer", "Rival", "SpeechOptions"]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return resolve_name(f"{__name__}.{home}:{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
