"""One run of gm-tool, as a script or as the server, up to its kill."""

import json
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from tools.kills.evenings import SEED, Line
from tools.kills.victim import Victim

LOOPBACK = "127.0.0.1"


class Plan(NamedTuple):
    save: Path
    table: str
    lines: list[Line]
    awaited: int
    """So many replies are waited for. Then comes the pause, and then the kill."""
    pause: Callable[[], None]


class Outcome(NamedTuple):
    was_killed: bool
    replies: list[dict[str, Any]]
    had_started: bool = True


def run_script(plan: Plan) -> Outcome:
    script = plan.save.with_suffix(".txt")
    script.write_text("\n".join(line.text for line in plan.lines), encoding="utf-8")
    victim = Victim("play", str(plan.save), str(script), "--json", "--seed", str(SEED), "--table", plan.table)
    with victim.output:
        output = b"".join(victim.output.readline() for _line in range(plan.awaited))
        plan.pause()
        was_killed = victim.kill()
        output += victim.output.read()
    return Outcome(was_killed, [json.loads(reply) for reply in output.split(b"\n")[:-1]], had_started=bool(output))


class _Phones:
    """They share one connection, which is never made again: the port of a killed server is anyone's."""

    def __init__(self, links: dict[str, Any]) -> None:
        self._links = links
        self._connection = HTTPConnection(LOOPBACK, urlsplit(links["gm"]).port, timeout=60)
        self._connection.connect()
        self._connection.auto_open = False

    def send(self, line: Line) -> dict[str, Any]:
        path = urlsplit(self._links["players"][line.player] if line.player else self._links["gm"]).path
        move = {"line": line.text, "seen": self._ask("GET", f"{path}/state")["seen"]}
        if line.table:
            move.update(desk=line.desk, table=line.table)
        return self._ask("POST", f"{path}/move", json.dumps(move, ensure_ascii=False))

    def _ask(self, method: str, path: str, body: str = "") -> dict[str, Any]:
        self._connection.request(method, path, body.encode())
        answer: dict[str, Any] = json.load(self._connection.getresponse())
        return answer

    def close(self) -> None:
        self._connection.close()


def run_server(plan: Plan) -> Outcome:
    victim = Victim("serve", str(plan.save), "--json", "--host", LOOPBACK, "--port", "0")
    with victim.output:
        if not plan.awaited:
            plan.pause()
            return Outcome(victim.kill(), [], had_started=bool(victim.output.read()))
        try:
            phones = _Phones(json.loads(victim.output.readline()))
            phones.send(Line(f"table {plan.table}"))
            replies = [phones.send(line) for line in plan.lines[: plan.awaited]]
        except BaseException:
            victim.kill()
            raise

        def play_on() -> None:
            with closing(phones), suppress(OSError, HTTPException):
                for line in plan.lines[plan.awaited :]:
                    replies.append(phones.send(line))

        players = threading.Thread(target=play_on)
        players.start()
        plan.pause()
        was_killed = victim.kill()
        players.join()
    return Outcome(was_killed, replies)
