"""A recording as clips of speech, with the silence and music taken out. Holds one clip at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np

from meetsum_core.common.arrays import Ints
from meetsum_core.common.speech import RATE, Samples
from meetsum_core.errors import InputError
from meetsum_core.models.sessions import open_session

_FRAME, _CONTEXT = 512, 64  # samples that the speech detector judges, and that it sees before them
FRAME_SECONDS = _FRAME / RATE
_BLOCK = 256 * _FRAME
_SPEECH_STARTS, _SPEECH_GOES_ON = 0.5, 0.35  # Silero's own thresholds
_SHORTEST_SPEECH = 8  # frames, also Silero's
_MARGIN = 10  # frames kept either side of speech
_LONGEST_CLIP, _SHORTEST_CLIP = 930, 750  # frames; Whisper hears 30 seconds at a time
_LATEST = 6 * 3600  # seconds; where no length is stated, a later time stamp is damage
_LOUDNESS, _FAINTEST = 0.08, 0.003
_DETECTOR = Path(__file__).parents[2] / "models" / "speech.onnx"


class Clip(NamedTuple):
    stereo: Samples  # a row for each channel
    places: Ints  # of each frame in the recording


class _Frame(NamedTuple):
    place: int
    stereo: Samples
    chance: float  # of being speech


def mono(stereo: Samples) -> Samples:
    """Channels that were wired against each other would cancel out."""
    left, right = stereo
    mixed: Samples = (left + right if (left * right).sum() >= 0 else left - right) / 2
    return mixed


class Sound:
    def __init__(self, path: Path) -> None:
        try:
            offline = {"protocol_whitelist": "file"}  # a playlist under a recording's name must not fetch
            self.file = av.open(f"file:{path}", options=offline, metadata_errors="replace")
        except av.FFmpegError as error:
            problem = "is damaged or was cut short: no audio can be read from it. Copy or save it again."
            raise InputError(problem) from error
        if not self.file.streams.audio:
            raise InputError("has no sound track. Open a recording that was made with sound.")
        self.duration = (self.file.duration or 0) / av.time_base  # as stated, which a live recording does not
        self.position = 0.0  # seconds read so far
        self.is_damaged = False
        self.peak = 0.0

    def clips(self, start: float, report: Callable[[], None]) -> Iterator[Clip]:
        frames: list[_Frame] = []
        for frame in _speech(self._frames(round(start / FRAME_SECONDS), report)):
            frames.append(frame)
            if len(frames) == _LONGEST_CLIP:
                chances = np.array([frame.chance for frame in frames[_SHORTEST_CLIP:]])
                cut = _SHORTEST_CLIP + 4 + int(np.convolve(chances, np.hanning(9), "valid").argmin())
                yield _clip(frames[:cut])
                del frames[:cut]
        if sum(frame.chance >= _SPEECH_STARTS for frame in frames) >= _SHORTEST_SPEECH:
            yield _clip(frames)

    def _frames(self, first: int, report: Callable[[], None]) -> Iterator[_Frame]:
        detector = open_session(_DETECTOR)
        hidden = cell = np.zeros((1, 1, 128), np.float32)
        heard, places = np.zeros(_CONTEXT, np.float32), range(0)
        for block in self._blocks():
            block = np.pad(np.nan_to_num(block).clip(-1, 1), ((0, 0), (0, -block.shape[1] % _FRAME)))
            places = range(places.stop, places.stop + block.shape[1] // _FRAME)
            self.position, self.peak = places.stop * FRAME_SECONDS, max(self.peak, float(np.abs(block).max()))
            report()
            if places.stop + _LONGEST_CLIP < first:
                continue
            heard = np.concatenate([heard[-_CONTEXT:], mono(block) / max(2 * self.peak, _FAINTEST)])
            rows = np.lib.stride_tricks.sliding_window_view(heard, _CONTEXT + _FRAME)[::_FRAME]
            chances, hidden, cell = detector.run(None, {"input": rows.copy(), "h": hidden, "c": cell})
            for place, stereo, chance in zip(places, np.hsplit(block, len(rows)), chances, strict=True):
                if place >= first:
                    yield _Frame(place, stereo.copy(), chance)

    def _blocks(self) -> Iterator[Samples]:
        """Off the main thread, where PyAV's resampler would swallow a Ctrl-C."""
        blocks = self._resampled()
        with ThreadPoolExecutor(1) as reader:
            while (block := reader.submit(next, blocks, None).result()) is not None:
                yield block

    def _resampled(self) -> Iterator[Samples]:
        """A gap in the file's clock, as when a call drops out, comes as quarter seconds of silence."""
        fifo, resampler, form = av.AudioFifo(), av.AudioResampler(), None
        silence = av.AudioFrame.from_ndarray(np.zeros((2, RATE // 4), np.float32), "fltp", "stereo")
        silence.sample_rate = RATE
        origin = (self.file.start_time or 0) / av.time_base
        for frame in self._decoded():
            if form != (form := (frame.format.name, frame.layout.name, frame.rate)):
                resampler = av.AudioResampler("fltp", "stereo", RATE)
            gap = min((frame.time or 0) - origin, self.duration or _LATEST) - fifo.samples_written / RATE
            for part in [*[silence] * int(gap * 4), *resampler.resample(frame)]:
                part.pts, part.time_base = None, Fraction(1, RATE)
                fifo.write(part)
                while block := fifo.read(_BLOCK):
                    yield block.to_ndarray().astype(np.float32, copy=False)
        if block := fifo.read():
            yield block.to_ndarray().astype(np.float32, copy=False)

    def _decoded(self) -> Iterator[av.AudioFrame]:
        """Reads on past a bad packet, and as far as a file that was cut short goes."""
        try:
            for packet in self.file.demux(audio=0):
                try:
                    yield from packet.decode()
                except av.FFmpegError:
                    self.is_damaged = True
        except av.FFmpegError:
            self.is_damaged = True


def _speech(frames: Iterator[_Frame]) -> Iterator[_Frame]:
    before: deque[_Frame] = deque(maxlen=_MARGIN + 1)
    margin = 0
    for frame in frames:
        before.append(frame)
        if frame.chance >= (_SPEECH_GOES_ON if margin else _SPEECH_STARTS):
            margin = _MARGIN + 1
        if margin:
            margin -= 1
            yield from before
            before.clear()


def _clip(frames: list[_Frame]) -> Clip:
    """At one loudness: Whisper misses words in a faint recording."""
    stereo = np.hstack([frame.stereo for frame in frames])
    stereo *= _LOUDNESS / max(float(mono(stereo).std()), 1e-9)
    return Clip(stereo.clip(-1, 1), np.array([frame.place for frame in frames]))
