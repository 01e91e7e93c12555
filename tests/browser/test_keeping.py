from pathlib import Path

from browser.driving import browse
from meetsum_core.export import render
from meetsum_core.settings import Settings, Size

TWO_LINES = Settings(size=Size(2, "lines"))


async def test_edits_show_at_once_and_come_back_after_the_file_is_moved(call):
    async with browse(call, settings=TWO_LINES) as reader:
        texts = reader.frame.view.texts
        await reader.press("tab")
        dropped = reader.cursor
        await reader.press("x", "enter")
        reader.screen.go_to(texts.index("Yes."))
        await reader.press("space")
        await reader.answer("R", "Dr [/b] Brandt")
        assert "Dr [/b] Brandt" in reader.text
        summary = reader.frame.summary
        assert dropped not in summary and texts.index("Yes.") in summary
    async with browse(call.rename("moved.vtt").absolute(), settings=TWO_LINES) as reader:
        assert reader.frame.summary == summary
        assert "Dr [/b] Brandt Yes. ★ pinned" in reader.pane("summary")


async def test_undo(call):
    async with browse(call, settings=TWO_LINES) as reader:
        before = reader.frame.summary
        await reader.press("tab", "x", "j", "x")
        assert reader.frame.summary == ()
        await reader.press("u", "u")
        assert reader.frame.summary == before
        await reader.press("u")
        assert "Nothing to undo" in reader.footer


async def test_an_edit_that_cannot_be_saved_still_shows_and_is_reported(call, own_home):
    (own_home / "data").write_text("a file where the folder should be")
    async with browse(call) as reader:
        await reader.press("space")
        assert "★ pinned" in reader.pane("transcript")
        assert any("not saved" in notice.message for notice in reader.app._notifications)


async def test_copying(call):
    async with browse(call) as reader:
        await reader.press("j", "y")
        assert (
            reader.app.clipboard
            == "1:00 Tomo: We lost [inaudible] crates, see [/depot] and the [bold] label."
        )
        await reader.press("Y")
        assert reader.app.clipboard == render(reader.frame.view, "summary", "text")


async def test_export_writes_what_is_on_screen_and_asks_before_replacing():
    async with browse(size=(80, 24)) as reader:
        await reader.press("+", "v", "e", "right", "down", "right", "down", "right", "enter")
        saved = Path("orchard-planning-minutes.json")
        assert saved.read_text(encoding="utf-8") == render(reader.frame.views[1], "minutes", "json")
        mine = Path("orchard-planning-summary.md")
        mine.write_text("mine")
        await reader.press("e", "enter", "enter")
        assert "exists" in reader.text and mine.read_text() == "mine"
        await reader.press("y")
        assert mine.read_text(encoding="utf-8") == render(reader.frame.view, "summary", "markdown")


async def test_export_follows_a_typed_suffix_and_never_writes_the_transcript(call):
    original = call.read_bytes()
    async with browse(call) as reader:
        await reader.press("e", "up", *call.name, "enter")
        assert "never" in reader.text and call.read_bytes() == original
        await reader.press("ctrl+u", *"my.csv", "enter")
        assert Path("my.csv").read_bytes() == render(reader.frame.view, "summary", "csv").encode()


async def test_export_never_writes_a_file_that_an_option_names(call):
    words = Path("stop.txt")
    words.write_text("kiln")
    async with browse(call, stop_word_files=(words,)) as reader:
        await reader.press("e", "up", *words.name, "enter")
        assert "never" in reader.text and words.read_text() == "kiln"


async def test_a_line_pinned_under_a_question_joins_that_answer_and_no_other(call):
    async with browse(call) as reader:
        await reader.press("space")
        await reader.answer("a", "harbor permit")
        assert "kiln is" not in reader.pane("summary")
        await reader.press("enter", "g", "j", "space")
        assert "crates" in reader.pane("summary")
    async with browse(call, settings=Settings(about="Harbor permit")) as reader:
        assert "crates" in render(reader.frame.view, "summary", "text")
        await reader.answer("a", "zeppelins")
        assert reader.frame.summary == ()
        await reader.answer("a", "kiln")
        assert "★ pinned" in reader.pane("summary")
        await reader.answer("a", "depth survey")
        assert "★ pinned" not in reader.pane("summary")
        await reader.press("escape")
        assert "crates" in reader.pane("summary")
        await reader.press("g", "j", "space")
        assert reader.frame.view.curation.pinned == {0}


async def test_the_cleaned_reading_leaves_other_languages_alone():
    Path("de.txt").write_text(
        "Er hat das Budget. Wir müssen die Pumpe im Mai ersetzen. Das Angebot für die Pumpe ist zu teuer. "
        "Wir haben beschlossen, ein zweites Angebot einzuholen.",
        encoding="utf-8",
    )
    async with browse("de.txt") as reader:
        await reader.press("c", "y")
        assert reader.app.clipboard == "Er hat das Budget."
        assert "Er hat das Budget." in reader.pane("transcript")


async def test_the_export_dialog_shows_its_choices_and_warnings_in_a_tiny_terminal(call):
    Path("red-call-summary.md").write_text("mine")
    async with browse(call, size=(20, 5)) as reader:
        await reader.press("e", "enter")
        assert "●markdown" in reader.text and "exists" in reader.text
