"""The stages that table games share: betting rounds, the showdown, and steps that real cards may skip."""

from collections.abc import Sequence

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.game import Phase
from gm_tool.core.model.hand import SHOWDOWN, Hand, PersonId, Round
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table import bet_range
from gm_tool.core.table.hand_events import RoundEnded
from gm_tool.core.table.payout import open_claims
from gm_tool.core.table.pile_events import CountLost
from gm_tool.core.table.stake_events import UnmatchedReturned


class Betting(Phase):
    def __init__(self, phase_id: str, title: str) -> None:
        self.id, self.title = phase_id, title

    def waiting(self, state: State) -> Sequence[PersonId]:
        hand, bets = state.current_hand, state.current_hand.round
        first = bets.first if hand.turn is None else hand.turn
        if first is None:
            order = hand.left_of(hand.dealer if bets.last_blind is None else bets.last_blind)
        else:
            order = (first, *hand.left_of(first)[:-1])
        able = list(filter(hand.can_bet, order))
        return [who for who in able if bets.owed_by(who) or (who not in bets.acted and len(able) > 1)]

    def end(self, draft: Draft) -> None:
        close_round(draft)

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        may = bet_range.bet_range(position, who)
        options = [Option(bet_range.CALL, cost=may.call) if may.owed else Option(bet_range.CHECK)]
        if may.can_raise:
            word = bet_range.RAISE if may.high else bet_range.BET
            options.append(Option(word, "amount", may.least, may.top))
            options += [Option(word, "amount", size, size) for size in may.other_sizes]
        if may.can_go_all_in:
            options.append(Option(bet_range.ALL_IN))
        options.append(Option(bet_range.FOLD))
        if len(self.waiting(position.state)) > 1:
            options.append(
                Option(bet_range.CALL if may.high or may.owed else bet_range.CHECK, "everyone", is_for_gm=True)
            )
        return options

    def question(self, position: Position, who: PersonId) -> str:
        if due := position.hand.round.bring_in_due:
            return _("{name} to bring in {amount}.", name=position.name(who), amount=position.amount(due))
        if owed := position.hand.round.owed_by(who):
            return _("{name} to act: {amount} to call.", name=position.name(who), amount=position.amount(owed))
        return _("{name} to act.", name=position.name(who))


def close_round(draft: Draft) -> None:
    hand = draft.hand
    if hand.round != Round():
        leader = max(hand.players, key=hand.round.bet_of)
        if not hand.has_banker and leader not in hand.folded and (amounts := _unmatched(hand, leader)):
            draft.emit(UnmatchedReturned(leader, amounts))
        draft.emit(RoundEnded())


def _unmatched(hand: Hand, leader: PersonId) -> dict[int, int]:
    """The chips in the part of the leader's bet that nobody matched. A thing there stays in the pot."""
    matched = max((bet for who, bet in hand.round.bets.items() if who != leader), default=0)
    excess = hand.round.bet_of(leader) - matched
    amounts = {}
    for place, stake in reversed(list(enumerate(hand.stakes))):
        if excess > 0 and stake.owner == leader and stake.kind in ("bet", "blind"):
            if not stake.thing:
                amounts[place] = min(excess, stake.amount)
            excess -= stake.amount
    return amounts


class Skippable(Phase):
    """A step that the GM need not type when the cards are real."""

    def skip(self, draft: Draft) -> None:
        if draft.hand.piles.counted:
            draft.emit(CountLost())


def betting_is_over(hand: Hand) -> bool:
    """So many are all-in that no further round will be played."""
    able = list(filter(hand.can_bet, hand.players))
    return len(able) < 2 and not any(map(hand.round.owed_by, able))


class Showdown(Phase):
    id = SHOWDOWN
    title = mark("showdown")
    in_any_order = True

    def waiting(self, state: State) -> Sequence[PersonId]:
        hand = state.current_hand
        if hand.asked is not None:
            return [hand.asked]
        return [who for who in contenders(hand) if who not in hand.piles.shown]

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        ruling = Option(
            bet_range.WIN, "winner", words=tuple(map(position.name, contenders(position.hand))), is_for_gm=True
        )
        return (
            (ruling,) if position.state.virtual else (Option(bet_range.SHOW, "cards"), Option(bet_range.FOLD), ruling)
        )

    def question(self, position: Position, who: PersonId) -> str:
        if position.state.virtual:
            return _("A side pot waits for the GM's ruling.")
        if position.hand.asked is not None:
            return _("The hands are level so far. {name} to show more.", name=position.name(who))
        return _("{name} to show.", name=position.name(who))


def contenders(hand: Hand) -> list[PersonId]:
    """Who can still win a pot, from the dealer's left."""
    claimants = {who for claimants in open_claims(hand).values() for who in claimants}
    return [who for who in hand.live if who in claimants]


FIRST_BETTING = Betting("bet1", mark("first betting round"))
SECOND_BETTING = Betting("bet2", mark("second betting round"))
