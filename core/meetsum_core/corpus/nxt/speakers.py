"""Who sat at each channel."""

from dataclasses import dataclass
from pathlib import Path

from meetsum_core.corpus.nxt.archive import ID, NxtArchive


@dataclass(frozen=True, slots=True)
class Participant:
    """None stands for what the corpus does not say."""

    id: str
    gender: str | None  # "male" or "female"
    native: bool | None  # speaker of English
    role: str | None  # ICSI's education, such as Professor or Grad; AMI's part in the scenario, such as PM


def read_participants(path: Path, name: str) -> dict[str, Participant]:
    """By channel letter, which is an utterance's speaker."""
    archive = NxtArchive(path)
    return _icsi(archive, name) or _ami(archive, name)


def _icsi(archive: NxtArchive, name: str) -> dict[str, Participant]:
    channels = archive.channels(name, "dialogue-acts") or archive.channels(name, "segs")
    if not channels:
        return {}
    forms = {speaker.get("tag"): speaker for speaker in archive.root("speakers.xml")}
    participants = {}
    for letter, file in channels.items():
        tag = next((unit.get("participant") for unit in archive.root(file)), None)
        if tag and (form := forms.get(tag)) is not None:
            # A tag's second letter is e for a native speaker of English and n for any other.
            participants[letter] = Participant(
                tag, _gender(form.get("gender")), tag[1:2] == "e", form.findtext("education")
            )
    return participants


def _ami(archive: NxtArchive, name: str) -> dict[str, Participant]:
    if "meetings.xml" not in archive:
        return {}
    forms = {form.get(ID): form.attrib for form in archive.root("participants.xml")}
    participants = {}
    for meeting in archive.root("meetings.xml"):
        for seat in meeting if meeting.get("observation") == name else ():
            person = seat.get("global_name", "")
            form = forms.get(person, {})
            language = form.get("native_language")
            native = "english" in language.lower() if language else None
            participants[seat.get("nxt_agent", "")] = Participant(
                person, _gender(form.get("sex")), native, seat.get("role")
            )
    return participants


def _gender(given: str | None) -> str | None:
    return {"m": "male", "f": "female"}.get((given or "")[:1].lower())
