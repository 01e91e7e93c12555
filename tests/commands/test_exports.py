import csv
import io
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.cells import cell_len

from meetsum_core import export
from meetsum_core.analysis import Analysis
from meetsum_core.common.outputs import FORMATS, KINDS, SUFFIXES
from meetsum_core.export.text import Terminal
from meetsum_core.ingest import read_file
from meetsum_core.meeting import Chapter, Meeting, Utterance
from meetsum_core.settings import Settings, Size
from meetsum_core.sources import open_source

COMMANDS = {"summary": "summarize", "minutes": "minutes", "keywords": "keywords", "transcript": "transcript"}
FULL = export.Extras(full=True)
BRACKETS = ["We lost [inaudible] crates, see [/depot] and the [bold] label.", "The scanner only printed [/"]
HOSTILE = [
    "<script>alert('kiln')</script> & <img src=x onerror=y> &amp; --> </v>",
    "=HYPERLINK(1) ![glaze](x) **bold** _thin_ `code` {{ 7*7 }} ~~gone~~",
    "# 1. - heading",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def whole_view(lines, speaker=None, name="call"):
    said = tuple(Utterance(str(n), text, speaker, 5.0 * n, 5.0 * n + 4) for n, text in enumerate(lines))
    return Analysis(Meeting(name, said)).view(Settings(size=Size(1)))


def as_shown(markdown):
    return Page(MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(markdown))


@pytest.fixture(scope="module")
def sample():
    return Analysis(open_source("museum-exhibit").meeting)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_command_saves_what_the_browser_renders(cli, call, kind, format):
    path = Path(f"out{SUFFIXES[format]}")
    assert cli(COMMANDS[kind], call, "--output", path).status == 0
    rendered = export.render(Analysis(read_file(call)).view(), kind, format)
    assert path.read_text(encoding="utf-8") == rendered == cli(COMMANDS[kind], call, "--format", format).out
    assert len(rendered) > 30


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("kind", KINDS)
def test_synthetic_asr_is_labelled_in_every_document(sample, kind, format):
    assert sample.meeting.asr.origin in export.render(sample.view(Settings(transcript="asr")), kind, format)


@pytest.mark.parametrize("format", ["json", "csv", "vtt", "text"])
def test_an_exported_transcript_reads_back(cli, call, format):
    path = Path(f"out{SUFFIXES[format]}")
    cli("transcript", call, "-o", path)
    again, first = (
        [(u.speaker, int(u.start), u.text) for u in read_file(p).utterances] for p in (path, call)
    )
    assert again == first


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("command", ["summarize", "minutes", "transcript"])
def test_brackets_show_character_for_character(cli, write, command, format):
    cues = (f"00:0{n}.000 --> 00:0{n}.900\n<v S{n}>{text}</v>\n" for n, text in enumerate(BRACKETS))
    path = write("[red] standup.vtt", "WEBVTT\n\n" + "\n".join(cues))
    whole = {"summarize": ["--ratio", "1"], "minutes": ["--ratio", "1", "--full"], "transcript": []}
    out = cli(command, path, "--format", format, *whole[command]).out
    assert all(text in out for text in BRACKETS)
    assert "[red] standup" in out or format not in ("markdown", "html", "json")


@pytest.mark.parametrize("kind", ["summary", "minutes", "transcript"])
def test_markup_stays_text_in_html_and_markdown(kind):
    view = whole_view(HOSTILE, speaker="<i>*Ann*</i>", name="<u>_x_</u>.txt")
    html, markdown = (export.render(view, kind, format, extras=FULL) for format in ("html", "markdown"))
    for page in Page(html), as_shown(markdown):
        assert all(text in page.text for text in [*HOSTILE, "<i>*Ann*</i>", "<u>_x_</u>.txt"])
        assert not {tag for tag, _ in page.tags} & {"script", "img", "i", "u", "code", "s"}


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*"\\`*_~<>&#$[]()!:+-=.|1a ", "amp;", "  "]), min_size=1, max_size=12))
def test_any_punctuation_survives_markdown(pieces):
    text = " ".join("".join(pieces).split()) or "a"
    meeting = Meeting(text, (Utterance("1", text), Utterance("2", text, text)))
    page = as_shown(export.render(Analysis(meeting).view(), "transcript", "markdown"))
    lines = page.text.split("\n")
    assert f"Transcript of {text}" in lines and text in lines and f"{text}: {text}" in lines


def test_no_cell_is_a_formula():
    view = whole_view(["=1+1 kiln", "-2 degrees", "+cmd glaze", "@SUM(A1) clay"], speaker="=A1", name="=B2")
    for kind in KINDS:
        rows = list(csv.DictReader(io.StringIO(export.render(view, kind, "csv"))))
        cells = [cell for row in rows for column, cell in row.items() if column != "score"]
        assert cells and not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def test_markup_reads_back_from_webvtt(write):
    path = write("out.vtt", export.render(whole_view(HOSTILE[:1], speaker="A<b>&"), "transcript", "vtt"))
    assert [(u.speaker, u.text) for u in read_file(path).utterances] == [("A<b>&", HOSTILE[0])]


def test_webvtt_needs_times(cli, write):
    cli("summarize", write("a.txt", "Ann: The roof leaks.\n"), "--format", "vtt").assert_one_line("no times")


@pytest.mark.parametrize("format", FORMATS)
def test_escape_sequences_reach_no_output(cli, write, format):
    text = "WEBVTT\n\n00:01.000 --> 00:04.000\n<v A\x1b[2Jnn>The \x1b]0;x\x07roof &#27;[31m\x9b1mleaks.</v>\n"
    path = write("a\x1b[2J\x9b2J.vtt", text)
    results = [cli(command, path, "--format", format) for command in COMMANDS.values()]
    results += [
        cli("summarize", path, "--about", "\x1b[2Jroof"),
        cli("summarize", "b\x1b[2J"),
        cli("search", "roof", path, "--format", "json" if format == "json" else "text"),
    ]
    assert [result.status for result in results] == [0, 0, 0, 0, 0, 1, 0]
    assert not re.search("[\x1b\x07\x9b]", "".join(result.out + result.err for result in results))


def test_the_page_is_self_contained_and_each_quote_links_to_its_line(sample):
    view = sample.view()
    page = Page(html := export.render(view, "minutes", "html", extras=export.Extras(True, True)))
    links = {attributes["href"] for _, attributes in page.tags if "href" in attributes}
    assert links <= {f"#{attributes['id']}" for _, attributes in page.tags if "id" in attributes}
    assert links >= {f"#u{line.index}" for line in view.summary}
    assert not re.search(r"<script|src=|url\(|@import|https?:", html)


@pytest.mark.parametrize("count", [1, 5, 9, 10, 40])
def test_the_recap_lists_every_topic_and_only_the_full_minutes_summarize_them(sample, count):
    chapters = [Chapter(3 * n, f"Item{n}") for n in range(count)]
    view = Analysis(sample.meeting, chapters=chapters).view(Settings(transcript="asr"))
    recap, full = export.render(view, "minutes", "text"), export.render(view, "minutes", "text", extras=FULL)
    assert max(map(len, recap.splitlines())) <= 80
    assert all(name in recap for name in [*sample.meeting.speakers, *(c.title for c in chapters)])
    full_lines = iter(full.splitlines())  # which has more key points between them
    assert all(line in full_lines for line in recap.splitlines())
    summaries = "\n".join(full_lines)
    assert all(f"{n}. {chapter.title} (" in summaries for n, chapter in enumerate(chapters, 1))


def test_a_terminal_gets_wrapped_lines_that_lose_no_word(sample):
    view = sample.view()
    wrapped = export.render(view, "summary", "text", terminal=Terminal(50, colour=False))
    assert max(map(len, wrapped.splitlines())) <= 50
    assert wrapped.split() == export.render(view, "summary", "text").split()
    coloured = export.render(view, "summary", "text", terminal=Terminal(50, colour=True))
    assert coloured != wrapped == re.sub("\x1b\\[\\d+m", "", coloured)


def test_wide_characters_wrap_by_their_width():
    view = whole_view(["会议推迟到周五" * 20], speaker="東京")
    rows = export.render(view, "summary", "text", terminal=Terminal(40, colour=False)).splitlines()
    assert {cell_len(row) for row in rows[:-1]} == {40}


def test_the_minutes_name_everyone_at_a_large_call(cli, write):
    names = [f"{first} {last}" for first in ("Ada", "Bram", "Ilse") for last in ("Roth", "Ito", "Vega", "Ko")]
    path = write("call.txt", "".join(f"{name}: My report on the kiln is ready.\n" for name in names))
    listed = next(
        row for row in cli("minutes", path, "--format", "markdown").out.split("\n") if "Speakers" in row
    )
    assert all(name in listed for name in names)


def test_one_long_name_squeezes_no_other_quote():
    said = "The spring exhibition needs forty glazed bowls and a new banner for the hall."
    names = ["Ann", "Dr. Maximiliane von Hohenstein (she/her) | Harbour Board"]
    meeting = Meeting("call", tuple(Utterance(name, said, name, 0.0) for name in names))
    text = export.render(Analysis(meeting).view(), "transcript", "text", terminal=Terminal(80, colour=False))
    rows = text.splitlines()
    assert rows[0].endswith("a new banner for") and len(rows) <= 5 and max(map(len, rows)) <= 80
