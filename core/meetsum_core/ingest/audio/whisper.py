"""Whisper on CTranslate2: one greedy pass, and a short search from each word of which it was unsure."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import accumulate, product
from threading import Event
from typing import Any, NamedTuple

import ctranslate2
import numpy as np
from ctranslate2.models import Whisper
from tokenizers import Tokenizer

from meetsum_core.common.jobs import Progress
from meetsum_core.common.speech import DEFAULT_MODEL, RATE, HeardWord, Rival, Samples, SpeechOptions
from meetsum_core.errors import InputError
from meetsum_core.ingest.audio.spectra import mel_power
from meetsum_core.ingest.segments import may_be_unspaced
from meetsum_core.ingest.sentences import ends_sentence
from meetsum_core.models.whisper import whisper_folder

_STATES = 50  # of the encoder, a second
_MOST_TOKENS, _MOST_HINT_TOKENS = 440, 100
# Whisper's own tests for a loop and for a clip without speech.
_LOOP_COMPRESSION, _NO_SPEECH, _UNSURE = 2.4, 0.6, -1.0
_BRANCHES = 0.6  # a second of speech
_LEAST_ODDS = 0.002
_BRANCH_STATES, _BRANCH_TOKENS = 3 * _STATES, 6

_Tokens = list[int]


class _Branch(NamedTuple):
    odds: float
    word: int
    tokens: _Tokens  # of the word so far, and then the one that came second


class WhisperRecognizer:
    def __init__(
        self, options: SpeechOptions, workers: int, threads: int, progress: Progress, stopped: Event
    ) -> None:
        language, hints, self._stopped = options.language, options.hints, stopped
        folder = whisper_folder(options.model or DEFAULT_MODEL, progress)
        progress("Loading the speech model", 0, 0)
        try:
            self._tokens = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._model = _load(str(folder), workers, threads)
        except Exception as error:  # the tokenizer's errors have no narrower class
            raise InputError(f"the speech model in {folder} cannot be loaded: {error}") from error
        added = self._tokens.get_added_tokens_decoder()
        self._special = {token.content.strip("<|>"): number for number, token in added.items()}
        known = [code for code in self._special if re.fullmatch("[a-z]{2,3}", code)]
        known = known if self._model.is_multilingual else ["en"]
        if language and language not in known:
            raise InputError(f"--language takes one of {' '.join(sorted(known))}, not {language!r}")
        self._language = language if len(known) > 1 else "en"
        self._votes: Counter[str] = Counter()
        hinted = self._tokens.encode(f" {', '.join(hints)}.", add_special_tokens=False).ids
        self._hints = [self._special["startofprev"], *hinted[:_MOST_HINT_TOKENS]] if hints else []

    def recognize(self, clips: Sequence[Samples]) -> list[list[HeardWord]]:
        states = [self._encode(clip) for clip in self._until_stopped(clips)]
        task = ["startoftranscript"]
        if self._model.is_multilingual:
            task += [self._language or self._detect(states[0], len(clips[0])), "transcribe"]
        start = [self._special[name] for name in (*task, "notimestamps")]
        results = self._decode(list(self._until_stopped(states)), start)
        decoded = zip(self._until_stopped(clips), states, results, strict=True)
        return [self._words(*each, start) for each in decoded]

    def _until_stopped(self, arrays: Sequence[Samples]) -> Iterator[Samples]:
        for array in arrays:
            if self._stopped.is_set():
                raise CancelledError
            yield array

    def _encode(self, clip: Samples) -> Samples:
        power = mel_power(np.pad(clip, (0, 30 * RATE - len(clip))), self._model.n_mels)
        level = np.log10(power.clip(max(power.max() * 1e-8, 1e-10)))
        return np.array(self._model.encode(_batch([(level + 4) / 4]), to_cpu=True))[0]  # type: ignore[no-any-return]

    def _detect(self, states: Samples, length: int) -> str:
        """A clip that leaves doubt takes the language of the recording so far."""
        token, chance = self._model.detect_language(_batch([states]))[0][0]
        self._votes[language := token.strip("<|>")] += chance * length
        return str(language) if chance > 0.9 else max(self._votes.copy(), key=self._votes.__getitem__)

    def _decode(self, states: Sequence[Samples], start: _Tokens, **options: float) -> Any:
        prompt = self._hints + start
        return self._model.generate(
            _batch(states),
            [prompt] * len(states),
            beam_size=1,
            max_length=2 * (_MOST_TOKENS - len(prompt)),  # of which CTranslate2 writes half
            return_scores=True,
            return_logits_vocab=True,
            return_no_speech_prob=True,
            **options,
        )

    def _words(self, clip: Samples, states: Samples, result: Any, start: _Tokens) -> list[HeardWord]:
        said = self._tokens.decode(result.sequences_ids[0]).encode()
        if len(said) > _LOOP_COMPRESSION * len(zlib.compress(said)):
            (result,) = self._decode([states], start, no_repeat_ngram_size=4)
        tokens = result.sequences_ids[0]
        if not tokens or (result.no_speech_prob > _NO_SPEECH and result.scores[0] < _UNSURE):
            return []
        frames = max(2 * _STATES * len(clip) // RATE, 8)
        (aligned,) = self._model.align(_batch([states]), start[:-1], [tokens], frames)
        path = np.array(aligned.alignments)
        times = path[np.searchsorted(path[:, 0], range(len(tokens) + 1)).clip(max=len(path) - 1), 1].tolist()
        words = self._split(tokens)
        firsts = list(accumulate(map(len, words), initial=0))
        branches = self._branches(words, result.logits[0], round(_BRANCHES * len(clip) / RATE) + 2)
        rivals = list(self._follow(branches, words, [times[first] for first in firsts], states, start))
        heard = []
        for at, (word, first) in enumerate(zip(words, firsts, strict=False)):
            # A pause goes to the punctuation before it, so a word ends where that starts.
            last = first + max(len(word) - (not self._letters(word[-1:])), 1)
            confidence = float(np.prod(aligned.text_token_probs[first:last]))
            text = self._tokens.decode(word).replace("\ufffd", "").strip()
            own = tuple(rival for place, rival in rivals if place == at)
            heard.append(HeardWord(text, times[first] / _STATES, times[last] / _STATES, confidence, own))
        return heard

    def _letters(self, tokens: _Tokens) -> str:
        return re.sub(r"[\W_]", "", self._tokens.decode(tokens).lower())

    def _split(self, tokens: _Tokens) -> list[_Tokens]:
        """Into words: before each space, and between whole characters of a script that has none."""
        words: list[_Tokens] = []
        for token in tokens:
            first = self._tokens.decode([token])[:1]
            last = self._tokens.decode(words[-1] if words else [])[-1:]
            ends_unspaced = last.isalpha() and may_be_unspaced(last) and last < "가"
            if not words or first == " " or (ends_unspaced and (first.isalnum() or first == "\ufffd")):
                words.append([])
            words[-1].append(token)
        return words

    def _branches(self, words: list[_Tokens], logits: Sequence[Any], count: int) -> list[_Branch]:
        """The closest calls between different words: each sentence's closest, then the rest."""
        sentences: list[list[_Branch]] = [[]]
        steps = iter(logits)
        ordinary = self._special["endoftext"]  # the special tokens start here
        for at, word in enumerate(words):
            for place, (token, step) in enumerate(zip(word, steps, strict=False)):
                scores = np.array(step.to_device(ctranslate2.Device.cpu), np.float32).ravel()[:ordinary]
                close = np.flatnonzero(scores > scores[token] + np.log(_LEAST_ODDS))
                seen = {"", self._letters([token])}
                for other in close[np.argsort(-scores[close])[:6]].tolist() if len(seen) > 1 else ():
                    if (letters := self._letters([other])) not in seen:
                        seen.add(letters)
                        odds = min(float(np.exp(scores[other] - scores[token])), 1)
                        sentences[-1].append(_Branch(odds, at, [*word[:place], other]))
            if ends_sentence(self._tokens.decode(word)):
                sentences.append([])
        in_order = (enumerate(sorted(own, reverse=True)) for own in sentences)
        ranked = [(rank > 0, -branch.odds, branch) for own in in_order for rank, branch in own]
        return [branch for *_, branch in sorted(ranked)[:count]]

    def _follow(
        self, branches: list[_Branch], words: list[_Tokens], times: list[int], states: Samples, start: _Tokens
    ) -> Iterator[tuple[int, Rival]]:
        """Decodes each branch until it meets the best reading again: cheaply, from three seconds of sound."""
        if not branches:
            return
        prompts, sounds = [], []
        for branch in branches:
            prompts.append(start + (words[branch.word - 1] if branch.word else []) + branch.tokens)
            offset = min(max(times[max(branch.word - 1, 0)] - 5, 0), len(states) - _BRANCH_STATES)
            sounds.append(states[offset : offset + _BRANCH_STATES])
        results = self._model.generate(_batch(sounds), prompts, beam_size=1, max_length=2 * _BRANCH_TOKENS)
        best = list(map(self._letters, words))
        for branch, result in zip(branches, results, strict=True):
            first, detour = max(branch.word - 1, 0), self._split(result.sequences_ids[0])
            ours, theirs = [*best[first:], "."], [*map(self._letters, detour), "."]
            same = int(branch.word > first and ours[0] == theirs[0])
            stop = len(theirs) - (first + 4 < len(best))
            meets = [
                (a, b)
                for a, b in product(range(same, min(len(ours), 5)), range(same, stop))
                if ours[a] == theirs[b] and "".join(ours[:a]) != "".join(theirs[:b])
            ]
            if meets:
                replaced, taken = min(meets, key=sum)
                if replaced == same:  # a word put in: the rival takes in the one after it too
                    replaced, taken = replaced + 1, taken + 1
                if first + replaced <= len(words):
                    text = "".join(map(self._tokens.decode, detour[same:taken])).strip()
                    yield first + same, Rival(text, replaced - same, branch.odds)


def _load(folder: str, workers: int, threads: int) -> Any:
    if ctranslate2.get_cuda_device_count():
        with suppress(RuntimeError):  # a card without NVIDIA's libraries fails only when first used
            model = Whisper(folder, "cuda", compute_type="auto")
            model.encode(_batch([np.zeros((model.n_mels, 3000), np.float32)]))
            return model
    return Whisper(folder, compute_type="int8", inter_threads=workers, intra_threads=threads)


def _batch(arrays: Sequence[Samples]) -> Any:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(arrays))
