"""The bundled samples keep their promises. The files are read directly, without the product."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pytest

FOLDER = Path(__file__).resolve().parents[1] / "sample_data"
MAIN, SMALL = "orchard-planning", "museum-exhibit"
each_sample = pytest.mark.parametrize("name", [MAIN, SMALL])


class Row(NamedTuple):
    id: str
    start: float
    end: float
    speaker: str
    text: str


def read(filename: str) -> str:
    return (FOLDER / filename).read_bytes().decode("utf-8")


def transcript(name: str) -> list[Row]:
    header, *lines = (line.split("\t") for line in read(f"{name}.tsv").splitlines())
    assert tuple(header) == Row._fields
    return [Row(id_, float(start), float(end), who, text) for id_, start, end, who, text in lines]


def labels(name: str) -> Any:
    return json.loads(read(f"{name}.references.json"))


def nbest(name: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = defaultdict(list)
    for line in read(f"{name}.nbest").splitlines():
        key, hypothesis = line.split(" ", 1)
        id_, rank = key.rsplit("-", 1)
        lists[id_].append(hypothesis)
        assert int(rank) == len(lists[id_])
    return dict(lists)


def words(text: str) -> list[str]:
    return re.findall(r"[a-z']+", text.lower())


def edit_distance(said: list[str], heard: list[str]) -> int:
    above = list(range(len(heard) + 1))
    for i, word in enumerate(said, 1):
        row = [i]
        for j, other in enumerate(heard):
            row.append(min(above[j] + (word != other), above[j + 1] + 1, row[j] + 1))
        above = row
    return above[-1]


def oracle_wer(name: str, depth: int) -> float:
    lists = nbest(name)
    said = {row.id: words(row.text) for row in transcript(name)}
    errors = sum(
        min(edit_distance(truth, words(heard)) for heard in lists.get(id_, [""])[:depth])
        for id_, truth in said.items()
    )
    return errors / sum(map(len, said.values()))


@each_sample
@pytest.mark.parametrize("suffix", [".tsv", ".nbest", ".references.json"])
def test_files_are_utf8_with_lf(name: str, suffix: str) -> None:
    text = read(name + suffix)
    assert text.endswith("\n")
    assert "\r" not in text


@pytest.mark.parametrize(
    ("name", "minutes", "acts", "speakers", "topics", "references"),
    [(MAIN, 25, 450, 5, 5, 3), (SMALL, 8, 120, 4, 3, 2)],
)
def test_size(name: str, minutes: int, acts: int, speakers: int, topics: int, references: int) -> None:
    rows = transcript(name)
    assert rows[-1].end >= minutes * 60
    assert len(rows) >= acts
    assert len({row.speaker for row in rows}) == speakers
    assert len(labels(name)["topics"]) == topics
    assert len(labels(name)["references"]) == references


@each_sample
def test_rows_are_numbered_in_time_order(name: str) -> None:
    rows = transcript(name)
    assert [row.id for row in rows] == [f"u{n:03}" for n in range(1, len(rows) + 1)]
    assert all(0 <= row.start < row.end for row in rows)
    assert all(a.start <= b.start for a, b in pairwise(rows))


@each_sample
def test_text_has_no_digits_or_double_quotes(name: str) -> None:
    for row in transcript(name):
        assert words(row.text)
        assert not re.search(r'[\d"]', row.text), row.id


@each_sample
def test_speech_is_disfluent_and_overlaps(name: str) -> None:
    rows = transcript(name)
    assert sum(bool({"uh", "um"} & set(words(row.text))) for row in rows) >= 10
    assert sum("- " in row.text for row in rows) >= 5
    assert sum(b.start < a.end for a, b in pairwise(rows)) >= 5


@each_sample
def test_topics_tile_the_meeting_and_hold_their_keywords(name: str) -> None:
    rows, data = transcript(name), labels(name)
    ids = [row.id for row in rows]
    covered: list[Row] = []
    for topic, keywords in zip(data["topics"], data["keywords"], strict=True):
        segment = rows[ids.index(topic["first"]) : ids.index(topic["last"]) + 1]
        covered += segment
        spoken = " ".join(row.text for row in segment).lower()
        assert 5 <= len(keywords) <= 6
        assert [keyword for keyword in keywords if keyword not in spoken] == []
    assert covered == rows


@each_sample
def test_references_are_distinct_model_labelled_readings(name: str) -> None:
    data = labels(name)
    length = {row.id: len(row.text.split()) for row in transcript(name)}
    assert data["labelled_by"] == "model-labelled"
    extracts = []
    for reference in data["references"]:
        minutes = reference["minutes"]
        assert reference["annotator"].startswith("model-")
        assert {m["section"] for m in minutes} == {"abstract", "decisions", "actions", "problems"}
        assert all(m["text"] and m["links"] for m in minutes)
        linked = {id_ for m in minutes for id_ in m["links"]}
        assert linked <= length.keys()
        assert 0.14 <= sum(length[id_] for id_ in linked) / sum(length.values()) <= 0.20
        extracts.append(linked)
    assert all(0.1 < len(a & b) / len(a | b) < 0.7 for a, b in combinations(extracts, 2))


@each_sample
def test_question_spans_resolve(name: str) -> None:
    ids = [row.id for row in transcript(name)]
    questions = labels(name)["questions"]
    assert questions
    for question in questions:
        assert question["spans"]
        assert all(ids.index(first) <= ids.index(last) for first, last in question["spans"])


@each_sample
def test_nbest_lists_are_deep_and_distinct(name: str) -> None:
    ids, lists = {row.id for row in transcript(name)}, nbest(name)
    assert lists.keys() <= ids
    assert len(lists) >= 0.95 * len(ids)
    assert all(len(set(found)) == len(found) <= 20 for found in lists.values())
    assert sum(len(found) == 20 for found in lists.values()) >= len(ids) / 2


@each_sample
def test_recognition_errs_and_depth_recovers_words(name: str) -> None:
    wer = oracle_wer(name, 1)
    assert 0.15 <= wer <= 0.35
    assert oracle_wer(name, 20) < wer - 0.03
