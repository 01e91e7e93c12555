"""The help page."""

from collections.abc import Mapping, Sequence

from meetsum_tui.browser.actions.action import Action
from meetsum_tui.browser.pages.entries import BLANK, Page, Paragraph, heading, plain
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.spans import fit

_LEGEND = (
    ("▌", "accent", "in the summary"),
    ("+ −", "success", "has just entered or left it"),
    ("word", "wrong", "the human and the ASR text differ here"),
    ("word", "reverse", "an n-best alternative differs from the 1-best here"),
    ("#3", "accent", "the summary quotes the third hypothesis"),
    ("2▌• ◀", "primary", "the strip: a topic's start, the summary's share, matches, your place"),
)


def show_help(screen: MeetingScreen, groups: Mapping[str, Sequence[Action]]) -> None:
    paragraphs = []
    for group, actions in groups.items():
        paragraphs.append(heading(group))
        for action in actions:
            reason = action.obstacle(screen)
            text = (
                ((action.title, "muted strike"), (f" · {reason}", "muted"))
                if reason
                else ((action.title, ""),)
            )
            paragraphs.append(Paragraph(text, fit(((f" {action.key_names}", "bold accent"),), 14)))
        paragraphs.append(BLANK)
    paragraphs.append(heading("Signs"))
    paragraphs += [
        Paragraph(((text, ""),), fit(((" ", ""), (sign, roles)), 14)) for sign, roles, text in _LEGEND
    ]
    paragraphs += [
        BLANK,
        plain("The mouse scrolls, and clicks lines, keywords, the strip, the header and the footer."),
    ]
    screen.show_page(Page.of_text("Keys", paragraphs))
