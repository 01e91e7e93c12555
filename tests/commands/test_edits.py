import json
import os
import random
import stat
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from meetsum_core.errors import InputError
from meetsum_core.meeting import Meeting, Utterance
from meetsum_core.settings import Curation
from meetsum_core.store.edits import Edits, store

LINES = [
    "Ilse: Good morning, this is the weekly pottery call.",
    "Tomo: Okay.",
    "Ilse: The kiln thermostat failed again during the weekend firing.",
    "Tomo: Okay.",
    "Bram: Um, I will phone the supplier about it. They open at nine on Friday.",
    "Tomo: Mm-hmm.",
    "Ilse: The spring exhibition needs forty glazed bowls and a new banner.",
    "Bram: Somebody left a blue raincoat in the drying room last week.",
]


def meeting(lines=LINES, name="call.vtt", timed=False):
    said = (line.split(": ", 1) for line in lines)
    return Meeting(
        name,
        tuple(
            Utterance(f"u{n}", text, who, 5.0 * n if timed else None) for n, (who, text) in enumerate(said)
        ),
    )


def changed(index, *new):
    return [*LINES[:index], *new, *LINES[index + 1 :]]


def saved_files():
    return sorted(store.default_folder().glob("*.json"))


@pytest.fixture(params=[False, True], ids=["untimed", "timed"])
def timed(request):
    edits = Edits(meeting(timed=request.param))
    edits.toggle_pin(4)
    edits.toggle_drop(3)
    edits.rename("Bram", "Bram Visser")
    return request.param


EDITED = Curation(frozenset({4}), frozenset({3}), {"Bram": "Bram Visser"})


def test_a_meeting_without_edits_creates_nothing(own_home, own_cache):
    assert Edits(meeting()).curation == Curation()
    assert list(own_home.iterdir()) == []


def test_edits_come_back_under_another_name_and_only_the_user_can_read_them(timed):
    assert Edits(meeting(name="moved.srt", timed=timed)).curation == EDITED
    assert [stat.S_IMODE(path.stat().st_mode) for path in saved_files()] == [0o600]


@pytest.mark.parametrize(
    "lines",
    [
        changed(0, "Ilse: God morning, this is the weekly pottery call."),
        changed(4, "Bram: Um, I will phone the suplier about it. They open at nine on Friday."),
        changed(4, "Bram: [cough] i will will phone the supplier about it they open at nine on friday"),
        [*LINES, "Ilse: That is all, thank you for coming."],
        LINES[:-1],
    ],
)
def test_edits_outlast_corrections_and_another_cleaning(timed, lines):
    assert Edits(meeting(lines, timed=timed)).curation == EDITED


def test_a_pin_covers_both_halves_of_a_line_that_is_now_split(timed):
    lines = changed(4, "Bram: I will phone the supplier about it.", "Bram: They open at nine on Friday.")
    assert Edits(meeting(lines, timed=timed)).curation == replace(EDITED, pinned={4, 5})


def test_a_drop_does_not_swallow_the_longer_line_that_its_words_joined(timed):
    lines = [*LINES[:2], f"{LINES[2]} Okay.", *LINES[4:]]
    edits = Edits(meeting(lines, timed=timed))
    assert (edits.curation.pinned, edits.curation.dropped) == ({3}, set())


def test_a_name_follows_a_speaker_whose_label_is_read_differently(timed):
    lines = [line.replace("Bram:", "Speaker 3:") for line in LINES]
    assert Edits(meeting(lines, timed=timed)).curation == replace(EDITED, names={"Speaker 3": "Bram Visser"})


def test_a_line_of_fillers_keeps_its_edit():
    Edits(meeting()).toggle_drop(5)
    assert Edits(meeting([*LINES, "Tomo: Mm-hmm.", "Ilse: Goodbye."])).curation.dropped == {5}


@pytest.mark.parametrize("shared", [1, 5, 7])
def test_next_weeks_call_gets_nothing_however_alike_it_opens(timed, shared):
    later = ["Bram: Our clay delivery was moved to the second Tuesday in March."] * (len(LINES) - shared)
    other = Edits(meeting([*LINES[:shared], *later], timed=timed))
    assert other.curation == Curation()
    assert ["may be another meeting" in notice for notice in other.notices] == [True] * (shared > 1)
    other.toggle_pin(0)
    assert Edits(meeting(timed=timed)).curation == EDITED


@pytest.mark.parametrize("seed", range(5))
def test_pins_follow_their_words_through_any_recutting_of_a_long_meeting(seed):
    chance = random.Random(seed)
    words = [f"w{chance.randrange(500)}" for _ in range(3000)]
    Edits(meeting([f"A: {' '.join(words[at : at + 10])}" for at in range(0, 3000, 10)])).toggle_pin(150)
    corrected = [
        word if 1490 < at < 1520 or chance.random() > 0.04 else "typo" for at, word in enumerate(words)
    ]
    recut = meeting([f"A: {' '.join(corrected[at : at + 5])}" for at in range(100, 3000, 5)])
    assert Edits(recut).curation.pinned == {280, 281}


def test_an_edit_whose_line_is_gone_is_reported_kept_and_applied_when_it_returns(timed):
    without = Edits(meeting(changed(4), timed=timed))
    assert without.curation.pinned == set()
    assert "1 saved edit fits no line" in without.notices[0]
    without.toggle_pin(0)
    assert Edits(meeting(timed=timed)).curation == replace(EDITED, pinned={0, 4})


def test_the_edit_of_a_deleted_line_does_not_move_to_its_twin(timed):
    lines = meeting(timed=timed).utterances
    assert Edits(Meeting("call.vtt", lines[:3] + lines[4:])).curation.dropped == set()


def test_toggles_replace_each_other_and_undo_walks_back():
    edits = Edits(meeting())
    states = []
    for change in (
        edits.toggle_pin,
        edits.toggle_drop,
        edits.toggle_drop,
        lambda _: edits.rename("Tomo", "T"),
    ):
        states.append(edits.curation)
        change(2)
    assert states == [Curation(), Curation(pinned={2}), Curation(dropped={2}), Curation()]
    while edits.undo():
        assert edits.curation == Edits(meeting()).curation == states.pop()
    assert states == saved_files() == []


def test_a_name_is_one_printable_line_and_an_empty_one_restores_the_label():
    edits = Edits(meeting())
    edits.rename("Tomo", " Tomo\n\x1bIto ")
    assert edits.curation.names == {"Tomo": "Tomo Ito"}
    edits.rename("Tomo", " ")
    assert edits.curation.names == {}


def test_open_browsers_lose_none_of_each_others_edits():
    browsers = [Edits(meeting()) for _ in LINES]
    with ThreadPoolExecutor(len(LINES)) as pool:
        list(pool.map(Edits.toggle_pin, browsers, range(len(LINES))))
    browsers[0].undo()
    browsers[1].reload()
    assert browsers[1].curation.pinned == set(range(1, len(LINES)))


@pytest.mark.parametrize(
    ("spoil", "word"),
    [
        (lambda text: text[:50], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"pin"', "7"), "damaged"),
        (lambda text: json.dumps({"version": 3}), "newer"),
    ],
)
def test_an_unusable_file_is_reported_and_never_overwritten(spoil, word):
    Edits(meeting()).toggle_pin(2)
    [path] = saved_files()
    path.write_text(spoiled := spoil(path.read_text()))
    edits = Edits(meeting())
    assert word in edits.notices[0] and str(path) in edits.notices[0]
    edits.toggle_pin(6)
    assert path.read_text() == spoiled
    assert Edits(meeting()).curation.pinned == {6}
    assert (
        Edits(meeting(["Ana: An entirely different talk about trains and their timetables."])).notices == ()
    )


@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_save_that_fails_spoils_nothing_and_goes_with_the_next(fault, monkeypatch):
    def fail(_):
        raise fault

    edits = Edits(meeting())
    edits.toggle_pin(0)
    with monkeypatch.context() as patch, pytest.raises((InputError, KeyboardInterrupt)):
        patch.setattr(os, "fsync", fail)
        edits.toggle_pin(2)
    assert (edits.curation.pinned, Edits(meeting()).curation.pinned) == ({0, 2}, {0})
    assert not list(store.default_folder().glob(".*.partial"))
    edits.toggle_pin(4)
    assert Edits(meeting()).curation.pinned == {0, 2, 4}


def test_a_kill_during_a_save_keeps_the_earlier_edits_and_frees_the_lock(start):
    Edits(meeting()).toggle_pin(0)
    script = f"""
import os
from meetsum_core.store.edits import Edits
from meetsum_core.meeting import Meeting
from meetsum_core.meeting import Utterance
os.fsync = lambda _: os.kill(os.getpid(), 9)
Edits(Meeting("call.vtt", {meeting().utterances!r})).toggle_pin(2)"""
    assert start(before=script).wait(60) == -9
    edits = Edits(meeting())
    edits.toggle_pin(4)
    assert (edits.curation.pinned, edits.notices) == ({0, 4}, ())


def test_edits_last_for_the_session_where_the_home_cannot_be_written(write, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(write("not a folder", "")))
    edits = Edits(meeting())
    with pytest.raises(InputError, match="not saved"):
        edits.toggle_pin(2)
    assert edits.curation.pinned == {2}


# Users have files like this one. Every later release must pass this test as it stands.
VERSION_1_NAME = "cf5c00009700000041044000eaa78a93008a85da0f0c6192a90bdc00c00000b3ef7739001c1f00cb-1.json"
VERSION_1 = """{
 "version": 1,
 "meeting": "call.vtt",
 "edits": [
  {
   "action": "pin",
   "text": "Um, I will phone the supplier about it. They open at nine on Friday.",
   "start": 20.0,
   "speaker": "Bram",
   "id": "u4",
   "word": 19,
   "name": null
  },
  {
   "action": "drop",
   "text": "Okay.",
   "start": 15.0,
   "speaker": "Tomo",
   "id": "u3",
   "word": 18,
   "name": null
  },
  {
   "action": "rename",
   "text": "Um, I will phone the supplier about it. They open at nine on Friday.",
   "start": 20.0,
   "speaker": "Bram",
   "id": "u4",
   "word": 19,
   "name": "Bram Visser"
  }
 ],
 "trace": "kjYnl+YkOT725kXQd/w65q6y9nFO3eZ+4zQ1pDx9yEDmaYnu8U6dbUNF5wFoQ7RYTuYrm6DA"
}"""


@pytest.mark.parametrize("lines", [LINES, changed(0, "Ilse: Morning, this is the weekly pottery call.")])
def test_a_version_1_file_opens(lines, tmp_path):
    (tmp_path / VERSION_1_NAME).write_text(VERSION_1)
    assert Edits(meeting(lines), tmp_path).curation == EDITED


def test_a_name_stays_with_the_voice_when_labels_are_swapped_but_not_with_one_corrected_line():
    Edits(meeting()).rename("Ilse", "Ilse Roth")
    swapped = [{"Ilse": "Bram", "Bram": "Ilse"}.get(line[:4], line[:4]) + line[4:] for line in LINES]
    assert Edits(meeting(swapped)).curation.names == {"Bram": "Ilse Roth"}
    corrected = changed(6, LINES[6].replace("Ilse", "Bram"))
    assert Edits(meeting(corrected)).curation.names == {"Ilse": "Ilse Roth"}


@pytest.mark.parametrize("index", [-1, len(LINES)])
def test_a_line_that_is_not_there_cannot_be_given_to_anyone(index):
    with pytest.raises(InputError, match="no line at index"):
        Edits(meeting()).reassign(index, "Tomo")


def test_a_browser_that_took_back_its_last_edit_still_sees_those_of_another():
    first = Edits(meeting())
    first.toggle_pin(0)
    first.undo()
    assert first.curation == Curation()
    Edits(meeting([*LINES, "Ilse: That is all, thank you for coming."])).toggle_drop(2)
    assert first.curation.dropped == {2}
