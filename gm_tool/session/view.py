"""What one viewer may see of the evening. Screens and JSON are built from this alone."""

from typing import Any

from msgspec import Struct

from gm_tool.core.cards import Cards
from gm_tool.core.command import offer, opening
from gm_tool.core.game import GameView
from gm_tool.core.hand import PersonId, Thing
from gm_tool.core.language import _, _p
from gm_tool.core.people.belongings import AWARD
from gm_tool.core.people.events import tell_debt, tell_owed
from gm_tool.core.people.names import find_holder, is_a_name
from gm_tool.core.people.roster import ADD
from gm_tool.core.position import Position
from gm_tool.core.report import FACE_DOWN, Face, Offer, Prompt, Row
from gm_tool.core.state import GM, ONLOOKER, Debt, Person, State, may_see
from gm_tool.core.table import flow
from gm_tool.core.table.dealing import DEAL, next_dealer, ready_players
from gm_tool.core.table.payout import open_claims
from gm_tool.core.table.payout_events import pot_name
from gm_tool.core.table.pots import cut_pots
from gm_tool.core.text import quoted, tidy
from gm_tool.core.vocabulary import TABLE_WORD, keyword, local, means
from gm_tool.core.words import Word
from gm_tool.session.catalogue import side_games
from gm_tool.session.presets import title_of
from gm_tool.session.setup import GAME

CHIPS, IN = keyword("chips"), keyword("in")


class SeatView(Struct, frozen=True):
    who: PersonId
    number: int
    name: str
    seated: bool
    chips: int
    items: tuple[str, ...]
    is_dealer: bool
    is_dealt_in: bool = False
    has_turn: bool = False
    folded: bool = False
    all_in: bool = False
    bet: int = 0
    buy_in: int = 0
    cards: tuple[Face, ...] = ()
    mark: str = ""

    @property
    def badge(self) -> str:
        # Translators: one letter that marks the dealer's seat.
        dealer = _p("dealer", "D")
        return (dealer if self.is_dealer else " ") + (">" if self.has_turn else " ")

    @property
    def status(self) -> str:
        if self.folded:
            status = _("folded") if self.seated else _("away")
        elif self.all_in:
            status = _("all-in")
        else:
            status = "" if self.seated else _("away")
        buy_in = _("+{amount} to come", amount=self.buy_in) if self.buy_in else ""
        return ", ".join(filter(None, [status, "" if self.folded else self.mark, buy_in]))


class PotView(Struct, frozen=True):
    name: str
    amount: int
    claimants: tuple[str, ...]


class ThingView(Struct, frozen=True):
    thing: Thing
    owner: str

    @property
    def label(self) -> str:
        return f"{self.thing.label} ({self.owner})"


class DebtView(Struct, frozen=True):
    sentence: str
    label: str


class View(Struct, frozen=True):
    title: str
    hand_number: int
    phase: str
    """Empty between hands."""
    for_wishes: bool
    virtual: bool
    seats: tuple[SeatView, ...]
    cast: tuple[Person, ...]
    """Everyone on the roster, with a seat or without."""
    pots: tuple[PotView, ...]
    things: tuple[ThingView, ...]
    unawarded: tuple[ThingView, ...]
    debts: tuple[DebtView, ...]
    deck: tuple[str, ...]
    dice: tuple[Face, ...]
    own_cards: tuple[Row, ...]
    """A player's own hidden cards, in every game."""
    side_rows: tuple[Row, ...]
    progress: tuple[Row, ...]
    prompt: Prompt

    @property
    def pot(self) -> int:
        return sum(pot.amount for pot in self.pots)

    @property
    def heading(self) -> str:
        hand = [_("hand {number}", number=self.hand_number), self.phase] if self.phase else []
        return " · ".join([self.title, *hand])


def find_viewer(state: State, name: str | None) -> PersonId:
    """Whom `--as NAME` means. With no name it is the GM."""
    if name is None:
        return GM
    if means(name, TABLE_WORD) and not is_a_name(state, name):
        return ONLOOKER
    return find_holder(state, Word(tidy(name), False, 0, 0))


def known_cards(state: State, viewer: PersonId) -> dict[PersonId, Cards]:
    """The one place that decides who sees the cards of a hand."""
    piles = state.current_hand.piles
    own = {who: cards for who, cards in piles.held.items() if state.virtual and may_see(viewer, who)}
    return {**own, **piles.shown}


def current_prompt(position: Position) -> Prompt | None:
    """What a game in progress is waiting for. An open test comes before the hand that it interrupts."""
    for game in side_games(position.state):
        if prompt := game.prompt(position):
            return prompt
    return flow.prompt(position) if position.state.hand else None


def _idle_prompt(position: Position) -> Prompt:
    state, dealer = position.state, next_dealer(position)
    extras = [starter for game in side_games(state) for starter in game.starters()]
    extras.append(opening(GAME))
    if state.unawarded:
        line = f"{local(AWARD)} {quoted(state.unawarded[0].thing.text)} "
        extras.insert(0, Offer(AWARD, f"{local(AWARD)}…", line))
    if dealer is None or len(ready_players(position)) < 2:
        seated = sum(person.seated for person in state.people)
        if seated > 1:
            return Prompt(_("A hand needs 2 players with chips."), (opening(CHIPS), opening(ADD), *extras))
        if len(state.people) > 1:
            return Prompt(_("A hand needs 2 seated players."), (opening(IN), opening(ADD), *extras))
        return Prompt(_("Seat the players: `add Anna, Boris`."), (opening(ADD), *extras))
    return Prompt(_("{name} to deal.", name=position.name(dealer)), (offer(DEAL), opening(ADD), *extras))


def prompt_of(position: Position) -> Prompt:
    return current_prompt(position) or _idle_prompt(position)


def _seats(position: Position, viewer: PersonId, table: GameView) -> tuple[SeatView, ...]:
    state, hand = position.state, position.state.hand
    dealer = hand.dealer if hand else next_dealer(position)
    known = known_cards(state, viewer) if hand else {}
    seats = []
    for number, who in enumerate(state.seats, 1):
        person, in_hand = state.people[who], dict[str, Any]()
        if hand and who in hand.players:
            hidden = (FACE_DOWN,) * len(hand.piles.held.get(who, ())) * state.virtual
            in_hand = {
                "is_dealt_in": True,
                "has_turn": who == hand.turn,
                "folded": who in hand.folded,
                "all_in": who in hand.all_in,
                "bet": hand.round.bet_of(who),
                "buy_in": sum(amount for buyer, amount in hand.buy_ins if buyer == who),
                "cards": tuple(map(position.table_game.face, known[who])) if who in known else hidden,
                "mark": table.marks.get(who, ""),
            }
        is_dealer = who == dealer
        seats.append(
            SeatView(who, number, person.name, person.seated, person.chips, person.items, is_dealer, **in_hand)
        )
    return tuple(seats)


def _pots(position: Position) -> tuple[PotView, ...]:
    if not (hand := position.state.hand):
        return ()
    pots = hand.pots or cut_pots(hand)
    return tuple(
        PotView(pot_name(number, len(pots)), pots[number].amount, tuple(map(position.name, claimants)))
        for number, claimants in open_claims(hand).items()
    )


def _debt(position: Position, debt: Debt) -> DebtView:
    return DebtView(
        tell_debt(position, debt), f"{position.name(debt.debtor)} → {position.name(debt.creditor)}: {tell_owed(debt)}"
    )


def _deck(position: Position) -> str:
    if not (hand := position.state.hand):
        return _("Cards: {count}", count=len(position.table_game.deck(position.table_rules)))
    stock, discards = (len(hand.piles.stock), len(hand.piles.discards)) if hand.piles.counted else ("?", "?")
    return _("Stock {stock}, discards {discards}", stock=stock, discards=discards)


def _own_hand(position: Position, viewer: PersonId) -> tuple[Row, ...]:
    cards = known_cards(position.state, viewer).get(viewer, ()) if position.state.hand else ()
    return (Row(_("Your hand"), tuple(map(position.table_game.face, cards))),) if cards else ()


def view_of(position: Position, viewer: PersonId) -> View:
    state, hand = position.state, position.state.hand
    table = position.table_game.view(position, viewer) if hand else GameView()
    sides = [game.view(position, viewer) for game in side_games(state)]
    return View(
        title=title_of(state.table_preset),
        hand_number=hand.number if hand else state.hands_played,
        phase=_(flow.current_phase(position).title) if hand else "",
        for_wishes=position.table_rules.stakes == "wishes",
        virtual=state.virtual,
        seats=_seats(position, viewer, table),
        cast=state.people,
        pots=_pots(position),
        things=tuple(ThingView(thing, position.name(owner)) for owner, thing in (hand.things if hand else ())),
        unawarded=tuple(ThingView(each.thing, position.name(each.owner)) for each in state.unawarded),
        debts=tuple(_debt(position, debt) for debt in state.debts),
        deck=(_deck(position), *(line for game in (table, *sides) for line in game.deck)),
        dice=table.dice,
        own_cards=(*_own_hand(position, viewer), *(row for game in (table, *sides) for row in game.own_cards)),
        side_rows=tuple(row for side in sides for row in side.rows),
        progress=tuple(row for side in sides for row in side.progress),
        prompt=prompt_of(position),
    )


def _hand_json(position: Position, viewer: PersonId) -> dict[str, Any]:
    hand, turn, name = position.hand, flow.current_turn(position), position.name
    moves = [each.move for each in flow.prompt(position).offers if not each.for_everyone]
    return {
        "number": hand.number,
        "phase": hand.phase,
        "dealer": name(hand.dealer),
        "turn": name(turn),
        "to_call": hand.round.owed_by(turn),
        "bets": {name(who): hand.round.bet_of(who) for who in hand.players},
        "legal": list(dict.fromkeys(moves)),
        "pot": hand.pot,
        "things": [thing.text for _owner, thing in hand.things],
        "folded": [name(who) for who in hand.players if who in hand.folded],
        "all_in": [name(who) for who in hand.players if who in hand.all_in and who not in hand.folded],
        "cards": {name(who): cards for who, cards in known_cards(position.state, viewer).items()},
        "stock": len(hand.piles.stock) if hand.piles.counted else None,
        "roll": None,
        **position.table_game.view(position, viewer).data,
    }


def state_json(position: Position, viewer: PersonId) -> dict[str, Any]:
    state, name = position.state, position.name
    people = (state.people[who] for who in state.order)
    return {
        "game": state.table_preset.game,
        "preset": state.table_preset.name,
        "virtual": state.virtual,
        "players": [
            {
                "name": each.name,
                "seated": each.seated,
                "chips": each.chips,
                "items": each.items,
                "stats": each.stats,
            }
            for each in people
        ],
        "debts": [
            {
                "from": name(debt.debtor),
                "to": name(debt.creditor),
                "wishes": debt.wishes,
                "described": debt.described,
            }
            for debt in state.debts
        ],
        "unawarded": [each.thing.text for each in state.unawarded],
        "hand": _hand_json(position, viewer) if state.hand else None,
        **{key: value for game in side_games(state) for key, value in game.view(position, viewer).data.items()},
    }
