import os
import stat
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meetsum_core.analysis import Analysis
from meetsum_core.encoder import embed
from meetsum_core.encoder.encoding import WordOutput
from meetsum_core.meeting import Meeting, Utterance
from meetsum_core.models import SHIPPED
from meetsum_core.settings import Settings
from meetsum_core.sources import open_source
from meetsum_core.store import cache
from minutes.spoken import meeting_of

CALL = meeting_of("""
    Ilse: The kiln door has cracked again, and we lose heat through it.
    Tomo: I'll order a new door from the foundry by Friday.
    Ilse: Next, the summer fair needs two more volunteers for the stall.
""")


def reports_of(meeting):
    """How often the encoder reported progress, which it does only when it runs."""
    reports = []
    encoding = Analysis(meeting).encoding(progress=lambda *report: reports.append(report))
    return len(reports), encoding.to_bytes()


@pytest.fixture
def entries(own_cache):
    return lambda: [path for path in own_cache.rglob("*") if path.is_file()]


def test_a_meeting_is_encoded_once_under_any_name_and_again_when_it_changes(own_cache):
    ran, first = reports_of(CALL)
    assert ran
    assert reports_of(CALL) == reports_of(replace(CALL, name="a copy")) == (0, first)
    assert reports_of(replace(CALL, utterances=CALL.utterances[:2]))[0]


def test_the_cache_is_private_and_forgets_a_meeting_with_its_copies(entries):
    reports_of(CALL)
    reports_of(replace(CALL, name="a copy"))
    assert {stat.S_IMODE(path.stat().st_mode) for path in entries()} == {0o600}
    cache.forget("a copy")
    assert entries() == []


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data[:200] + b"damage" + data[206:], lambda _: b""]
)
def test_a_damaged_cache_changes_no_result(entries, damage):
    ran, first = reports_of(CALL)
    (entry,) = entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert reports_of(CALL) == (ran, first)


def test_an_unwritable_cache_changes_no_result(own_cache, monkeypatch, tmp_path):
    expected = reports_of(CALL)
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert reports_of(CALL) == expected


def test_a_full_cache_lets_go_of_what_was_used_longest_ago(entries):
    small = cache.Cache("test", most_bytes=250)
    for age, key in enumerate("ab"):
        small.put(key, "meeting", bytes(100))
        os.utime(next(small.folder.glob(f"{key}.*")), (age, age))
    assert small.get("a", "meeting")
    small.put("c", "meeting", bytes(100))
    assert [small.get(key, "meeting") is not None for key in "abc"] == [True, False, True]


def test_raising_from_the_progress_cancels_and_leaves_nothing(entries):
    def cancel(*_):
        raise KeyboardInterrupt

    analysis = Analysis(CALL)
    with pytest.raises(KeyboardInterrupt):
        analysis.encoding(progress=cancel)
    assert (analysis.is_encoded(), entries()) == (False, [])


def test_a_question_lies_nearest_to_its_line():
    vectors = Analysis(CALL).encoding().vectors
    assert (vectors @ embed("Do we have enough helpers for the fair?", SHIPPED)).argmax() == 2


@settings(max_examples=15)
@given(st.lists(st.text(max_size=30) | st.just("pump " * 700), min_size=1, max_size=4))
def test_any_text_gets_a_chance_for_each_of_its_words(texts):
    meeting = Meeting("any", tuple(Utterance(str(n), text) for n, text in enumerate(texts)))
    encoding = Analysis(meeting).encoding()
    assert np.isfinite(encoding.line_odds).all()
    counts = [len(encoding.word_chances(WordOutput.DUE, line)) for line in range(len(texts))]
    assert counts == [len(text.split()) for text in texts]


def test_levels_and_depth_change_the_summary_with_no_second_pass():
    analysis, asr = Analysis(open_source("museum-exhibit").meeting), Settings(transcript="asr", nbest=1)
    others = [replace(asr, nbest=10), replace(asr, norm=("turn",))]
    assert all(analysis.encoding(other) is analysis.encoding(asr) for other in others)
    assert all(list(analysis.view(other).chosen) != list(analysis.view(asr).chosen) for other in others)


def test_the_papers_methods_never_load_the_runtime_and_the_runtime_reports_to_nobody(own_cache):
    script = """
import sys
from meetsum_core import Analysis, Settings, open_source
analysis = Analysis(open_source("museum-exhibit").meeting)
assert all(analysis.view(Settings(method=name)).summary for name in ("maxent", "mmr"))
assert "onnxruntime" not in sys.modules
assert analysis.view().summary and "onnxruntime" in sys.modules
"""
    environment = {
        name: value for name, value in os.environ.items() if name not in ("CI", "ORT_DISABLE_TELEMETRY")
    }
    subprocess.run([sys.executable, "-c", script], check=True, env=environment)
    # The runtime keeps a device id and a queue of events in the user's cache when its telemetry is on.
    assert [path.name for path in own_cache.iterdir()] == ["meetsum-tui"]
    assert not list(own_cache.parent.parent.glob("home*/.cache/Microsoft"))
