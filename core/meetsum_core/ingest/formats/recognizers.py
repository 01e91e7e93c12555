"""Finds the phrases in a recognizer's JSON. Most files say everything two or three times over."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from meetsum_core.errors import InputError
from meetsum_core.ingest import limits
from meetsum_core.ingest.assembly import assemble, by_time
from meetsum_core.ingest.formats.columns import in_milliseconds
from meetsum_core.ingest.formats.json_fields import TICK, Fields, overlay, read_phrase, read_words, rescaled
from meetsum_core.ingest.segments import Segment
from meetsum_core.meeting import Meeting

# Where phrases are kept, the fullest first.
_PHRASE_LISTS = """recognizedphrases phrases monologues segments utterances transcription speakers chunks
    results meetingtranscripts sentences transcript transcripts entries turns""".split()
_WRAPPERS = ("response", "results", "result", "output", "data", "transcript", "transcription", "inlineresult")
_OWN_SPEECH = ("text", "transcript", "displaytext")


def read(documents: Sequence[Any], name: str) -> Meeting:
    nodes = [node for document in documents for node in (document if type(document) is list else [document])]
    limits.check(len(nodes), limits.MAX_WORDS, "entries")
    found = [_phrases(node) if type(node) is dict else None for node in nodes]
    if nodes and all(phrases is None for phrases in found) and not _are_phrases(nodes):
        raise _unknown_shape(nodes[0])
    if all(phrases is None for phrases in found):
        if len(nodes) == 1:
            nodes[0].pop("name", None)  # the job's, not a speaker's
        segments = _read_list(nodes)
        recognized = any(s.alternatives or s.score is not None or _has_scores(s) for s in segments)
        recognized = recognized or any(
            Fields(node).objects("result", "alternatives", "nbest") for node in nodes[:50]
        )
        recognized = recognized or (
            len(documents) == len(nodes) and not any(w.speaker for s in segments for w in s.words)
        )
    else:
        segments = [
            s
            for node, some in zip(nodes, found, strict=True)
            for s in (_read_list([node]) if some is None else some)
        ]
        recognized = True
    spans = [
        (s.words[0].start, s.words[-1].end, sum(len(w.text) for w in s.words)) for s in segments if s.words
    ]
    if in_milliseconds(spans):
        segments = [rescaled(segment, 0.001) for segment in segments]
    if any(segment.recording for segment in segments):
        segments = by_time(segments)
    return assemble(segments, name, recognized=recognized)


def _phrases(node: dict[str, Any], depth: int = 0) -> list[Segment] | None:
    """None for an object that holds no list of phrases, and so may be one itself."""
    fields = Fields(node)
    if isinstance(node.get("items"), list) and node.keys() & {"transcripts", "speaker_labels", "segments"}:
        return _aws(fields)
    if depth and (items := fields.objects("items")) and "alternatives" in items[0]:
        return _aws(fields)
    if channels := fields.objects("channels"):
        return _deepgram(_read_list(channels))
    for key in _PHRASE_LISTS:
        if (nodes := fields.objects(key)) and _are_phrases(nodes):
            return _google(nodes) if key == "results" else _read_list(nodes)
    inner = [fields.named(key) for key in _WRAPPERS]
    files = {key: value for key, value in node.items() if "://" in key}  # Google's batch results
    for value in inner if depth < 5 else ():
        if type(value) is dict and (found := _phrases(value, depth + 1)) is not None:
            return found
    if 0 < depth < 5 and files:
        by_file = {key: _phrases(value, depth + 1) for key, value in files.items() if type(value) is dict}
        return [
            replace(s, recording=Fields({"recording": k}).label("recording"))
            for k, v in by_file.items()
            for s in v or ()
        ]
    if any(fields.named(key) == [] for key in _PHRASE_LISTS) and not _is_phrase(node, alone=True):
        return []
    return None


def _are_phrases(nodes: Sequence[Any]) -> bool:
    return any(_is_phrase(node, alone=len(nodes) == 1) for node in nodes[:200])


def _is_phrase(node: Any, *, alone: bool) -> bool:
    if type(node) is not dict:
        return False
    fields = Fields(node)
    lists = fields.objects("alternatives", "nbest", "elements", "words", "result")
    if (lists and Fields(lists[0]).get("text") is not None) or isinstance(fields.named(*_OWN_SPEECH), str):
        return True
    if lists and Fields(lists[0]).objects("words", "items", "result"):
        return True
    has_context = fields.get("start") is not None or (not alone and fields.get("speaker") is not None)
    return isinstance(fields.get("text"), str) and has_context


def _read_list(nodes: Sequence[Any]) -> list[Segment]:
    if nodes and type(nodes[0]) is dict and ("word" in nodes[0] or nodes[0].get("type") == "word"):
        nodes = [{"words": list(nodes)}]
    segments = []
    for number, node in enumerate(nodes, 1):
        try:
            fields = Fields(node)
            if fields.named("nbest", "recognitionstatus", "displaytext") is not None:
                fields.unit = TICK  # Azure's
            if fields.named("isfinal") is not False:
                segments.append(read_phrase(fields))
        except InputError as error:
            raise InputError(f"is damaged: phrase {number} {error}. Export the file again.") from None
    return segments


def _aws(results: Fields) -> list[Segment]:
    channels = Fields(results.named("channellabels") or {}).objects("channels")
    items = results.objects("items")
    phrases = [{"items": items}] if items else results.objects("audiosegments", "transcripts")
    segments = _read_list(results.objects("segments") or channels or phrases)
    turns = [Fields(node) for node in Fields(results.named("speakerlabels") or {}).objects("segments")]
    if not any(turn.speaker for turn in turns):
        turns = [Fields(node) for node in items]
    changes = sorted(
        (turn.span[0] or 0.0, turn.speaker) for turn in turns if turn.speaker and turn.span[0] is not None
    )
    starts = [start for start, _ in changes]
    for segment in segments if changes else ():
        segment.words = [
            word._replace(
                speaker=word.speaker or changes[max(bisect_right(starts, word.start or 0) - 1, 0)][1]
            )
            for word in segment.words
        ]
    return segments


def _deepgram(channels: Sequence[Segment]) -> list[Segment]:
    """Each channel counts its speakers from zero."""
    for at, segment in enumerate(channels):
        segment.channel = str(at)
        if len(channels) > 1:
            segment.words = [
                word._replace(speaker=word.speaker and f"{word.speaker}, channel {at}")
                for word in segment.words
            ]
    return list(channels)


def _google(results: Sequence[Any]) -> list[Segment]:
    """With diarization, the last result repeats every word, this time with its speaker."""
    segments = _read_list(results)
    if len(segments) == len(results):
        for segment, node in zip(segments, results, strict=True):
            _time_by_result_end(segment, Fields(node))
    best = Fields(results[-1]).objects("alternatives")[:1]
    tagged = read_words(Fields(best[0]).objects("words")) if best else []
    earlier = [word for segment in segments[:-1] for word in segment.words]
    if not earlier or not any(word.speaker for word in tagged) or len(tagged) < 0.9 * len(earlier):
        return segments
    if segments[-1].channel != segments[0].channel and segments[-1].channel is not None:
        return segments
    if earlier[0].speaker and (tagged[0].start, tagged[0].text) != (earlier[0].start, earlier[0].text):
        return segments
    rest = tagged[len(earlier) :]
    if not segments[-1].words or len(segments[-1].words) > len(rest) + len(earlier) / 2:
        segments[-1].words = rest
    words = iter(overlay([word for segment in segments for word in segment.words], tagged))
    return [replace(segment, words=list(islice(words, len(segment.words)))) for segment in segments]


def _time_by_result_end(segment: Segment, result: Fields) -> None:
    """Without word times, a result states only where it ends."""
    if segment.words and segment.words[-1].end is None:
        end = Fields({"end": result.named("resultendtime", "resultendoffset")}).span[1]
        segment.words[-1] = segment.words[-1]._replace(end=end)


def _has_scores(segment: Segment) -> bool:
    return any(word.score is not None for word in segment.words)


def _unknown_shape(node: object) -> InputError:
    fields = Fields(node if type(node) is dict else {})
    if fields.named("error", "errmsg", "failurereason") or fields.named("status") in (
        "queued",
        "processing",
        "error",
    ):
        return InputError(
            "is a recognizer's report of a failed or unfinished job. Download the finished transcript."
        )
    return InputError(
        "is JSON of an unknown shape: it has no list of segments with text. "
        "Give a recognizer's own output, or export the transcript as .vtt, .srt or .txt."
    )
