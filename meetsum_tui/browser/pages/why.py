"""Why this line: its rank, what pushed it in or kept it out, its features and its hypotheses."""

from contextlib import suppress
from functools import lru_cache
from itertools import zip_longest

from meetsum_core.results import Explanation
from meetsum_core.settings import LEVELS, NORMALIZED_METHODS, Settings
from meetsum_core.view import View
from meetsum_tui.browser.pages.entries import BLANK, Detail, Page, Paragraph, heading, plain
from meetsum_tui.browser.quotes import side_name, word_errors
from meetsum_tui.browser.spans import Row, bar, fit, joined, marked, styled
from meetsum_tui.browser.state.controls import Choice, Refused
from meetsum_tui.browser.state.session import Frame

_TABLE_WIDTH = 36
_MOST_REASONS = 9


def _why(frame: Frame, index: int, width: int) -> Page:
    """The verdicts of both transcripts come first, so that a low pane shows them."""
    verdicts, tables = [], []
    for view in frame.views:
        explanation = view.explain(index)
        side = f"{side_name(view)}: " if len(frame.views) == 2 else ""
        verdict = ((side, "bold primary"), (explanation.verdict, "bold"))
        verdicts.append(Paragraph((*verdict, (f" Score {explanation.score:.2f}.", "muted"))))
        if explanation.rank and (ranks := _other_ranks(view, index)):
            verdicts.append(Paragraph(ranks, styled("Rank with ", "bold primary")))
        features = _features(explanation, view.settings)
        if width >= 2 * _TABLE_WIDTH + 2:
            room = min(width - _TABLE_WIDTH - 2, 50)
            pairs = zip_longest(_reasons(explanation, room), features, fillvalue=())
            rows = [(*fit(left, room + 2), *right) for left, right in pairs]
        else:
            rows = [*([] if side else [()]), *_reasons(explanation, width), (), *features]
        tables += [BLANK, plain(side_name(view), "bold")] if side else []
        tables += (Paragraph(fit(row, width)) for row in rows)
    paragraphs = verdicts + tables
    if asr := frame.view.meeting.asr:
        paragraphs += [BLANK, heading("Hypotheses"), plain(asr.origin, "muted"), *_hypotheses(frame, index)]
    return Page("Why this line", paragraphs)


def _n_best_list(frame: Frame, index: int, width: int) -> Page:
    asr, chosen = frame.view.meeting.asr, frame.views[-1].chosen.get(index, 0)
    return Page("N-best list", _hypotheses(frame, index), asr.origin if asr else "", start=chosen)


def _other_ranks(view: View, index: int) -> Row:
    """What each level and the next hypothesis do to this line."""
    parts = []
    for name, other in _one_key_away(view).items():
        part: Row = ((f"{name}\xa0", "muted"), (str(other.rank(index) or "none"), "bold"))
        if (enters := index in other.chosen) != (index in view.chosen):
            part += styled("\xa0enters", "success") if enters else styled("\xa0leaves", "error")
        parts.append(part)
    return joined(parts)


@lru_cache(maxsize=2)
def _one_key_away(view: View) -> dict[str, View]:
    now, choices = Choice(view.settings), {}
    for level in LEVELS:
        with suppress(Refused):
            choice = now.toggle(level)
            choices[f"{'●' if level in choice.settings.norm else '○'}{level}"] = choice
    for step in (-1, 1) if view.settings.transcript == "asr" else ():
        with suppress(Refused):
            choice = now.step_depth(step, view.meeting)
            choices[f"{choice.settings.nbest}-best"] = choice
    return {name: view.analysis.view(choice.settings, view.curation) for name, choice in choices.items()}


def _reasons(explanation: Explanation, width: int) -> list[Row]:
    reasons = [reason for reason in explanation.reasons[:_MOST_REASONS] if round(reason.push, 2)]
    strongest = max((abs(reason.push) for reason in reasons), default=0) or 1
    bar_width = 5 if width < 44 else 10
    rows = [styled("Pushed in (+) or out (−)", "bold primary")] if reasons else []
    for reason in reasons:
        tone = "success" if reason.push > 0 else "error"
        figure = f" {reason.push:+5.2f} ".replace("-", "−") + bar(abs(reason.push) / strongest, bar_width)
        rows.append((*fit(styled(reason.name), max(width - len(figure), 4)), (figure, tone)))
    return rows


def _features(explanation: Explanation, settings: Settings) -> list[Row]:
    if not explanation.features:
        return [styled("No features: only stop words.", "muted")]
    used = settings.norm if settings.method in NORMALIZED_METHODS else ()
    tones = {level: "" if level in used or "paper" in used else "faint" for level in LEVELS}
    head = [(f"{'○' if dim else '●'}{level}".rjust(7), dim or "bold primary") for level, dim in tones.items()]
    rows = [(("Feature".ljust(15), "bold primary"), *head)]
    for name, values in explanation.features.items():
        rows.append(((name.ljust(15), ""), *((f"{values[level]:7.2f}", tones[level]) for level in LEVELS)))
    return rows


def _hypotheses(frame: Frame, index: int) -> list[Paragraph]:
    view = frame.views[-1]
    meeting = view.meeting
    if meeting.asr is None or not meeting.asr.lists[index]:
        return [plain("The recognizer heard nothing here.", "muted")]
    heard = meeting.asr.lists[index]
    in_use = view.settings.transcript == "asr"
    depth = view.depth if in_use else len(heard)
    paragraphs = []
    for rank, hypothesis in enumerate(heard):
        if rank == depth:
            paragraphs.append(plain(f"┄ past the depth of {depth} ┄", "faint"))
        chosen = in_use and view.chosen.get(index, 0) == rank
        roles = "chosen" if chosen else "" if rank < depth else "muted"
        wrong = word_errors(meeting.utterances[index].text, hypothesis.text)[1] if meeting.has_human else []
        unlike_best = word_errors(heard[0].text, hypothesis.text, "reverse")[1]
        text = marked(hypothesis.text, roles, [*wrong, *unlike_best])
        if hypothesis.score is not None:
            text += styled(f" {hypothesis.score:.2f}", "muted")
        if chosen:
            text += styled(" ◀\xa0chosen" if index in view.chosen else " ◀\xa0shown", "accent")
        number = styled(f"{'▶' if chosen else ' '}{rank + 1:>2} ", "bold accent" if chosen else "muted")
        paragraphs.append(Paragraph(text, number))
    return paragraphs


WHY = Detail(_why, follows_cursor=True)
HYPOTHESES = Detail(_n_best_list, follows_cursor=True)
