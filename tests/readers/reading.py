"""Helpers for the readers' tests."""

import io
import json

import docx
import pytest

from meetsum_core.errors import InputError
from meetsum_core.ingest import read_bytes


def read(content, name="file"):
    if isinstance(content, dict | list):
        content = json.dumps(content, indent=1)
    return read_bytes(content if isinstance(content, bytes) else content.encode(), name)


def said(content):
    return [(u.speaker, u.text) for u in read(content).utterances]


def timed(content):
    return [(u.speaker, u.start, u.end, u.text) for u in read(content).utterances]


def texts(content):
    return [u.text for u in read(content).utterances]


def refusal(content):
    with pytest.raises(InputError) as caught:
        read(content, "standup.txt")
    message = str(caught.value)
    assert message.startswith("standup.txt")
    assert message.isprintable()
    return message


def word_document(*paragraphs, table=()):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    if table:
        grid = document.add_table(len(table), len(table[0]))
        for row, cells in zip(grid.rows, table, strict=True):
            for cell, text in zip(row.cells, cells, strict=True):
                cell.text = text
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()
