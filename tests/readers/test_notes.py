"""What a file states beside its speech: a title, a date, headings, an agenda and a note-taker's notes."""

import io
from datetime import date

import docx
import pytest

from meetsum_core.ingest import read_file
from meetsum_core.ingest.formats.own_json import to_document
from meetsum_core.meeting import Chapter
from readers.reading import read, said, timed

TURNS = "Ilse: The oven leaks.\nTomo: We mend it on 5 May 2031.\n"
NOTES = """# Bakery call 7
### Meeting Date/Time: Tuesday 4 March 2031, 15:00 UTC

| Name | Content |
| --- | --- |
| Seal | **Oven:** it gets a new seal. |

## 1. The oven
Video | [0:04](https://example.org/v)
-|-

[00:00:04.50] - **Ilse**

* The oven leaks.

And: the door sticks.

[00:00:20.00] - **Tomo**

* We mend it.

## 2. Flour: what to order

[00:01:00.00] - **Mara**

* Rye is late.

## Attendees
* Ilse
* Tomo
"""


def test_a_note_taker_s_headings_are_topics_and_her_tables_no_speech():
    assert said(NOTES) == [
        ("Ilse", "The oven leaks."),
        ("Ilse", "And: the door sticks."),
        ("Tomo", "We mend it."),
        ("Mara", "Rye is late."),
    ]
    for meeting in (read(NOTES), read(to_document(read(NOTES)))):
        assert meeting.chapters == (Chapter(0, "The oven"), Chapter(3, "Flour: what to order"))
        assert (meeting.title, meeting.date) == ("Bakery call 7", date(2031, 3, 4))


def test_the_same_in_word():
    document = docx.Document()
    document.add_heading("Bakery call", 0)
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Who", "Content"), strict=True):
        cell.text = text
    for heading, turn in zip(("Oven", "Dates"), TURNS.splitlines(), strict=True):
        document.add_heading(heading, 1)
        document.add_paragraph(turn)
    document.save(saved := io.BytesIO())
    meeting = read(saved.getvalue())
    assert said(saved.getvalue()) == said(TURNS)
    assert (meeting.title, meeting.chapters) == ("Bakery call", (Chapter(0, "Oven"), Chapter(1, "Dates")))


def test_a_timed_agenda_gives_the_topics():
    file = "Agenda\n0:00 Oven\n0:30 - Flour\n\n[0:01] Ilse: It leaks.\n[0:35] Tomo: Rye is late."
    assert said(file) == [("Ilse", "It leaks."), ("Tomo", "Rye is late.")]
    assert read(file).chapters == (Chapter(0, "Oven"), Chapter(1, "Flour"))


def test_names_as_headings_are_no_topics():
    meeting = read("### Ilse\nIt leaks.\n### Tomo\nMend it.\n### Ilse\nI will.\n### Tomo\nGood.")
    assert (meeting.speakers, meeting.chapters, meeting.title) == (("Ilse", "Tomo"), (), None)


@pytest.mark.parametrize(
    ("header", "path", "title", "day"),
    [
        ("", "a.txt", None, None),
        ("Title: Ovens\nDate: 13/04/2031\n\n", "2030-01-01.txt", "Ovens", date(2031, 4, 13)),
        ("Date: 03/04/2031\n\n", "a.txt", None, None),
        ("Date: 03/04/2031\n\n", "GMT20310304-101500_Recording.txt", None, date(2031, 3, 4)),
        (
            "Ovens-20310304_101500-Meeting Recording\nMarch 4, 2031, 10:15AM\n\n",
            "a.txt",
            "Ovens",
            date(2031, 3, 4),
        ),
        ("", "2031-03-04 10.15.00 Ovens/a.txt", None, date(2031, 3, 4)),
        ("", "backup 2031-03-04/call 20319999.txt", None, None),
    ],
)
def test_title_and_date(tmp_path, header, path, title, day):
    (path := tmp_path / path).parent.mkdir(exist_ok=True)
    path.write_text(header + TURNS)
    meeting = read_file(path)
    assert (meeting.title, meeting.date) == (title, day)


def test_names_in_round_brackets():
    file = "(ANA) It leaks.\nBadly.\nAt night.\n(BO) Mend it.\n(ANA) I will.\n(CY) Good."
    assert [who for who, _ in said(file)] == ["ANA", "ANA", "ANA", "BO", "ANA", "CY"]


@pytest.mark.parametrize(
    "pane",
    [
        "AB\nAna Bo\n0 minutos 7 segundos0:07\nAna Bo 0 minutos 7 segundos\nSale a las 5 horas\n"
        "CY\nCy Yu\n3 minutos3:00\nCy Yu 3 minutos\nOk.",
        "Ana Bo hat die Transkription gestartet\n\nAna Bo\n0 70:07\nAna Bo 0 Minuten 7 Sekunden\n"
        "Sale a las 5 horas\n\nCy Yu\n3 03:00\nCy Yu 3 Minuten 0 Sekunden\nOk.",
    ],
)
def test_the_teams_pane_in_other_languages(pane):
    assert timed(pane) == [("Ana Bo", 7, None, "Sale a las 5 horas"), ("Cy Yu", 180, None, "Ok.")]


@pytest.mark.parametrize(
    "chat",
    [
        "00:00:02.000,00:00:05.000\nAna Bo: rye is late\n\n00:01:02.000,00:01:05.000\nCy Yu: so is spelt",
        "Ana Bo  9:01 AM\nrye is late\n\nCy Yu  9:02 AM\nso is spelt",
        "[9:01 AM] Ana Bo\nrye is late\n\n[9:02 AM] Cy Yu\nso is spelt",
    ],
)
def test_chats_laid_out_like_transcripts_open_as_such(chat):
    assert said(chat) == [("Ana Bo", "rye is late"), ("Cy Yu", "so is spelt")]
