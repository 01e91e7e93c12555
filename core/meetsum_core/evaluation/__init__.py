"""Scores against annotations. A task of `evaluate` and its metrics share a file."""
