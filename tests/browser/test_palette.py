import pytest
from textual.theme import BUILTIN_THEMES

from meetsum_tui.browser.widgets.palette import Palette

ROLES = ["", "faint", "muted", "said", "wrong", "primary", "accent", "success", "warning", "speaker1"]


def luminance(color):
    parts = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color.triplet.normalized)
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))


@pytest.mark.parametrize("name", [name for name, theme in BUILTIN_THEMES.items() if not theme.ansi])
def test_text_has_the_contrast_that_wcag_asks_for(name):
    palette = Palette(BUILTIN_THEMES[name])
    for role in ROLES:
        (segment,) = palette.strip((("text", role),))
        dark, light = sorted(map(luminance, (segment.style.color, segment.style.bgcolor)))
        assert (light + 0.05) / (dark + 0.05) >= 4.49, role
