"""Shuffles and rolls that depend on nothing but a secret, a purpose and a counter.

`random` is not used: its algorithms may change between Pythons, and a save must not.
"""

import os
from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")
_SPAN = 2**64


def new_secret(seed: int | None = None) -> bytes:
    return os.urandom(32) if seed is None else sha256(f"seed {seed}".encode()).digest()


class Chance:
    def __init__(self, secret: bytes, purpose: str, counter: int) -> None:
        self._key = secret + f"{purpose}:{counter}:".encode()
        self._drawn = 0

    def below(self, bound: int) -> int:
        # Numbers past the last whole multiple of `bound` would favour the low results.
        fair = _SPAN - _SPAN % bound
        while True:
            digest = sha256(self._key + str(self._drawn).encode()).digest()
            self._drawn += 1
            if (number := int.from_bytes(digest[:8])) < fair:
                return number % bound

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> tuple[T, ...]:
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return tuple(pile)
