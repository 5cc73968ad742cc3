"""Ways to drive gm-tool from a test: in this process, or as the installed program."""

import json
import subprocess
import sysconfig
from pathlib import Path

import msgspec
import pytest

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.state import GM
from gm_tool.session.session import Session

ROOT = Path(__file__).parent.parent
PROGRAM = str(Path(sysconfig.get_path("scripts")) / "gm-tool")


def as_json(value):
    return json.loads(msgspec.json.encode(value))


class Table:
    """A session, seen as a script sees it."""

    def __init__(self, name="evening", seed=1):
        self.session = Session.open(name, create=True, seed=seed)

    def run(self, *lines):
        """The last line's reply, with its last result under `result`."""
        for line in lines:
            reply = as_json(self.session.run(line).as_json())
        return {**reply, "result": reply["results"][-1] if reply["results"] else None}

    def refused(self, line):
        """The refusal, which must have changed nothing."""
        before = self.session.state, self.session.timeline.last
        with pytest.raises(Refusal) as caught:
            self.session.run(line)
        assert type(caught.value).__name__ != "Fault", caught.value.__cause__
        assert (self.session.state, self.session.timeline.last) == before
        return caught.value

    def restart(self):
        self.session.close()
        self.session = Session(self.session.path)

    def state(self, viewer=GM):
        return as_json(self.session.state_json(viewer))

    @property
    def hand(self):
        return self.state()["hand"]

    @property
    def chips(self):
        return {player["name"]: player["chips"] for player in self.state()["players"]}


def gm_tool(*arguments, stdin=b"", **options):
    """Run the installed program. Its output comes back as text."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([PROGRAM, *map(str, arguments)], input=data, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
