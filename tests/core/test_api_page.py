import doctest
from pathlib import Path


def test_the_examples_of_the_api_page_run():
    failed, tried = doctest.testfile(str(Path(__file__).parents[2] / "docs/api.md"), module_relative=False)
    assert (failed, tried > 10) == (0, True)
