"""Phones that have scanned a table's code and given a name, and wait for the GM to confirm it."""

import secrets
import threading
import time
from typing import Literal, NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import OverLimit
from gm_tool.core.model.person import TableId

WAITING_FROM_ONE_ADDRESS = 12
REMEMBERED = 400
SECONDS_UNASKED = 180
"""A phone that has not asked for its answer for so long has walked away."""


class Knock(NamedTuple):
    number: int
    """Shown on both the phone and the GM's screen, to tell two who ask for the same name."""
    name: str
    table: TableId
    key: str
    """That person's key, or none while they are a newcomer. If it has been replaced since, the knock is void."""
    address: str
    asked_at: float
    answer: Literal["waiting", "accepted", "declined"] = "waiting"


class Door:
    def __init__(self) -> None:
        self._knocks: dict[str, Knock] = {}
        self._count = 0
        self._lock = threading.Lock()

    def waiting(self) -> list[Knock]:
        since = time.monotonic() - SECONDS_UNASKED
        return [knock for knock in list(self._knocks.values()) if knock.answer == "waiting" and knock.asked_at > since]

    def knock(self, name: str, table: TableId, key: str, address: str) -> str:
        """Gives the ticket by which that phone alone learns the answer."""
        with self._lock:
            if sum(knock.address == address for knock in self.waiting()) >= WAITING_FROM_ONE_ADDRESS:
                raise OverLimit(_("This phone has asked too often. Wait for the GM."))
            if len(self._knocks) >= REMEMBERED:
                del self._knocks[next(iter(self._knocks))]
            self._count += 1
            ticket = secrets.token_urlsafe(16)
            self._knocks[ticket] = Knock(self._count, name, table, key, address, time.monotonic())
            return ticket

    def ask(self, ticket: str) -> Knock | None:
        with self._lock:
            if knock := self._knocks.get(ticket):
                self._knocks[ticket] = knock._replace(asked_at=time.monotonic())
            return knock

    def withdraw(self, ticket: str) -> None:
        with self._lock:
            self._knocks.pop(ticket, None)

    def answer(self, number: int, key: str | None) -> None:
        """`key` is what the phone is given. With none it is turned away."""
        with self._lock:
            for ticket, knock in self._knocks.items():
                if knock.number == number and knock.answer == "waiting":
                    answered = knock._replace(answer="accepted", key=key) if key else knock._replace(answer="declined")
                    self._knocks[ticket] = answered
