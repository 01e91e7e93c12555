import json
import os
import threading
from pathlib import Path

import pytest

from browser.driving import Reader, browse
from meetsum_core import Analysis, Kind, open_source
from meetsum_core.corpus.labels import labelled_files
from meetsum_core.results import Finding
from meetsum_core.store.edits import Edits
from meetsum_tui.browser.app import Browser
from meetsum_tui.browser.state.session import Session
from meetsum_tui.request import OpenRequest

KILN, CRATES, GLAZE, PERMIT = "kiln is", "crates", "copper glaze", "harbor permit"


def line(call, words):
    return next(n for n, said in enumerate(open_source(call).meeting.utterances) if words in said.text)


@pytest.fixture(autouse=True)
def suggested(call, monkeypatch):
    """In place of the models' choice, with a candidate that is likelier than an earlier one."""
    found = [
        Finding(Kind.ACTION, line(call, GLAZE), 0.9),
        Finding(Kind.DECISION, line(call, KILN), 0.8),
        Finding(Kind.DECISION, line(call, PERMIT), 0.2, listed=False),
        Finding(Kind.PROBLEM, line(call, CRATES), 0.1, listed=False),
    ]
    monkeypatch.setattr("meetsum_core.minutes.items.find_items", lambda *_: found)


async def exported(reader, name="m.json"):
    """The minutes, in the dialog's default once an item was judged."""
    await reader.press("e", "up", "ctrl+u", *name, "enter")
    return Path(name).read_text(encoding="utf-8")


@pytest.mark.parametrize("burst", [False, True])
async def test_the_walk_takes_listed_items_then_candidates_with_one_key_each(call, burst):
    async with browse(call, size=(80, 24)) as reader:
        await reader.press("V")
        assert reader.cursor == line(call, KILN) and "Decision · listed" in reader.text
        assert "We lost" in reader.pane("transcript") and "1/4" in reader.footer
        if burst:
            reader.send(*"ny3n")
        await reader.press(*(["ctrl+x"] if burst else "ny3n"))
        assert "Reviewed 4 lines" in reader.footer
        minutes = json.loads(await exported(reader))
    assert minutes["decisions"] == minutes["candidates"] == []
    assert [GLAZE in item["text"] for item in minutes["actions"]] == [True]
    assert [PERMIT in item["text"] for item in minutes["problems"]] == [True]


async def test_beside_the_card_the_footer_s_keys_are_the_card_s_and_the_header_s_are_not(call):
    async with browse(call) as reader:
        await reader.press("V")
        await reader.click("y accept")
        await reader.click("●speaker")
        assert reader.frame.choice.settings.norm == ("mt", "turn")
        assert list(reader.frame.view.curation.items) == [line(call, KILN)]


async def test_undo_goes_back_in_the_walk_and_a_later_walk_goes_on_where_it_stopped(call):
    async with browse(call) as reader:
        await reader.press("V", "y", "n", "u")
        assert reader.cursor == line(call, GLAZE) and "Action item · listed" in reader.text
    async with browse(call) as reader:
        await reader.press("V")
        assert reader.cursor == line(call, GLAZE)


async def test_any_line_becomes_an_item_whose_fields_show_in_every_export(call):
    async with browse(call) as reader:
        reader.screen.go_to(line(call, "Yes."))
        reader.send(
            "i", "2", "w", *"Buy [b]tongs", "enter", "o", *"łu", "enter", "d", *"by May", "enter", "t"
        )
        await reader.press("escape", "o")
        assert "Łucja · due: by May · ✓ done · Buy [b]tongs" in reader.text
        await reader.press("escape")
        made = json.loads(await exported(reader))["actions"][-1]
        assert (made["brief"], made["owner"], made["due"]) == ("Buy [b]tongs", "Łucja", "by May")
        assert made["done"] and made["written"]
        for name in ("m.md", "m.html", "m.txt", "m.csv"):
            page = await exported(reader, name)
            assert "tongs" in page and "by May" in page, name


async def test_topics_are_split_named_and_merged(call):
    async with browse(call) as reader:
        reader.screen.go_to(at := line(call, GLAZE))
        await reader.press("b")
        await reader.answer("N", "Glaze")
        assert [(topic.first, topic.title) for topic in reader.frame.topics][1:] == [(at, "Glaze")]
        await reader.press("B")
        assert len(reader.frame.topics) == 1
        await reader.press("u")
        assert "2 Glaze" in reader.pane("transcript")


async def test_speakers_are_merged_and_a_line_is_given_away(call):
    async with browse(call) as reader:
        await reader.answer("S", "Guest")
        await reader.press("j")
        await reader.answer("M", "ilse")
        assert set(reader.frame.view.talk) == {"Guest", "Ilse Brandt", "Łucja"}
        await reader.answer("R", "Ilse")
        assert set(reader.frame.view.talk) == {"Guest", "Ilse", "Łucja"}
        await reader.press("u", "u", "u")
        assert set(reader.frame.view.talk) == {"Tomo", "Ilse Brandt", "Łucja"}


async def test_a_blank_meeting_exports_only_what_was_marked_as_labels_that_training_reads(call):
    async with browse(call, blank=True) as reader:
        assert "◆" not in reader.text and reader.frame.summary == ()
        await reader.press("j", "i", "3", "escape", "G", "b", "A")
        assert "◆ decision" in reader.pane("transcript")
        await reader.press("e", "left", "left", "enter")
    [labelled] = labelled_files(call.parent)
    labels = labelled.labels(labelled.meeting())
    assert [item.lines[0] for item in labels.problems] == [line(call, CRATES) + 1]
    assert labels.decisions == labels.actions == ()
    assert [topic.first for topic in labels.topics] == [1, line(call, PERMIT) + 1]


async def test_a_line_that_another_browser_dropped_is_not_exported(call):
    async with browse(call) as reader:
        await reader.press("V", "y", "escape")
        assert "firing" in await exported(reader)
        Edits(open_source(call).meeting).toggle_drop(line(call, KILN))
        assert "firing" not in await exported(reader, "again.json")
        await reader.until(lambda: "× dropped" in reader.pane("transcript"))


@pytest.mark.parametrize("key", ["q", "ctrl+c", "L"])
async def test_leaving_asks_about_an_unsaved_edit_and_tries_again(call, key, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    async with browse(call) as reader:
        with monkeypatch.context() as full_disk:
            full_disk.setattr(os, "fsync", fail)
            await reader.press("x", key)
            assert "Unsaved edits" in reader.text and "No space" in reader.text
            await reader.press("enter")
        await reader.press(key)
        assert Edits(open_source(call).meeting).curation.dropped == {0}


async def test_the_edits_of_a_lookalike_are_taken_over_with_one_key(call):
    Edits(open_source(call).meeting).rename("Tomo", "Tomo Ito")
    Path("copy.vtt").write_text(call.read_text(encoding="utf-8").replace("crates", "boxes"), encoding="utf-8")
    async with browse("copy.vtt") as reader:
        assert any(call.name in notice.message for notice in reader.app._notifications)
        assert "Tomo Ito" not in reader.text
        await reader.press("O")
        assert "Tomo Ito" in reader.text


async def test_the_transcript_shows_and_keys_answer_while_the_encoder_runs(call, monkeypatch):
    go_on, encoding = threading.Event(), Analysis.encoding

    def slow(analysis, *arguments):
        if arguments[1:]:
            arguments[1]("Reading slowly", 1, 2)
        go_on.wait(60)
        return encoding(analysis, *arguments)

    monkeypatch.setattr(Analysis, "encoding", slow)
    async with Browser(Session(OpenRequest(str(call)))).run_test(size=(100, 30)) as pilot:
        reader = Reader(pilot)
        await reader.until(lambda: "Reading slowly" in reader.footer and "crates" in reader.text)
        reader.send("/", *"harbor", "enter")
        await reader.until(lambda: reader.cursor == line(call, PERMIT))
        reader.send("x", "o")
        await reader.until(lambda: "× dropped" in reader.pane("transcript"))
        go_on.set()
        await reader.until(lambda: "Action items (1)" in reader.text)
