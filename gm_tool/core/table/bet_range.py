"""What a player may do in a betting round. The prompt's offers and the commands' checks both ask here."""

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.model.hand import PersonId, Round
from gm_tool.core.model.position import Position
from gm_tool.core.table.stacks import blinds_due, blinds_of, stack_of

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
    pot: int
    """What the pot is reckoned to hold once they have called."""
    reopening: int
    """The lowest bet that lets those who have spoken raise again."""
    other_sizes: tuple[int, ...] = ()
    """Bets that a card room allows outside `least` to `top`."""
    cap: int | None = None
    """The highest bet that the game's limit allows."""
    bring_in: int = 0
    """What they must bet at least, as the first to speak."""

    @property
    def call(self) -> int:
        return self.owed if self.most is None else min(self.owed, self.most - self.bet)

    @property
    def pot_sized(self) -> int:
        """The bet of someone who calls, and then raises by all that is in the pot."""
        return max(self.full_raise, self.high + self.pot)

    def within_means(self, bet: int) -> int:
        return bet if self.most is None else min(bet, self.most)

    @property
    def least(self) -> int:
        """The lowest raise in chips: a full one, or else all-in."""
        return self.within_means(self.full_raise)

    @property
    def top(self) -> int | None:
        """The highest raise in chips."""
        return min((each for each in (self.most, self.cap) if each is not None), default=None)

    @property
    def can_raise(self) -> bool:
        return self.may_raise and self.least > max(self.high, self.bring_in)

    @property
    def can_go_all_in(self) -> bool:
        if self.most is None:
            return False
        return self.most <= self.high or (self.may_raise and self.most in (self.top, *self.other_sizes))


def bet_range(position: Position, who: PersonId) -> BetRange:
    hand, limit = position.hand, position.table_game.bet_limit
    bets, is_casino = hand.round, position.table_rules.betting == "casino"
    step, level = _smallest_step(position, bets, limit), max(bets.high, bets.bring_in_due)
    # A bring-in is not raised but completed, to a whole bet.
    full_raise = step if bets.bring_in and not bets.raises and level < step else level + step
    reopening_step = _half_of(step) if is_casino and limit == "fixed" else step
    pot = sum(stake.amount for stake in hand.stakes) + bets.owed_by(who)
    if is_casino and limit == "pot":
        pot += _unpaid_blinds(position)
    may = BetRange(
        bet=bets.bet_of(who),
        high=bets.high,
        owed=bets.to_call(who),
        full_raise=full_raise,
        most=None if hand.for_wishes else _all_in_bet(position, who),
        may_raise=who not in bets.answered or (is_casino and bets.owed_by(who) >= reopening_step),
        pot=pot,
        # In a casino those who checked may raise a round's first bet, however short it is.
        reopening=0 if is_casino and not bets.raises else min(full_raise, level + reopening_step),
        bring_in=bets.bring_in_due,
    )
    may = replace(may, cap={"fixed": full_raise, "pot": may.pot_sized}.get(limit))
    return replace(may, other_sizes=_other_sizes(position, who, may, step)) if may.can_raise else may


def _half_of(step: int) -> int:
    return (step + 1) // 2


def _all_in_bet(position: Position, who: PersonId) -> int:
    return position.hand.round.bet_of(who) + stack_of(position.state, who)


def _smallest_step(position: Position, bets: Round, limit: str) -> int:
    rules = position.table_rules
    is_casino, blind = rules.betting == "casino", max(blinds_of(position), default=0)
    if limit == "fixed":
        # Once someone has taken the larger size that an open pair allows, the round stays at it.
        is_larger = bets.open_pair and any(by > bets.size for _who, by in bets.raises)
        return bets.open_pair if is_larger else bets.size or blind
    last_raise = bets.raises[-1][1] if bets.raises and (is_casino or rules.min_raise == "last-raise") else 0
    return max(1, bets.size, last_raise, max(blind, bets.bring_in) if is_casino else 0)


def _unpaid_blinds(position: Position) -> int:
    """What is missing from blinds that went all-in for less. After the first round it no longer counts."""
    hand = position.hand
    if hand.round.last_blind is None:
        return 0
    posted = {stake.owner: max(blinds_of(position)) for stake in hand.stakes if stake.kind == "blind"}
    due = posted | blinds_due(position, hand.left_of(hand.dealer))
    return sum(max(due.get(who, 0) - bet, 0) for who, bet in hand.round.bets.items() if who in hand.all_in)


def _other_sizes(position: Position, who: PersonId, may: BetRange, step: int) -> tuple[int, ...]:
    hand, bets = position.hand, position.hand.round
    is_casino, sizes = position.table_rules.betting == "casino", set()
    if bets.open_pair:
        sizes.add(may.full_raise - step + bets.open_pair)
    if is_casino and position.table_game.bet_limit == "fixed":
        sizes.add(_last_full_bet(bets, step) + step)
    if is_casino and not hand.for_wishes:
        richest = max(_all_in_bet(position, rival) for rival in hand.live if rival != who)
        sizes.add(min(richest, max(sizes | {may.least})))
    raises = (size for size in map(may.within_means, sizes) if size > max(may.high, may.bring_in))
    return tuple(sorted({size for size in raises if not may.least <= size <= (may.top or size)}))


def _last_full_bet(bets: Round, step: int) -> int:
    """Under a fixed limit: what all-ins of less than half a bet were made over, and a raise may complete."""
    if not bets.raises or (bets.high < _half_of(step) and bets.last_blind is None):
        return 0
    return bets.high - bets.short if bets.short < _half_of(step) else bets.high
