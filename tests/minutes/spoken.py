from meetsum_core.meeting import Meeting, Utterance


def meeting_of(script, name="invented"):
    """A meeting from `Name: text` lines."""
    lines = (line.strip().partition(": ") for line in script.strip().splitlines())
    return Meeting(name, tuple(Utterance(f"u{n}", text, who) for n, (who, _, text) in enumerate(lines)))
