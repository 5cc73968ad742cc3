"""What a player may do in a betting round. The prompt's offers and the commands' checks both ask here."""

from msgspec import Struct

from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.model.hand import PersonId, Round
from gm_tool.core.model.position import Position
from gm_tool.core.table.stacks import blinds_of, stack_of

CHECK = keyword("check")
CALL = keyword("call")
BET = keyword("bet")
RAISE = keyword("raise")
ALL_IN = keyword("allin")
FOLD = keyword("fold")
SHOW = keyword("show")
WIN = keyword("win")
TOTAL = keyword("total")


class BetRange(Struct, frozen=True):
    bet: int
    """What the player has bet in this round so far."""
    high: int
    owed: int
    full_raise: int
    """The lowest bet that counts as a full bet or raise."""
    most: int | None
    """Their bet if they go all-in. Wishes have no end."""
    may_raise: bool
    pot_sized: int
    """The bet of someone who calls, and then raises by all that is in the pot."""
    cap: int | None = None
    """The highest bet that the game's limit allows."""
    bring_in: int = 0
    """What they must bet at least, as the first to speak."""

    @property
    def call(self) -> int:
        return self.owed if self.most is None else min(self.owed, self.most - self.bet)

    @property
    def least(self) -> int:
        """The lowest raise in chips: a full one, or else all-in."""
        return self.full_raise if self.most is None else min(self.full_raise, self.most)

    @property
    def top(self) -> int | None:
        """The highest raise in chips."""
        return min((each for each in (self.most, self.cap) if each is not None), default=None)

    @property
    def can_raise(self) -> bool:
        return self.may_raise and self.least > max(self.high, self.bring_in)

    @property
    def can_go_all_in(self) -> bool:
        return self.most is not None and ((self.may_raise and self.most == self.top) or self.most <= self.high)


def _smallest_step(position: Position, bets: Round, limit: str) -> int:
    rules = position.table_rules
    is_casino, blind = rules.betting == "casino", max(blinds_of(position), default=0)
    if limit == "fixed":
        return bets.size or blind
    last_raise = bets.raises[-1][1] if bets.raises and (is_casino or rules.min_raise == "last-raise") else 0
    return max(1, bets.size, last_raise, max(blind, bets.bring_in) if is_casino else 0)


def bet_range(position: Position, who: PersonId) -> BetRange:
    hand, rules, limit = position.hand, position.table_rules, position.table_game.bet_limit
    bets = hand.round
    step, level = _smallest_step(position, bets, limit), max(bets.high, bets.bring_in_due)
    # A bring-in is not raised but completed, to a whole bet.
    full_raise = step if bets.bring_in and not bets.raises and level < step else level + step
    pot_sized = max(full_raise, bets.high + bets.owed_by(who) + sum(stake.amount for stake in hand.stakes))
    caps = {"fixed": full_raise, "pot": pot_sized}
    return BetRange(
        bet=bets.bet_of(who),
        high=bets.high,
        owed=bets.to_call(who),
        full_raise=full_raise,
        most=None if hand.for_wishes else bets.bet_of(who) + stack_of(position.state, who),
        may_raise=who not in bets.answered or (rules.betting == "casino" and bets.owed_by(who) >= step),
        pot_sized=pot_sized,
        cap=caps.get(limit),
        bring_in=bets.bring_in_due,
    )
