"""How long a tap takes to reach the other phones of its table, with 60 phones at 12 tables of hold'em.

The servers take turns, a round of taps each, so that all meet the same machine. Everything is on the loopback address.
"""

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import msgspec

from benchmarks.process import PROGRAM

LOOPBACK = "127.0.0.1"
TABLES, SEATS = 12, 5
ROUNDS = 25
SECONDS_BETWEEN_TAPS = 0.05
SECONDS_BETWEEN_ROUNDS = 0.5


class Hand(msgspec.Struct):
    number: int
    phase: str
    turn: str


class News(msgspec.Struct):
    """As much of a page, or of STATE, as tells whose turn it is."""

    seen: str = ""
    lines: list[object] = []
    is_my_turn: bool = False
    hand: msgspec.Raw = msgspec.Raw(b"null")


class Phone:
    def __init__(self, name: str, link: str, stream: str) -> None:
        self.name, self._link, self._stream = name, urlsplit(link), stream
        self.news, self.told_at, self.was_told = News(), 0.0, asyncio.Event()

    async def listen(self) -> None:
        reader, writer = await asyncio.open_connection(LOOPBACK, self._link.port)
        writer.write(f"GET {self._link.path}/{self._stream} HTTP/1.1\r\nHost: {LOOPBACK}\r\n\r\n".encode())
        while line := await reader.readline():
            if line.startswith(b'data: {"'):
                arrived, old = time.perf_counter(), self.news
                self.news = msgspec.json.decode(line.removeprefix(b"data: "), type=News)
                # STATE also tells of other tables, and that is not what is waited for.
                if (old.lines, old.hand) != (self.news.lines, self.news.hand):
                    self.told_at = arrived
                    self.was_told.set()

    @property
    def has_turn(self) -> bool:
        if self._stream == "live":
            return self.news.is_my_turn
        hand = msgspec.json.decode(self.news.hand, type=Hand | None)
        return hand is not None and hand.turn == self.name

    async def post(self, line: str) -> float:
        """Gives the time at which it was sent."""
        reader, writer = await asyncio.open_connection(LOOPBACK, self._link.port)
        body = json.dumps({"line": line, "seen": self.news.seen or None})
        head = f"POST {self._link.path}/move HTTP/1.1\r\nHost: {LOOPBACK}\r\nConnection: close\r\n"
        sent = time.perf_counter()
        writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        answer = await reader.read()
        writer.close()
        if not answer.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(answer.decode())
        return sent


class Floor:
    def __init__(self, tables: list[list[Phone]], gm: Phone | None = None) -> None:
        self.tables, self._gm = tables, gm
        self.delays: list[float] = []

    async def _tell_all(self, table: list[Phone], sender: Phone, line: str) -> float:
        for phone in table:
            phone.was_told.clear()
        sent = await sender.post(line)
        for phone in table:
            await asyncio.wait_for(phone.was_told.wait(), 30)
        await asyncio.sleep(SECONDS_BETWEEN_TAPS)
        return max(phone.told_at for phone in table if phone is not sender) - sent

    async def play_round(self) -> None:
        """Every tap is a call or a check, and so in time they include each street and the showdown."""
        for number, table in enumerate(self.tables):
            if self._gm and not any(phone.has_turn for phone in table):
                await self._tell_all(table, self._gm, f"table t{number}; deal")
            mover = next(phone for phone in table if phone.has_turn or not self._gm)
            self.delays.append(await self._tell_all(table, mover, "call"))
        await asyncio.sleep(SECONDS_BETWEEN_ROUNDS)


@contextmanager
def first_line_of(*command: object) -> Iterator[str]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline()
        finally:
            process.kill()


def bare_floor(stack: ExitStack, folder: Path) -> Floor:
    port = int(stack.enter_context(first_line_of(sys.executable, "-m", "benchmarks.bare_phones", folder / "bare.db")))
    links = [f"http://{LOOPBACK}:{port}/{table}" for table in range(TABLES)]
    return Floor([[Phone("", link, "events") for _seat in range(SEATS)] for link in links])


def served_floor(stack: ExitStack, folder: Path, stream: str) -> Floor:
    names = [[f"Player{table}x{seat}" for seat in range(SEATS)] for table in range(TABLES)]
    lines = ["table 1 rename t0; game holdem; cards virtual"]
    lines += [f"table t{table}; cards virtual; add {', '.join(seats)}; deal" for table, seats in enumerate(names)]
    save = folder / f"{stream}.gm"
    subprocess.run([PROGRAM, "play", save], input="\n".join(lines).encode(), capture_output=True, check=True)
    serving = first_line_of(PROGRAM, "serve", save, "--host", LOOPBACK, "--port", 0, "--json", "--lang", "en")
    links = json.loads(stack.enter_context(serving))
    tables = [[Phone(name, links["players"][name], stream) for name in seats] for seats in names]
    return Floor(tables, Phone("", links["gm"], stream))


async def play(floors: list[Floor]) -> None:
    phones = [phone for floor in floors for table in floor.tables for phone in table]
    listening = [asyncio.create_task(phone.listen()) for phone in phones]
    for phone in phones:
        await phone.was_told.wait()
    for _round in range(ROUNDS):
        for floor in floors:
            await floor.play_round()
    for task in listening:
        task.cancel()


def main() -> None:
    with TemporaryDirectory() as name, ExitStack() as stack:
        floors = {
            "bare Starlette": bare_floor(stack, Path(name)),
            "the players' pages": served_floor(stack, Path(name), "live"),
            "whole STATE to each": served_floor(stack, Path(name), "events"),
        }
        asyncio.run(play(list(floors.values())))
    figures = {label: (median(each.delays), quantiles(each.delays, n=20)[-1]) for label, each in floors.items()}
    bare = figures["bare Starlette"]
    print(f"{TABLES * SEATS} phones at {TABLES} tables, {ROUNDS * TABLES} taps each")
    for label, (middle, slow) in figures.items():
        print(
            f"{label:<20} median {middle * 1000:5.1f} ms ({middle / bare[0]:.1f}×)"
            f"   95th percentile {slow * 1000:5.1f} ms ({slow / bare[1]:.1f}×)"
        )


if __name__ == "__main__":
    main()
