import sys

from browser.driving import browse
from meetsum_core.settings import METHODS, Settings, Size


async def test_an_own_ranker_gets_both_sides_live_scores_and_its_turn(monkeypatch):
    def longest(analysis, settings):
        return [len(utterance.text) for utterance in analysis.utterances(settings)]

    monkeypatch.setattr(sys.modules["__main__"], "longest", longest, raising=False)
    async with browse(settings=Settings(method="__main__:longest", size=Size(1, "lines"))) as reader:
        await reader.press("v", "r")
        assert [view.summary[0].text for view in reader.frame.views] == [
            max(view.texts, key=len) for view in reader.frame.views
        ]
        assert len(reader.frame.scores) == 2 and "DA-F" in reader.rows[0]
        await reader.press("m")
        assert reader.frame.view.settings.method == METHODS[0]
        await reader.press(*"m" * len(METHODS))
        assert "__main__:longest" in reader.rows[1]
