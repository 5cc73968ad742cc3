"""A move that picks some of a player's own cards."""

from collections.abc import Iterable

from gm_tool.core.cards import UNSEEN, Cards
from gm_tool.core.move import Move
from gm_tool.core.vocabulary import AUTO, NONE, local


class Pick(Move, frozen=True):
    cards: Cards | None
    """Real cards are unseen ones. With None the app chooses."""

    def arguments(self) -> Iterable[object]:
        if self.cards is None:
            return [local(AUTO)]
        if UNSEEN in self.cards:
            return [len(self.cards)]
        return self.cards or [local(NONE)]
