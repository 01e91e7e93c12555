"""The main screens as text. `python tests/browser/refresh.py` rewrites them.

The models are replaced by fixed answers, so that a snapshot changes only when the browser does.
"""

import os
from pathlib import Path

import pytest

from browser.driving import browse, running
from meetsum_core.analysis import Analysis
from meetsum_core.export.briefs import Brief
from meetsum_core.results import Explanation, Finding, Keyword, Kind, Reason, Topic
from meetsum_core.settings import Settings
from meetsum_core.summarize.ranking import Ranking, best_first
from meetsum_core.view import View
from meetsum_tui.browser.app import Browser

SCREENS = {
    "meeting-80x24": "n",
    "meeting-160x48": "d",
    "meeting-20x5": "n",
    "side-by-side-80x24": "n v",
    "side-by-side-160x48": "n v h",
    "why-80x24": "n w",
    "speakers-80x24": "s",
    "reference-160x48": "n r",
    "folded-80x24": "z",
    "overview-80x24": "o",
    "review-80x24": "V right",
    "export-80x24": "e",
    "help-80x24": "?",
}


@pytest.fixture(autouse=True)
def fixed_models(monkeypatch, tmp_path):
    def longest_first(analysis, settings):
        sizes = analysis.document(settings).sizes.astype(float)
        return Ranking(sizes, best_first(sizes))

    def topics(analysis, settings, curation):
        lines = analysis.meeting.utterances
        spans = {"Picking dates": (0, 99), "The crew": (100, 299), "The open weekend": (300, len(lines) - 1)}
        keywords = tuple(Keyword(text, 1.0, ()) for text in ("first keyword", "second", "third"))
        return tuple(
            Topic(title, a, b, lines[a].start, lines[b].end, keywords) for title, (a, b) in spans.items()
        )

    def as_said(view, item, written=None):
        return Brief(item.line.text, item.line.text, item.quote, None)

    findings = [Finding(Kind.DECISION, 60, 1.0), Finding(Kind.ACTION, 70, 1.0, (), "Cole")]
    explanation = Explanation(
        "In the summary: rank 3.",
        3,
        0.5,
        (Reason("length", 0.8), Reason("location", -0.2)),
        {"words": {"mt": 0.25, "spkr": 0.5, "turn": 1.0}},
    )
    monkeypatch.setattr(Analysis, "ranking", longest_first)
    monkeypatch.setattr(Analysis, "topics", topics)
    monkeypatch.setattr(Analysis, "findings", lambda analysis, settings, curation: findings)
    monkeypatch.setattr("meetsum_tui.browser.pages.minutes.brief_of", as_said)
    monkeypatch.setattr(View, "explain", lambda view, index: explanation)
    monkeypatch.setenv("MEETSUM_DATA", str(tmp_path))


def compare(name, reader):
    path = Path(__file__).with_name("snapshots") / f"{name}.txt"
    shown = "".join(f"{row.rstrip()}\n" for row in reader.text.splitlines())
    if os.environ.get("REFRESH_SNAPSHOTS"):
        path.write_text(shown, encoding="utf-8")
    assert shown == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", SCREENS)
async def test_meeting_screens(name):
    size = tuple(map(int, name.rpartition("-")[2].split("x")))
    async with browse(size=size, settings=Settings(nbest=5)) as reader:
        await reader.press(*SCREENS[name].split())
        compare(name, reader)


async def test_library():
    async with running(Browser(), (80, 24)) as reader:
        compare("library-80x24", reader)
