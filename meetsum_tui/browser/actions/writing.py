"""Has a language model word the minutes, on a page that fills as it writes."""

from meetsum_core.common.jobs import Progress
from meetsum_core.results import Written
from meetsum_core.writing import address, open_writer, write_minutes
from meetsum_tui.browser.pages.minutes import recap
from meetsum_tui.browser.screens.meeting import MeetingScreen
from meetsum_tui.browser.screens.page import PageScreen
from meetsum_tui.browser.widgets.prompt import Prompt

_FINISHED = "enter shows the quote · esc closes · e then exports"


def ask_to_write(screen: MeetingScreen) -> Prompt | None:
    """Nothing is sent on one key alone, unless the browser was opened with --write."""

    def write(url: str | None) -> None:
        screen.once_complete(lambda: _write(screen, url))

    request = screen.session.request
    if not request.write:
        return Prompt("Send the items' lines to the language model at", write, value=address(request.writer))
    write(request.writer)
    return None


def _write(screen: MeetingScreen, url: str | None) -> None:
    session, view = screen.session, screen.view
    writer = open_writer(url, session.request.writer_model)

    def fill(page: PageScreen) -> None:
        screen.compute("page", lambda frame: recap(frame, session.written), page.fill)

    def show(written: Written) -> None:
        session.written = written
        if page.is_attached:
            fill(page)

    def say(text: str) -> None:
        # A last draft can arrive after the end.
        page.pane.status = text if "write" in screen.jobs else _FINISHED
        page.fill(page.pane.content)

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

    page = PageScreen(fill, screen.go_to)
    page.pane.status = "◐ Writing… · esc stops"
    screen.app.push_screen(page, lambda _: screen.cancel_job("write"))
    screen.start_job("write", work, finish)
