"""Everything that a reader can do in a meeting, one file a group. keymap.py lists them."""
