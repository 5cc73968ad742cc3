"""What keeps one faulty phone from stalling the table."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

BODY_BYTES = 16 * 1024
BODY_SECONDS, OVERSIZED_SECONDS = 10, 1
BURST = 120
PER_SECOND = 20
EARNED_BY_A_MOVE = 3
"""A bot that looks and moves as fast as it can is playing, not flooding."""
SENDERS_REMEMBERED = 4096
ANSWERS_REMEMBERED = 4096
ROWS_SEARCHED_FOR_IDS = 500
"""So far back in the save, a request is known for a repeat after a restart."""
STREAMS_FOR_A_PLAYER = 6
STREAMS_FOR_A_SHARED_LINK = 32
STREAMS = 400
"""Fewer than the server's connections, so that moves still get in."""
CONNECTIONS_FROM_ONE_ADDRESS = 256
SECONDS_TO_ASK = 20
"""A connection that has sent no whole request by then is closed."""


class Rates:
    """A bucket of tokens for each sender."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def allow(self, sender: Hashable, cost: float = 1) -> bool:
        now = self._clock()
        tokens, then = self._buckets.pop(sender, (BURST, now))
        tokens = min(BURST, tokens + (now - then) * PER_SECOND)
        is_allowed = tokens >= cost
        self._buckets[sender] = (tokens - cost if is_allowed else tokens, now)
        if len(self._buckets) > SENDERS_REMEMBERED:
            self._buckets.popitem(last=False)
        return is_allowed

    def give_back(self, sender: Hashable, tokens: float) -> None:
        self.allow(sender, -tokens)
