"""The names that `evaluate` and `reproduce` accept. Imports nothing, so that --help can list them."""

TASKS = ("summary", "topics", "keywords", "minutes", "questions", "false-alarms")
CAPTIONS = ("full", "no-speakers", "no-times", "bare")
GALLEY = "galley"  # in place of a split: the ICSI meetings that have the reference topic segmentation
EXPERIMENTS = (
    "speaker-filter",
    "speaker-table1",
    "speaker-table2",
    "speaker-table3",
    "speaker-table4",
    "nbest-table1",
    "nbest-figure1",
    "nbest-figure2",
    "nbest-pooled",
    "nbest-choices",
)
