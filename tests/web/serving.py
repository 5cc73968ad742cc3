"""A server on the loopback address, in this process or in its own, and a client for one link."""

import json
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"
PATIENCE = 30


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: Any

    @property
    def json(self):
        return json.loads(self.body)


class Events:
    """An open stream."""

    def __init__(self, connection, response):
        self.connection, self.response = connection, response

    def next(self):
        """None once the server has ended it."""
        is_beat = False
        while line := self.response.readline():
            if line.startswith(b"data: ") and not is_beat:
                return json.loads(line.removeprefix(b"data: "))
            is_beat = line.startswith(b"event: beat")
        return None

    def until(self, is_sought):
        while not is_sought(event := self.next()):
            pass
        return event

    def close(self):
        self.response.close()
        self.connection.close()


class Link:
    def __init__(self, url):
        self.url, self.parts = url, urlsplit(url)
        assert self.parts.hostname == LOOPBACK

    @property
    def key(self):
        return self.parts.path.strip("/")

    def _send(self, path, body=None, headers=None):
        connection = HTTPConnection(LOOPBACK, self.parts.port, timeout=PATIENCE)
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", self.parts.path + path, data, headers or {})
        return connection, connection.getresponse()

    def ask(self, path="", body=None, headers=None):
        connection, response = self._send(path, body, headers)
        with closing(connection):
            return Answer(response.status, response.read(), response.headers)

    def state(self):
        answer = self.ask("/state")
        assert answer.status == 200, answer.body
        return answer.json

    def move(self, line, seen=None):
        return self.ask("/move", {"line": line, "seen": seen or self.state()["seen"]})

    def events(self, path="/events"):
        connection, response = self._send(path)
        assert response.status == 200
        return Events(connection, response)


@contextmanager
def serve_process(session, port=0):
    """Gives the process of `gm-tool serve`, and the links of its first line."""
    command = [
        sys.executable,
        "-m",
        "gm_tool",
        "serve",
        str(session),
        "--host",
        LOOPBACK,
        "--port",
        str(port),
        "--json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()
