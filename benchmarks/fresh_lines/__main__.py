"""python -m benchmarks.fresh_lines FILE...       how well lines that were written blind are understood
python -m benchmarks.fresh_lines --ask SEED FILE   the events to write lines for, in the words of FILE

A file of lines has the `words` that fill the events, and `lines` by the number of each event.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
import yaml

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import fold
from gm_tool.session.session import Session

ORDERS, TALK = 96, 24


class Event(NamedTuple):
    moment: str
    setup: str
    prose: str
    plain: str = ""
    """Empty for talk."""


class Outcome(NamedTuple):
    state: str | None
    """Without letter case and accents. None if the line was refused."""
    is_unsure: bool = False
    offers: tuple[str, ...] = ()
    read_as: str = ""


def events(words: dict[str, str]) -> Iterator[Event]:
    for each in yaml.safe_load(Path(__file__).with_name("events.yaml").read_text("utf-8")):
        for prose, plain in [*each["orders"].items(), *((prose, "") for prose in each.get("talk", ()))]:
            yield Event(*(text.format(**words) for text in (each["moment"], each["setup"], prose, plain)))


def outcome(setup: str, line: str) -> Outcome:
    with TemporaryDirectory() as folder, closing(Session.open(f"{folder}/trial.gm", create=True, seed=1)) as session:
        session.run(setup)
        try:
            reply = session.run(line) if line else None
        except Refusal as refusal:
            return Outcome(None, offers=tuple(refusal.readings), read_as=str(refusal))
        told = reply.as_json() if reply else {}
        state = fold(msgspec.json.encode([session.state_json(), told.get("results", [])]).decode())
        return Outcome(state, told.get("unsure", False), tuple(told.get("readings", ())), told.get("read_as", ""))


def verdict(event: Event, got: Outcome) -> str:
    meant, untouched = outcome(event.setup, event.plain), outcome(event.setup, "")
    assert meant.state, (event, meant.read_as)
    if not event.plain and got.state in (None, meant.state):
        return "talk left alone"
    if got.state == meant.state:
        return "understood, unsure" if got.is_unsure else "understood"
    if got.state not in (None, untouched.state) and not got.is_unsure:
        return "WRONG AS SURE"
    if not event.plain:
        return "talk, unsure"
    return "offered" if any(outcome(event.setup, line).state == meant.state for line in got.offers) else "missed"


def score(path: Path) -> None:
    written = yaml.load(path.read_text("utf-8"), yaml.BaseLoader)
    numbered, tally = list(events(written["words"])), Counter[str]()
    for number, line in written["lines"].items():
        event = numbered[int(number)]
        got = outcome(event.setup, line)
        tally[found := verdict(event, got)] += 1
        if found not in ("understood", "talk left alone"):
            print(f"{found}: {line}  [meant: {event.plain or 'nothing'}]  [got: {got.read_as}]")
    print(f"{path.name}: {dict(tally.most_common())}\n")


def ask(seed: int, path: Path) -> None:
    numbered = list(enumerate(events(yaml.safe_load(path.read_text("utf-8"))["words"])))
    chance, moment = random.Random(seed), ""
    orders = chance.sample([each for each in numbered if each[1].plain], ORDERS)
    talk = chance.sample([each for each in numbered if not each[1].plain], TALK)
    for number, event in sorted(orders + talk):
        if event.moment != moment:
            print(f"\n{(moment := event.moment)}")
        print(f"  {number}: {'' if event.plain else 'TALK: '}{event.prose}")


if sys.argv[1] == "--ask":
    ask(int(sys.argv[2]), Path(sys.argv[3]))
else:
    for name in sys.argv[1:]:
        score(Path(name))
