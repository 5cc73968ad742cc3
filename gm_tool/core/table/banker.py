"""Play against a banker. Each player has a stake of their own, which the dealer takes or matches."""

from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import WISH, WORTH
from gm_tool.core.language.limits import AMOUNT
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.text import quoted
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event, Narration, PlainMove
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.hand import Hand, PersonId, Pot, Stake, Thing
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.rules import EVENS, Payoff
from gm_tool.core.model.state import State
from gm_tool.core.table.bet_range import BET, FOLD
from gm_tool.core.table.hand_events import Folded
from gm_tool.core.table.payout import finish_hand, pay_out
from gm_tool.core.table.payout_events import PotsCut
from gm_tool.core.table.phases import Betting, close_round
from gm_tool.core.table.stacks import stack_of
from gm_tool.core.table.stake_events import placed, with_all_in
from gm_tool.core.table.verdict import best_of, judgement


class Staked(Event, frozen=True, tag="staked"):
    who: PersonId
    amount: int
    thing: Thing | None = None
    all_in: bool = False

    def apply(self, state: State) -> State:
        old = state.current_hand.round
        new = replace(old, bets={**old.bets, self.who: self.amount}, acted=(*old.acted, self.who))
        state = placed(state, [Stake(self.who, self.amount, "bet", self.thing)], [self.who] if self.all_in else [])
        return state.with_hand(round=new, betting_began=True)

    def tell(self, position: Position) -> str:
        amount = position.amount(self.amount)
        if self.thing:
            amount = _("{amount} with {thing}", amount=amount, thing=self.thing.label)
        said = _("{name} bets {amount}.", name=position.name(self.who), amount=amount)
        return with_all_in(said, position, [self.who] if self.all_in else [])

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        if self.thing is None:
            return PlainMove(self.who, BET, (self.amount,))
        kind = (local(WISH),) if self.thing.wish else ()
        return PlainMove(self.who, BET, (*kind, quoted(self.thing.text), local(WORTH), self.amount))


class Covered(Event, frozen=True, tag="covered"):
    """The banker lays down what the winners have won."""

    amount: int

    def apply(self, state: State) -> State:
        return placed(state, [Stake(state.current_hand.dealer, self.amount, "bet")], ())


class BankJudged(Event, frozen=True, tag="bank-judged"):
    readings: tuple[ScoredHand, ...]
    """The banker's is the last."""
    winners: tuple[int, ...]
    """The places of those that beat it."""
    pushes: tuple[int, ...] = ()
    """The places of those that tie with it, where a tie gives the stake back."""

    @property
    def best(self) -> list[ScoredHand]:
        """The winners, or else the banker's hand if it beat anyone."""
        if len(self.pushes) == len(self.readings) - 1:
            return []
        return [self.readings[place] for place in self.winners] or [self.readings[-1]]

    def tell(self, position: Position) -> Narration:
        game, bank = position.table_game, self.readings[-1]
        headline = " ".join(self._verdict(position, place) for place in range(len(self.readings) - 1))
        names = [each.name for each in self.best]
        usual = judgement(game, self.readings).result
        assert usual is not None
        rows = tuple(replace(row, strong=row.label in names) for row in usual.report.rows)
        report = replace(usual.report, headline=headline, rows=rows, banner=", ".join(names))
        data = {"winners": names, "banker": bank.name, "pushes": [self.readings[place].name for place in self.pushes]}
        result = replace(usual, data=usual.data | data, report=report)
        return Narration(" ".join([headline, *report.notes]), result=result)

    def _verdict(self, position: Position, place: int) -> str:
        game, own, bank = position.table_game, self.readings[place], self.readings[-1]
        if place in self.winners:
            return _("{name} beats the banker: {reason}.", name=own.name, reason=game.explain(own, bank))
        if place in self.pushes:
            return _("{name} ties with the banker: {hand}.", name=own.name, hand=game.describe(own))
        if own.facts.get("bust"):
            reason = game.describe(own)
        elif own.score == bank.score:
            reason = _("the banker wins a tie")
        else:
            reason = game.explain(bank, own)
        return _("{name} loses to the banker: {reason}.", name=own.name, reason=reason)


def players_against(hand: Hand) -> list[PersonId]:
    return [who for who in hand.live if who != hand.dealer]


def _at_least_evens(*payoffs: Payoff) -> Payoff:
    return max([EVENS, *payoffs], key=attrgetter("ratio"))


def _payoff_of(position: Position, reading: ScoredHand | None) -> Payoff:
    return position.table_game.payoffs.get(reading.facts.get("rank", ""), EVENS) if reading else EVENS


def _largest_stake(position: Position, who: PersonId) -> int | None:
    """As much as the banker could pay at the best odds, beside the others' stakes.

    Wishes have no end, but an NPC has its limit.
    """
    state, hand = position.state, position.hand
    banker = state.people[hand.dealer]
    bounds = [] if hand.for_wishes else [stack_of(state, hand.dealer)]
    if banker.npc and (limit := banker.npc.limit_for(hand.for_wishes)) is not None:
        bounds.append(limit)
    if not bounds:
        return None
    best = _at_least_evens(*position.table_game.payoffs.values())
    promised = sum(best.on(hand.total_of(each)) for each in players_against(hand) if each != who)
    return best.largest_stake(max(min(bounds) - promised, 0))


class Staking(Betting):
    def waiting(self, state: State) -> Sequence[PersonId]:
        hand = state.current_hand
        return [who for who in players_against(hand) if who not in hand.round.acted]

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        most = _largest_stake(position, who)
        if most == 0:
            return (Option(FOLD),)
        if most is not None and not position.hand.for_wishes:
            most = min(most, stack_of(position.state, who))
        return Option(BET, "amount", 1, most), Option(FOLD)

    def question(self, position: Position, who: PersonId) -> str:
        banker = position.name(position.hand.dealer)
        return _("{name} to stake. The banker is {banker}.", name=position.name(who), banker=banker)


def stake(draft: Draft, who: PersonId, amount: int, thing: Thing | None = None) -> None:
    most, chips = _largest_stake(draft, who), stack_of(draft.state, who)
    if amount < 1:
        raise Illegal(_("The smallest stake is 1. To sit this hand out, `fold`."))
    if most is not None and amount > most:
        if draft.table_game.payoffs:
            raise Illegal(_("At the best odds, the banker can pay a stake of {amount} at most.", amount=most))
        raise Illegal(_("The banker can pay at most {amount} more. Stake no more than that.", amount=most))
    is_in_chips = not draft.hand.for_wishes and not thing
    if is_in_chips and amount > chips:
        raise Illegal(_("{name} can bet at most {amount}.", name=draft.name(who), amount=chips))
    draft.emit(Staked(who, amount, thing, all_in=is_in_chips and amount == chips))
    left = [each for each in players_against(draft.hand) if not draft.hand.total_of(each)]
    if left and _largest_stake(draft, left[0]) == 0:
        draft.answer(_("The banker can pay no more, so the rest sit this hand out."))
        for each in left:
            draft.emit(Folded(each, is_forced=True))


def why_not_doubled(position: Position, who: PersonId) -> str:
    """It is empty if both the player and the banker can afford twice this player's stake."""
    hand, most = position.hand, _largest_stake(position, who)
    staked = hand.total_of(who)
    if not hand.for_wishes and staked > stack_of(position.state, who):
        return _("{name} lacks the {amount} to double.", name=position.name(who), amount=position.amount(staked))
    if 2 * staked > (AMOUNT if most is None else most):
        return _("The banker could not pay a doubled stake at the best odds.")
    return ""


def judge_against_bank(draft: Draft, readings: Mapping[PersonId, ScoredHand]) -> None:
    bank, rivals = readings[draft.hand.dealer], players_against(draft.hand)
    winners = [who for who in rivals if bank not in best_of([readings[who], bank])]
    pushes = _pushes(draft, readings)
    places = (tuple(map(rivals.index, each)) for each in (winners, pushes))
    draft.emit(BankJudged((*(readings[who] for who in rivals), bank), *places))
    _pay_bank(draft, {who: _payoff_of(draft, readings[who]) for who in winners}, pushes)


def rule_against_bank(draft: Draft, winners: Collection[PersonId], shown: Mapping[PersonId, ScoredHand]) -> None:
    """These players win evens, or more for a hand that they have shown. A tie that was shown is still a tie."""
    payoffs = {who: _at_least_evens(_payoff_of(draft, shown.get(who))) for who in winners}
    _pay_bank(draft, payoffs, _pushes(draft, shown))


def _pushes(position: Position, readings: Mapping[PersonId, ScoredHand]) -> list[PersonId]:
    """Whose stakes go back. A bust player loses, even to a bust banker."""
    bank = readings.get(position.hand.dealer)
    if position.table_game.banker_rules.ties != "push" or bank is None or bank.facts.get("bust"):
        return []
    return [who for who in players_against(position.hand) if who in readings and readings[who].score == bank.score]


def _pay_bank(draft: Draft, payoffs: Mapping[PersonId, Payoff], pushes: Collection[PersonId]) -> None:
    """The banker pays the winners, gives back the stakes that push, and takes all the others."""
    close_round(draft)
    hand = draft.hand
    staked = [who for who in hand.left_of(hand.dealer) if any(each.owner == who for each in hand.stakes)]
    if not staked:
        finish_hand(draft)
        return
    won = {who: payoffs[who].on(hand.total_of(who)) for who in staked if who in payoffs}
    if won:
        draft.emit(Covered(sum(won.values())))
    draft.emit(PotsCut(tuple(_pot_of(hand, who, won.get(who, 0)) for who in staked)))

    def takers(who: PersonId) -> list[PersonId]:
        if who in won:
            return [who]
        return [] if who in pushes else [hand.dealer]

    pay_out(draft, dict(enumerate(map(takers, staked))))
    finish_hand(draft)


def _pot_of(hand: Hand, who: PersonId, won: int) -> Pot:
    things = tuple(place for place, each in enumerate(hand.stakes) if each.owner == who and each.thing)
    return Pot((who, hand.dealer), {who: hand.unpaid_by(who), hand.dealer: won}, things)
