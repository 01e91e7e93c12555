"""Whether saved edits are this meeting's. Where words and file leave a doubt, the user decides."""

from meetsum_core.store.edits import identity
from meetsum_core.store.edits.anchors import Anchors
from meetsum_core.store.edits.store import Record

_LEAST_OPENING = 30  # words; fewer may be the greeting of any meeting


def same_file(saved: Record, now: Record) -> bool:
    """Zoom gives every meeting one file name, so a name counts only where no path is known."""
    return saved.path == now.path if saved.path and now.path else saved.meeting == now.meeting


def distance(saved: Record, now: Record) -> tuple[bool, bool]:
    return saved.trace != now.trace, not same_file(saved, now)


def is_surely(saved: Record, now: Record, anchors: Anchors, saved_meanwhile: bool) -> bool:
    """`saved_meanwhile` is for a browser that opened after this one, perhaps on a file that had grown."""
    could_be_a_script = len(saved.trace) < identity.LONGEST_SCRIPT
    if saved.date and now.date and saved.date != now.date:
        return saved.trace == now.trace and not could_be_a_script
    if not same_file(saved, now):
        has_grown = len(saved.trace) >= _LEAST_OPENING and now.trace.startswith(saved.trace)
        return has_grown or saved.trace == now.trace
    if now.trace.startswith(saved.trace) or (saved_meanwhile and identity.is_revised(now.trace, saved.trace)):
        return True
    # A line's own edit would stay off a line that changed its sense, but a name has no such check.
    return identity.is_revised(saved.trace, now.trace) and not (
        could_be_a_script and anchors.puts_a_name_in_doubt(saved)
    )


def is_perhaps(saved: Record, now: Record) -> bool:
    return identity.share_half(saved.trace, now.trace)
