import pytest
from hypothesis import given
from hypothesis import strategies as st

from meetsum_core.common.clock import format_time, parse_time
from meetsum_core.errors import InputError
from meetsum_core.ingest import read_agenda
from meetsum_core.meeting import Chapter, Meeting, Utterance

MEETING = Meeting("talk", tuple(Utterance(str(at), "Yes.", None, 60 * at, 60 * at + 50) for at in range(90)))


def chapters(tmp_path, text, meeting=MEETING):
    (tmp_path / "agenda.txt").write_text(text, encoding="utf-8")
    return read_agenda(tmp_path / "agenda.txt", meeting)


@pytest.mark.parametrize(
    "text",
    [
        "3852",
        "3852.0s",
        "64:12",
        "1:04:12",
        "1:4:12",
        "01:04:12,000",
        "[1:04:12]",
        "1.04.12",
        "1H 4M 12S",
        "PT1H4M12S",
        "1 hour, 4 minutes 12 seconds",
        "64.2 min",
        "3852000ms",
        "01:04:12:00",
        "1:04:12 AM",
        "2026-03-04T01:04:12Z",
    ],
)
def test_spellings(text):
    assert parse_time(text) == 3852


@pytest.mark.parametrize(
    "text", ["", "soon", "-5", "nan", "inf", "1e99", "4:75", "1:75:00", "1:2:3:4:5", "m", "²"]
)
def test_what_is_no_time(text):
    assert parse_time(text) is None


def test_format():
    assert [format_time(time) for time in (0, 252.9, 3852)] == ["0:00", "4:12", "1:04:12"]


@given(st.integers(0, 10**6))
def test_a_formatted_time_parses_back(seconds):
    assert parse_time(format_time(seconds)) == seconds


@pytest.mark.parametrize(
    "text",
    [
        "0:00:00 Welcome\n1:05:00 Budget 2027",
        "Agenda for 4 March 2026, 10:00\n\n0:00 - Welcome\n   who is new\n65:00 – Budget 2027\n",
        "- [00:00] Welcome\n- [1:05:00] Budget 2027",
        "1. **0:00** Welcome\n2. **1:05:00** Budget 2027",
        "Welcome (0:00)\nBudget 2027 - 1:05:00",
        "time,title\n1:05:00,Budget 2027\n0:00,Welcome",
        "0:00-1:05:00 Welcome\n1:05:00-1:30:00\tBudget 2027",
        "11:00 AM Welcome\n12:05 PM Budget 2027",
        "0m Welcome\n1h 5m Budget 2027",
    ],
)
def test_agendas_as_people_type_them(tmp_path, text):
    assert chapters(tmp_path, text) == (Chapter(0, "Welcome"), Chapter(65, "Budget 2027"))


def test_no_speech_and_no_title_is_lost(tmp_path):
    assert chapters(tmp_path, "2:00 Pump\n2:05 Hose\n") == (Chapter(0, None), Chapter(2, "Pump / Hose"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Welcome\n", "no chapters"),
        ("0:00 Welcome\nBudget", "line 2"),
        ("0:00 Welcome\n0:99 Budget", "line 2"),
        ("0:00 Welcome\n3:00:00 Budget", "after the meeting's end"),
    ],
)
def test_a_faulty_agenda_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        chapters(tmp_path, text)


def test_an_agenda_needs_a_meeting_with_times(tmp_path):
    with pytest.raises(InputError, match="no times"):
        chapters(tmp_path, "0:00 Welcome", Meeting("talk", (Utterance("1", "Yes."),)))
