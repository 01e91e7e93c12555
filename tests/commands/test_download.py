import hashlib
import shutil
import signal
import socket
import ssl
import subprocess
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
        if fault == "slow":
            self.server.done.wait(4)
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
def certificate(request, tmp_path):
    """Of a private authority, for the tests that ask for one."""
    if not getattr(request, "param", False):
        return None
    if not shutil.which("openssl"):
        pytest.skip("needs openssl to make a certificate")
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", "own.key", "-out", "own.pem"], check=True, capture_output=True)
    return tmp_path / "own.pem"


@pytest.fixture
def server(monkeypatch, certificate):
    """Stands in for both download sites, here and, through `setup`, in other processes."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.faults, server.asked = {}, []
    server.done, server.has_stalled = threading.Event(), threading.Event()
    server.handle_error = lambda *_: None  # clients hang up on purpose
    server.url = f"http{'s' * bool(certificate)}://127.0.0.1:{server.server_port}"
    if certificate:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, certificate.with_suffix(".key"))
        server.socket = context.wrap_socket(server.socket, server_side=True)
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


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("absent", "404"),
        ("wrong", "wrong bytes"),
        ("truncated", "broke off"),
        ("stalled", "no answer"),
        ("endless", "wrong bytes"),
    ],
)
def test_a_failed_download_leaves_nothing_and_says_what_to_do(server, fault, cause, cli, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT", 0.2)
    server.faults = {"main": fault, "mirror": fault}
    url, folder = f"{server.url}/main/icsi/Bmr013.da", str(catalog.data_folder() / "icsi")
    result = cli("summarize", "Bmr013")
    first, *listed = result.err.splitlines()
    assert (result.status, result.out, cached()) == (1, "", {})
    assert cause in first and len(first) < 120 and len(listed) < 8
    assert all(word in " ".join(listed) for word in (url, "Bmr013.abstract", folder, "orchard-planning"))


def test_a_slow_server_is_waited_for(server):
    server.faults = {"main": "slow", "mirror": "absent"}
    download.ensure_meetings([ENTRY])
    assert cached() == FILES


@pytest.mark.parametrize("certificate", [True], indirect=True)
def test_a_private_authority_is_named_as_the_cause_and_can_be_trusted(server, certificate, monkeypatch):
    monkeypatch.delenv("REQUESTS_CA_BUNDLE", raising=False)
    with pytest.raises(MissingDataError, match=r"certificate is not trusted.*SSL_CERT_FILE"):
        download.ensure_meetings([ENTRY])
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    download.ensure_meetings([ENTRY])
    assert cached() == FILES


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_proxy_that_is_down_is_named_without_its_password(server, scheme, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("no_proxy", "elsewhere.invalid")
        monkeypatch.setenv("http_proxy", f"{scheme}://ilse:secret@{address}")
        with pytest.raises(MissingDataError, match=f"refused, through the proxy {scheme}://{address}"):
            download.ensure_meetings([ENTRY])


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
    refused = cli("data", "fetch", "Bmr013")
    assert refused.status == 1 and "MEETSUM_DATA" in refused.err and "icsi/Bmr013.da" in refused.err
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
        "transcript", "Bmr013", before=f"{server.setup}\nimport sys; sys.modules['requests'] = None"
    )
    assert "ferry" in result.out
