from dataclasses import replace
from threading import Event

from browser.driving import browse
from meetsum_core.analysis import Analysis
from meetsum_core.evaluation.summary_scores import SummaryScorer
from meetsum_core.settings import DEPTHS, METHODS, Settings, Size
from meetsum_core.sources import open_source


async def test_each_control_shows_what_the_library_gives_and_keeps_the_place():
    async with browse() as reader:
        source = reader.screen.session.source
        analysis, scorer = Analysis(source.meeting), SummaryScorer(source.meeting, source.annotations)
        await reader.press("]", "n")
        place, settings = reader.cursor, Settings()
        for key, change in (
            ("+", {"size": Size(0.17)}),
            ("=", {"size": Size(0.18)}),
            ("-", {"size": Size(0.17)}),
            ("1", {"norm": ("spkr", "turn")}),
            ("3", {"norm": ("spkr",)}),
            ("4", {"norm": ("paper",)}),
            ("2", {"norm": ("mt", "turn")}),
            *(("m", {"method": method}) for method in (*METHODS[1:], METHODS[0])),
        ):
            await reader.press(key)
            settings = replace(settings, **change)
            view = analysis.view(settings)
            assert reader.frame.view.settings == settings
            assert reader.frame.summary == tuple(sorted(view.chosen))
            assert f"DA-F {100 * scorer.score(view).da_f:.1f}" in reader.rows[0]
            assert reader.cursor == place
        assert "model-labelled" in reader.rows[0]


async def test_lines_that_enter_or_leave_are_marked_for_a_while(monkeypatch):
    monkeypatch.setattr("meetsum_tui.browser.screens.meeting.MARK_SECONDS", 60)
    async with browse(settings=Settings(size=Size(0.02))) as reader:
        before = set(reader.frame.summary)
        await reader.press("+")
        entered = [reader.frame.view.texts[line] for line in sorted(set(reader.frame.summary) - before)]
        assert " ".join(reader.with_role("summary", "entered")) == " ".join(entered) != ""
        monkeypatch.setattr("meetsum_tui.browser.screens.meeting.MARK_SECONDS", 0.3)
        await reader.press("-")
        await reader.until(lambda: not reader.with_role("summary", "left"))
        assert tuple(reader.screen.summary.items) == tuple(sorted(before))


async def test_depth_opens_side_by_side_and_runs_through_its_steps():
    async with browse(settings=Settings(nbest=1)) as reader:
        seen = []
        for _ in DEPTHS[1:]:
            await reader.press(">")
            seen.append(reader.frame.views[1].depth)
        assert seen == list(DEPTHS[1:])
        await reader.press(">")
        assert "greatest depth" in reader.footer
        await reader.press("<")
        assert "15-best" in reader.rows[1]


async def test_views_mark_word_errors_and_name_the_origin_of_the_asr():
    async with browse(size=(80, 24)) as reader:
        await reader.press("v")
        rate = reader.screen.session.analysis.word_error_rate
        assert [view.settings.transcript for view in reader.frame.views] == ["human", "asr"]
        assert f"WER {rate:.0%}" in reader.text
        assert "synthetic speech" in reader.text
        assert reader.with_role("transcript", "wrong")
        await reader.press("v")
        assert reader.frame.view.meeting.asr.lists[0][0].text in reader.pane("transcript")
        assert "Human" not in reader.text
        await reader.press("v")
        assert "WER" not in reader.text


async def test_a_control_that_cannot_apply_gives_its_reason(call):
    async with browse(call) as reader:
        for keys, reason in (
            ("123", "turn stays on"),
            (">", "no ASR"),
            ("v", "no ASR"),
            ("h", "no ASR"),
            ("r", "no reference"),
            ("P", "no reference"),
            ("mm1", "mmr uses no normalization"),
        ):
            await reader.press(*keys)
            assert reason in reader.footer
        assert reader.frame.choice.settings.norm == ("turn",)


async def test_a_question_narrows_the_summary(call):
    async with browse(call) as reader:
        whole = reader.frame.summary
        await reader.answer("a", "harbor permit")
        assert "harbor permit expires" in reader.pane("summary")
        assert reader.cursor == reader.frame.summary[0]
        await reader.answer("a", "zeppelins")
        assert "Nothing was said" in reader.pane("summary")
        await reader.press("escape")
        assert reader.frame.summary == whole


async def test_an_answer_opens_at_its_best_line_and_is_shortened_apart_from_the_whole_summary():
    async with browse() as reader:
        whole = reader.frame.summary
        await reader.answer("a", "compressor")
        answer = reader.frame.summary
        assert reader.frame.view.rank(reader.cursor) == 1
        await reader.press("-", "-")
        assert set(reader.frame.summary) < set(answer)
        await reader.press("v", "v", "v", "escape")
        assert reader.frame.summary == whole


async def test_slow_work_shows_a_sign_and_only_the_last_result(monkeypatch):
    async with browse() as reader:
        screen, shown, may_go_on = reader.screen, [], Event()
        frame, take = screen.session.frame, screen.reading.take
        monkeypatch.setattr(screen.session, "frame", lambda *args: may_go_on.wait(30) and frame(*args))
        monkeypatch.setattr(screen.reading, "take", lambda new: shown.append(new) or take(new))
        reader.send(*"+" * 10, "j")
        await reader.until(lambda: "working" in reader.footer)
        assert reader.cursor == 1
        assert "16%" in reader.rows[1]
        may_go_on.set()
        await reader.settle()
        assert [new.choice.settings.size for new in shown] == [Size(0.26)]
        assert "working" not in reader.footer


async def test_the_sign_goes_when_the_work_that_waited_is_no_longer_wanted(call):
    async with browse(call) as reader:
        begun, may_go_on = Event(), Event()
        reader.screen.worker.when_idle(begun.set() or may_go_on.wait(30) for _ in range(1))
        await reader.until(begun.is_set)
        reader.send("w")
        await reader.until(lambda: "working" in reader.footer)
        await reader.press("w")
        may_go_on.set()
        await reader.until(lambda: "working" not in reader.footer)


async def test_a_corpus_meeting_flags_training_and_derived_lists(corpora):
    async with browse("Bro007", size=(80, 24), settings=Settings(method="maxent")) as reader:
        await reader.press(">")
        assert "trained on this" in reader.rows[0]
        assert "derived" in reader.rows[1]


async def test_a_damaged_asr_file_is_reported_and_the_other_controls_go_on(tmp_path):
    path = tmp_path / "kiln.da"
    path.write_text("kiln.A.1\t1.0\t3.0\tA\tme001\ts\t1\t0\tThe kiln is repaired .\n")
    path.with_suffix(".da-asr").write_text("no columns here\n")
    async with browse(path) as reader:
        await reader.press("v", "+")
        assert any("kiln.da-asr" in notice.message for notice in reader.app._notifications)
        assert "17%" in reader.rows[1]


async def test_the_lines_that_a_control_changed_can_be_stepped_through(monkeypatch):
    monkeypatch.setattr("meetsum_tui.browser.screens.meeting.MARK_SECONDS", 0.01)
    async with browse(settings=Settings(method="maxent")) as reader:
        before = set(reader.frame.summary)
        await reader.press("2")
        await reader.until(lambda: not reader.screen.reading.changes)
        changed = sorted(before ^ set(reader.frame.summary), key=lambda line: (line == 0, line))
        assert changed
        for line in changed[:3]:
            await reader.press("f")
            assert reader.cursor == line
            assert ("− left" if line in before else "+ entered") in reader.pane("transcript")


async def test_why_foretells_what_a_level_and_a_further_hypothesis_do():
    async with browse(settings=Settings(method="maxent", transcript="asr")) as reader:
        before = set(reader.frame.summary)
        await reader.press("2")
        line = min(before - set(reader.frame.summary))
        without_spkr = reader.frame.view.rank(line)
        await reader.press("2", ">")
        deeper = reader.frame.view.rank(line)
        await reader.press("<")
        reader.screen.go_to(line)
        await reader.press("w")
        assert f"○spkr {without_spkr} leaves" in reader.pane("detail")
        assert f"2-best {deeper} " in reader.pane("detail")
        await reader.resize(80, 24)
        await reader.press("v", "v")
        assert "Human: " in reader.text and "ASR: In the summary" in reader.text


async def test_every_depth_is_computed_while_idle_and_fits_in_the_cache(monkeypatch):
    utterances = len(open_source("museum-exhibit").meeting.utterances)
    monkeypatch.setattr("meetsum_core.analysis._UTTERANCES_KEPT", utterances * (len(DEPTHS) + 1))
    async with browse("museum-exhibit") as reader:
        await reader.press("v")
        await reader.until(lambda: not reader.screen.worker.chores)
        monkeypatch.setattr("meetsum_core.analysis.as_ranking", None)
        await reader.press(*">" * (len(DEPTHS) - 1))
        assert reader.frame.views[1].settings.nbest == DEPTHS[-1]
