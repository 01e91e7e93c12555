"""What each role looks like in a theme."""

from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color, rgb_to_lab
from textual.strip import Strip
from textual.theme import BUILTIN_THEMES, Theme

from meetsum_tui.browser.spans import Row

_SPEAKERS_ON_DARK = ("#6cb6ff", "#f5a962", "#7fd88f", "#e79be8", "#5fd7d0", "#e6d56b", "#b4a7ff", "#ff9a9a")
_SPEAKERS_ON_LIGHT = ("#0a58b0", "#9a4a00", "#1a6b2b", "#982d9c", "#00696b", "#6b5d00", "#5640c4", "#ad2740")
_TONES = ("primary", "accent", "success", "warning", "error")
_LEGIBLE = 6.5  # a contrast with the background that leaves about 4.5 under the cursor


class Palette:
    def __init__(self, theme: Theme) -> None:
        variables = theme.to_color_system().generate()
        colors = {name: Color.parse(variables[name]) for name in ("background", "foreground", *_TONES)}
        background, foreground = colors["background"], colors["foreground"]
        strongest = Color(255, 255, 255) if theme.dark else Color(0, 0, 0)

        def text(color: Color, least_contrast: float = _LEGIBLE) -> Style:
            shades = (color.blend(strongest, step / 20) for step in range(20))
            legible = (shade for shade in shades if _contrast(shade, background) >= least_contrast)
            return Style(color=next(legible, strongest).rich_color)

        def tint(color: Color, amount: float) -> Style:
            return Style(bgcolor=background.blend(color, amount).rich_color)

        self._plain = text(foreground) + tint(background, 0)
        self._roles = {name: text(colors[name]) for name in _TONES}
        self._roles |= {
            "bold": Style(bold=True),
            "strike": Style(strike=True),
            "reverse": Style(reverse=True),
            "muted": text(background.blend(foreground, 0.7)),
            "faint": text(background.blend(foreground, 0.45), 4.5),
            "said": text(background.blend(foreground, 0.8)),
            "chosen": text(strongest) + Style(bold=True),
            "wrong": self._roles["error"] + Style(underline=True),
            "found": Style(color="#000000", bgcolor="#ffd75f", underline=True),
            "entered": tint(colors["success"], 0.25),
            "left": tint(colors["error"], 0.25),
            "bar": tint(foreground, 0.1),
            "cursor": tint(colors["primary"], 0.3 if theme.dark else 0.2),
            "place": tint(foreground, 0.08),
        }
        speakers = _SPEAKERS_ON_DARK if theme.dark else _SPEAKERS_ON_LIGHT
        self._roles |= {f"speaker{n}": text(Color.parse(color)) for n, color in enumerate(speakers)}
        self._style = lru_cache(maxsize=1024)(self._combine)
        self.strip = lru_cache(maxsize=1024)(self._paint)

    def _paint(self, row: Row) -> Strip:
        return Strip([Segment(text, self._style(roles)) for text, roles in row if text]).simplify()

    def _combine(self, roles: str) -> Style:
        return sum((self._roles[role] for role in roles.split() if not role.startswith("@")), self._plain)


@cache
def palette_of(theme: str) -> Palette:
    return Palette(BUILTIN_THEMES[theme])


def _contrast(one: Color, other: Color) -> float:
    """WCAG's ratio, by way of the luminance that a Lab lightness stands for."""
    lightnesses = sorted(rgb_to_lab(color).L for color in (one, other))
    dark, light = (((value + 16) / 116) ** 3 if value > 8 else value / 903.3 for value in lightnesses)
    return float((light + 0.05) / (dark + 0.05))
