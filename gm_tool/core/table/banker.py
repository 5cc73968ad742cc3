"""Play against a banker. Each player has a stake of their own, which the dealer takes or matches."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import WISH, WORTH
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.text import quoted
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event, Narration, PlainMove
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.hand import Hand, PersonId, Pot, Stake, Thing
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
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
    """The banker matches the winners' stakes."""

    amount: int

    def apply(self, state: State) -> State:
        return placed(state, [Stake(state.current_hand.dealer, self.amount, "bet")], ())


class BankJudged(Event, frozen=True, tag="bank-judged"):
    readings: tuple[ScoredHand, ...]
    """The banker's is the last."""
    winners: tuple[int, ...]
    """The places of those that beat it."""

    def tell(self, position: Position) -> Narration:
        game, bank = position.table_game, self.readings[-1]
        won = [self.readings[place] for place in self.winners]
        verdicts = [_verdict(position, each, bank, each in won) for each in self.readings[:-1]]
        headline, names = " ".join(verdicts), [each.name for each in won or [bank]]
        usual = judgement(game, self.readings).result
        assert usual is not None
        rows = tuple(replace(row, strong=row.label in names) for row in usual.report.rows)
        report = replace(usual.report, headline=headline, rows=rows, banner=", ".join(names))
        result = replace(usual, data={**usual.data, "winners": names, "banker": bank.name}, report=report)
        return Narration(" ".join([headline, *report.notes]), result=result)


def _verdict(position: Position, own: ScoredHand, bank: ScoredHand, has_won: bool) -> str:
    game = position.table_game
    if has_won:
        return _("{name} beats the banker: {reason}.", name=own.name, reason=game.explain(own, bank))
    if own.facts.get("bust"):
        reason = game.describe(own)
    elif own.score == bank.score:
        reason = _("the banker wins a tie")
    else:
        reason = game.explain(bank, own)
    return _("{name} loses to the banker: {reason}.", name=own.name, reason=reason)


def players_against(hand: Hand) -> list[PersonId]:
    return [who for who in hand.live if who != hand.dealer]


def _spare(state: State) -> int | None:
    """What the banker can still pay. Wishes have no end, but an NPC has its limit."""
    hand = state.current_hand
    banker = state.people[hand.dealer]
    bounds = [] if hand.for_wishes else [stack_of(state, hand.dealer)]
    if banker.npc and (limit := banker.npc.limit_for(hand.for_wishes)) is not None:
        bounds.append(limit)
    if not bounds:
        return None
    return max(min(bounds) - sum(map(hand.total_of, players_against(hand))), 0)


class Staking(Betting):
    def waiting(self, state: State) -> Sequence[PersonId]:
        hand = state.current_hand
        return [who for who in players_against(hand) if who not in hand.round.acted]

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        most = _spare(position.state)
        if most == 0:
            return (Option(FOLD),)
        if most is not None and not position.hand.for_wishes:
            most = min(most, stack_of(position.state, who))
        return Option(BET, "amount", 1, most), Option(FOLD)

    def question(self, position: Position, who: PersonId) -> str:
        banker = position.name(position.hand.dealer)
        return _("{name} to stake. The banker is {banker}.", name=position.name(who), banker=banker)


def stake(draft: Draft, who: PersonId, amount: int, thing: Thing | None = None) -> None:
    spare, chips = _spare(draft.state), stack_of(draft.state, who)
    if amount < 1:
        raise Illegal(_("The smallest stake is 1. To sit this hand out, `fold`."))
    if spare is not None and amount > spare:
        raise Illegal(_("The banker can pay at most {amount} more. Stake no more than that.", amount=spare))
    is_in_chips = not draft.hand.for_wishes and not thing
    if is_in_chips and amount > chips:
        raise Illegal(_("{name} can bet at most {amount}.", name=draft.name(who), amount=chips))
    draft.emit(Staked(who, amount, thing, all_in=is_in_chips and amount == chips))
    if amount == spare and (left := [each for each in players_against(draft.hand) if not draft.hand.total_of(each)]):
        draft.answer(_("The banker can pay no more, so the rest sit this hand out."))
        for each in left:
            draft.emit(Folded(each))


def judge_against_bank(draft: Draft, readings: dict[PersonId, ScoredHand]) -> None:
    bank, rivals = readings[draft.hand.dealer], players_against(draft.hand)
    winners = [who for who in rivals if bank not in best_of([readings[who], bank])]
    draft.emit(BankJudged((*(readings[who] for who in rivals), bank), tuple(map(rivals.index, winners))))
    pay_bank(draft, winners)


def pay_bank(draft: Draft, winners: Collection[PersonId]) -> None:
    """The banker matches these players' stakes, and takes all the others."""
    close_round(draft)
    hand = draft.hand
    staked = [who for who in hand.left_of(hand.dealer) if any(each.owner == who for each in hand.stakes)]
    if not staked:
        finish_hand(draft)
        return
    matched = {who: hand.total_of(who) for who in staked if who in winners}
    if matched:
        draft.emit(Covered(sum(matched.values())))
    draft.emit(PotsCut(tuple(_pot_of(hand, who, matched.get(who, 0)) for who in staked)))
    pay_out(draft, {number: [who if who in winners else hand.dealer] for number, who in enumerate(staked)})
    finish_hand(draft)


def _pot_of(hand: Hand, who: PersonId, matched: int) -> Pot:
    things = tuple(place for place, each in enumerate(hand.stakes) if each.owner == who and each.thing)
    return Pot((who, hand.dealer), {who: hand.unpaid_by(who), hand.dealer: matched}, things)
