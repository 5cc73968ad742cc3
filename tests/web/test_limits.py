"""One faulty phone cannot stall the table."""

import socket
from contextlib import ExitStack, closing

import pytest

from gm_tool.web import limits
from tests.web.serving import LOOPBACK, Link


def test_every_answer_has_the_strict_headers_and_an_unknown_key_is_404(evening):
    gm, root = evening.gm, Link(evening.server.lobby.origin)
    known = [gm.ask(), gm.ask("/state"), root.ask("/static/main.js")]
    paths = ("/", f"/{'A' * 22}", f"/{gm.key[:-1]}/state", "/%D1%8F/events", "/static/..%2Froutes.py", f"/{gm.key}/x")
    unknown = [*map(root.ask, paths), root.ask("/nobody/move", {"line": "deal"})]
    assert [answer.status for answer in known + unknown] == [200] * 3 + [404] * 7
    for answer in known + unknown:
        assert answer.headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert answer.headers["referrer-policy"] == "no-referrer"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b'{"line": "help"}'.ljust(16 * 1024), 200),
        (b'{"line": "help"}'.ljust(16 * 1024 + 1), 413),
        ([b" " * 9000] * 2, 413),
        (b" " * 2**21, 413),
        *((body, 422) for body in (b"", b"deal", b"[]", b'{"line": 5}', b"\xff\xfe", b'{"line": "\\ud800"}')),
        (b'{"line": "deal", "more": ' + b"[" * 9000, 422),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bodies(evening, body, status):
    answer = evening.gm.ask("/move", iter(body) if isinstance(body, list) else body, {"Connection": "close"})
    assert (answer.status, answer.json["ok"]) == (status, status == 200)
    assert not list(evening.host.session.path.parent.glob("*.log"))


def test_a_flood_is_turned_away_and_other_phones_are_not(evening, monkeypatch):
    monkeypatch.setattr(limits, "PER_SECOND", 0)
    evening.type("add Anna, Boris")
    anna = evening.player("Anna")
    statuses = [anna.ask("/code?of=0").status for _ in range(limits.BURST + 1)]
    assert statuses == [403] * limits.BURST + [429]
    assert evening.player("Boris").ask("/state").status == 200


def test_quick_play_is_no_flood(evening, monkeypatch):
    monkeypatch.setattr(limits, "PER_SECOND", 0)
    monkeypatch.setattr(limits, "BURST", 4)
    evening.type("add Anna, Boris", "deal")
    moves = [evening.player(name).move(f"raise {bet}") for bet, name in enumerate(("Boris", "Anna") * 5, 1)]
    assert {move.status for move in moves} == {200}


def test_a_bucket_fills_again():
    now = [0.0]
    rates = limits.Rates(lambda: now[0])
    assert sum(rates.allow("phone") for _ in range(1000)) == limits.BURST
    now[0] += 1
    assert sum(rates.allow("phone") for _ in range(1000)) == limits.PER_SECOND


def test_a_links_oldest_stream_gives_way_to_its_newest(evening):
    evening.type("add Anna, Boris")
    with ExitStack() as stack:
        streams = []
        for _ in range(limits.STREAMS_FOR_A_PLAYER + 1):
            streams.append(stack.enter_context(closing(evening.player("Anna").events())))
            streams[-1].next()
        evening.type("deal")
        assert [stream.next() is None for stream in streams] == [True] + [False] * limits.STREAMS_FOR_A_PLAYER


def test_silent_connections_give_way_and_time_out(evening, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_FROM_ONE_ADDRESS", 3)
    monkeypatch.setattr(limits, "SECONDS_TO_ASK", 1.5)
    with ExitStack() as stack:
        silent = [stack.enter_context(socket.create_connection((LOOPBACK, evening.server.port), 30)) for _ in range(5)]
        assert evening.gm.ask("/state").status == 200
        assert [each.recv(1) for each in silent] == [b""] * 5
