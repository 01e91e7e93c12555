"""An OpenAI-compatible server on a free loopback port, which says what a test tells it to."""

import json
import re
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


def parrot(asked):
    """The last sentence of the speech, as a faithful model might word it."""
    speech = json.loads(asked[asked.rindex(': "') + 2 :]).split(" … ")[-1]
    return " ".join(speech.split()[:4]) if asked.startswith("Title") else f"Noted: {speech}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        models = ["text-embed", "huge:cloud", "tiny"]
        self.send(200, json.dumps({"data": [{"id": name} for name in models]}))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        reply = self.server.reply(body["messages"][-1]["content"])
        if callable(reply):
            return reply(self)
        events = (json.dumps({"choices": [{"delta": {"content": w}}]}) for w in re.findall(r"\s*\S+", reply))
        return self.send(200, "".join(f"data: {e}\n\n" for e in (*events, "[DONE]")), "text/event-stream")

    def send(self, status, text, kind="application/json", **headers):
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Type": kind, **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(reply=parrot):
    """`reply` maps the last message to some words, or to a function that answers through the Handler."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.reply, server.requests, server.url = reply, [], f"http://127.0.0.1:{server.server_port}/v1"
        Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
