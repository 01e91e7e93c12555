import json
from threading import Event

import docx
import pytest

from meetsum_core.sources import open_source
from meetsum_core.store.edits import Edits
from writing.pottery import pottery
from writing.server import parrot, serving


@pytest.fixture
def studio(tmp_path):
    return pottery(tmp_path)


@pytest.fixture
def server():
    with serving() as server:
        yield server


def test_items_are_written_from_their_own_lines_marked_and_cached(cli, studio, server):
    command = ("minutes", studio, "--write", "--writer", server.url)
    minutes = cli(*command, "--format", "json").json
    (action,) = minutes["actions"]
    assert (action["brief"], action["written"]) == ("Noted: Order the new kiln door by Friday.", True)
    assert (action["owner"], action["due"], action["start"]) == ("Tomo", "by Friday", 180)
    assert action["text"] == "Okay, I'll order the new kiln door by Friday."
    assert 3 <= len(minutes["written_summary"]) <= 5
    assert {request["model"] for request in server.requests} == {"tiny"}
    asked = [request["messages"][-1]["content"] for request in server.requests]
    assert not any(
        "Quentin" in text or ("weld" in text and "insurer" in text and "fair" in text) for text in asked
    )
    for format in ("text", "markdown", "html"):
        assert "Noted: Order the new kiln door by Friday. ✎" in cli(*command, "--format", format).out
    cli(*command, "-o", "m.docx")
    words = [paragraph.text for paragraph in docx.Document("m.docx").paragraphs]
    assert f"3:00\tTomo: {action['text']}" in words[words.index("What was said") :]
    assert len(server.requests) == len(asked)


def test_nothing_is_sent_without_write(cli, studio, server, monkeypatch):
    monkeypatch.setenv("MEETSUM_WRITER", server.url)
    assert "✎" not in cli("minutes", studio, "--writer", server.url).out
    assert not server.requests


def test_the_users_wording_is_left_alone(cli, studio, server):
    Edits(open_source(str(studio)).meeting).change_item(3, wording="Ring Harker.")
    out = cli("minutes", studio, "--write", "--writer", server.url).out
    assert "Ring Harker. Due" in out


@pytest.mark.parametrize("task", ["Mara will order the new kiln door.", "Order the kiln door by Monday."])
def test_an_owner_or_deadline_never_comes_from_the_model(cli, studio, server, task):
    server.reply = lambda asked: task if asked.startswith("Task") else parrot(asked)
    (action,) = cli("minutes", studio, "--write", "--writer", server.url, "--format", "json").json["actions"]
    assert (action["brief"], action["written"]) == ("Order the new kiln door by Friday.", False)


def test_neither_a_proxy_nor_a_redirect_sends_the_lines_elsewhere(cli, studio, server, monkeypatch):
    with serving() as other:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, other.url.removesuffix("/v1"))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        server.reply = lambda asked: lambda to: to.send(302, "", Location=f"{other.url}/chat/completions")
        assert "answered 302" in cli("minutes", studio, "--write", "--writer", server.url).err
        assert server.requests and not other.requests


FAILURES = {
    "answered 500": lambda to: to.send(500, "{}"),
    "MEETSUM_WRITER_KEY": lambda to: to.send(401, "{}"),
    "broken reply": lambda to: to.send(200, "<html>", "text/html"),
    "a broken reply": lambda to: to.send(
        200, 'data: {"choices": [{"delta": {"content": "The"}}]}\n', "text/x"
    ),
    "sent a broken reply": lambda to: to.send(200, '{"choices": [{"message": {"content": 7}}]}'),
    "took over 0.2 s": lambda to: Event().wait(1),
    "refused": "I'm sorry, but I can't help with that.",
    "wrote nothing": "<think>Hmm.</think>",
    "kept to its lines": "Zoltan bought 900 llamas.",
}


@pytest.mark.parametrize("cause", [*FAILURES, "no server answers"])
def test_a_failure_gives_one_line_and_the_quoted_minutes(cli, studio, server, monkeypatch, cause):
    if "took" in cause:
        monkeypatch.setenv("MEETSUM_WRITER_TIMEOUT", "0.2")
    server.reply = lambda asked: FAILURES[cause]
    quoted = cli("minutes", studio)
    result = cli("minutes", studio, "--write", *(["--writer", server.url] * (cause in FAILURES)))
    (line,) = set(result.err.splitlines()) - set(quoted.err.splitlines())
    assert (result.status, result.out) == (0, quoted.out)
    assert cause in line


def test_a_strict_server_that_does_not_stream_serves_too(cli, studio, server):
    def reply(asked):
        whole = json.dumps({"choices": [{"message": {"content": parrot(asked)}}]})
        return lambda to: to.send(400 if "reasoning_effort" in server.requests[-1] else 200, whole)

    server.reply = reply
    assert "Noted: We will not weld" in cli("minutes", studio, "--write", "--writer", server.url).out


@pytest.mark.parametrize("url", ["ftp://127.0.0.1:{port}", "http://", "http://127.0.0.1:port"])
def test_an_address_that_is_none_is_refused(cli, studio, server, url):
    cli("minutes", studio, "--write", "--writer", url.format(port=server.server_port)).assert_one_line(
        "--writer"
    )
