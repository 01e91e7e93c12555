"""Kaldi's text form, `id words`, and its n-best lists, whose ids end in `-rank`."""

import re
from collections.abc import Sequence
from itertools import islice

from rapidfuzz.distance import Indel

from meetsum_core.common.clock import parse_time
from meetsum_core.ingest.assembly import from_rows
from meetsum_core.ingest.segments import damaged
from meetsum_core.meeting import MAX_DEPTH, Hypothesis, Meeting, Utterance

_ID = re.compile(r"(?!.{200})(?=\D*\d|utt(?![a-z]))\w[\w.,+@/#-]*(?<![.,])")
_RANKED = re.compile(r"(.+)-(0|[1-9]\d{0,4})")


def matches(lines: Sequence[str]) -> bool:
    labels = [line.partition(" ")[0] for line in islice(filter(None, lines), 50)]
    ids = [x for x in labels if _ID.fullmatch(x) and (parse_time(x) is None or re.fullmatch(r"0\d+", x))]
    if not any(" " in line for line in lines):
        return False
    if len(labels) == 1:  # one line of prose may well start with B12 or 3D
        return bool(ids) and bool(re.search(r"[-_.]\d+$|\d{3}$|^utt", ids[0]))
    return len(ids) >= 0.66 * len(labels) and len(set(ids)) > 0.66 * len(ids)


def read(lines: Sequence[str], name: str) -> Meeting:
    rows = []
    for number, line in enumerate(lines, 1):
        label, _, text = line.partition(" ")
        if line and not line.startswith("#"):
            if not _ID.fullmatch(label):
                raise damaged(number, "does not start with an utterance id", line)
            rows.append((number, label, text))
    lists = _ranked_lists(rows) or [(label, (Hypothesis(text),)) for _, label, text in rows]
    utterances = [Utterance(label, hypotheses[0].text) for label, hypotheses in lists]
    heard = [hypotheses if any(h.text for h in hypotheses) else () for _, hypotheses in lists]
    return from_rows(name, utterances, heard)


def _ranked_lists(rows: Sequence[tuple[int, str, str]]) -> list[tuple[str, tuple[Hypothesis, ...]]] | None:
    """None where the ids end in utterance numbers, as they do in `talk-1`, `talk-2`."""
    ranks: dict[str, dict[int, str]] = {}
    faults = []
    for number, label, text in rows:
        match = _RANKED.fullmatch(label)
        if match is None or int(match[2]) in ranks.setdefault(match[1], {}):
            faults.append((number, label))
        else:
            ranks[match[1]][int(match[2])] = text
    lists = {label: [texts[rank] for rank in sorted(texts)[:MAX_DEPTH]] for label, texts in ranks.items()}
    rivals = list(islice(((texts[0], texts[1]) for texts in lists.values() if texts[1:] and texts[1]), 200))
    if len(faults) > len(rows) / 3 or sum(min(texts) <= 1 for texts in ranks.values()) <= len(ranks) / 2:
        return None
    # Two hypotheses of one utterance share most of their letters; two utterances do not.
    likeness = sum(Indel.normalized_similarity(best[:300], second[:300]) for best, second in rivals)
    if not (likeness > 0.52 * len(rivals) if rivals else len(ranks) > 1 and not faults):
        return None
    if faults:
        raise damaged(faults[0][0], "has no rank of its own at the end of its id", faults[0][1])
    return [(label, tuple(map(Hypothesis, texts))) for label, texts in lists.items()]
