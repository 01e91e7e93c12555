"""Lines a recognizer's output up with another transcript of the same meeting."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import accumulate, chain, groupby, pairwise

from rapidfuzz.distance import Indel

from meetsum_core.errors import InputError
from meetsum_core.ingest.alignment import align, keys
from meetsum_core.ingest.nbest import Lists, Span, recognition, regrouped, segment_of
from meetsum_core.ingest.segments import split_pieces
from meetsum_core.meeting import Hypothesis, Meeting

_SLACK = 1.0  # seconds by which two transcripts may disagree on when a word was said
_FEW_WORDS = 40  # too few to tell a poor recognizer from another meeting
_LEAST_AGREEMENT = 0.07  # shared word pairs for each word
_SAMPLE = 300  # utterances on which a match by id is checked
_REACH = 4  # utterances
_LONGEST_TWIN = 400  # characters
_MOST_STRAY_WORDS = 30  # in a row; more is speech that the meeting's transcript leaves out

_Words = list[list[str]]  # of each utterance, as alignment keys
_Owners = list[list[int | None]]  # for each recognized word, the utterance of the meeting that gets it
_Times = list[tuple[float, float]]  # the start and end of each utterance
_Runs = list[list[Span]]  # for each utterance of the meeting, the recognized words that it gets


def attach_asr(meeting: Meeting, recognized: Meeting) -> Meeting:
    """The meeting with `recognized` as its ASR, matched by utterance id, else by time, else by text."""
    heard = recognized.asr.lists if recognized.asr else [(Hypothesis(u.text),) for u in recognized.utterances]
    derived = recognized.asr is not None and recognized.asr.derived
    if lists := _by_id(meeting, recognized, heard):
        asr = recognition(lists, recognized.name, derived)
    elif runs := _by_word(meeting, recognized, heard):
        asr = regrouped([segment_of(hypotheses) for hypotheses in heard], runs, recognized.name, derived)
    else:
        raise InputError(
            f"{recognized.name} does not match {meeting.name} by utterance id, time or text. "
            "Give a transcript of the same meeting."
        )
    # Whatever made the meeting's own text, it is now the reference.
    return replace(meeting, asr=asr, has_human=True)


def _by_id(meeting: Meeting, recognized: Meeting, heard: Lists) -> Lists | None:
    places = {utterance.id: at for at, utterance in enumerate(recognized.utterances)}
    shared = [utterance for utterance in meeting.utterances if utterance.id in places]
    only_counts = list(places) == [str(number + 1) for number in range(len(places))]
    if only_counts or len(shared) * 2 <= min(len(places), len(meeting.utterances)):
        return None
    sample = shared[:: len(shared) // _SAMPLE + 1]
    said = [_words(utterance.text) for utterance in sample]
    got = _best_words([heard[places[utterance.id]] for utterance in sample])
    if min(sum(map(len, said)), sum(map(len, got))) >= _FEW_WORDS and not _agree(said, got):
        return None
    return [heard[places[u.id]] if u.id in places else () for u in meeting.utterances]


def _by_word(meeting: Meeting, recognized: Meeting, heard: Lists) -> _Runs | None:
    said, got = [_words(utterance.text) for utterance in meeting.utterances], _best_words(heard)
    if not any(said) or not any(got):
        return None
    runs = _runs(_by_text(said, got), len(said))
    if (said_at := _times(meeting)) and (got_at := _times(recognized)):
        timed = _runs(_by_time(said, said_at, got, got_at), len(said))
        by_time, by_text = (_shared_pairs(said, _handed_out(got, way)) for way in (timed, runs))
        # The text does better than the times where the two clocks were not started together.
        if by_time >= 0.98 * by_text and any(timed):
            runs = timed
    if max(sum(map(len, said)), sum(map(len, got))) < _FEW_WORDS:
        ours, theirs = set(chain(*said)), set(chain(*got))
        if len(ours & theirs) >= 0.3 * min(len(ours), len(theirs)):
            return runs
    return runs if _agree(said, _handed_out(got, runs)) else None


def _runs(owners: _Owners, count: int) -> _Runs:
    runs: _Runs = [[] for _ in range(count)]
    for phrase, row in enumerate(owners):
        last = 0
        for owner, group in groupby(row):
            first, last = last, last + len(list(group))
            if owner is not None:
                runs[owner].append((phrase, first, last))
    return runs


def _by_text(said: _Words, got: _Words) -> _Owners:
    owner_of = [at for at, words in enumerate(said) for _ in words]
    places = align(list(chain(*got)), list(chain(*said)))
    owners: list[int | None] = []
    for place, group in groupby(place for place, _ in places):
        count = len(list(group))
        owners += [owner_of[place] if count <= _MOST_STRAY_WORDS else None] * count
    rows = []
    for first, last in pairwise(accumulate(map(len, got), initial=0)):
        row = owners[first:last]
        # A wrong word or two at the edge of a phrase belong with the rest of that phrase.
        if sure := [at for at, (_, same) in enumerate(places[first:last]) if same]:
            if sure[0] <= 2:
                row[: sure[0]] = [row[sure[0]]] * sure[0]
            if (tail := len(row) - 1 - sure[-1]) <= 2:
                row[sure[-1] + 1 :] = [row[sure[-1]]] * tail
        rows.append(row)
    _pair_off(rows, said, got)
    return rows


def _pair_off(rows: _Owners, said: _Words, got: _Words) -> None:
    """People talk across each other, so a phrase may be the twin of an utterance a little out of order."""
    texts = [" ".join(words)[:_LONGEST_TWIN] for words in said]
    known = [set(words) for words in said]
    twins = []
    for phrase, (row, words) in enumerate(zip(rows, got, strict=True)):
        middle = row[len(row) // 2] if row else None
        if middle is None or len(text := " ".join(words)) >= _LONGEST_TWIN:
            continue
        for at in range(max(middle - _REACH, 0), min(middle + _REACH + 1, len(said))):
            if likeness := Indel.normalized_similarity(text, texts[at], score_cutoff=0.7):
                others = [(word, owner) for word, owner in zip(words, row, strict=True) if owner != at]
                well_placed = sum(owner is not None and word in known[owner] for word, owner in others)
                if well_placed <= (0 if at in row else len(words) // 2):
                    twins.append((0.02 * abs(at - middle) - likeness, phrase, at))
    paired, taken = set(), set()
    for _, phrase, at in sorted(twins):
        if phrase not in paired and at not in taken:
            paired.add(phrase)
            taken.add(at)
            rows[phrase] = [at] * len(got[phrase])


def _by_time(said: _Words, said_at: _Times, got: _Words, got_at: _Times) -> _Owners:
    """Times choose the words that a phrase may stand for; among those, the text decides."""
    timeline = sorted(
        (time, at, position)
        for at, words in enumerate(said)
        for position, time in enumerate(_word_times(*said_at[at], len(words)))
    )
    times = [time for time, _, _ in timeline]
    rows: _Owners = []
    for words, (start, end) in zip(got, got_at, strict=True):
        first, last = bisect_left(times, start - _SLACK), bisect_right(times, end + _SLACK)
        near = timeline[first : min(last, first + 20 * len(words) + 200)]
        in_order = sorted((at, position) for _, at, position in near)
        leeway = min((end - start) / 4, 0.25)
        lines = dict.fromkeys(at for at, _ in in_order)
        twins = [at for at in lines if abs(said_at[at][0] - start) + abs(said_at[at][1] - end) <= leeway]
        if twins or not near:
            twin = max(twins, key=lambda at: len(set(said[at]) & set(words)), default=None)
            rows.append([twin] * len(words))
            continue
        places = align(words, [said[at][position] for at, position in in_order])
        row: list[int | None] = [in_order[place][0] for place, _ in places]
        sure = [at for at, (_, same) in enumerate(places) if same] or [len(words)]
        # Before the first word that matches and after the last, only the clock can tell.
        for at, time in enumerate(_word_times(start, end, len(words))):
            if not sure[0] <= at <= sure[-1]:
                neighbour = row[sure[0] if at < sure[0] else sure[-1]] if sure[0] < len(words) else None
                after = bisect_left(times, time)
                around = timeline[max(after - 1, 0) : after + 1]
                _, nearest, _ = min(around, key=lambda word: abs(word[0] - time))
                covers = neighbour is not None and said_at[neighbour][0] <= time <= said_at[neighbour][1]
                row[at] = neighbour if covers else nearest
        rows.append(row)
    return rows


def _word_times(start: float, end: float, count: int) -> list[float]:
    return [start + (end - start) * (at + 0.5) / count for at in range(count)]


def _times(meeting: Meeting) -> _Times | None:
    """Unless some are missing, or the file holds several recordings, which have several clocks."""
    lines = (u for u in meeting.utterances if u.recording is None)
    times = [(u.start, u.end) for u in lines if u.start is not None and u.end is not None]
    return times if len(times) == len(meeting.utterances) else None


def _words(text: str) -> list[str]:
    return keys(split_pieces(text))


def _best_words(lists: Lists) -> _Words:
    return [_words(hypotheses[0].text) if hypotheses else [] for hypotheses in lists]


def _handed_out(got: _Words, runs: _Runs) -> _Words:
    return [[word for phrase, first, last in run for word in got[phrase][first:last]] for run in runs]


def _shared_pairs(said: _Words, got: _Words) -> int:
    """Word pairs that an utterance has on both sides. Single words agree too often by chance."""
    return sum(len({*pairwise(ours)} & {*pairwise(theirs)}) for ours, theirs in zip(said, got, strict=True))


def _agree(said: _Words, got: _Words) -> bool:
    """Either side may cover only a part of the meeting."""
    covered = sum(max(len(ours), len(theirs)) for ours, theirs in zip(said, got, strict=True) if theirs)
    return _shared_pairs(said, got) >= max(_LEAST_AGREEMENT * covered, 1)
