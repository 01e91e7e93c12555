"""Version 1 edits, made when any file that was not clean UTF-8 was read as Windows-1252."""

import base64
import json
from pathlib import Path

import pytest

from meetsum_core import open_source
from meetsum_core.settings import Curation
from meetsum_core.store.edits import Edits, identity, store

POLISH = """Michał: Cześć, dziś omówimy naprawę łodzi i żagli na następną wiosnę.
Bożena: Księgowa źle policzyła część rachunków, więc muszę ją zwolnić.
Michał: Dobrze, zamówię świeżą farbę i pędzle już w piątek.
"""
FRENCH = """Hélène: L’été prochain, la fête déménage près du château — c’est décidé.
Noël: Le trésorier a égaré les reçus, il sera congédié dès février.
Hélène: Très bien, j’écrirai à la mairie après le déjeuner.
"""
FILES = {
    "code page": (POLISH.encode("cp1250"), "Michał"),
    "stray byte": (FRENCH.encode() + b"Paul: Merci, au caf\xe9 alors.\n", "Hélène"),
}


def saved_by_the_release(data):
    """Renames the first speaker, drops line 1 and pins line 2."""
    said = [line.split(": ") for line in data.decode("cp1252").splitlines()]
    traces = [identity.trace(text) for _, text in said]
    edits = [
        {"action": action, "name": "Chair", "speaker": said[n][0], "text": said[n][1], "start": None}
        | {"id": f"u{n}", "word": len(b"".join(traces[:n]))}
        for n, action in enumerate(("rename", "drop", "pin"))
    ]
    trace = b"".join(traces)
    record = {"version": 1, "meeting": "call.txt", "edits": edits, "trace": base64.b64encode(trace).decode()}
    store.default_folder().mkdir(parents=True, exist_ok=True)
    (store.default_folder() / f"{identity.sketch(trace).hex()}-1.json").write_text(json.dumps(record))


def edits_of(folder: Path, data, name="call.txt"):
    (folder / name).write_bytes(data)
    return Edits(open_source(folder / name).meeting)


@pytest.mark.parametrize(("data", "chair"), FILES.values(), ids=FILES)
def test_they_apply_and_can_be_changed(tmp_path, data, chair):
    saved_by_the_release(data)
    edits = edits_of(tmp_path, data)
    assert (edits.curation, edits.notices) == (Curation(pinned={2}, dropped={1}, names={chair: "Chair"}), ())
    edits.toggle_pin(2)
    assert edits_of(tmp_path, data).curation == Curation(dropped={1}, names={chair: "Chair"})
    edits.toggle_drop(1)
    edits.rename("Chair", "")
    emptied = edits_of(tmp_path, data + b"Ola: Ok.\n")
    assert (emptied.curation, emptied.notices) == (Curation(), ())


def test_another_file_with_other_words_is_only_offered_them(tmp_path):
    saved_by_the_release(POLISH.encode("cp1250"))
    edits = edits_of(tmp_path, POLISH.replace("piątek", "środę").encode("cp1250"), "other.txt")
    assert edits.curation == Curation() and "call.txt" in edits.notices[0]
    assert edits.take_over() and edits.curation.dropped == {1}
