"""The commands and the library against sumy and YAKE, on the ICSI test meetings where they are on disk."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from yake import KeywordExtractor

from benchmarks import inputs
from benchmarks.measuring import MEETSUM, corpus_meetings, print_table, process, seconds
from meetsum_core.analysis import Analysis
from meetsum_core.corpus import catalog
from meetsum_core.corpus.labels import labelled_files
from meetsum_core.evaluation.keywords import precision_at_5
from meetsum_core.evaluation.labelled import business_topics
from meetsum_core.meeting import Chapter
from meetsum_core.sources import open_source


def run(scratch: Path) -> None:
    names = corpus_meetings("icsi", "test")
    title = "Mean over the ICSI test meetings" if names else "A synthetic hour"
    names = names or [str(inputs.write(scratch, "da", inputs.Shape()))]
    print_table((title, "meetsum-tui", "Peer", "Times faster"), _against_peers(names, scratch))
    if (folder := catalog.data_folder().parent / "meetings").is_dir():
        print_table(("Keywords on the labelled test meetings", "meetsum-tui", "YAKE"), [_precisions(folder)])
    print_table(("Command", "Seconds"), _alone())


def _against_peers(names: list[str], scratch: Path) -> Iterator[tuple[str, ...]]:
    first, again, lexrank, luhn, keywords, yake = np.mean([_times(name, scratch) for name in names], axis=0)
    for measure, own, peer in (
        ("`summarize` against sumy's LexRank, whole process, the first time", first, lexrank),
        ("The same from the cache", again, lexrank),
        ("From the cache, against sumy's Luhn", again, luhn),
        ("Keywords against YAKE on the same segments, in process, once encoded", keywords, yake),
    ):
        yield measure, f"{own:.3f} s", f"{peer:.3f} s", f"{peer / own:.1f}"


def _times(name: str, scratch: Path) -> tuple[float, ...]:
    meeting = open_source(name).meeting
    view = Analysis(meeting).view()
    text = scratch / "utterances.txt"
    text.write_text("\n\n".join(view.texts), encoding="utf-8")
    sumy = Path(__file__).with_name("sumy_summary.py")
    segments = [" ".join(view.texts[topic.first : topic.last + 1]) for topic in view.topics]
    extractor = KeywordExtractor(top=5)
    return (
        process(*MEETSUM, "summarize", name, runs=2).seconds,
        process(*MEETSUM, "summarize", name, cached=True).seconds,
        process(sumy, "LexRank", text, str(len(view.summary)), runs=1).seconds,
        process(sumy, "Luhn", text, str(len(view.summary))).seconds,
        seconds(lambda: Analysis(meeting, chapters=view.analysis.chapters).topics()),
        seconds(lambda: [extractor.extract_keywords(segment) for segment in segments]),
    )


def _precisions(folder: Path) -> tuple[str, ...]:
    extractor, scores = KeywordExtractor(top=5), []
    for file in (file for file in labelled_files(folder) if file.split == "test"):
        meeting = file.meeting()
        labels = file.labels(meeting)
        view = Analysis(meeting, chapters=[Chapter(topic.first - 1) for topic in labels.topics]).view()
        ours = {topic.first: [keyword.text for keyword in topic.keywords] for topic in view.topics}
        for topic in business_topics(labels, len(view.texts)):
            found = extractor.extract_keywords(" ".join(view.texts[topic.first : topic.last + 1]))
            systems = (ours[topic.first], [text for text, _ in found])
            scores.append([precision_at_5(keywords, topic.reference) for keywords in systems])
    return "P@5", *(f"{mean:.2f}" for mean in np.mean(scores, axis=0))


def _alone() -> Iterator[tuple[str, str]]:
    for arguments in ("--help", "--version", "data list", "evaluate orchard-planning"):
        yield f"`{arguments}`", f"{process(*MEETSUM, *arguments.split()).seconds:.2f}"
