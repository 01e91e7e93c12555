from browser.driving import browse
from meetsum_core.settings import Settings


async def test_why_follows_the_cursor_and_the_controls():
    async with browse() as reader:
        await reader.press("w")
        for key in ("n", "2", "j", "m"):
            await reader.press(key)
            explanation = reader.frame.view.explain(reader.cursor)
            shown = reader.pane("detail")
            assert explanation.verdict in shown
            assert explanation.reasons[0].name[:20] in shown
            for name, values in explanation.features.items():
                assert " ".join([name, *(f"{value:.2f}" for value in values.values())]) in shown
        await reader.press("w")
        assert "Why this line" not in reader.text


async def test_the_n_best_list_marks_the_hypothesis_that_the_summary_quotes():
    async with browse(size=(80, 24), settings=Settings("mmr", nbest=20, transcript="asr")) as reader:
        line = max(reader.frame.view.summary, key=lambda line: line.hypothesis)
        assert line.hypothesis > 0
        reader.screen.go_to(line.index)
        await reader.press("h")
        assert f"{line.text} #{line.hypothesis + 1}" in reader.pane("transcript")
        assert f"▶{line.hypothesis + 1:>2} {line.text[:20]}" in reader.text


async def test_speaker_bars_move_with_the_summary():
    async with browse(settings=Settings("maxent")) as reader:
        shown = []
        for key in ("s", "2"):
            await reader.press(key)
            shown.append(reader.pane("detail"))
            share = reader.frame.view.speakers[0]
            assert f"{share.speaker} {share.talk:.0%}" in shown[-1] and f" {share.summary:.0%}" in shown[-1]
        assert shown[0] != shown[1]


async def test_the_overlay_and_the_written_minutes_an_annotator_at_a_time():
    async with browse() as reader:
        references, chosen = reader.screen.session.references, set(reader.frame.summary)
        for reference in references:
            await reader.press("r")
            picks = reference.utterances
            tally = f"hit {len(picks & chosen)} ○ missed {len(picks - chosen)} △ extra {len(chosen - picks)}"
            assert tally in reader.pane("detail")
        at, sentence = next(pair for pair in enumerate(references[-1].minutes) if len(pair[1].links) > 1)
        await reader.press("tab", "tab", "g", *"j" * at, "right", "right")
        assert reader.cursor == sorted(sentence.links)[1]
        assert ("✓ hit" if reader.cursor in chosen else "○ missed") in reader.pane("transcript")
        await reader.press("r")
        assert "✓" not in reader.text


async def test_the_overview_opens_with_the_outcome_and_leads_to_a_topic():
    async with browse(size=(80, 24)) as reader:
        await reader.press("o")
        assert "Decisions (" in reader.rows[1] and "Action items (" in reader.text
        await reader.press("G", "k")
        assert reader.frame.topics[-1].title in reader.text
        await reader.press("enter")
        assert reader.cursor == reader.frame.topics[-1].first


async def test_the_overview_of_a_german_meeting_does_not_claim_that_nothing_was_decided(tmp_path):
    path = tmp_path / "werkstatt.txt"
    path.write_text("Anna: Wir haben beschlossen, dass die Werkstatt im Mai öffnet.\n", "utf-8")
    async with browse(str(path), size=(80, 24)) as reader:
        await reader.press("o")
        assert "Decisions (found only in English)" in reader.text


async def test_plots_show_both_curves_with_the_present_setting():
    async with browse("museum-exhibit", size=(80, 24)) as reader:
        await reader.press("P")
        assert "DA-F by ratio" in reader.text and "Pyramid by depth" in reader.text
        assert "".join(reader.rows[2:]).count("●") == 4
        await reader.press("q")
        assert "Summary" in reader.text


async def test_the_cleaned_reading(tmp_path):
    (tmp_path / "kiln.txt").write_text("Um, the kiln is, uh, repaired and we can fire it on Monday.")
    async with browse("kiln.txt") as reader:
        await reader.press("c")
        assert "The kiln is" in reader.pane("transcript") and "uh," not in reader.pane("transcript")
        await reader.press("c")
        assert "Um, the kiln is, uh, repaired" in reader.pane("transcript")
