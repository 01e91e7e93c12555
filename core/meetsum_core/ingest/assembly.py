"""From a reader's segments to a meeting of sentence-like utterances."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, starmap

from meetsum_core.common.printable import counted
from meetsum_core.ingest import limits
from meetsum_core.ingest.nbest import Lists, Span, recognition, regrouped
from meetsum_core.ingest.segments import Segment, Word, may_be_unspaced, text_of
from meetsum_core.ingest.sentences import ends_sentence, find_cuts, is_punctuated, is_scrap, resumes
from meetsum_core.meeting import Chapter, Meeting, Utterance

_FEWEST_COPIED_WORDS = 8
_RESTART = 120.0  # seconds by which a clock must fall back to have started again


def assemble(segments: Iterable[Segment], name: str, *, recognized: bool = False) -> Meeting:
    spoken, count = [], 0
    for segment in segments:
        limits.check(count := count + len(segment.words), limits.MAX_WORDS, "words")
        if segment.words:
            spoken.append(segment)
    spoken, joined = _with_whole_words(_without_copied_channel(spoken))
    if len(spoken) > 20 and count < 1.5 * len(spoken):
        for segment in spoken:
            segment.wrapped = True  # a word at a time
    _number_recordings(spoken)
    punctuated = is_punctuated(spoken)
    recordings: dict[str | None, dict[str | None, list[int]]] = {}
    for position, segment in enumerate(spoken):
        recordings.setdefault(segment.recording, {}).setdefault(segment.channel, []).append(position)

    def words(sentence: Sequence[Span]) -> list[Word]:
        return [word for position, first, last in sentence for word in spoken[position].words[first:last]]

    sentences: list[list[Span]] = []
    for channels in recordings.values():
        if len(channels) > 1:
            _name_channels([spoken[at] for positions in channels.values() for at in positions])
        runs = [run for channel in channels.values() for run in _runs(spoken, channel, punctuated)]
        found = sorted(sentence for run in runs for sentence in _sentences(spoken, run, punctuated))
        if len(channels) > 1 and all(words(sentence)[0].start is not None for sentence in found):
            found.sort(key=lambda sentence: words(sentence)[0].start or 0)
        sentences += found
    utterances, over_silence = [], set()
    titles: dict[int, str | None] = {0: None}
    for at, sentence in enumerate(sentences):
        position, first, _ = sentence[0]
        opener = spoken[position]
        recording = opener.recording if len(recordings) > 1 else None
        utterances.append(_utterance(str(at + 1), words(sentence), recording))
        if opener.heading and first == 0:
            titles[at] = opener.heading
        if opener.over_silence:
            over_silence.add(utterances[at].id)
    return Meeting(
        name,
        tuple(utterances),
        asr=regrouped(spoken, sentences, name) if recognized else None,
        has_human=not recognized,
        chapters=tuple(starmap(Chapter, titles.items())) if len(titles) > 1 else (),
        notices=(f"joined {counted(joined, 'word')} cut between segments",) if joined else (),
        over_silence=frozenset(over_silence),
    )


def by_time(segments: Sequence[Segment]) -> list[Segment]:
    """For formats whose lines may come in any order. Recordings keep theirs."""
    spoken = [segment for segment in segments if segment.words]
    if any(segment.words[0].start is None for segment in spoken):
        return spoken
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(segment.recording for segment in spoken))}
    return sorted(spoken, key=lambda segment: (ranks[segment.recording], segment.words[0].start))


def from_rows(name: str, utterances: Sequence[Utterance], heard: Lists = ()) -> Meeting:
    """For files with ids of their own: a blank one is numbered, and a repeated one gets a suffix."""
    taken = {utterance.id for utterance in utterances}
    uses: dict[str, int] = {}
    unique = []
    for number, utterance in enumerate(utterances, 1):
        stem = label = utterance.id or str(number)
        if stem in uses or (not utterance.id and stem in taken):
            while label in taken:
                uses[stem] = uses.get(stem, 1) + 1
                label = f"{stem}#{uses[stem]}"
        uses.setdefault(stem, 1)
        taken.add(label)
        unique.append(utterance if label == utterance.id else replace(utterance, id=label))
    return Meeting(name, tuple(unique), recognition(heard, name) if heard else None, has_human=not heard)


def _without_copied_channel(segments: list[Segment]) -> list[Segment]:
    """Both channels of a stereo recording may hold the same sound, and each is then transcribed."""
    heard: dict[str | None, set[tuple[str | None, str, int]]] = {}
    for segment in segments:
        if segment.channel is not None:
            words = ((segment.recording, word.text, round(word.start or 0)) for word in segment.words)
            heard.setdefault(segment.channel, set()).update(words)
    if len(heard) != 2:
        return segments
    (channel, left), (_, right) = heard.items()
    is_copy = len(left & right) >= max(0.8 * len(right), _FEWEST_COPIED_WORDS)
    return [segment for segment in segments if not is_copy or segment.channel in (channel, None)]


def _with_whole_words(segments: list[Segment]) -> tuple[list[Segment], int]:
    whole, joined = segments[:1], 0
    for segment in segments[1:]:
        head, tail = whole[-1].words[-1], segment.words[0]
        is_cut = segment.joins_word and not may_be_unspaced(head.text)
        if is_cut and (not tail.text[0].isupper() or head.text[-2].isalpha()):
            whole[-1].words[-1] = head._replace(text=head.text.rstrip() + tail.text, end=tail.end)
            del segment.words[0]
            joined += 1
        if segment.words:
            whole.append(segment)
    return whole, joined


def _number_recordings(segments: Sequence[Segment]) -> None:
    """Where transcripts were pasted together, the clock starts again."""
    if any(segment.recording or segment.channel for segment in segments):
        return
    number, latest = 1, 0.0
    for segment in segments:
        if (start := segment.words[0].start) is not None:
            number += start + _RESTART < latest and start < latest / 10
            latest = start
        segment.recording = str(number)


def _name_channels(segments: Sequence[Segment]) -> None:
    """Each side of a call has a channel, which is all that some files say of who speaks."""
    if not any(word.speaker for segment in segments for word in segment.words):
        for segment in segments:
            speaker = segment.channel and f"Channel {segment.channel.removeprefix('ch_')}"
            segment.words = [word._replace(speaker=speaker) for word in segment.words]


def _runs(segments: Sequence[Segment], positions: Sequence[int], punctuated: bool) -> list[list[int]]:
    """Groups segments by turn. A sentence that someone talks across stays in one run."""
    runs: list[list[int]] = []
    # A speaker's last run, and the words said by its end.
    latest: dict[str | None, tuple[list[int], int]] = {}
    said = 0
    for position in positions:
        segment = segments[position]
        run, said_then = latest.get(segment.words[0].speaker, ([], 0))
        goes_on = bool(run) and not (segment.new_turn or segment.heading)
        goes_on = goes_on and segment.over_silence == segments[run[-1]].over_silence
        if goes_on and said > said_then:
            goes_on = punctuated and resumes(segments[run[-1]].words[-1], segment.words[0], said - said_then)
            between = [word.text for word in segments[runs[-1][-1]].words]  # may be part of this sentence
            goes_on &= not (between[0].islower() and is_scrap(between) and not ends_sentence(between[-1]))
        if not goes_on:
            runs.append(run := [])
        run.append(position)
        said += len(segment.words)
        latest[segment.words[-1].speaker] = run, said
    return runs


def _sentences(segments: Sequence[Segment], run: Sequence[int], punctuated: bool) -> Iterator[list[Span]]:
    edges = list(accumulate((len(segments[at].words) for at in run), initial=0))
    for first, last in pairwise(find_cuts([segments[at] for at in run], punctuated)):
        touched = range(bisect_right(edges, first) - 1, bisect_left(edges, last))
        yield [(run[n], max(first - edges[n], 0), min(last, edges[n + 1]) - edges[n]) for n in touched]


def _utterance(number: str, words: Sequence[Word], recording: str | None) -> Utterance:
    start = next((round(word.start, 3) for word in words if word.start is not None), None)
    end = next((round(word.end, 3) for word in reversed(words) if word.end is not None), None)
    if start is not None and end is not None:
        end = max(start, end)
    return Utterance(number, text_of(words), words[0].speaker, start, end, recording)
