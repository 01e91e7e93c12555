"""Everything that a reader can do in a meeting, one file a group."""

from meetsum_tui.browser.actions import finding, general, keeping, moving, tuning, understanding

GROUPS = {
    "Move": moving.ACTIONS,
    "Change the summary": tuning.ACTIONS,
    "Find": finding.ACTIONS,
    "Understand": understanding.ACTIONS,
    "Keep": keeping.ACTIONS,
    "General": general.ACTIONS,
}
BY_NAME = {action.name: action for actions in GROUPS.values() for action in actions}
