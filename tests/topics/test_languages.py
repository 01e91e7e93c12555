import subprocess
import sys

import pytest

from meetsum_core.analysis import Analysis
from meetsum_core.settings import KEYWORD_METHODS
from topics.invented import FOREIGN, foreign_meeting, keywords_of, meeting_of


@pytest.mark.parametrize("code", FOREIGN)
def test_a_language_is_told_and_gives_its_nouns(code):
    meeting, (_, wanted, unwanted) = foreign_meeting(code), FOREIGN[code]
    assert Analysis(meeting).document().language.code == code
    assert wanted in keywords_of(meeting)
    assert wanted not in keywords_of(meeting, [wanted], top=50)
    for method in KEYWORD_METHODS:
        assert set(unwanted.split()).isdisjoint(
            text.lower() for text in keywords_of(meeting, keywords=method, top=50)
        )


def test_inflections_of_another_language_are_one_keyword():
    assert len([text for text in keywords_of(foreign_meeting("ru"), top=50) if text.startswith("смет")]) == 1


@pytest.mark.parametrize(
    "text", ["Copper arrived. Timber vanished.", "Pour concrete Monday. Ten men. Die cast."]
)
def test_terse_english_stays_english(text):
    assert Analysis(meeting_of(text)).document().is_english


def test_a_meeting_in_two_languages_drops_the_function_words_of_both():
    english = [
        "So I think that we should look at the lighting of the gallery, and then at what it will cost."
    ] * 4
    meeting = meeting_of(*english, *(utterance.text for utterance in foreign_meeting("fr").utterances))
    assert {"les", "nous", "the"}.isdisjoint(" ".join(keywords_of(meeting, top=50)).lower().split())


def test_english_imports_no_library_of_other_languages():
    script = """
import sys
from meetsum_core.analysis import Analysis
from meetsum_core.sources import open_source
assert Analysis(open_source("museum-exhibit").meeting).topics()
assert not {"py3langid", "stopwordsiso", "rjieba", "sklearn", "scipy"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("code", FOREIGN)
def test_english_lines_are_told_from_those_of_another_language(code):
    said = "So I think that we should look at the lighting of the gallery, and then at what it will cost."
    english, foreign = [said, "Okay.", said], [u.text for u in foreign_meeting(code).utterances]
    document = Analysis(meeting_of(*english, *foreign, *english)).document()
    assert document.english_lines.tolist() == [True] * 3 + [False] * len(foreign) + [True] * 3
