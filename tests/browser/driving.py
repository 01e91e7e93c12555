"""Drives the browser as a reader does: keys and clicks in, the text on screen out."""

import asyncio
import re
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key, key_to_character

from meetsum_core.corpus import samples
from meetsum_tui.browser.app import Browser
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.state.session import Session
from meetsum_tui.request import OpenRequest


class Reader:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def screen(self):
        return next(screen for screen in self.app.screen_stack if isinstance(screen, MeetingScreen))

    @property
    def frame(self):
        return self.screen.reading.frame

    @property
    def cursor(self):
        return self.screen.reading.cursor

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows).replace("\xa0", " ")

    @property
    def footer(self):
        return self.rows[-1]

    def pane(self, name):
        """A pane's words as one line, without its frame and signs."""
        rows = ("".join(text for text, _ in row) for row in getattr(self.screen, name).rows)
        return " ".join(re.sub("[│▌▶▷─╭╮╰╯]", " ", " ".join(rows)).split())

    def with_role(self, name, role):
        rows = getattr(self.screen, name).rows
        return [text for row in rows for text, roles in row if role in roles.split()]

    def send(self, *keys):
        """All at once, as a held key or a paste comes. Pilot.press sleeps between keys."""
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(name, key if len(key) == 1 else key_to_character(key)))

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    async def answer(self, key, text):
        self.send(key, *text, "enter")
        await self.settle()

    async def click(self, words, **options):
        y = next(y for y, row in enumerate(self.rows) if words in row)
        await self.pilot.click(offset=(self.rows[y].index(words), y), **options)
        await self.settle()

    async def wheel(self, selector, notches):
        await self.pilot._post_mouse_events([events.MouseScrollDown], selector, (5, 5), times=notches)
        await self.settle()

    async def resize(self, width, height):
        size = events.Size(width, height)
        self.app._driver._size = size
        self.app.post_message(events.Resize(size, size))
        await self.pilot.pause(0.03)
        await self.settle()

    async def until(self, holds):
        async with asyncio.timeout(60):
            while not holds():
                await self.pilot.pause(0.02)

    async def settle(self):
        calm = 0
        while calm < 2 and self.app.is_running and not self.app._exit:
            await self.pilot.pause(0.001)
            calm = 0 if self.app.message_queue_size or any(map(_is_busy, self.app.screen_stack)) else calm + 1


def _is_busy(screen):
    if isinstance(screen, MeetingScreen) and screen.is_current and not screen.reading.frame.is_complete:
        return True
    return screen.message_queue_size or (hasattr(screen, "worker") and (screen.worker.busy or screen.jobs))


@asynccontextmanager
async def running(app, size=(160, 48)):
    async with app.run_test(size=size, notifications=True) as pilot:
        reader = Reader(pilot)
        await reader.settle()
        yield reader


def browse(source=samples.MAIN, size=(160, 48), **options):
    return running(Browser(Session(OpenRequest(str(source), **options))), size)
