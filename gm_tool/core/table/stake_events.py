"""Events that put stakes on the table, or give them back."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, and_list
from gm_tool.core.language.keywords import ANTE, OUT, POST, PUT, WORTH
from gm_tool.core.language.text import typable
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.model.event import Event, PlainMove
from gm_tool.core.model.hand import PersonId, Stake, Thing
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table.bet_range import ALL_IN, BET, CALL, CHECK, RAISE
from gm_tool.core.table.stacks import with_stack

Action = Literal["check", "call", "bet", "raise", "bring-in"]
REFUND = keyword("refund")


def _pay(state: State, stake: Stake) -> State:
    if stake.thing:
        item = stake.thing.text
        if stake.thing.wish or item not in state.people[stake.owner].items:
            return state
        return state.without_item(stake.owner, item).with_hand(listed_items=(*state.current_hand.listed_items, item))
    return state if state.current_hand.for_wishes else with_stack(state, stake.owner, -stake.amount)


def _repay(state: State, stakes: Iterable[Stake]) -> State:
    for stake in stakes:
        if stake.thing:
            state = state.with_thing(stake.thing, stake.owner, stake.owner)
        elif not state.current_hand.for_wishes:
            state = with_stack(state, stake.owner, stake.amount)
    return state


def placed(state: State, stakes: Iterable[Stake], all_in: Iterable[PersonId]) -> State:
    hand = state.current_hand
    laid = tuple(stake for stake in stakes if stake.amount or stake.thing)
    for stake in laid:
        state = _pay(state, stake)
    return state.with_hand(stakes=hand.stakes + laid, all_in=tuple(dict.fromkeys((*hand.all_in, *all_in))))


def with_all_in(said: str, position: Position, all_in: Iterable[PersonId]) -> str:
    return " ".join([said, *(_("{name} is all-in.", name=position.name(who)) for who in all_in)])


class AntesPaid(Event, frozen=True, tag="antes-paid"):
    ante: int
    paid: dict[PersonId, int]
    all_in: tuple[PersonId, ...] = ()
    things: dict[PersonId, Thing] = {}
    """Those that stand in for their owners' antes."""

    def apply(self, state: State) -> State:
        stakes = (Stake(who, amount, "ante", self.things.get(who)) for who, amount in self.paid.items())
        return placed(state, stakes, self.all_in)

    def tell(self, position: Position) -> str:
        said = [_("The ante is {amount}.", amount=position.amount(self.ante))] if self.ante else []
        said += [_tell_ante(position, who, thing) for who, thing in self.things.items()]
        return with_all_in(" ".join(said), position, self.all_in)


def _tell_ante(position: Position, who: PersonId, thing: Thing) -> str:
    return _("{name} stakes {thing} as the ante.", name=position.name(who), thing=thing.label)


class NextAnteNamed(Event, frozen=True, tag="next-ante-named"):
    """A thing is to stand in for this player's ante at the next deal. With none, they pay as usual after all."""

    who: PersonId
    thing: Thing | None = None

    def apply(self, state: State) -> State:
        others = {who: thing for who, thing in state.table.next_antes.items() if who != self.who}
        return state.with_table(next_antes={**others, self.who: self.thing} if self.thing else others)

    def tell(self, position: Position) -> str:
        name = position.name(self.who)
        if self.thing is None:
            return _("{name} stakes no thing at the next deal.", name=name)
        return _("{name} will stake {thing} as the ante at the next deal.", name=name, thing=self.thing.label)


class AnteReplaced(Event, frozen=True, tag="ante-replaced"):
    who: PersonId
    thing: Thing
    taken_back: Thing | None = None

    def apply(self, state: State) -> State:
        stakes = state.current_hand.stakes
        old = [stake for stake in stakes if stake.owner == self.who and stake.kind == "ante"]
        new = Stake(self.who, sum(stake.amount for stake in old), "ante", self.thing)
        antes = [stake for stake in stakes if stake.kind == "ante" and stake.owner != self.who]
        later = [stake for stake in stakes if stake.kind != "ante"]
        return _pay(_repay(state, old), new).with_hand(stakes=(*antes, new, *later))

    def tell(self, position: Position) -> str:
        name = position.name(self.who)
        said = [_("{name} takes back {thing}.", name=name, thing=self.taken_back.label)] if self.taken_back else []
        return " ".join([*said, _tell_ante(position, self.who, self.thing)])

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(self.who, ANTE, (self.thing.typed,))


class BlindsPosted(Event, frozen=True, tag="blinds-posted"):
    paid: tuple[tuple[PersonId, int], ...]
    high: int
    all_in: tuple[PersonId, ...] = ()

    def apply(self, state: State) -> State:
        last = self.paid[-1][0]
        state = placed(state, (Stake(who, amount, "blind") for who, amount in self.paid), self.all_in)
        old = state.current_hand.round
        new = replace(old, bets=dict(self.paid), high=self.high, raises=((last, self.high),), last_blind=last)
        return state.with_hand(round=new)

    def tell(self, position: Position) -> str:
        blinds = ", ".join(f"{position.name(who)} {position.amount(amount)}" for who, amount in self.paid)
        return with_all_in(_("Blinds: {blinds}.", blinds=blinds), position, self.all_in)


class BlindsReturned(Event, frozen=True, tag="blinds-returned"):
    """The wrong seats had posted them."""

    def apply(self, state: State) -> State:
        hand = state.current_hand
        blinds = [stake for stake in hand.stakes if stake.kind == "blind"]
        return _repay(state, blinds).with_hand(
            stakes=tuple(stake for stake in hand.stakes if stake.kind != "blind"),
            all_in=tuple(who for who in hand.all_in if not hand.round.bet_of(who)),
            round=replace(hand.round, bets={}, high=0, raises=(), last_blind=None),
        )

    def tell(self, position: Position) -> str:
        return _("The blinds go back, to be posted by the right seats.")


class Posted(Event, frozen=True, tag="posted"):
    """A newcomer's blind. It is live: it counts as their bet, and they still have their say."""

    who: PersonId
    amount: int
    all_in: bool = False

    def apply(self, state: State) -> State:
        old = state.current_hand.round
        state = placed(state, [Stake(self.who, self.amount, "blind")], [self.who] if self.all_in else [])
        return state.with_hand(round=replace(old, bets={**old.bets, self.who: old.bet_of(self.who) + self.amount}))

    def tell(self, position: Position) -> str:
        said = _("{name} posts a blind of {amount}.", name=position.name(self.who), amount=position.amount(self.amount))
        return with_all_in(said, position, [self.who] if self.all_in else [])

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(self.who, POST)


class RoundOpened(Event, frozen=True, tag="round-opened"):
    size: int = 0
    bring_in: int = 0
    first: PersonId | None = None
    is_by_real_cards: bool = False
    open_pair: int = 0

    def apply(self, state: State) -> State:
        old = state.current_hand.round
        new = replace(old, size=self.size, open_pair=self.open_pair, bring_in=self.bring_in, first=self.first)
        return state.with_hand(round=replace(new, is_by_real_cards=self.is_by_real_cards))


class Acted(Event, frozen=True, tag="acted"):
    """A betting move. `amount` is what it adds to the player's bet: chips, wishes or the thing's worth."""

    who: PersonId
    move: Action
    amount: int = 0
    thing: Thing | None = None
    all_in: bool = False
    is_full_raise: bool = False

    def apply(self, state: State) -> State:
        old = state.current_hand.round
        bet = old.bet_of(self.who) + self.amount
        new = replace(
            old,
            bets={**old.bets, self.who: bet},
            high=max(old.high, bet),
            raises=(*old.raises, (self.who, bet - old.high)) if self.is_full_raise else old.raises,
            short=0 if self.is_full_raise or self.move == "bring-in" else old.short + max(bet - old.high, 0),
            acted=old.acted if self.who in old.acted else (*old.acted, self.who),
            answered=(self.who,) if self.is_full_raise else (*old.answered, self.who),
        )
        state = placed(state, [Stake(self.who, self.amount, "bet", self.thing)], [self.who] if self.all_in else [])
        return state.with_hand(round=new, betting_began=True)

    def tell(self, position: Position) -> str:
        name = position.name(self.who)
        amount = position.amount(self.amount if self.move == "call" else position.hand.round.bet_of(self.who))
        if self.thing:
            amount = _("{amount} with {thing}", amount=amount, thing=self.thing.label)
        match self.move:
            case "check":
                said = _("{name} checks.", name=name)
            case "call":
                said = _("{name} calls {amount}.", name=name, amount=amount)
            case "bet":
                said = _("{name} bets {amount}.", name=name, amount=amount)
            case "bring-in":
                said = _("{name} brings in {amount}.", name=name, amount=amount)
            case "raise":
                said = _("{name} raises to {amount}.", name=name, amount=amount)
        return with_all_in(said, position, [self.who] if self.all_in else [])

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        """A call and an all-in name no amount, so that they follow a corrected one."""
        if self.move == "check":
            return PlainMove(self.who, CHECK)
        if self.move in ("call", "bring-in"):
            return PlainMove(self.who, CALL, (self.thing.typed,) if self.thing else ())
        if self.all_in:
            return PlainMove(self.who, ALL_IN)
        bet = before.hand.round.bet_of(self.who) + self.amount
        words = (self.thing.typed, local(WORTH), bet) if self.thing else (bet,)
        return PlainMove(self.who, BET if self.move == "bet" else RAISE, words)


class Put(Event, frozen=True, tag="put"):
    who: PersonId
    amount: int = 0
    thing: Thing | None = None
    all_in: bool = False

    def apply(self, state: State) -> State:
        return placed(state, [Stake(self.who, self.amount, "put", self.thing)], [self.who] if self.all_in else [])

    def tell(self, position: Position) -> str:
        stake = self.thing.label if self.thing else position.amount(self.amount)
        said = _("{name} puts {stake} into the pot.", name=position.name(self.who), stake=stake)
        return with_all_in(said, position, [self.who] if self.all_in else [])

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(self.who, PUT, (self.thing.typed if self.thing else self.amount,))


class UnmatchedReturned(Event, frozen=True, tag="unmatched-returned"):
    who: PersonId
    amounts: dict[int, int]
    """How much comes back from each stake, by its place in the hand's stakes."""

    def apply(self, state: State) -> State:
        stakes = list(state.current_hand.stakes)
        for place, amount in self.amounts.items():
            state = _repay(state, [replace(stakes[place], amount=amount)])
            stakes[place] = replace(stakes[place], amount=stakes[place].amount - amount)
        return state.with_hand(stakes=tuple(stake for stake in stakes if stake.amount or stake.thing))

    def tell(self, position: Position) -> str:
        amount = position.amount(sum(self.amounts.values()))
        return _("{name} takes back {amount} that nobody matched.", name=position.name(self.who), amount=amount)


class StakesReturned(Event, frozen=True, tag="stakes-returned"):
    """For a misdeal."""

    def apply(self, state: State) -> State:
        return _repay(state, state.current_hand.stakes).with_hand(stakes=())


class Refunded(Event, frozen=True, tag="refunded"):
    who: PersonId
    amount: int
    things: tuple[Thing, ...]
    high: int

    def apply(self, state: State) -> State:
        hand = state.current_hand
        old = hand.round
        new = replace(
            old,
            bets={who: bet for who, bet in old.bets.items() if who != self.who},
            high=self.high,
            short=max(old.short - (old.high - self.high), 0),
            raises=tuple(each for each in old.raises if each[0] != self.who or self.high == old.high),
            answered=(*old.answered, *(who for who in old.acted if old.bet_of(who) >= self.high)),
        )
        state = _repay(state, [stake for stake in hand.stakes if stake.owner == self.who])
        return state.with_hand(stakes=tuple(stake for stake in hand.stakes if stake.owner != self.who), round=new)

    def tell(self, position: Position) -> str:
        counted = [position.amount(self.amount)] if self.amount or not self.things else []
        stakes = and_list(counted + [thing.label for thing in self.things])
        return _("{name} gets back {stakes}.", name=position.name(self.who), stakes=stakes)

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(None, OUT, (typable(before.name(self.who)), local(REFUND)))
