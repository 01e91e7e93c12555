"""The two papers' tables and figures, one file each. Imports nothing, so that --help can list them.

The speaker paper: Liu and Liu, "Exploring Speaker Characteristics for Meeting Summarization".
The n-best paper: Liu, Xie and Liu, "Using N-best Recognition Output for Extractive Summarization and
Keyword Extraction in Meeting Speech".
"""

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
