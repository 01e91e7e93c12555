"""Has a language model word the minutes, on a page that fills as it writes."""

from collections.abc import Callable
from dataclasses import replace

from meetsum_core.common.jobs import Progress
from meetsum_core.export import Extras, outline
from meetsum_core.results import Written
from meetsum_core.writing import address, open_writer, write_minutes
from meetsum_tui.browser.actions.action import Action
from meetsum_tui.browser.pages.entries import BLANK, Entry, Page, Paragraph, heading, plain
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.screens.page import PageScreen
from meetsum_tui.browser.state.session import Frame
from meetsum_tui.browser.widgets.prompt import PromptRequest

_FINISHED = "enter shows the quote · esc closes · e then exports"


class _WritingScreen(PageScreen):
    stop: Callable[[], None]

    def on_unmount(self) -> None:
        self.stop()


async def ask_to_write(screen: MeetingScreen) -> None:
    """Nothing is sent on one key alone, unless the browser was opened with --write."""
    request = screen.session.request
    if request.write:
        screen.once_complete(lambda: _write(screen, request.writer))
    else:
        prompt = PromptRequest(
            "Send the items' lines to the language model at",
            lambda url: screen.once_complete(lambda: _write(screen, url)),
            value=address(request.writer),
        )
        await screen.ask(prompt)


def _write(screen: MeetingScreen, url: str | None) -> None:
    session, view = screen.session, screen.reading.frame.view
    writer = open_writer(url, session.request.writer_model)
    caption = "◐ Writing… · esc stops"

    def fill(page: PageScreen) -> None:
        screen.compute("page", lambda frame: _recap(frame, session.written), draw)

    def draw(content: Page) -> None:
        page.fill(replace(content, caption=caption))

    def show(written: Written) -> None:
        session.written = written
        if page.is_attached:
            fill(page)

    def say(text: str) -> None:
        nonlocal caption
        caption = text if "write" in screen.jobs else _FINISHED  # a last draft can arrive after the end
        draw(page.pane.content)

    def work(progress: Progress) -> Written:
        def report(what: str, done: int, total: int) -> None:
            progress("Writing", done, total)
            screen.call_later(say, f"◐ {done + 1} of {total} · esc stops · {what[-40:]}")

        return write_minutes(view, writer, report, lambda so_far, _: screen.call_later(show, so_far))

    def finish(written: Written) -> None:
        say(_FINISHED)
        show(written)
        if written.failure:
            screen.notify(written.failure, severity="warning", timeout=15, markup=False)

    page = _WritingScreen(fill, screen.go_to)
    page.stop = lambda: screen.cancel_job("write")
    screen.app.push_screen(page)
    screen.start_job("write", work, finish)


def _recap(frame: Frame, written: Written | None) -> Page:
    recap = outline.build(frame.view, "minutes", False, Extras(written=written))
    entries, lead = [], [plain(text, "muted") for text in (recap.facts, *recap.notes)]
    for listing in recap.listings:
        lead += [
            BLANK,
            heading(listing.heading),
            *[plain(listing.when_empty, "muted")] * (not listing.bullets),
        ]
        for bullet in listing.bullets:
            text = (
                (f"{bullet.owner}: " if bullet.owner else "", "bold"),
                (bullet.marked, ""),
                (f" Due: {bullet.deadline}" if bullet.due else "", "accent"),
                (f" ({bullet.source})" if bullet.source else "", "muted"),
            )
            entries.append(Entry((Paragraph(text, (("• ", "muted"),)),), tuple(lead), (bullet.key.index,)))
            lead = []
    lead += [BLANK, heading("Topics")]
    for row in recap.topics:
        title = Paragraph(((row.title, ""),), ((f"{row.time:>7} ", "muted"),))
        entries.append(Entry((title,), tuple(lead), (row.topic.first,)))
        lead = []
    return Page(recap.title, tuple(entries))


ACTIONS = (Action("write", "W", "Have a language model word the minutes", ask_to_write),)
