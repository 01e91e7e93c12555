"""The corpus files and their traps: on invented lines, and on the corpora where they are at hand."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from meetsum_core.analysis import Analysis
from meetsum_core.corpus import catalog
from meetsum_core.corpus.copies import as_captions
from meetsum_core.corpus.da_files import trim
from meetsum_core.errors import InputError
from meetsum_core.settings import LEVELS, Settings
from meetsum_core.sources import open_source
from meetsum_core.text.function_words import FUNCTION_WORDS


def write_da(path, *rows):
    lines = (
        f"{id_}\t{start}\t{start + 2}\t{who}\tGrad\ts\t-1\t0\t{text}\r\n" for id_, start, who, text in rows
    )
    path.write_bytes("".join(lines).encode())
    return path


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("we 're done .", "we're done."),
        (
            'the XL - crates , " ripe " , {pause} at two o \' clock ?',
            'the XL-crates, "ripe", at two o\'clock?',
        ),
        ("{vocalsound} Two L_E_D_s and the T_V_'s plug {gap} .", "Two LEDs and the TV's plug."),
        ("So the {disfmarker} {disfmarker} the @ @ kiln", "So the— the kiln"),
        ("{vocalsound} .", ""),
    ],
)
def test_tokenized_text_reads_as_people_write(tmp_path, written, read):
    path = write_da(tmp_path / "M.da", ("a", 0, "A", written), ("b", 5, "B", "Right ."))
    assert open_source(path).meeting.utterances[0].text == read


def test_the_asr_beside_a_da_file_is_joined_by_id_and_trimmed(tmp_path):
    path = write_da(
        tmp_path / "M.da", ("b", 4, "B", "the T_V_ is on ."), ("a", 0, "A", "Hello ."), ("c", 8, "A", "Bye .")
    )
    write_da(
        tmp_path / "M.da-asr", ("a", 0, "A", "hello the"), ("b", 4, "B", "hello the t. v. was on bye now")
    )
    meeting = open_source(path).meeting
    assert [u.id for u in meeting.utterances] == ["a", "b", "c"]
    assert [one[0].text if one else None for one in meeting.asr.lists] == ["hello", "the TV was on", None]
    assert Analysis(meeting).word_error_rate == pytest.approx(2 / 6)
    alternatives = [hypothesis.text for hypothesis in meeting.asr.lists[1]]
    assert 1 < len(alternatives) == len(set(alternatives)) <= 20
    assert all(set(text.lower().split()) - FUNCTION_WORDS - {"tv"} for text in alternatives[1:])
    assert meeting.asr.derived
    assert "derived" in meeting.asr.origin


def test_an_empty_asr_file_means_no_asr(tmp_path):
    (tmp_path / "M.da-asr").touch()
    assert open_source(write_da(tmp_path / "M.da", ("a", 0, "A", "Hello ."))).meeting.asr is None


def test_a_damaged_da_line_is_named(tmp_path):
    path = write_da(tmp_path / "M.da", ("a", 0, "A", "Hello ."))
    path.write_bytes(path.read_bytes() + b"b\t3\t4\n")
    with pytest.raises(InputError, match="line 2"):
        open_source(path)


def test_named_annotators_replace_the_unnamed_copy(tmp_path):
    path = write_da(tmp_path / "M.da", ("a", 0, "A", "Kiln ."), ("b", 4, "B", "Glaze ."))
    first, second = path.read_text().splitlines()
    for name, link in [("M.abstract", first), ("M.one.abstract", first), ("M.two.decisions", second)]:
        (tmp_path / name).write_text(f"1\tM.s.1\tA sentence.\n{link}\n0\tM.s.2\tNA.\n")
    references = open_source(path).annotations.references
    assert [(r.annotator, r.utterances, len(r.minutes)) for r in references] == [
        ("one", {0}, 1),
        ("two", {1}, 1),
    ]


LETTERS = st.lists(st.sampled_from("abcd"), min_size=1, max_size=8)


@given(before=st.integers(0, 4), said=LETTERS, after=st.integers(0, 4))
def test_padding_around_a_perfect_recognition_is_cut_exactly(before, said, after):
    assert trim(" ".join(["x"] * before + said + ["y"] * after), " ".join(said)).split() == said


@given(heard=LETTERS, said=LETTERS)
def test_the_trim_only_cuts_ends_and_stays_near_the_best_stretch(heard, said):
    stretches = [heard[first:end] for first, end in combinations(range(len(heard) + 1), 2)]
    kept = trim(" ".join(heard), " ".join(said)).split()
    assert kept in stretches
    nearest = min(stretches, key=lambda stretch: Levenshtein.distance(stretch, said))
    shortfall = max(0, len(said) - len(nearest))
    assert Levenshtein.distance(kept, said) <= Levenshtein.distance(nearest, said) + 1.5 * shortfall


def test_a_caption_like_copy_merges_dialogue_acts_and_loses_fillers(tmp_path):
    rows = (
        ("a", 0, "A", "Um , we we fire the kiln ,"),
        ("b", 1, "B", "Mm - hmm ."),
        ("c", 2, "A", "on uh Monday ."),
    )
    copy, origins = as_captions(open_source(write_da(tmp_path / "M.da", *rows)).meeting, speakers=False)
    assert [(u.text, u.speaker, u.end) for u in copy.utterances] == [
        ("We fire the kiln, on Monday.", None, 4)
    ]
    assert origins == [(0, 2)]


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(InputError, match="Bmr013"):
        open_source("bmr13")


def test_the_catalog_gives_the_urls_that_come_with_the_corpora(corpora):
    listed = [line.split("\t") for line in (corpora / "manifest.tsv").read_text().splitlines()[1:]]
    files = {file.path: file for entry in catalog.entries() for file in catalog.files_of(entry)}
    assert {row[0]: (row[2], *filter(None, row[3:])) for row in listed} == {
        path: (file.sha256, *file.urls) for path, file in files.items()
    }


@pytest.mark.parametrize("name", catalog.names("icsi", "test"))
def test_trimmed_asr_is_about_as_long_and_as_wrong_as_the_papers(corpora, name):
    analysis = Analysis(open_source(name.lower()).meeting)
    assert 0.25 <= analysis.word_error_rate <= 0.45
    assert analysis.view(Settings(transcript="asr")).total_words == pytest.approx(
        analysis.view().total_words, rel=0.1
    )


def test_every_meeting_on_disk_summarizes(corpora):
    for entry in catalog.entries():
        if entry.on_disk:
            method = "best" if entry.name == catalog.SHOWCASE else "maxent"  # encoding all takes minutes
            view = Analysis(open_source(entry.name).meeting).view(Settings(method))
            assert 0.16 <= view.summary_words / view.total_words < 0.25, entry.name


def test_every_control_changes_the_summary_of_the_showcase(corpora):
    analysis = Analysis(open_source(catalog.SHOWCASE).meeting)
    choices = [Settings(norm=norm) for count in (1, 2, 3) for norm in combinations(LEVELS, count)]
    choices += [Settings(transcript="asr", nbest=depth) for depth in (1, 2, 5, 20)]
    assert len({frozenset(analysis.view(settings).chosen) for settings in choices}) == len(choices)
