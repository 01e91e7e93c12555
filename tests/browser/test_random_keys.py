import random

import pytest
from rich.cells import cell_len

from browser.driving import browse
from meetsum_tui.browser.keymap import ACTIONS, TEXTUAL_NAMES
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.widgets.canvas import Canvas

# These leave the meeting, or open Textual's own screens.
LEAVING = ("q", "L", "ctrl+p", "T")
KEYS = [
    TEXTUAL_NAMES.get(key, key) for action in ACTIONS for key in action.keys.split() if key not in LEAVING
]
SIZES = [(20, 5), (3, 2), (41, 12), (80, 24), (100, 9), (131, 37)]


@pytest.mark.parametrize(("source", "seed"), [("museum-exhibit", 1), (None, 2)])
async def test_a_thousand_random_keys_and_resizes(source, seed, call):
    chance = random.Random(seed)
    async with browse(source or call, (80, 24)) as reader:
        for _ in range(50):
            if chance.random() < 0.4:
                await reader.resize(*chance.choice(SIZES))
            for key in chance.choices(KEYS, k=20):
                reader.send(key)
                # A dialog would swallow most of the keys, and a typed file name may lead anywhere.
                if key in "e/a:R?oP@":
                    reader.send(*chance.choices("jk1e", k=2), *["enter"] * (key != "e"))
                    reader.send(*["escape"] * (key in "e?oP@"))
            await reader.settle()
            screen = reader.screen
            assert screen.reading.frame.choice == screen.choice
            assert screen.transcript.item == reader.cursor
            if isinstance(reader.app.screen, MeetingScreen):
                for canvas in screen.query(Canvas):
                    widths = {sum(cell_len(text) for text, _ in row) for row in canvas.rows}
                    assert len(widths) <= 1, canvas
        assert reader.app.is_running
