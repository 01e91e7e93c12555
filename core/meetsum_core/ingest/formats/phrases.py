"""What every reader of a recognizer's JSON makes of its phrases: segments with words, scores and rivals."""

import math
from collections.abc import Sequence

import msgspec

from meetsum_core.common.printable import one_line
from meetsum_core.ingest.alignment import places_among
from meetsum_core.ingest.formats.json_fields import Label, Time, number, probability, seconds
from meetsum_core.ingest.nbest import hypothesis_of
from meetsum_core.ingest.segments import Segment, Word, may_be_unspaced, text_of, words_of
from meetsum_core.meeting import MAX_DEPTH, Hypothesis


class Heard(msgspec.Struct):
    """A phrase, one of its readings, or a token: a word, a part of one, or a mark of punctuation."""

    text: str = ""
    start: Time = None
    end: Time = None
    score: float | None = None
    speaker: Label = None
    tokens: Sequence["Heard"] = ()  # beside the text, or in its place
    readings: Sequence["Heard"] = ()  # best first; they overrule the phrase's own text, score and tokens
    channel: Label = None
    is_mark: bool = False

    def segment(self) -> Segment:
        best, *others = self.readings[:MAX_DEPTH] or [self]
        start, end, timed = seconds(self.start), seconds(self.end), best.token_words()
        who = _speaker_name(self.speaker)
        words = words_of(best.text, who, start, end)
        if not best.text:
            words = [word._replace(speaker=who or word.speaker) for word in timed]
        elif words and timed:
            # Word times that stray from their phrase's were never measured.
            strays = any(word.start is not None and word.start < (start or 0) - 1 for word in timed)
            if start is not None and (strays or all(word.start == word.end for word in timed)):
                timed = [word._replace(start=None, end=None) for word in timed]
            words = overlay(words, timed)
        if words:
            words[0] = words[0]._replace(start=start) if words[0].start is None else words[0]
            words[-1] = words[-1]._replace(end=end) if words[-1].end is None else words[-1]
        # A rival's 0 stands for a confidence that was not worked out.
        score, *scores = _confidences([number(best.score), *(number(o.score) or None for o in others)])
        rivals = tuple(rival for rival in map(_hypothesis, others, scores) if rival.text)
        channel = None if self.channel is None else one_line(str(self.channel))
        return Segment(words, channel=channel, score=score, alternatives=rivals)

    def token_words(self) -> list[Word]:
        """Punctuation, and the later tokens of a word, join the word before them."""
        spoken = [token for token in self.tokens if token.text.strip()]
        has_parts = any(token.text[0] == " " for token in spoken)
        words: list[Word] = []
        for token in spoken:
            start, end = seconds(token.start), seconds(token.end)
            goes_on = has_parts and token.text[0] != " " and not may_be_unspaced(token.text)
            if words and (token.is_mark or goes_on):
                last = words[-1]
                text = last.text.rstrip() + one_line(token.text).replace(" ", "") + "\n"
                words[-1] = last._replace(text=text, end=last.end if token.is_mark or end is None else end)
            else:
                start = 0.0 if start is None and end is not None and not words else start  # protobuf's zero
                speaker = _speaker_name(token.speaker)
                words += words_of(token.text, speaker, start, end, probability(token.score))
        return words


def _speaker_name(label: Label) -> str | None:
    name = "" if label is None else one_line(str(label))
    return None if name in ("", "?") else f"Speaker {name}" if name.isdecimal() else name


def add_channels_to_names(segments: Sequence[Segment]) -> None:
    """For where each channel counts its speakers from the start."""
    for segment in segments:
        suffix = f", channel {segment.channel}"
        segment.words = [w._replace(speaker=w.speaker and w.speaker + suffix) for w in segment.words]


def _hypothesis(reading: Heard, score: float | None) -> Hypothesis:
    text, words = reading.text, reading.token_words()
    if text and not words:
        return Hypothesis(one_line(text), score)
    if text and text_of(words) != text:
        words = overlay(words_of(text), words)
    return hypothesis_of(words, score)


def _confidences(scores: list[float | None]) -> list[float | None]:
    known = [score for score in scores if score is not None]
    if all(0 <= score <= 1 for score in known):
        return scores
    if len(known) == 1:
        return [None] * len(scores)
    # Vosk gives log-likelihoods, which mean something only beside each other.
    total = sum(math.exp(score - max(known)) for score in known)
    return [None if score is None else math.exp(score - max(known)) / total for score in scores]


def overlay(words: Sequence[Word], timed: Sequence[Word]) -> list[Word]:
    """Gives the words of a text what a separate list of words knows about them."""
    if len(words) != len(timed):
        timed = [timed[at] for at in places_among(words, timed)]
    merged = []
    for word, known in zip(words, timed, strict=True):
        clock = word if known.start is None and known.end is None else known
        score = word.score if known.score is None else known.score
        merged.append(Word(word.text, word.speaker or known.speaker, clock.start, clock.end, score))
    return merged
