"""Scores against annotations. This file imports nothing, so that --help can list its names."""

TASKS = ("summary", "topics", "keywords", "minutes", "questions", "false-alarms")
CAPTIONS = ("full", "no-speakers", "no-times", "bare")
GALLEY = "galley"  # in place of a split: the ICSI meetings that have the reference topic segmentation
