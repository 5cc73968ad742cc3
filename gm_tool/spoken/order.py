"""What a spoken line stands for: plain commands, each with its mover and its arguments as values."""

from collections.abc import Iterable
from typing import NamedTuple

from gm_tool.core.language.vocabulary import local


class Keyword(NamedTuple):
    """A word of a plain command. It is shown in the user's language."""

    word: str

    def __str__(self) -> str:
        return local(self.word)


class Listing(NamedTuple):
    """Arguments with commas between them."""

    members: tuple[object, ...]

    def __str__(self) -> str:
        return ", ".join(map(str, self.members))


class Order(NamedTuple):
    command: str
    arguments: tuple[object, ...] = ()
    mover: object = None

    def __str__(self) -> str:
        words = " ".join(filter(None, [local(self.command), *map(str, self.arguments)]))
        return f"{self.mover}: {words}" if self.mover else words


Orders = tuple[Order, ...]


def order(command: str, *arguments: object, mover: object = None) -> Order:
    """Arguments that are None are left out."""
    return Order(command, tuple(each for each in arguments if each is not None), mover)


def as_line(orders: Iterable[Order]) -> str:
    return "; ".join(map(str, orders))


class Reading(NamedTuple):
    orders: Orders
    doubt: str = ""
    """Why it is unsure, as a sentence."""
    others: tuple[Orders, ...] = ()
    """What else is likely to be meant."""
    makes_something: bool = False
    """Whether it makes a new person, thing or table. Such a reading is never offered for a line that was refused."""
