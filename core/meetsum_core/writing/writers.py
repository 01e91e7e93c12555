"""The Writer protocol, and the one that is built in: a client of OpenAI-compatible servers."""

import ipaddress
import json
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from http.client import HTTPException, HTTPResponse
from typing import Any, Protocol
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from meetsum_core.common.printable import one_line
from meetsum_core.errors import InputError

OLLAMA = "http://127.0.0.1:11434/v1"
_MOST_BYTES = 1 << 20
# Each server has its own switch for a model's thinking aloud, and a strict one refuses both.
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}


class WriterError(InputError):
    """The model cannot be reached, or its reply cannot be read."""


class Writer(Protocol):
    """A language model. See docs/minutes.md."""

    @property
    def name(self) -> str:
        """Stands in the minutes, and tells this model's cached replies from another's."""

    def write(self, messages: Sequence[dict[str, str]], most_tokens: int, /) -> Iterator[str]:
        """The reply to a chat of {"role", "content"} messages, piece by piece. Raises WriterError."""


class ChatServer:
    def __init__(self, url: str, model: str | None, timeout: float, key: str | None) -> None:
        parts = urlsplit(url)
        self._url = url.rstrip("/").removesuffix("/chat/completions") + "/v1" * (not parts.path.strip("/"))
        self._shown = parts.netloc.rpartition("@")[2]
        self._model, self._timeout, self._switches = model, timeout, _NO_THINKING
        self._headers = {"Content-Type": "application/json"}
        if key:
            self._headers["Authorization"] = f"Bearer {key}"
        self._opener = build_opener(ProxyHandler({} if _is_near(parts.hostname or "") else None), _StayPut)

    @cached_property
    def name(self) -> str:
        if self._model:
            return self._model
        with self._failures(), self._open("models") as reply:
            names = [one_line(model["id"]) for model in json.loads(reply.read(_MOST_BYTES))["data"] or ()]
        # Ollama passes a "cloud" model's prompts on to its own servers.
        if usable := [name for name in names if "embed" not in name and not name.endswith("cloud")]:
            return usable[0]
        raise WriterError(f"the server at {self._shown} has no language model; load one")

    def write(self, messages: Sequence[dict[str, str]], most_tokens: int, /) -> Iterator[str]:
        asked = {"model": self.name, "messages": messages, "max_tokens": most_tokens}
        deadline = time.monotonic() + self._timeout
        with self._failures(), self._chat(asked | {"stream": True, "temperature": 0}) as reply:
            if reply.headers.get_content_type() == "application/json":
                yield json.loads(reply.read(_MOST_BYTES))["choices"][0]["message"]["content"] + ""
                return
            while line := reply.readline(_MOST_BYTES):
                if time.monotonic() > deadline:
                    raise TimeoutError
                field, _, event = line.partition(b":")
                if event.strip() == b"[DONE]":
                    return
                for choice in json.loads(event)["choices"] if field == b"data" else ():
                    yield (choice.get("delta", {}).get("content") or "") + ""
                    if choice.get("finish_reason"):
                        return
            raise EOFError

    def _chat(self, asked: dict[str, Any]) -> HTTPResponse:
        try:
            return self._open("chat/completions", asked | self._switches)
        except HTTPError as error:
            if error.code not in (400, 422) or not self._switches:
                raise
            error.close()
            self._switches = {}
            return self._chat(asked)

    def _open(self, path: str, body: object = None) -> HTTPResponse:
        request = Request(f"{self._url}/{path}", json.dumps(body).encode() if body else None, self._headers)
        reply: HTTPResponse = self._opener.open(request, timeout=self._timeout)
        return reply

    @contextmanager
    def _failures(self) -> Iterator[None]:
        server = f"the server at {self._shown}"
        try:
            yield
        except HTTPError as error:
            error.close()
            advice = {401: "; set MEETSUM_WRITER_KEY", 404: "; check --writer and --writer-model"}
            said = f"{error.code} {one_line(str(error.reason)):.60}{advice.get(error.code, '')}"
            raise WriterError(f"{server} answered {said}") from None
        except OSError as error:
            cause = getattr(error, "reason", error)
            if isinstance(cause, TimeoutError):
                said = f"{server} took over {self._timeout:g} s for one sentence"
            elif isinstance(cause, ConnectionRefusedError):
                said = f"no server answers at {self._shown}; start one, or give --writer"
            else:
                said = f"{server} cannot be reached: {getattr(cause, 'strerror', 0) or cause}"
            raise WriterError(said) from None
        except (HTTPException, EOFError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise WriterError(f"{server} sent a broken reply") from None


WRITERS = {"http": ChatServer, "https": ChatServer}


def address(url: str | None) -> str:
    url = (url or os.environ.get("MEETSUM_WRITER") or OLLAMA).strip()
    return url if "://" in url else f"http://{url}"


def open_writer(url: str | None = None, model: str | None = None) -> Writer:
    """Nothing is sent yet. What is not given comes from MEETSUM_WRITER and its kin, or is Ollama's."""
    url = address(url)
    try:
        parts, timeout = urlsplit(url), float(os.environ.get("MEETSUM_WRITER_TIMEOUT") or 60)
        if parts.hostname and parts.port != 0 and 0 < timeout < 1e6:
            model = model or os.environ.get("MEETSUM_WRITER_MODEL")
            return WRITERS[parts.scheme](url, model, timeout, os.environ.get("MEETSUM_WRITER_KEY"))
    except (ValueError, KeyError):
        pass
    raise InputError(f"--writer takes an address such as {OLLAMA}, and MEETSUM_WRITER_TIMEOUT some seconds")


class _StayPut(HTTPRedirectHandler):
    def redirect_request(self, *arguments: Any) -> None:
        """The meeting goes to the address that the user named, and to no other."""


def _is_near(host: str) -> bool:
    """On this machine or its network, where a proxy has no business."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host.rstrip(".") or host.endswith((".localhost", ".local")) or host[-1].isdigit()
