"""Betting: the chance of winning against the pot's odds, with some chance in the choice so that it cannot be read."""

from collections.abc import Sequence
from random import Random

from gm_tool.core.language.limits import AMOUNT
from gm_tool.core.model.move import Option
from gm_tool.core.model.person import Style
from gm_tool.core.table.bet_range import BET, CALL, RAISE
from gm_tool.core.table.betting import Bet, Call, Check, Fold, Raise
from gm_tool.npc.chance import Outlook
from gm_tool.npc.seat import Decision, Reason, Seat

MOST_RAISES = 3
"""Once a round has had this many bets and raises an NPC only calls, so NPCs cannot bet for ever."""
_CALLERS_PRESSURE = 0.5
"""Those who call a bet hold more than those who have yet to answer it."""
_MORE_TO_RAISE = 0.08
_BETS_BY_STRENGTH = (0.88, 3), (0.75, 1.8), (0, 1)
"""From each chance against a caller, so many of its usual bets."""
_PLAIN_WINNER, _POOR, _HOPELESS = 0.9, 0.45, 0.35
"""Chances against one rival."""
_LATER_BETS = 0.04
"""While more rounds are to come, a call buys less than its share of the pot."""
_STAKE_OF_CHIPS = 0.06
_OFTEN = 0.7
"""One who threw every hand in the same way would be found out."""


class Bettor:
    def __init__(self, seat: Seat, options: Sequence[Option], style: Style, outlook: Outlook, random: Random) -> None:
        self._seat, self._purse, self._style, self._outlook = seat, seat.purse, style, outlook
        self._cost = next((option.cost for option in options if option.move == CALL), 0)
        self._raising = next((option for option in options if option.move in (BET, RAISE)), None)
        self._mood, self._whim, self._size = random.random(), random.random(), random.uniform(0.8, 1.2)
        self._chance = outlook.chance_now()
        self._price = self._cost / (self._purse.pot + self._cost) if self._cost else 0

    def decide(self) -> Decision:
        if self._seat.faces_banker:
            return self._stake()
        purse = self._purse
        if purse.room is not None and self._cost > purse.room and not purse.must_bring_in:
            return self._decision(Fold(), Reason.LIMIT)
        if self._mood < self._style.throws / 100:
            return self._to_lose()
        return self._bet() or self._stay_or_fold()

    def _decision(self, move: Bet | Call | Check | Fold, reason: Reason) -> Decision:
        return Decision(move, reason, lambda: self._chance, self._price)

    def _against_one(self, chance: float) -> float:
        """So that one threshold serves any number of rivals."""
        return float(chance ** (1 / max(len(self._seat.rivals), 1)))

    def _bet(self) -> Decision | None:
        style, strength = self._style, self._against_one(self._chance)
        needed = style.bets_from / 100 + (_MORE_TO_RAISE if self._purse.raises else 0)
        if strength >= needed and self._whim < style.aggression / 100:
            if_called = self._against_one(self._outlook.chance_now(_CALLERS_PRESSURE))
            share = next(bets for least, bets in _BETS_BY_STRENGTH if if_called >= least)
            if if_called >= needed - _MORE_TO_RAISE and (move := self._raise_by(share)):
                return self._decision(move, Reason.VALUE)
        # Each further rival, and a bet already made, makes a bluff less likely to work.
        bluffs = style.bluffs / 100 / max(len(self._seat.rivals), 1) / (1 + 3 * self._purse.raises)
        if strength < _POOR and self._whim < bluffs and (move := self._raise_by(1)):
            return self._decision(move, Reason.BLUFF)
        return None

    def _raise_by(self, share: float) -> Bet | None:
        """So many of its usual bets, as nearly as the rules and its limit allow."""
        purse, option = self._purse, self._raising
        if option is None or purse.raises >= MOST_RAISES:
            return None
        step = (purse.pot + self._cost) * share * self._size * self._style.bet_size / 100
        if purse.room is not None:
            # Half is kept back to answer a raise.
            step = min(step, (purse.room - self._cost) / 2)
        amount = self._within(option, purse.high + _round(step))
        if amount is None:
            return None
        return Raise(amount) if option.move == RAISE else Bet(amount)

    def _within(self, option: Option, amount: int) -> int | None:
        purse = self._purse
        tops = (option.most, None if purse.room is None else purse.bet + purse.room, AMOUNT)
        most = min(top for top in tops if top is not None)
        return max(option.least, min(amount, most)) if option.least <= most else None

    def _stay_or_fold(self) -> Decision:
        if self._purse.must_bring_in:
            return self._decision(Call(), Reason.FORCED)
        if not self._cost:
            return self._decision(Check(), Reason.FREE)
        play, is_all_in = self._seat.play, self._cost == self._purse.chips
        has_more_rounds = not is_all_in and any(step.kind == "bet" for step in play.plan[play.place + 1 :])
        margin = self._style.caution / 100 + (_LATER_BETS if has_more_rounds else 0)
        # The margin shrinks with the price, so that nobody folds a fair hand to one chip.
        if self._chance >= self._price + margin * min(1, 4 * self._price):
            return self._decision(Call(), Reason.PRICE if self._chance >= self._price else Reason.LOOSE)
        return self._decision(Fold(), Reason.PRICE if self._chance < self._price else Reason.TIGHT)

    def _to_lose(self) -> Decision:
        """It puts chips in behind poor hands, and lets fair ones go while nobody can see them."""
        strength = self._against_one(self._chance)
        is_poor = strength < _POOR
        # A rival who has shown nothing may well fold, so only a hopeless hand loses by betting at them.
        is_wanted = any(rival.wagers for rival in self._seat.rivals)
        would_lose = (is_poor if is_wanted else strength < _HOPELESS) and self._purse.raises < 2
        if would_lose and self._whim < _OFTEN and (move := self._raise_by(1)):
            return self._decision(move, Reason.THROW)
        if not self._cost:
            return self._decision(Check(), Reason.THROW)
        must_stay = self._purse.must_bring_in or strength >= _PLAIN_WINNER or self._looks_best()
        may_let_go = not (is_poor or must_stay) and self._purse.raises and self._whim < _OFTEN
        return self._decision(Fold() if may_let_go else Call(), Reason.THROW)

    def _looks_best(self) -> bool:
        """Whether its face-up cards beat everyone else's."""
        seat, ranking = self._seat, self._seat.play.ranking
        if ranking is None or seat.own.has_selected or not seat.own.fixed:
            return False
        return all(
            not rival.up or ranking.face_up_strength(seat.own.fixed) >= ranking.face_up_strength(rival.up)
            for rival in seat.rivals
        )

    def _stake(self) -> Decision:
        """Against a banker it stakes more when the cards favour it, or to lose, when they do not."""
        chips, style = self._purse.chips, self._style
        is_throwing = self._mood < style.throws / 100
        usual = (1 if chips is None else chips * _STAKE_OF_CHIPS) * self._size * style.bet_size / 100
        is_keen = self._chance < 0.5 if is_throwing else self._chance > style.bets_from / 100
        wanted = _round(usual * (3 if is_keen else 1))
        amount = self._within(self._raising, wanted) if self._raising else None
        if amount is None:
            return self._decision(Fold(), Reason.LIMIT)
        return self._decision(Bet(amount), Reason.THROW if is_throwing else Reason.STAKE)


def _round(amount: float) -> int:
    """People bet round numbers."""
    unit = 1 if amount < 10 else 5 * 10 ** max(len(str(int(amount))) - 3, 0)
    return int(round(amount / unit) * unit)
