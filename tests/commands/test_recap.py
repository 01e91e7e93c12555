import re

import docx
import pytest

from meetsum_core.sources import open_source
from meetsum_core.store.edits import Edits
from writing.pottery import LINES, pottery


@pytest.fixture
def studio(tmp_path):
    return pottery(tmp_path)


def words_of(path):
    return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)


def test_the_recap_is_a_page_to_send(cli, studio):
    head, _, topics = cli("minutes", studio, "--format", "markdown").out.partition("## Topics")
    assert re.sub(r" · [^·\n]*\)\*", ")*", head).split("\n\n")[:-1] == [
        "# Minutes of studio meeting",
        "14 March 2031 · 6 min · drawn from studio_meeting 2031-03-14.vtt",
        "**Speakers:** Ilse, Tomo, Mara",
        "## Key points",
        "- The kiln has lost 20 firings since the door cracked. *(Ilse, 0:00)*",
        "## Decisions",
        "- We will not weld the old door. *(Tomo, 1:00)*\n"
        "- The spring fair moves to the harbour hall. *(Ilse, 6:00)*",
        "## Action items",
        "- [ ] **Tomo**: Order the new kiln door by Friday. **Due:** Friday *(3:00)*",
        "## Open problems",
        "- We don't know whether the insurer covers the lost firings. *(Mara, 4:00)*",
    ]
    assert "(0:00)" in topics


def test_json_keeps_the_words_as_said_beside_the_brief(cli, studio):
    minutes = cli("minutes", studio, "--format", "json").json
    item = minutes["decisions"][0]
    assert (item["text"], item["brief"]) == (LINES[1][1], "We will not weld the old door.")
    assert [item[key] for key in ("kind", "written", "done", "withdrawn_by")] == [
        "decision",
        False,
        False,
        None,
    ]
    assert item["topic"] == minutes["topics"][0]["title"]
    assert (minutes["date"], len(minutes["points"]), minutes["withdrawn"]) == ("2031-03-14", 1, [])


def test_a_readers_wording_and_tick_show_in_every_format(cli, studio):
    Edits(open_source(str(studio)).meeting).change_item(3, wording="Ring <Harker>.", done=True)
    cli("minutes", studio, "-o", "m.docx")
    assert "☑\tTomo: Ring <Harker>. Due: by Friday" in words_of("m.docx")
    for format, shown in {
        "text": "[x] Tomo: Ring <Harker>.",
        "markdown": "- [x] **Tomo**: Ring \\<Harker>.",
        "html": "Ring &lt;Harker&gt;.",
        "csv": "Ring <Harker>.,True",
        "vtt": "Action: Ring &lt;Harker&gt;.",
    }.items():
        assert shown in cli("minutes", studio, "--format", format).out


@pytest.mark.parametrize("command", [["minutes"], ["summarize", "--lines", "1"]])
def test_a_page_holds_the_rest_only_when_asked_and_never_a_dropped_line(cli, studio, command):
    assert "crumble" not in cli(*command, studio, "--format", "html").out
    cli(*command, studio, "--with-transcript", "-o", "m.docx")
    pages = [
        cli(*command, studio, "--with-transcript", "--format", f).out for f in ("html", "markdown", "text")
    ]
    assert all("crumble" in page and "Quentin" not in page for page in [*pages, words_of("m.docx")])


def test_the_transcript_marks_a_dropped_line_in_every_format(cli, studio):
    for format in ("text", "markdown", "html", "vtt"):
        out = cli("transcript", studio, "--format", format).out
        assert out.count("[dropped]") == out.count("[dropped] Quentin") == 1
    rows = cli("transcript", studio, "--format", "csv").out.splitlines()
    assert [row.rpartition(",")[2] for row in rows[:4]] == ["dropped", "False", "False", "True"]
    said = cli("transcript", studio, "--format", "json").json["utterances"]
    assert [line["text"] for line in said if line.get("dropped")] == [LINES[2][1]]


def test_word_goes_to_a_pipe_and_only_for_pages(cli, program, studio):
    assert program("minutes", studio, "--format", "docx", encoding="latin-1").out.startswith("PK")
    assert cli("transcript", studio, "-o", "t.docx").status == 2
    assert cli("minutes", studio, "museum-exhibit", "--format", "docx").status == 2
