"""A recording as sentences. Runs a recognizer, a worker to a core, and keeps each clip for a later run."""

import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from heapq import nlargest
from itertools import groupby, islice, pairwise
from pathlib import Path
from statistics import fmean
from threading import Event

import msgspec
import numpy as np
from joblib import cpu_count

from meetsum_core.common.clock import format_time
from meetsum_core.common.jobs import Progress
from meetsum_core.common.printable import one_line
from meetsum_core.common.speech import HeardWord, Recognizer, Rival, SpeechOptions
from meetsum_core.errors import InputError
from meetsum_core.ingest import naming
from meetsum_core.ingest.assembly import assemble
from meetsum_core.ingest.audio.sound import FRAME_SECONDS, Clip, Sound, mono
from meetsum_core.ingest.audio.voices import Voiceprint, name_voices, voiceprints
from meetsum_core.ingest.audio.whisper import WhisperRecognizer
from meetsum_core.ingest.nbest import hypothesis_of
from meetsum_core.ingest.segments import Segment, Word, words_of
from meetsum_core.ingest.sentences import find_cuts, is_punctuated
from meetsum_core.meeting import MADE_DEPTH, Arrivals, Hypothesis
from meetsum_core.store.cache import Cache, digest

# Each is built from the options, the workers, the threads of each, a Progress and a sign to stop.
RECOGNIZERS: dict[str, Callable[[SpeechOptions, int, int, Progress, Event], Recognizer]] = {
    "whisper": WhisperRecognizer
}

_CLIPS = Cache("clips-1", 256 * 2**20)
_MOST_WORKERS, _CLIPS_AT_ONCE, _LARGEST_BATCH = 4, 8, 4  # which bound the memory
_SILENCE = 1e-4
_Reading = tuple[float, tuple[Word, ...]]  # its odds against the best, and its words


class _HeardClip(msgspec.Struct):
    words: list[HeardWord]
    prints: list[Voiceprint]
    end: float


def transcribe(
    path: Path, key: str, options: SpeechOptions, progress: Progress, arrivals: Arrivals | None
) -> tuple[list[Segment], tuple[str, ...]]:
    """The sentences, and what the user should know about them."""
    with naming(name := one_line(path.name)):
        sound = Sound(path)
    key = digest(key, f"{options.model} {options.language}")
    heard: list[_HeardClip] = []

    def add(clip: _HeardClip) -> None:
        heard.append(clip)
        if arrivals:
            arrivals(assemble(_sentences(clip.words, [None] * len(clip.words)), name).utterances)

    def report() -> None:
        """Counts from where this run took over, so that the time left is right."""
        done = (heard[-1].end if heard else 0) - resumed
        total = max(sound.duration, sound.position) - resumed if sound.duration else 0
        minutes = math.ceil((total - done) / done * spent / 60) if done and total else 0
        progress(f"Transcribing, {minutes} min left" if minutes else "Transcribing", int(done), int(total))

    with sound.file:
        while stored := _CLIPS.get(digest(key, str(len(heard))), name):
            add(msgspec.msgpack.decode(stored, type=_HeardClip))
        resumed, spent = heard[-1].end if heard else 0, 0.0
        batch = 1 if arrivals else _LARGEST_BATCH
        with closing(_recognized(sound.clips(resumed, report), options, progress, report, batch)) as fresh:
            for clip, spent in fresh:  # noqa: B007
                _CLIPS.put(digest(key, str(len(heard))), name, msgspec.msgpack.encode(clip))
                add(clip)
    if not (words := [word for clip in heard for word in clip.words]):
        if not sound.position:
            raise InputError(f"{name} is damaged or empty: no sound can be read from it.")
        if sound.peak < _SILENCE:
            raise InputError(f"{name} is silent. Check that the microphone was on.")
        raise InputError(f"{name} holds no speech, only other sounds.")
    progress("Telling the voices apart", 0, 0)
    speakers = name_voices([each for clip in heard for each in clip.prints], options.speakers)
    notices = []
    if sound.is_damaged or sound.position < 0.9 * sound.duration - 1:
        notices.append(f"the file is damaged or cut short; {format_time(sound.position)} of it could be read")
    if (found := len(set(speakers) - {None})) == 0:
        notices.append("no two voices could be told apart, so no line has a speaker; --speakers N may help")
    elif found < (options.speakers or 0):
        notices.append(f"only {found} of the {options.speakers} voices could be told apart")
    return list(_sentences(words, speakers)), tuple(notices)


def _recognized(
    clips: Iterator[Clip], options: SpeechOptions, progress: Progress, report: Callable[[], None], batch: int
) -> Generator[tuple[_HeardClip, float], None, None]:
    """Each clip in order, with the seconds of work so far. Each worker starts with `batch` clips."""
    cores = cpu_count(only_physical_cores=True)
    if not (ahead := list(islice(clips, min(batch * min(cores, _MOST_WORKERS), _CLIPS_AT_ONCE)))):
        return  # and no model is fetched for silence
    workers = min(cores, _MOST_WORKERS, len(ahead))
    recognizer, stopped = options.recognizer, Event()
    if isinstance(recognizer, str):
        recognizer = RECOGNIZERS[recognizer](options, workers, cores // workers, progress, stopped)
    pending: deque[Future[list[_HeardClip]]] = deque()
    pool, began = ThreadPoolExecutor(workers), time.monotonic()
    try:
        while ahead:
            # Clips decode faster together. A round of batches waits in line while the one before it runs.
            size = min(math.ceil(len(ahead) / workers), _LARGEST_BATCH)
            for at in range(0, len(ahead), size):
                pending.append(pool.submit(_hear, recognizer, ahead[at : at + size]))
            ahead = list(islice(clips, _CLIPS_AT_ONCE))
            while len(pending) > (workers - 1 if ahead else 0):
                while not wait([pending[0]], timeout=0.2).done:
                    report()
                yield from ((clip, time.monotonic() - began) for clip in pending.popleft().result())
    finally:
        stopped.set()
        pool.shutdown(wait=False, cancel_futures=True)


def _hear(recognizer: Recognizer, clips: Sequence[Clip]) -> list[_HeardClip]:
    heard = []
    for clip, found in zip(clips, recognizer.recognize([mono(clip.stereo) for clip in clips]), strict=True):
        words = [word._replace(text=text) for word in found if (text := one_line(word.text))]
        end = float(clip.places[-1] + 1) * FRAME_SECONDS
        placed = [_placed(word, clip) for word in words]
        heard.append(_HeardClip(placed, voiceprints(clip.stereo, words), end))
    return heard


def _placed(word: HeardWord, clip: Clip) -> HeardWord:
    """On the recording's clock. A word that reaches across a removed silence keeps its longer side."""
    first = min(int(word.start / FRAME_SECONDS), len(clip.places) - 1)
    places = clip.places[first : max(int(word.end / FRAME_SECONDS), first + 1)]
    side = max(np.split(places, np.flatnonzero(np.diff(places) > 1) + 1), key=len)
    return word._replace(start=int(side[0]) * FRAME_SECONDS, end=int(side[-1] + 1) * FRAME_SECONDS)


def _sentences(heard: Sequence[HeardWord], speakers: Sequence[str | None]) -> Iterator[Segment]:
    for speaker, turn in groupby(zip(heard, speakers, strict=True), key=lambda pair: pair[1]):
        words = [word for word, _ in turn]
        whole = Segment([Word(f"{word.text} ", None, word.start, word.end) for word in words])
        for first, last in pairwise(find_cuts([whole], is_punctuated([whole]))):
            yield _sentence(words[first:last], speaker)


def _sentence(words: Sequence[HeardWord], speaker: str | None) -> Segment:
    """Paths through the words and their rivals. Each has the best one's confidence, times its odds."""
    paths: list[list[_Reading]] = [[(1.0, ())], *([] for _ in words)]
    best: list[Word] = []
    for at, word in enumerate(words):
        reached = nlargest(MADE_DEPTH, paths[at], key=lambda path: path[0])
        best += words_of(word.text, speaker, word.start, word.end, word.confidence)
        for text, span, odds in (Rival(word.text, 1, 1.0), *word.rivals):
            if at + span <= len(words):
                added = tuple(words_of(text, score=word.confidence * odds))
                paths[at + span] += [(so_far * odds, said + added) for so_far, said in reached]
    score = fmean(word.confidence for word in words)
    readings: dict[str, Hypothesis] = {}
    for odds, said in [(1.0, tuple(best)), *nlargest(MADE_DEPTH, paths[-1], key=lambda path: path[0])]:
        if said:
            reading = hypothesis_of(said, score * odds)
            readings.setdefault(reading.text.casefold(), reading)
    return Segment(best, new_turn=True, score=score, alternatives=tuple(readings.values())[1:MADE_DEPTH])
