"""What a player may do in a betting round. The prompt's offers and the commands' checks both ask here."""

from msgspec import Struct

from gm_tool.core.hand import PersonId
from gm_tool.core.position import Position
from gm_tool.core.vocabulary import keyword

CHECK = keyword("check")
CALL = keyword("call")
BET = keyword("bet")
RAISE = keyword("raise")
ALL_IN = keyword("allin")
FOLD = keyword("fold")
SHOW = keyword("show")
WIN = keyword("win")


class Leeway(Struct, frozen=True):
    bet: int
    """What the player has bet in this round so far."""
    high: int
    full_raise: int
    """The lowest bet that counts as a full bet or raise."""
    most: int | None
    """Their bet if they go all-in. Wishes have no end."""
    may_raise: bool

    @property
    def owed(self) -> int:
        return max(0, self.high - self.bet)

    @property
    def call(self) -> int:
        return self.owed if self.most is None else min(self.owed, self.most - self.bet)

    @property
    def least(self) -> int:
        """The lowest raise in chips: a full one, or else all-in."""
        return self.full_raise if self.most is None else min(self.full_raise, self.most)

    @property
    def can_raise(self) -> bool:
        return self.may_raise and self.least > self.high

    @property
    def can_go_all_in(self) -> bool:
        return self.most is not None and (self.may_raise or self.most <= self.high)


def leeway(position: Position, who: PersonId) -> Leeway:
    bets = position.hand.round
    is_strict = position.table_rules.min_raise == "last-raise"
    last_raise = bets.raises[-1][1] if is_strict and bets.raises else 1
    return Leeway(
        bet=bets.bet_of(who),
        high=bets.high,
        full_raise=bets.high + last_raise,
        most=None if position.hand.for_wishes else bets.bet_of(who) + position.state.people[who].chips,
        may_raise=who not in bets.answered,
    )
