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


def is_sound(marker: str) -> bool:
    """Other words in brackets may be an aside, a label or a gap in the sentence, as [inaudible] is."""
    return bool(_SOUND.match(marker))
