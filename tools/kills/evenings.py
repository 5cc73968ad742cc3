"""The lines that are played. Some are larger than a page of the save, and some write several rows at once."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from gm_tool.core.model.table import MAIN_DESK

ROUNDS = 14
SEED = 7


class Line(NamedTuple):
    text: str
    player: str | None = None
    """Who sends it from their own phone, if the GM does not."""
    desk: str = MAIN_DESK
    table: str | None = None
    """Where a line of another desk acts."""


class Evening(NamedTuple):
    lines: list[Line]
    is_served: bool = False
    seating: int = 0
    """So many lines are played before any kill, since only those who are seated get links."""


def _one_table() -> Iterator[str]:
    names = ("Anna", "Boris", "Cyril")
    yield "add Anna, Boris, Cyril 100000; cards virtual"
    for number in range(ROUNDS):
        winner, other = names[number % 3], names[(number + 1) % 3]
        yield "deal; bet 7; call all"
        yield f"note {'Ж' * 3000}"
        yield f"win {winner}; pay {winner} {other} 3"
        yield "undo"
        yield "redo"
        yield f"chips Anna +{number + 1}; stat Boris luck {number}"
        yield f'give Cyril "map {number}"; take Cyril "map {number}"'
        yield "test auto +12 vs auto +20"


def _seat_three_tables() -> Iterator[str]:
    yield "add Anna, Boris 100000; cards virtual"
    yield "table bar; add Cyril, Dana 100000; cards virtual"
    yield "table den; game sabacc; add Emil, Fay 100000; cards virtual"


def _several_tables() -> Iterator[str]:
    yield from _seat_three_tables()
    for number in range(ROUNDS):
        yield "table 1; deal"
        yield f"bet {number + 5}"
        yield "table bar; deal; bet 7; call"
        yield f"win Dana; note {'Ж' * 3000}"
        yield "table den; deal; roll"
        yield "table 1"
        yield "undo here"
        yield "redo"
        yield "undo here"
        yield "win Emil"
        yield "win Boris"


def _from_phones() -> Iterator[Line]:
    yield from map(Line, _seat_three_tables())
    for number in range(ROUNDS):
        # The deal passes round, and the player after the dealer opens.
        first, second = (("Boris", "Anna"), ("Anna", "Boris"))[number % 2]
        third, fourth = (("Dana", "Cyril"), ("Cyril", "Dana"))[number % 2]
        yield Line("table bar; deal")
        yield Line("table 1; deal")
        yield Line(f"bet {number + 5}", first)
        yield Line("bet 7", third)
        yield Line("undo here")
        yield Line("redo")
        yield Line("raise 9", fourth)
        yield Line("fold", second)
        yield Line(f"note {'Ж' * 3000}")
        yield Line("fold", third)


def _two_desks() -> Iterator[Line]:
    """The main desk corrects hands at the first table, while another runs matches at the bar and fights in the den."""
    at_bar, in_den = partial(Line, desk="walker", table="bar"), partial(Line, desk="walker", table="den")
    yield from map(Line, _seat_three_tables())
    for number in range(1, ROUNDS + 1):
        yield at_bar("match 2 hands for 1 wish")
        yield Line("table 1; deal; bet 15; call; win Anna")
        yield at_bar("deal; bet 7; call; win Cyril")
        yield Line(f"fix {number} #1 bet 5")
        yield at_bar("undo")
        yield at_bar("redo")
        yield in_den("scene Brawl with Emil, Fay")
        yield at_bar(f"fix {2 * number - 1} win Dana")
        yield Line("undo")
        yield in_den("next; scene end")
        yield Line(f"fix {number} win Boris")
        yield at_bar("deal; win Cyril")
        yield Line("lend Anna Boris 3")


EVENINGS = {
    "script": Evening([Line(text) for text in _one_table()]),
    "tables": Evening([Line(text) for text in _several_tables()]),
    "server": Evening(list(_from_phones()), is_served=True, seating=len(list(_seat_three_tables()))),
    "desks": Evening(list(_two_desks()), is_served=True, seating=len(list(_seat_three_tables()))),
}
