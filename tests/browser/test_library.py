from contextlib import nullcontext
from threading import Event

import pytest

from browser.driving import browse, running
from meetsum_core.errors import InputError, MissingDataError
from meetsum_core.results import Kind
from meetsum_core.sources import open_source
from meetsum_core.store.edits import Edits
from meetsum_tui.browser.app import Browser, run_browser
from meetsum_tui.request import OpenRequest


async def test_filter_open_and_come_back(call, monkeypatch, tmp_path):
    monkeypatch.setenv("MEETSUM_DATA", str(tmp_path))
    async with running(Browser(), (80, 24)) as reader:
        assert all(name in reader.text for name in (call.name, "orchard-planning", "not downloaded"))
        await reader.press(*"red] c")
        assert "1 meeting" in reader.text
        await reader.press("enter")
        assert "kiln" in reader.text
        await reader.press("L", "escape")
        assert reader.text.index("Recent") < reader.text.index(call.name) < reader.text.index("This folder")
        await reader.press("?")
        assert "Type any part of a name" in reader.text
        await reader.press("escape", "q")
        assert reader.app.return_code == 0


async def test_a_typed_path_opens_and_a_bad_file_is_reported(call, tmp_path):
    (tmp_path / "old").mkdir()
    call.rename(tmp_path / "old" / "call")
    (tmp_path / "empty.txt").write_text("")
    async with running(Browser()) as reader:
        await reader.press(*"empty", "enter")
        assert "no speech" in reader.text
        await reader.press("escape", *"old/call", "enter")
        assert "harbor" in reader.text


async def test_missing_data_offers_the_samples_one_key_away(call):
    async with running(Browser(MissingDataError("Bmr013 needs [icsi] files")), (80, 24)) as reader:
        assert "Bmr013 needs [icsi] files" in reader.text
        await reader.press("enter")
        assert reader.frame.view.meeting.name == "orchard-planning"


async def test_a_meeting_opened_by_name_leads_to_the_library(call):
    async with browse(call) as reader:
        await reader.press("L", *"museum", "enter")
        assert reader.frame.view.meeting.name == "museum-exhibit"


async def test_a_download_shows_its_progress(monkeypatch):
    finished = Event()

    def download(name, progress, **options):
        progress("Downloading", 1, 2)
        finished.wait(30)
        raise MissingDataError("the server is gone")

    monkeypatch.setattr("meetsum_tui.opening.open_source", download)
    async with running(Browser(), (80, 24)) as reader:
        reader.send(*"bmr013", "enter")
        await reader.until(lambda: "Downloading" in reader.footer)
        assert reader.footer.count("█") == 4
        finished.set()
        await reader.settle()
        assert (
            "the server is gone" in reader.text and "Enter opens the sample orchard-planning" in reader.text
        )


def test_bad_input_is_refused_before_the_app_starts(monkeypatch):
    monkeypatch.setattr("meetsum_tui.browser.app._require_terminal", lambda request: None)
    with pytest.raises(InputError, match="orchard-planning"):
        run_browser(OpenRequest("orchard-planing"), nullcontext)


async def test_what_was_said_opens_at_its_line_also_in_a_subfolder(call, tmp_path):
    (tmp_path / "2026-03-02 Weekly").mkdir()
    call.rename(tmp_path / "2026-03-02 Weekly" / "call.vtt")
    async with running(Browser(), (120, 30)) as reader:
        await reader.until(lambda: "2026-03-02    5 min" in reader.text)
        await reader.press(*"depth surv")
        assert "What was said" in reader.text and "harbor permit" in reader.text
        await reader.press("enter")
        assert reader.cursor == len(reader.frame.view.texts) - 1


async def test_an_action_item_is_ticked_on_the_library_s_page(call):
    meeting = open_source(call).meeting
    line = next(n for n, said in enumerate(meeting.utterances) if "copper" in said.text)
    Edits(meeting).change_item(line, kind=Kind.ACTION, listed=True)
    async with running(Browser(), (120, 30)) as reader:
        await reader.press("tab", *"copper", "tab")
        assert "[x]" in reader.text and Edits(meeting).curation.items[line].done
        await reader.press("escape", "escape", "tab")
        assert "Open action items" in reader.text and "copper" not in reader.text


async def test_one_key_adds_to_the_glossary(call):
    async with browse(call) as reader:
        await reader.answer("X", "Kilnworks: kiln")
        assert (call.parent / "glossary.txt").read_text() == "Kilnworks: kiln\n"
        keywords = " ".join(word.text for topic in reader.frame.topics for word in topic.keywords)
        assert "kilnworks" in keywords.lower()
