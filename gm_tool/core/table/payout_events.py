"""Events that decide a hand and pay it out."""

from collections.abc import Iterable, Sequence
from itertools import chain, takewhile

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import NONE, SUITED
from gm_tool.core.language.text import typable
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.debt import Debt
from gm_tool.core.model.event import Event, Narration, PlainMove
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.hand import Announcement, PersonId, Pot, Thing
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Report, Result
from gm_tool.core.model.state import State, Unawarded
from gm_tool.core.people.events import tell_debt, tell_thing_won
from gm_tool.core.table.bet_range import SHOW, TOTAL, WIN
from gm_tool.core.table.carry import CarryWon, with_carried
from gm_tool.core.table.pile_events import with_piles
from gm_tool.core.table.stacks import with_stack
from gm_tool.core.table.verdict import judgement

CARRY = keyword("carry")


def pot_name(number: int, pots: int) -> str:
    if pots == 1:
        return _("Pot")
    if number == 0:
        return _("Main pot")
    return _("Side pot") if pots == 2 else _("Side pot {number}", number=number)


class Shown(Event, frozen=True, tag="shown"):
    who: PersonId
    cards: Cards
    announced: Announcement | None = None
    in_part: bool = False

    def apply(self, state: State) -> State:
        piles = state.current_hand.piles
        announced = {who: each for who, each in piles.announced.items() if who != self.who}
        others = tuple(who for who in piles.told_in_part if who != self.who)
        return with_piles(
            state.with_hand(asked=None),
            shown={**piles.shown, self.who: self.cards},
            announced={**announced, self.who: self.announced} if self.announced else announced,
            told_in_part=(*others, self.who) if self.in_part else others,
        )

    def tell(self, position: Position) -> str:
        name, game = position.name(self.who), position.table_game
        if self.announced and self.announced.rank:
            hand = game.describe(game.read_announced(position, name, self.announced))
            return _("{name} announces {hand}.", name=name, hand=hand)
        if self.announced and self.announced.suited is not None:
            total, suited = self.announced.total, self.announced.suited
            return _(
                "{name} shows a total of {total}, with {suited} of the suit.", name=name, total=total, suited=suited
            )
        if self.announced:
            return _("{name} shows a total of {total}.", name=name, total=self.announced.total)
        if not self.cards:
            return _("{name} shows no cards.", name=name)
        return _("{name} shows {cards}.", name=name, cards=game.spell(self.cards))

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove | None:
        if before.state.virtual:
            return None
        if (told := self.announced) and told.rank:
            return PlainMove(self.who, SHOW, (told.rank, *told.deciders))
        if told:
            suited = () if told.suited is None else (local(SUITED), told.suited)
            return PlainMove(self.who, SHOW, (local(TOTAL), told.total, *suited))
        return PlainMove(self.who, SHOW, self.cards or (local(NONE),))


class MoreAsked(Event, frozen=True, tag="more-asked"):
    who: PersonId

    def apply(self, state: State) -> State:
        return state.with_hand(asked=self.who)


class Judged(Event, frozen=True, tag="judged"):
    readings: tuple[ScoredHand, ...]
    contests: tuple[tuple[int, ...], ...]
    """For each pot that the cards decide, the places of its claimants' readings."""

    def tell(self, position: Position) -> Narration:
        return judgement(position.table_game, self.readings, self.contests)


class Ruled(Event, frozen=True, tag="ruled"):
    winners: tuple[PersonId, ...]

    def tell(self, position: Position) -> str:
        return _("The GM's ruling: {names}.", names=position.names(self.winners))

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        names = ", ".join(typable(before.name(who)) for who in self.winners)
        results = takewhile(lambda event: not isinstance(event, Ruled | Judged | Shown), later)
        is_carry_won = any(isinstance(event, CarryWon) for event in results)
        if is_carry_won and not before.table_game.carry_rules.goes_to_any_winner:
            return PlainMove(None, WIN, (names, local(CARRY)))
        return PlainMove(None, WIN, (names,))


class PotsCut(Event, frozen=True, tag="pots-cut"):
    pots: tuple[Pot, ...]

    def apply(self, state: State) -> State:
        return state.with_hand(pots=self.pots)


class Payment(Struct, frozen=True, omit_defaults=True):
    pot: int
    winners: tuple[PersonId, ...]
    paid: dict[PersonId, int]
    """Chips, or the wishes that each winner is owed."""
    debts: tuple[Debt, ...] = ()
    to_carry: bool = False
    """A pot with no winners goes there, or else back to those who staked it."""


class ThingDecided(Struct, frozen=True):
    thing: Thing
    owner: PersonId
    winner: PersonId | None
    """None if it waits for the GM's award."""


class PaidOut(Event, frozen=True, tag="paid-out"):
    payments: tuple[Payment, ...]
    things: tuple[ThingDecided, ...] = ()

    def apply(self, state: State) -> State:
        hand = state.current_hand
        pots = list(hand.pots)
        for payment in self.payments:
            pots[payment.pot] = replace(pots[payment.pot], winners=payment.winners, is_void=not payment.winners)
            if payment.to_carry:
                state = with_carried(state, pots[payment.pot].shares, hand.for_wishes)
            for debt in payment.debts:
                state = state.with_debt(debt)
            if not hand.for_wishes:
                for who, amount in payment.paid.items():
                    state = with_stack(state, who, amount)
        for each in self.things:
            if each.winner is None:
                waiting = Unawarded(each.thing, each.owner, hand.number, state.focus)
                state = replace(state, unawarded=(*state.unawarded, waiting))
            else:
                state = state.with_thing(each.thing, each.owner, each.winner)
        return state.with_hand(pots=tuple(pots), asked=None)

    def tell(self, position: Position) -> Narration:
        paid = [(_tell_payment(position, each), _tell_debts(position, each)) for each in self.payments]
        things = [(_tell_thing(position, each), each.winner is None) for each in self.things]
        said = _joined([*chain.from_iterable(paid), *(told for told, _waits in things)])
        headline = _joined([*(taken for taken, _owed in paid), *(told for told, waits in things if waits)])
        rest = _joined([*(owed for _taken, owed in paid), *(told for told, waits in things if not waits)])
        pots = [
            {
                "amount": position.hand.pots[payment.pot].amount,
                "winners": [position.name(who) for who in payment.winners],
                "paid": {position.name(who): amount for who, amount in payment.paid.items()},
            }
            for payment in self.payments
        ]
        banner = ", ".join(map(position.name, self._foremost(position)))
        report = Report(headline, notes=(rest,) if rest else (), banner=banner)
        return Narration(said, result=Result("payout", {"pots": pots}, report))

    def _foremost(self, position: Position) -> Sequence[PersonId]:
        hand = position.hand
        if not hand.has_banker:
            return self.payments[0].winners
        winners = [who for each in self.payments for who in each.winners]
        return [who for who in winners if who != hand.dealer] or winners[:1]


def _tell_against_bank(position: Position, payment: Payment) -> str:
    pot = position.hand.pots[payment.pot]
    who, banker = pot.claimants
    name = position.name(who)
    if who in payment.winners:
        return _("{name} wins {amount} from the banker.", name=name, amount=position.amount(pot.shares[banker]))
    if not payment.winners:
        return _("{name} gets the stake back.", name=name)
    if not pot.shares[who]:
        return ""
    return _("{name} loses {amount} to the banker.", name=name, amount=position.amount(pot.shares[who]))


def _tell_payment(position: Position, payment: Payment) -> str:
    pots = position.hand.pots
    pot, amount = pot_name(payment.pot, len(pots)), pots[payment.pot].amount
    names, alone = position.names(payment.winners) if payment.winners else "", len(payment.winners) == 1
    if position.hand.has_banker:
        return _tell_against_bank(position, payment)
    if not payment.winners:
        said = _("The pot joins the carry.") if payment.to_carry else _("The stakes go back.")
    elif position.hand.for_wishes or not amount:
        said = _("{name} takes the pot.", name=names) if alone else _("{names} share the pot.", names=names)
    elif alone and payment.pot and payment.paid == pots[payment.pot].shares:
        said = _("{name} takes back {amount} that nobody matched.", name=names, amount=amount)
    elif alone:
        said = _("{name} takes {amount}.", name=names, amount=amount)
    else:
        shares = ", ".join(f"{position.name(who)} {share}" for who, share in payment.paid.items())
        said = _("{amount} is shared: {shares}.", amount=amount, shares=shares)
    return f"{pot}: {said}" if len(pots) > 1 else said


def _tell_debts(position: Position, payment: Payment) -> str:
    return _joined(tell_debt(position, debt) for debt in payment.debts)


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def _tell_thing(position: Position, decided: ThingDecided) -> str:
    if decided.winner is None:
        return _("The GM must award {thing}, which cannot be split.", thing=decided.thing.label)
    return tell_thing_won(position, decided.thing, decided.owner, decided.winner)
