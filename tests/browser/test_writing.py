from pathlib import Path
from threading import Event

import docx

from browser.driving import browse
from writing.pottery import pottery
from writing.server import parrot, serving


async def test_a_key_words_the_minutes_and_the_export_holds_them(tmp_path):
    with serving() as server:
        async with browse(pottery(tmp_path), writer=server.url, writer_model="quick") as reader:
            await reader.press("W")
            assert server.url in reader.text and not server.requests
            await reader.press("enter")
            assert "Tomo: Noted: Order the new kiln door by Friday. ✎" in reader.text
            assert "enter shows the quote" in reader.text
            await reader.press("enter")
            assert reader.app.screen is reader.screen
            await reader.press("g", "j", "x", "e", "down", "left", "left", "enter")
    words = [paragraph.text for paragraph in docx.Document(next(Path().glob("*.docx"))).paragraphs]
    assert any("Noted: Order the new kiln door" in text for text in words)
    assert not any("weld" in text for text in words)  # dropped after it was written


async def test_text_appears_as_it_is_written_and_escape_stops_it(tmp_path):
    go_on = Event()

    def reply(asked):
        if len(server.requests) > 1:
            go_on.wait(30)
        return parrot(asked)

    with serving(reply) as server:
        async with browse(pottery(tmp_path), write=True, writer=server.url, writer_model="slow") as reader:
            reader.send("W")
            await reader.until(lambda: "Noted: We will not weld" in reader.text and len(server.requests) > 1)
            job = reader.screen.jobs["write"]
            await reader.press("escape")
            go_on.set()
            await reader.until(job.outcome.done)
            assert len(server.requests) == 2
