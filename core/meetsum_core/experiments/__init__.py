"""The two papers' tables and figures. Imports nothing, so that --help can list them.

The speaker paper: Liu and Liu, "Exploring Speaker Characteristics for Meeting Summarization".
The n-best paper: Liu, Xie and Liu, "Using N-best Recognition Output for Extractive Summarization and
Keyword Extraction in Meeting Speech".
"""

TITLES = {
    "speaker-filter": "Speaker paper, section 3: the stop-word filter",
    "speaker-table1": "Speaker paper, Table 1: how well each feature parts summary DAs from the rest",
    "speaker-table2": "Speaker paper, Table 2: the gap in summary percentage between two kinds of speaker",
    "speaker-table3": "Speaker paper, Table 3: ROUGE-1 F at 15%, by features and their levels",
    "speaker-table4": "Speaker paper, Table 4: the test set",
    "nbest-table1": "N-best paper, Table 1: the average topic segment",
    "nbest-figure1": "N-best paper, Figure 1: TF-IDF keywords against n",
    "nbest-figure2": "N-best paper, Figure 2: ROUGE-2 F of MMR at 18% against n",
    "nbest-pooled": "N-best paper, section 5.3: pooled hypotheses, "
    "ROUGE-2 F of the mapped human words at 18%",
    "nbest-choices": "N-best paper, section 5.3: how often the first hypothesis is the one",
}
EXPERIMENTS = tuple(TITLES)
