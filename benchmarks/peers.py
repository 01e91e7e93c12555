"""The commands and the library against sumy and YAKE, on the ICSI test meetings where they are on disk."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from yake import KeywordExtractor

from benchmarks import inputs
from benchmarks.measuring import MEETSUM, corpus_meetings, print_table, process, seconds
from meetsum_core.analysis import Analysis
from meetsum_core.sources import open_source


def run(scratch: Path) -> None:
    names = corpus_meetings("icsi", "test")
    title = "Mean over the ICSI test meetings" if names else "A synthetic hour"
    names = names or [str(inputs.write(scratch, "da", inputs.Shape()))]
    print_table((title, "meetsum-tui", "Peer", "Times faster"), _against_peers(names, scratch))
    print_table(("Command", "Seconds"), _alone())


def _against_peers(names: list[str], scratch: Path) -> Iterator[tuple[str, ...]]:
    ours, lexrank, luhn, keywords, yake = np.mean([_times(name, scratch) for name in names], axis=0)
    for measure, own, peer in (
        ("`summarize` against sumy's LexRank, whole process", ours, lexrank),
        ("`summarize` against sumy's Luhn, whole process", ours, luhn),
        ("Keywords against YAKE on the same segments, in process", keywords, yake),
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
        process(*MEETSUM, "summarize", name).seconds,
        process(sumy, "LexRank", text, str(len(view.summary)), runs=1).seconds,
        process(sumy, "Luhn", text, str(len(view.summary))).seconds,
        seconds(lambda: Analysis(meeting, chapters=view.analysis.chapters).topics()),
        seconds(lambda: [extractor.extract_keywords(segment) for segment in segments]),
    )


def _alone() -> Iterator[tuple[str, str]]:
    for arguments in ("--help", "--version", "data list", "evaluate orchard-planning"):
        yield f"`{arguments}`", f"{process(*MEETSUM, *arguments.split()).seconds:.2f}"
    if names := corpus_meetings(None, "train", "dev", "test", "reserve", "unused"):
        yield (
            f"`summarize` of {len(names)} corpus meetings",
            f"{process(*MEETSUM, 'summarize', *names, runs=1).seconds:.2f}",
        )
