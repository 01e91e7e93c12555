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
SLOW_TO_MAKE = ("meetsum-tui/results/encodings", "meetsum-tui/held-out")  # in the cache


@pytest.fixture(scope="session")
def dead_address():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """Holds the encodings and refitted models of all tests, and whatever longer-lived fixtures cache."""
    cache = tmp_path_factory.mktemp("shared-cache")
    for folder in SLOW_TO_MAKE:
        (cache / folder).mkdir(parents=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(cache))
        yield cache


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch, dead_address, shared_cache):
    """No test touches the user's folders, and none downloads unless it unsets MEETSUM_DATA itself."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    cache = tmp_path_factory.mktemp("cache")
    for folder in SLOW_TO_MAKE:
        (cache / folder).parent.mkdir(parents=True, exist_ok=True)
        (cache / folder).symlink_to(shared_cache / folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    monkeypatch.setenv("MEETSUM_DATA", str(CORPORA or home))
    monkeypatch.setenv("MEETSUM_WRITER", dead_address)
    return home


@pytest.fixture
def own_cache(own_home, monkeypatch):
    """For a test of the cache itself: one that does not exist yet, and shares nothing."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(own_home / "cache"))
    return own_home / "cache"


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
