"""Each speaker's share of the talk against their share of the summary."""

from meetsum_core.common.printable import counted
from meetsum_tui.browser.pages.entries import BLANK, Detail, Page, Paragraph, heading, plain
from meetsum_tui.browser.quotes import side_name
from meetsum_tui.browser.spans import bar, fit, styled
from meetsum_tui.browser.state.session import Frame


def _shares(frame: Frame, index: int, width: int) -> Page:
    name_width = max(frame.prefix.name_width(2 * width), 7)
    column = max((width - name_width) // 2, 7)
    paragraphs = []
    for view in frame.views:
        # The scale is the talk's, with room to spare, so that only the summary's bars move.
        scale = min(1.0, 1.5 * max((share.talk for share in view.speakers), default=0)) or 1
        side = side_name(view) if len(frame.views) == 2 else ""
        paragraphs.append(heading(side.ljust(name_width) + " talk".ljust(column) + " summary"))
        for share in view.speakers:
            colour = frame.prefix.colours[share.speaker]
            row = fit(styled(share.speaker, f"bold {colour}"), name_width)
            for part, roles in ((share.talk, "faint"), (share.summary, colour)):
                row += ((f"{part:5.0%} ", ""), (bar(part / scale, column - 6), roles))
            paragraphs.append(Paragraph(fit(row, width)))
        gap = sum(abs(share.talk - share.summary) for share in view.speakers) / 2
        paragraphs += [plain(f"The shares differ by {100 * gap:.1f} points; 2 toggles spkr.", "muted"), BLANK]
    return Page("Speakers", paragraphs[:-1])


def roll(frame: Frame, cursor: int) -> Page:
    """To choose a speaker from. Each entry leads to the speaker's first line."""
    lines: dict[str, list[int]] = {}
    for index in range(len(frame.view.texts)):
        if name := frame.view.speaker(index):
            lines.setdefault(name, []).append(index)
    paragraphs = []
    for own in lines.values():
        text = (frame.prefix.speaker(own[0]), (f"  {counted(len(own), 'line')}", "muted"))
        paragraphs.append(Paragraph(text, targets=(own[0],)))
    start = next((n for n, own in enumerate(lines.values()) if cursor in own), 0)
    return Page("Show one speaker", paragraphs, "enter chooses · esc closes", start=start)


SHARES = Detail(_shares)
