from itertools import takewhile
from pathlib import Path

from browser.driving import browse
from meetsum_core.retrieval.literal import find
from meetsum_tui.browser.spans import width_of


async def test_search_as_you_type_counts_and_steps():
    async with browse() as reader:
        lines = [match.index for match in find(reader.frame.view.meeting, "compressor")]
        await reader.press("/", *"compressor")
        assert f"/{len(lines)}" in reader.footer
        assert {text.lower() for text in reader.with_role("transcript", "found")} == {"compressor"}
        at = lines.index(reader.cursor)
        await reader.press("down", "enter", "f", "f", "F")
        assert reader.cursor == lines[at + 2]
        assert f"compressor {at + 3}/{len(lines)}" in reader.footer
        await reader.press("G", "f")
        assert reader.cursor == lines[0]
        await reader.press("escape")
        assert not reader.with_role("transcript", "found")


async def test_a_cancelled_search_goes_back_and_typed_keys_run_no_action():
    async with browse() as reader:
        reader.send("j", "/", *"hail x q")
        await reader.settle()
        assert "no match" in reader.footer
        await reader.press("escape")
        assert (reader.cursor, reader.screen.reading.trail) == (1, None)
        assert not reader.frame.view.curation.dropped


async def test_search_finds_a_word_that_only_an_alternative_holds():
    async with browse() as reader:
        meeting = reader.frame.view.meeting
        words = (word for heard in meeting.asr.lists for word in heard[-1].text.split() if len(word) > 5)
        word = next(word for word in words if not any(m.in_human or m.in_best for m in find(meeting, word)))
        await reader.answer("/", word)
        assert "≈ in hypothesis" in reader.pane("transcript")
        await reader.press("h")
        assert word in reader.pane("detail")


async def test_a_keyword_steps_through_its_mentions():
    async with browse() as reader:
        first, second = reader.frame.topics[0].keywords[:2]
        await reader.press("right", "right")
        assert reader.cursor == second.mentions[0]
        await reader.press("left", "f")
        assert reader.cursor == first.mentions[1 % len(first.mentions)]
        assert reader.with_role("transcript", "found")
        rows = reader.screen.topics.rows
        y = next(y for y, row in enumerate(rows) if any("@1:0" in roles for _, roles in row))
        x = width_of(tuple(takewhile(lambda span: "@1:0" not in span[1], rows[y])))
        await reader.pilot.click("#topics", offset=(x, y))
        await reader.settle()
        assert reader.cursor == reader.frame.topics[1].keywords[0].mentions[0]


async def test_folding_and_unfolding_round_a_line():
    async with browse() as reader:
        transcript, summary = reader.screen.transcript, reader.frame.summary
        await reader.press("]", "z")
        assert tuple(transcript.items) == summary
        await reader.press("enter")
        assert set(transcript.items) >= {*summary, *range(reader.cursor - 3, reader.cursor + 4)}
        await reader.press("z")
        assert len(transcript.items) == len(reader.frame.view.texts)


async def test_the_speaker_filter_keeps_what_they_said_and_where_they_are_named(call):
    async with browse(call) as reader:
        await reader.press("@", "enter")
        shown = reader.pane("transcript")
        assert "firing starts" in shown and "copper glaze" in shown and shown.count("@ named") == 1
        assert "crates" not in shown and "harbor" not in shown
        await reader.press("escape")
        assert "harbor" in reader.pane("transcript")


async def test_a_keyword_in_a_title_is_written_once_and_can_be_selected():
    Path("kiln.txt").write_text("We have to repair the kiln. The kiln is cold. We will order the glaze.")
    async with browse("kiln.txt") as reader:
        (topic,) = reader.frame.topics
        assert "kiln" in topic.title.lower()
        assert reader.pane("topics").lower().count("kiln") == 1
        await reader.press(*["right"] * (1 + [word.text for word in topic.keywords].index("kiln")))
        assert [text.lower() for text in reader.with_role("topics", "found")] == ["kiln"]
