"""An invented meeting whose items a reader has marked, so that no test depends on what the models find."""

from meetsum_core.results import Kind
from meetsum_core.sources import open_source
from meetsum_core.store.edits import Edits

LINES = [
    ("Ilse", "The kiln has lost 20 firings since the door cracked."),
    ("Tomo", "So, um, we will not weld the old door."),
    ("Ilse", "Quentin was rude to the inspector about the glaze."),
    ("Tomo", "Okay, I'll order the new kiln door by Friday."),
    ("Mara", "We don't know whether the insurer covers the lost firings."),
    ("Mara", "Lunch was lovely, especially the rhubarb crumble."),
    ("Ilse", "The spring fair moves to the harbour hall."),
]
KINDS = {0: Kind.POINT, 1: Kind.DECISION, 3: Kind.ACTION, 4: Kind.PROBLEM, 6: Kind.DECISION}


def pottery(folder, lines=LINES):
    """Line 2 is dropped, and line 5 is no item."""
    cues = (f"00:0{n}:00.000 --> 00:0{n}:09.000\n<v {who}>{said}</v>" for n, (who, said) in enumerate(lines))
    path = folder / "studio_meeting 2031-03-14.vtt"
    path.write_text("\n\n".join(("WEBVTT", *cues)) + "\n", encoding="utf-8")
    edits = Edits(open_source(str(path)).meeting)
    edits.toggle_drop(2)
    edits.change_item(5, listed=False)
    for index, kind in KINDS.items():
        edits.change_item(index, kind=kind, listed=True)
    edits.change_item(3, owner="Tomo", due="by Friday")
    return path
