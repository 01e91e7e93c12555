"""The scores against the compression ratio and against the n-best depth."""

from dataclasses import replace

from meetsum_core.evaluation.summary_scores import SummaryScores
from meetsum_core.settings import Settings, Size
from meetsum_tui.browser.pages.entries import Page, Paragraph, plain
from meetsum_tui.browser.quotes import side_name
from meetsum_tui.browser.spans import Row, fit, marked, styled
from meetsum_tui.browser.state.controls import depths_of
from meetsum_tui.browser.state.session import Frame, Session

_PERCENTS = (2, 5, 8, 12, 16, 20, 25, 30, 40)
_MEASURES = {"DA-F": "da_f", "Pyramid": "pyramid"}


def plots(frame: Frame, width: int, height: int, session: Session) -> Page:
    view = frame.views[-1]
    settings, asr = replace(view.settings, about=None), view.meeting.asr

    def score(chosen: Settings) -> SummaryScores:
        assert session.scorer
        return session.scorer.score(view.analysis.view(chosen))

    now = round(100 * settings.size.amount, 1) if settings.size.unit == "ratio" else None
    percents = sorted({*_PERCENTS, now or 16})
    by_ratio = {percent: score(replace(settings, size=Size(percent / 100))) for percent in percents}
    curves = [(f"by ratio (%), {side_name(view)}", by_ratio, now)]
    depths = depths_of(view.meeting)
    if asr and len(depths) > 1:
        depth = min(settings.nbest, depths[-1])
        by_depth = {n: score(replace(settings, transcript="asr", nbest=n)) for n in sorted({*depths, depth})}
        curves.append((f"by depth, {'derived ' if asr.derived else ''}n-best", dict(by_depth.items()), depth))

    cell = max(width // len(_MEASURES), 10), max(6, min((height - 1) // len(curves), 20))
    notes = [settings.method, "● is the present setting"]
    notes += [f"references: {frame.labelled_by}"] if frame.labelled_by else []
    notes += ["trained on this meeting"] if frame.trained_on else []
    paragraphs = [plain(" · ".join(notes), "muted")]
    for title, scores, current in curves:
        charts = (
            _chart(f"{name} {title}", {x: 100 * getattr(s, field) for x, s in scores.items()}, current, *cell)
            for name, field in _MEASURES.items()
        )
        paragraphs += [Paragraph(fit(sum(rows, ()), width)) for rows in zip(*charts, strict=True)]
    return Page("Scores", paragraphs)


def _chart(
    title: str, points: dict[float, float], current: float | None, width: int, height: int
) -> list[Row]:
    import plotext

    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear()
    figure.plot_size(width - 1, height - 1)
    figure.draw(figure.signal(list(points), list(points.values()), marker="braille").lines())
    if current is not None:
        figure.draw(figure.signal([current], [points[current]], marker="●"))
    # At least four points of range, so that a flat curve looks flat.
    low, high = int(min(points.values())), int(max(points.values())) + 1
    low = max(min(low, (low + high) // 2 - 2), 0)
    high = max(high + (high - low) % 2, low + 4)
    figure.ruler("y").lim(low, high).ticks([low, (low + high) // 2, high])
    step = 5 if max(points) <= 20 else 10
    figure.ruler("x").ticks([min(points), *range(step, int(max(points)) + 1, step)])
    rows = [styled(title, "bold primary"), *map(_tinted, figure.build().string(colorless=True).splitlines())]
    return [fit(row, width) for row in rows]


def _tinted(line: str) -> Row:
    drawn = ((at, "bold accent" if mark == "●" else "primary") for at, mark in enumerate(line) if mark >= "●")
    return marked(line, "muted", [(at, at + 1, roles) for at, roles in drawn])
