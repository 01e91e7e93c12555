from browser.driving import browse


async def test_keys_move_and_the_panes_follow():
    async with browse(size=(100, 30)) as reader:
        screen, last = reader.screen, len(reader.frame.view.texts) - 1
        await reader.press("j", "down", "j", "k")
        assert reader.cursor == 2
        await reader.press("up", "pagedown")
        assert reader.cursor > 4
        assert reader.frame.view.texts[0] not in reader.pane("transcript")
        await reader.press("pageup", "pageup")
        assert reader.cursor == 0
        for to_end, to_start in (("G", "g"), ("end", "home")):
            await reader.press(to_end)
            assert reader.cursor == last
            assert reader.frame.view.texts[last] in reader.pane("transcript")
            assert screen.summary.item == reader.frame.summary[-1]
            assert screen.topics.item == len(reader.frame.topics) - 1
            await reader.press(to_start)
            assert reader.cursor == 0


async def test_summary_lines_topics_and_findings_are_stepped_through():
    async with browse() as reader:
        frame = reader.frame
        later = [line for line in frame.summary if line > 0]
        await reader.press("n", "n", "n", "p")
        assert reader.cursor == later[1] == reader.screen.summary.item
        await reader.press("g", "]", "]", "[")
        assert reader.cursor == frame.topics[1].first
        await reader.press("g", "d", "d", "D")
        assert reader.cursor == min(line for line in frame.findings if line > 0)
        assert f"◆ {frame.findings[reader.cursor]}" in reader.pane("transcript")
        await reader.press("G", "]")
        assert "No later topic" in reader.footer


async def test_tab_changes_pane_and_enter_jumps():
    async with browse() as reader:
        screen = reader.screen
        await reader.press("tab", "j", "j", "enter")
        assert (screen.pane, reader.cursor) == (screen.transcript, reader.frame.summary[2])
        await reader.press("g", "shift+tab", "j", "enter")
        assert (screen.pane, reader.cursor) == (screen.transcript, reader.frame.topics[1].first)
        await reader.press("t")
        assert "Topics" not in reader.text


async def test_going_to_a_time(call):
    async with browse(call, at=185) as reader:
        assert reader.cursor == next(i for i, u in enumerate(reader.frame.view.texts) if "copper" in u)
        for typed, start in (("1:00", 60), ("4", 240), ("0:30", 0)):
            await reader.answer(":", typed)
            assert reader.frame.view.line(reader.cursor).start == start
        await reader.answer(":", "noon")
        assert "no time" in reader.footer


async def test_a_resize_keeps_the_line_in_sight():
    async with browse() as reader:
        await reader.press("]", "]", "n")
        line = reader.cursor
        for size in ((80, 24), (20, 5), (200, 60)):
            await reader.resize(*size)
            assert reader.cursor == line
            assert reader.frame.view.texts[line].split()[0] in reader.pane("transcript")
            assert "▶" in reader.text


async def test_a_line_taller_than_the_window_can_be_read_to_its_end(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("id,speaker,text\n1,Ilse," + " ".join(f"w{n}" for n in range(45)) + "\n2,Tomo,Done.\n")
    async with browse(path, size=(24, 8)) as reader:
        seen = set()
        for _ in range(16):
            seen.update(reader.pane("transcript").split())
            await reader.press("j")
        assert seen >= {"Done.", *(f"w{n}" for n in range(45))}


async def test_only_lines_near_the_window_are_laid_out(monkeypatch):
    async with browse() as reader:
        transcript, laid_out = reader.screen.transcript, []
        block = transcript.block
        monkeypatch.setattr(transcript, "block", lambda at, width: laid_out.append(at) or block(at, width))
        await reader.press("G")
        assert 0 < len(laid_out) < 48


async def test_the_mouse():
    async with browse() as reader:
        screen, texts = reader.screen, reader.frame.view.texts
        await reader.click(texts[3])
        assert reader.cursor == 3
        await reader.pilot.click("#strip", offset=(1, screen.strip.size.height // 2))
        await reader.settle()
        assert abs(reader.cursor - len(texts) / 2) < 20
        await reader.click("●speaker")
        assert reader.frame.choice.settings.norm == ("mt", "turn")
        await reader.pilot.click("#summary", offset=(30, 3), times=2)
        await reader.settle()
        assert (screen.pane, reader.cursor) == (screen.transcript, screen.summary.item)
        await reader.press("g")
        await reader.wheel("#transcript", 4)
        assert texts[0] not in reader.pane("transcript")
        assert texts[reader.cursor] in reader.pane("transcript")


async def test_wordless_acts_are_passed_over_and_leave_the_turn_whole(tmp_path):
    acts = [("B", ""), ("A", "The kiln is repaired ."), ("B", ""), ("A", "Firing starts on Monday .")]
    path = tmp_path / "kiln.da"
    path.write_text(
        "".join(
            f"kiln.{who}.{n}\t{n}.0\t{n}.9\t{who}\tme00{who}\ts\t1\t0\t{said}\n"
            for n, (who, said) in enumerate(acts)
        )
    )
    async with browse(path) as reader:
        assert len(reader.frame.view.texts) == 4
        assert "0:01 A The kiln is repaired. 0:03 Firing starts" in reader.pane("transcript")
        assert reader.cursor == 1
        await reader.press("j")
        assert reader.cursor == 3
        await reader.press("[", "[")
        assert reader.cursor == 1 and "No earlier topic" in reader.footer
