"""The names that `evaluate` accepts. Imports nothing, so that --help can list them."""

TASKS = ("summary", "topics", "keywords", "minutes", "questions", "false-alarms")
CAPTIONS = ("full", "no-speakers", "no-times", "bare")
GALLEY = "galley"  # in place of a split: the ICSI meetings that have the reference topic segmentation
