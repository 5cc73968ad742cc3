"""A run of hands that are played for a score, and not for real chips."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.model.debt import Due
from gm_tool.core.model.hand import PersonId


class Match(Struct, frozen=True, omit_defaults=True):
    scores: dict[PersonId, int]
    """Of everyone who began it. During a hand, what a player has staked is not in their score."""
    length: int | None = None
    """The hands that were agreed on. A knockout has no length."""
    yet_to_deal: tuple[PersonId, ...] | None = None
    """In a match of one deal each, who is still in it and has not dealt."""
    doubling: int = 0
    """The forced bets double after every so many hands."""
    stake: Due = Due()
    """What each of the others loses to the winner."""
    played: int = 0
    left: tuple[PersonId, ...] = ()
    """Who has left the table, and so has lost."""
    carry: dict[PersonId, int] = {}
    """The match's own second pot. The table's carry of real chips or wishes waits until the match is over."""

    @property
    def hands(self) -> int | None:
        """How many it lasts, unless the lead is then shared. Nobody takes over the deal of a player who is out."""
        if self.length is None or self.yet_to_deal is None:
            return self.length
        return min(self.length, self.played + len(self.yet_to_deal))

    @property
    def hands_left(self) -> int | None:
        """The hand in play is one of them, and so is the extra one for a shared lead."""
        return None if self.hands is None else max(self.hands - self.played, 1)

    @property
    def has_run_its_length(self) -> bool:
        return self.hands is not None and self.played >= self.hands

    @property
    def doublings(self) -> int:
        return self.played // self.doubling if self.doubling else 0

    @property
    def still_in(self) -> list[PersonId]:
        """Between hands: who has neither left nor lost their whole score."""
        return [who for who, score in self.scores.items() if score and who not in self.left]

    @property
    def winner(self) -> PersonId | None:
        """Between hands: who would win if it ended now. Nobody would while the lead is shared."""
        scores = {who: score for who, score in self.scores.items() if who not in self.left}
        best = max(scores.values(), default=0)
        leaders = [who for who, score in scores.items() if score == best]
        return leaders[0] if len(leaders) == 1 else None

    @property
    def is_over(self) -> bool:
        """To be asked between hands."""
        return len(self.still_in) < 2 or (self.has_run_its_length and self.winner is not None)

    def after_hand(self, dealer: PersonId) -> Self:
        to_deal = self.yet_to_deal and tuple(who for who in self.yet_to_deal if who != dealer and self.scores[who])
        return replace(self, played=self.played + 1, yet_to_deal=to_deal)

    def without(self, leaver: PersonId) -> Self:
        to_deal = self.yet_to_deal and tuple(who for who in self.yet_to_deal if who != leaver)
        return replace(self, left=(*self.left, leaver), yet_to_deal=to_deal)
