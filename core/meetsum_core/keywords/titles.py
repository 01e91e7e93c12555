"""Short titles from keywords."""

from collections.abc import Sequence

from meetsum_core.results import Keyword

_LONGEST = 40  # characters, unless one keyword alone is longer
_JOINS = {"en": " and ", "zh": "、", "ja": "、"}


def make_titles(topics: Sequence[Sequence[Keyword]], language: str) -> list[str]:
    """Each topic's two best keywords. One that several share goes to the topic where it scores most."""
    best: dict[str, float] = {}
    for keyword in (keyword for keywords in topics for keyword in keywords):
        best[keyword.text.lower()] = max(keyword.score, best.get(keyword.text.lower(), 0))
    titles = []
    for number, keywords in enumerate(topics, 1):
        texts = [k.text for k in sorted(keywords, key=lambda k: k.score < best[k.text.lower()])]
        pair = _JOINS.get(language, ", ").join(texts[:2])
        titles.append(_opened(pair if len(pair) <= _LONGEST else texts[0]) or f"Topic {number}")
    return titles


def _opened(title: str) -> str:
    """With a capital, unless its first word has one elsewhere, as in iPhone."""
    return title[0].upper() + title[1:] if title.partition(" ")[0].islower() else title
