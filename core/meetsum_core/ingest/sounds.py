"""Captions' notes of what is heard and not said: [Music], (door slams), *coughs*."""

import re

MARKER = re.compile(r"\[[^\[\]]{1,50}\]|\([^()]{1,50}\)|\*[^*\s][^*]{0,48}\*|<[^<>]{1,30}>|[♪♫]+")
_SOUND = re.compile(
    r"[♪♫]|\W(?:[a-z]+[ _-]){0,2}(?:applau\w+|m[uú]si[ckq]\w*|noises?|silence|crosstalk|static|chatter|throat"
    r"|laughter|typing|gavel|(?:laugh|chuckl|giggl|cough|sneez|sigh|sniff|breath|inhal|exhal|clap|cheer|click"
    r"|slam|bang|knock|beep|chim|ring|buzz|bark|rustl)(?:e?s|e|[pm]?ing)?)"
    r"(?:[ _-](?:[a-z]+ing|plays|[a-z]+ly))?\W$",
    re.IGNORECASE,
)
_EVENT = re.compile(r"(?i)(?:\w\wing|s|laughter|applause|crosstalk|throat)\W$")  # unlike (music) or *click*


def is_sound(marker: str, is_inside_sentence: bool = False) -> bool:
    """Other words in brackets may be an aside, a label or a gap in the sentence, as [inaudible] is."""
    may_be_said = is_inside_sentence and marker[0] in "(*" and not _EVENT.search(marker)
    return bool(_SOUND.match(marker)) and not may_be_said
