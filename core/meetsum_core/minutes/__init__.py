"""Finds the likely decisions, action items and open problems.

Cue phrases say which lines state one. Where a meeting works things out without stating them, a model fitted
on the corpora's minutes says where to look.
"""

SECTIONS = ("decisions", "actions", "problems")
