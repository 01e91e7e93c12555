import json
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import CancelledError
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import av
import jiwer
import numpy as np
import pytest

from browser.driving import Reader, browse
from meetsum_core import HeardWord, InputError, Rival, SpeechOptions, open_source
from meetsum_core.ingest.audio.transcribing import RECOGNIZERS
from meetsum_core.store.cache import forget
from meetsum_tui.browser.app import Browser
from meetsum_tui.request import OpenRequest

RATE = 22_050


class Scripted:
    """Hears a three-word sentence every second and a half."""

    def __init__(self):
        self.seconds = 0.0

    def recognize(self, clips):
        self.seconds += sum(map(len, clips)) / 16_000
        return [
            [
                word
                for at in np.arange(0, len(clip) / 16_000 - 1.5, 1.5).tolist()
                for word in self.sentence(at)
            ]
            for clip in clips
        ]

    @staticmethod
    def sentence(at):
        return [
            HeardWord("Paint", at, at + 0.5, 0.5, (Rival("Pain", 1, 0.5), Rival("Painted", 2, 0.1))),
            HeardWord("it", at + 0.5, at + 1, 1.0),
            HeardWord("green.", at + 1, at + 1.5, 0.9, (Rival("cream.", 1, 0.4),)),
        ]


def scripted(path, recognizer=None, *, speakers=None, **options):
    speech = SpeechOptions(recognizer=recognizer or Scripted(), speakers=speakers)
    return open_source(path, speech=speech, as_is=True, **options).meeting


def words(text):
    return " ".join(re.findall(r"\w+", text.lower()))


def test_the_first_run_hears_words_times_voices_and_alternatives(
    tiny, turns, talk, record, command, monkeypatch
):
    path = record("garden 2031-05-06.wav", talk / 200)  # very faint
    status, out, err = command("transcribe", path, "--speech-model", "tiny", "--format", "json")
    assert status == 0, err
    meeting = open_source(path).meeting
    assert json.loads(out)["has_human"] is False
    assert str(meeting.date) == "2031-05-06"
    for number, turn in enumerate(turns):
        lines = [line for line in meeting.utterances if number * 10 - 0.5 <= line.start < number * 10 + 6]
        assert jiwer.wer(words(turn.text), words(" ".join(line.text for line in lines))) < 0.3
        assert {line.speaker for line in lines} == {f"Speaker {number % 2 + 1}"}
    assert sum(len(hypotheses) > 1 for hypotheses in meeting.asr.lists) > len(meeting.utterances) / 2

    monkeypatch.setitem(sys.modules, "meetsum_core.ingest.audio.transcribing", None)  # once is enough
    copy = path.rename("copy.wav")
    assert "green" in command("summarize", copy, "--method", "mmr", "--ratio", "100%")[1]
    path.with_name("human.txt").write_text("\n".join(f"{turn.voice}: {turn.text}" for turn in turns))
    both = open_source("human.txt", asr=copy).meeting
    assert both.has_human
    assert "paint" in both.asr.lists[5][0].text
    assert command("transcript", "human.txt", "--asr", copy)[0] == 0


def test_a_list_holds_every_path_through_the_rivals_likeliest_first(turns, record):
    hypotheses = scripted(record("a.wav", turns[0].samples)).asr.lists[0]
    expected = {"Paint it green.": 1, "Pain it green.": 0.5, "Paint it cream.": 0.4, "Pain it cream.": 0.2}
    expected |= {"Painted green.": 0.1, "Painted cream.": 0.04}
    assert [h.text for h in hypotheses] == list(expected)
    assert [h.score for h in hypotheses] == pytest.approx([0.8 * odds for odds in expected.values()])


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.mp3", "mp3"),
        ("a.m4a", "aac"),
        ("a.mp4", "aac"),
        ("a.webm", "libopus"),
        ("a.ogg", "libopus"),
        ("a.flac", "flac"),
    ],
)
def test_each_container_is_known_by_its_content_and_keeps_its_clock(name, codec, turns, tmp_path):
    with av.open(str(tmp_path / name), "w") as file:
        stream = file.add_stream(codec, rate=48_000)
        frame = av.AudioFrame.from_ndarray(np.pad(turns[0].samples, (3 * RATE, 0))[None], "flt", "mono")
        frame.sample_rate, frame.pts = RATE, 0
        file.mux([*stream.encode(frame), *stream.encode()])
    meeting = scripted((tmp_path / name).rename("no ending: at all"))
    assert meeting.utterances[0].start == pytest.approx(2.8, abs=0.4)


def test_channels_tell_apart_two_callers_who_sound_the_same(turns, record):
    said = [np.pad(turns[n].samples, (0, 10 * RATE - len(turns[n].samples))) for n in (0, 2, 2, 0)]
    left, right = (np.concatenate([said[turn] * (turn % 2 == side) for turn in range(4)]) for side in (0, 1))
    call = scripted(record("call.wav", [left, right]), speakers=2)
    inside = [line for line in call.utterances if line.end - line.start < 2]
    assert {(int(line.start + 0.5) // 10 % 2, line.speaker) for line in inside} == {
        (0, "Speaker 1"),
        (1, "Speaker 2"),
    }
    alone = scripted(record("alone.wav", said[0]))
    assert alone.speakers == ()
    assert "told apart" in alone.notices[0]


def test_the_number_of_speakers_changes_without_transcribing_again_and_is_remembered(talk, record):
    path, later = record("a.wav", talk), Scripted()
    assert len(scripted(path).speakers) == 2
    assert scripted(path, later, speakers=1).speakers == scripted(path, later).speakers == ("Speaker 1",)
    assert later.seconds == 0
    forget(path.name)
    assert len(scripted(path, later).speakers) == 2
    assert later.seconds > 15


def test_the_glossary_s_names_reach_the_recognizer(turns, record, command, monkeypatch, tmp_path):
    given = []
    monkeypatch.setitem(RECOGNIZERS, "whisper", lambda options, *_: given.append(options.hints) or Scripted())
    (tmp_path / "glossary.txt").write_text("# ours\nErigon: Aragon\nIlse Brandt\n")
    assert command("transcribe", record("a.wav", turns[0].samples))[0] == 0
    assert given == [("Erigon", "Ilse Brandt")]


def test_a_stopped_run_resumes(turns, record):
    path = record("long.wav", np.concatenate([turn.samples for turn in turns] * 4))
    whole, rest = Scripted(), Scripted()
    expected = scripted(path, whole)
    forget(path.name)

    def stop(lines):
        raise CancelledError

    with pytest.raises(CancelledError):
        scripted(path, arrivals=stop)
    assert scripted(path, rest).utterances == expected.utterances
    assert rest.seconds < whole.seconds - 20


def test_what_holds_no_speech_gets_one_line_and_needs_no_model(record, command, tmp_path):
    clock = np.arange(8 * RATE) / RATE
    pitch = 220 * 2 ** (np.array([0, 4, 7, 12])[(clock * 3).astype(int) % 4] / 12)
    tune = (
        sum(np.sin(2 * np.pi * pitch * n * clock) / n for n in (1, 2, 3)) * np.exp(-3 * (clock * 3 % 1)) / 3
    )
    (tmp_path / "cut.m4a").write_bytes(b"\0\0\0\x20ftypM4A " + bytes(500))
    with av.open(str(tmp_path / "mute.mp4"), "w") as file:
        stream = file.add_stream("mpeg4", rate=5, width=32, height=32)
        file.mux([*stream.encode(av.VideoFrame(32, 32, "yuv420p")), *stream.encode()])
    causes = {
        record("silence.wav", 0 * clock): "is silent",
        record("music.wav", tune): "holds no speech",
        record("empty.wav", clock[:0]): "empty",
        tmp_path / "cut.m4a": "is damaged",
        tmp_path / "mute.mp4": "no sound track",
    }
    for path, cause in causes.items():
        status, out, err = command("minutes", path, "--speech-model", "no such model")
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert f"{path.name} " in err
        assert cause in err


def test_without_the_extra_the_message_gives_the_command(record, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    for module in ("transcribing", "sound"):
        monkeypatch.delitem(sys.modules, f"meetsum_core.ingest.audio.{module}", raising=False)
    with pytest.raises(InputError, match=r'pip install "\.\[audio\]"'):
        open_source(record("a.wav", np.zeros(RATE)))


def test_a_failed_download_names_the_way_round_it(turns, record, tmp_path):
    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

        do_HEAD = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HUB_CACHE": str(tmp_path / "hub")}
        arguments = [sys.executable, "-m", "meetsum_tui", "transcribe", record("a.wav", turns[0].samples)]
        done = subprocess.run(arguments, env=os.environ | hub, capture_output=True, text=True)
        server.shutdown()
    assert done.returncode == 1
    assert re.fullmatch(
        r"meetsum-tui: .*cannot be downloaded.*--speech-model\.", done.stderr.splitlines()[-1]
    )


def test_a_folder_of_transcripts_starts_no_transcription(record, command, tmp_path):
    for name in ("call.wav", "other.wav"):
        record(name, np.zeros(RATE))
    (tmp_path / "call.txt").write_text("Ana: We paint the table green.\n")
    assert command("summarize", ".", "--method", "mmr")[0] == 0
    assert command("transcribe", ".")[2].count("is silent") == 2


async def test_the_browser_shows_lines_as_they_arrive_and_then_the_meeting(turns, record, monkeypatch):
    seen = []

    class Watched(Scripted):
        def recognize(self, clips):
            while len(clips[-1]) < 20 * 16_000 and not seen:  # the last clip waits for the first to show
                time.sleep(0.01)
            return super().recognize(clips)

    monkeypatch.setattr("meetsum_core.ingest.audio.transcribing.cpu_count", lambda **_: 2)
    path = record("a.wav", np.concatenate([turn.samples for turn in turns] * 2))
    request = OpenRequest(str(path), as_is=True, speech=SpeechOptions(recognizer=Watched()))
    async with Browser(recording=request).run_test() as pilot:
        reader = Reader(pilot)
        try:
            await reader.until(lambda: "Paint it green." in reader.text)
            assert "Transcribing" in reader.footer
        finally:
            seen.append(True)
        await reader.until(lambda: "Speaker 2" in reader.text)


async def test_one_key_plays_from_the_line_and_the_cursor_follows(record, tmp_path, monkeypatch):
    cues = (
        f"00:01:0{n / 2:.3f} --> 00:01:0{n / 2 + 0.4:.3f}\n<v {'AB'[n % 2]}>This is line {n}."
        for n in range(4)
    )
    (tmp_path / "call.en.vtt").write_text("\n\n".join(("WEBVTT", *cues)))
    player, asked = tmp_path / "ffplay", tmp_path / "asked"
    player.write_text(f'#!/bin/sh\necho $$ "$@" > {asked}\nexec {shutil.which("sleep")} 60\n')
    player.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    async with browse("call.en.vtt") as reader:
        await reader.press("j", "l")
        assert "No recording" in reader.footer
        recording = record("call.wav", np.zeros(RATE))
        reader.send("l")
        await reader.until(lambda: reader.cursor == 3 and asked.exists())
        assert "Playing" in reader.footer
        pid, *arguments = asked.read_text().split()
        assert arguments[-3:] == ["-ss", "60.30", str(recording)]
        await reader.press("l")
        await reader.until(lambda: subprocess.run(["/bin/sh", "-c", f"kill -0 {pid}"]).returncode)
