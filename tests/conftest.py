import os
import socket
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

CORPORA = Path(os.environ["MEETSUM_DATA"]).resolve() if os.environ.get("MEETSUM_DATA") else None


@pytest.fixture(scope="session")
def dead_address():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch, dead_address):
    """No test touches the user's folders, and none downloads unless it unsets MEETSUM_DATA itself."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    for kind in ("CACHE", "CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    monkeypatch.setenv("MEETSUM_DATA", str(CORPORA or home))
    monkeypatch.setenv("MEETSUM_WRITER", dead_address)
    return home


@pytest.fixture(scope="session")
def corpora():
    if CORPORA is None:
        pytest.skip("set MEETSUM_DATA to a folder that holds the corpora")
    return CORPORA


@pytest.fixture(scope="session")
def outside_data(corpora):
    """Finds `exports`, `nbest` or `nxt` beside the corpora."""

    def find(name):
        if not (corpora.parent / name).is_dir():
            pytest.skip(f"no {name} folder beside MEETSUM_DATA")
        return corpora.parent / name

    return find
