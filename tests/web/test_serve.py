"""`gm-tool serve`, as a program."""

import signal
import socket
import sys
from contextlib import closing

import pytest

from tests.support import gm_tool, json_lines
from tests.web.serving import LOOPBACK, Link, serve_process


def test_links_and_moves_outlive_a_kill_and_follow_another_program():
    gm_tool("play", "night", stdin="add Anna, Boris\ncards virtual\ndeal\n")
    with serve_process("night") as (_process, links):
        assert links["ok"] is True
        assert (set(links["tables"]), set(links["players"])) == ({"1"}, {"Anna", "Boris"})
        anna, boris = Link(links["players"]["Anna"]), Link(links["players"]["Boris"])
        assert boris.move("bet 10").json["say"].startswith("Boris bets 10")
    with serve_process("night", anna.parts.port) as (_process, again), closing(anna.events()) as events:
        assert again == links
        assert events.next()["hand"]["to_call"] == 10
        gm_tool("play", "night", stdin="fold\n")
        assert events.next()["hand"] is None
        gm_tool("play", "night", stdin="phones revoke Anna\n")
        assert (anna.ask("/state").status, boris.ask("/state").status) == (404, 200)
        assert events.next() is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT for one process")
def test_quitting_does_not_wait_for_phones():
    with serve_process("night") as (process, links), closing(Link(links["gm"]).events()) as events:
        events.next()
        process.send_signal(signal.SIGINT)
        assert process.wait(10) == 0
        assert process.stderr.read() == b""


def test_a_port_in_use_is_named_with_its_cure():
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        done = gm_tool("serve", "night", "--host", LOOPBACK, "--port", port, "--json")
    assert done.returncode == 1
    assert f"Port {port} is in use" in json_lines(done)[0]["error"]
