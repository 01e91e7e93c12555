import pytest


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Exports land in the current folder, and the library lists it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def call(tmp_path):
    """A reader's own file: speakers and times, but no ASR and no references."""
    lines = [
        ("Ilse Brandt", "Um, the kiln is, uh, repaired and firing starts on Monday."),
        ("Tomo", "We lost [inaudible] crates, see [/depot] and the [bold] label."),
        (
            "Łucja",
            "東京の事務所は五月に開きます。予算は来週の会議で決めることになりました。担当者はまだ決まっていません。",
        ),
        ("Tomo", "Ilse, can you order the copper glaze for the big kiln by Friday?"),
        ("Ilse Brandt", "Yes."),
        ("Łucja", "The harbor permit expires in June and renewal needs a fresh depth survey."),
    ]
    cues = (f"00:0{n}:00.000 --> 00:0{n}:09.000\n<v {who}>{said}</v>" for n, (who, said) in enumerate(lines))
    path = tmp_path / "[red] call.vtt"
    path.write_text("\n\n".join(("WEBVTT", *cues)) + "\n", encoding="utf-8")
    return path
