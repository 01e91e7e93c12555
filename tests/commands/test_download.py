import hashlib
import signal
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from meetsum_core.corpus import catalog, download
from meetsum_core.errors import MissingDataError

FILES = {
    "icsi/Bmr013.da": b"d1\t1.0\t3.0\tA\tPhD\ts\t-1\t0\tThe ferry leaves at noon .\r\n",
    "icsi/Bmr013.abstract": b"0\ts1\tThe ferry was discussed.\r\n" * 200,
}
ENTRY = catalog.find("Bmr013")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        _, site, path = self.path.split("/", 2)
        fault, body = self.server.faults.get(site), FILES[path]
        self.server.asked.append(path)
        if fault == "absent":
            self.send_error(404)
            return
        self.send_response(200)
        if fault != "endless":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if fault == "wrong":
            body = body.upper()
        self.wfile.write(body[:20] if fault in ("truncated", "stalled") else body)
        if fault == "stalled":
            self.server.has_stalled.set()
            self.server.done.wait()
        while fault == "endless" and not self.server.done.is_set():
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """Stands in for both download sites, here and, through `setup`, in other processes."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.faults, server.asked = {}, []
    server.done, server.has_stalled = threading.Event(), threading.Event()
    server.handle_error = lambda *_: None  # clients hang up on purpose
    server.url = f"http://127.0.0.1:{server.server_port}"
    files = tuple(
        catalog.RemoteFile(
            path,
            len(body),
            hashlib.sha256(body).hexdigest(),
            (f"{server.url}/main/{path}", f"{server.url}/mirror/{path}"),
        )
        for path, body in FILES.items()
    )
    server.setup = (
        "from meetsum_core.corpus import catalog\n"
        "from meetsum_core.corpus.catalog import RemoteFile\n"
        f"catalog.files_of = lambda entry: {files!r}"
    )
    monkeypatch.setattr(catalog, "files_of", lambda entry: files)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("MEETSUM_DATA")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.done.set()
    server.shutdown()
    server.server_close()


def cached():
    folder = catalog.data_folder()
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_meeting_is_downloaded_once(server, cli):
    for _ in range(2):
        assert "The ferry leaves at noon." in cli("transcript", "bmr013").out
    assert cached() == FILES
    assert sorted(server.asked) == sorted(FILES)


def test_progress_counts_up_to_the_whole(server):
    steps = []
    download.ensure_meetings([ENTRY], lambda what, done, total: steps.append(done / total))
    assert steps == sorted(steps)
    assert (steps[0], steps[-1]) == (0, 1)


@pytest.mark.parametrize("fault", ["absent", "wrong", "truncated", "stalled", "endless"])
def test_the_mirror_stands_in_for_a_faulty_site(server, fault, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT", 1.0)
    server.faults = {"main": fault}
    download.ensure_meetings([ENTRY])
    assert cached() == FILES


@pytest.mark.parametrize("fault", ["absent", "wrong", "truncated", "stalled", "endless"])
def test_a_failed_download_leaves_nothing_and_says_what_to_do(server, fault, cli, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT", 0.2)
    server.faults = {"main": fault, "mirror": fault}
    url, folder = f"{server.url}/main/icsi/Bmr013.da", str(catalog.data_folder() / "icsi")
    cli("summarize", "Bmr013").assert_one_line(url, "Bmr013.abstract", folder, "orchard-planning")
    assert cached() == {}


def test_a_file_that_rotted_in_the_cache_is_fetched_again(server):
    download.ensure_meetings([ENTRY])
    ENTRY.path().write_bytes(FILES["icsi/Bmr013.da"].upper())
    download.ensure_meetings([ENTRY])
    assert cached() == FILES


def test_a_cache_that_cannot_be_written_is_named(server, write, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(write("not a folder", "")))
    with pytest.raises(MissingDataError, match=r"not a folder.* cannot be written"):
        download.ensure_meetings([ENTRY])


def test_own_data_is_taken_as_it_is_and_nothing_is_downloaded(server, cli, write, tmp_path, monkeypatch):
    monkeypatch.setenv("MEETSUM_DATA", str(tmp_path))
    cli("data", "fetch", "Bmr013").assert_one_line("MEETSUM_DATA", "icsi/Bmr013.da")
    write("icsi/Bmr013.da", "d1\t1\t2\tA\tPhD\ts\t-1\t0\tMy own copy .\n")
    assert cli("data", "fetch", "Bmr013").status == 0
    assert "My own copy." in cli("transcript", "Bmr013").out
    assert server.asked == []


def test_data_list_shows_what_fetch_brought(server, cli):
    assert cli("data", "list", "bmr013").out.split()[-4:] == ["Bmr013", "icsi", ENTRY.split, "no"]
    assert cli("data", "fetch", "bmr013").status == 0
    listed = cli("data", "list", "icsi", "--format", "json").json["meetings"]
    assert [meeting["name"] for meeting in listed if meeting["on_disk"]] == ["Bmr013"]
    cli("data", "fetch", "Bmr13").assert_one_line("nearest: Bmr013")


def test_two_processes_fill_one_cache(server, start):
    processes = [start("data", "fetch", "Bmr013", before=server.setup) for _ in range(2)]
    assert [process.wait(60) for process in processes] == [0, 0]
    assert cached() == FILES


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_download_that_is_stopped_leaves_nothing(server, start, stop):
    server.faults = {"main": "stalled"}
    process = start("data", "fetch", "Bmr013", before=server.setup)
    assert server.has_stalled.wait(60)
    process.send_signal(stop)
    assert process.communicate(timeout=60) == (b"", b"")
    assert process.returncode in (128 + stop, -stop)
    assert cached() == {}


def test_a_cached_meeting_opens_without_the_downloader(server, program):
    download.ensure_meetings([ENTRY])
    result = program(
        "transcript", "Bmr013", before=f"{server.setup}\nimport sys; sys.modules['pooch'] = None"
    )
    assert "ferry" in result.out
