"""Building a view: the one place that decides who sees what."""

from msgspec.structs import replace

from gm_tool.catalogue.games import side_games
from gm_tool.catalogue.presets import title_of
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import DEAL, TABLE_WORD
from gm_tool.core.language.text import tidy
from gm_tool.core.language.vocabulary import means
from gm_tool.core.language.words import Word
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.debt import Debt
from gm_tool.core.model.game import GameView
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option, offers_for
from gm_tool.core.model.person import Person
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import FACE_DOWN, Face, Prompt, Row
from gm_tool.core.model.scene import Scene
from gm_tool.core.model.state import GM, ONLOOKER, State, may_see
from gm_tool.core.people.names import find_holder, is_a_name
from gm_tool.core.table import flow
from gm_tool.core.table.carry import carry_of
from gm_tool.core.table.dealing import next_dealer
from gm_tool.core.table.payout import open_claims
from gm_tool.core.table.payout_events import pot_name
from gm_tool.core.table.pots import cut_pots
from gm_tool.core.table.stacks import plays_for_wishes, stack_of
from gm_tool.session.npcs.events import real_hands
from gm_tool.session.views.prompts import legal_moves, prompt_of, table_prompt, test_awaiting
from gm_tool.session.views.view import HandView, PotView, Reach, SeatView, TableView, ThingView, View


def find_viewer(state: State, name: str | None) -> PersonId:
    """Whom `--as NAME` means. With no name it is the GM."""
    if name is None:
        return GM
    if means(name, TABLE_WORD) and not is_a_name(state, name):
        return ONLOOKER
    return find_holder(state, Word(tidy(name), False, 0, 0))


def view_of(position: Position, viewer: PersonId, reach: Reach | None = None, public: TableView | None = None) -> View:
    """`viewer` says whose cards are face up.

    `public` is the table in view, as `table_view` gave it. The view then has that table alone, and only the viewer's
    own part of it is worked out anew.
    """
    state = position.state
    reach = reach or (Reach.GM if viewer == GM else Reach.CAST)
    cast = _cast(state, viewer, reach)
    if public:
        tables = {state.focus: _with_own_part(public, position, viewer)}
    else:
        tables = {number: _table(position.looking_at(number), viewer, cast) for number in state.tables}
    sides = [game.view(position, viewer) for game in side_games(state)]
    at_tables = (row for table in tables.values() for row in table.own_cards)
    legal = legal_moves(position, viewer) if viewer >= 0 else ()
    side_rows = _test_rows(position, viewer, reach, tuple(row for side in sides for row in side.rows))
    return View(
        viewer=viewer,
        reach=reach,
        table=tables[state.focus],
        tables=tuple(tables.values()),
        cast=cast,
        debts=_debts(state, viewer, reach),
        unawarded=tuple(ThingView(each.thing, position.name(each.owner)) for each in state.unawarded),
        scene=_scene(state, viewer),
        deck=(*tables[state.focus].deck, *(line for side in sides for line in side.deck)),
        own_cards=(*at_tables, *(row for side in sides for row in side.own_cards)),
        side_rows=side_rows,
        side_terms=tuple(line for side in sides for line in side.terms) if side_rows else (),
        progress=tuple(row for side in sides for row in side.progress),
        side_data={key: value for side in sides for key, value in side.data.items()},
        prompt=_prompt(position, viewer, reach, legal, tables[state.focus]),
        legal=legal,
    )


def table_view(position: Position, viewer: PersonId, reach: Reach) -> TableView:
    """The table in view alone, so that a phone costs no more for there being fifty."""
    state = position.state
    return _table(position, viewer, {who: _as_known(state.people[who], who == viewer, reach) for who in state.seats})


def _scene(state: State, viewer: PersonId) -> Scene | None:
    scenes = [table.scene for table in (state.table, *state.tables.values()) if table.scene]
    return next((scene for scene in scenes if viewer in scene.order), state.scene)


def _test_rows(position: Position, viewer: PersonId, reach: Reach, rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """A player with no seat gets only a test that they are in. Terms name stats, so a phone has its own alone."""
    if reach is not Reach.OWN:
        return rows
    own = position.name(viewer) if viewer >= 0 else None
    if own and viewer not in position.state.seats and all(row.label != own for row in rows):
        return ()
    return tuple(Row(row.label, text=row.text if row.label == own else "") for row in rows if row.label)


def _prompt(position: Position, viewer: PersonId, reach: Reach, legal: tuple[Option, ...], table: TableView) -> Prompt:
    if viewer < 0 and reach is not Reach.OWN:
        return prompt_of(position)
    if asking := test_awaiting(position, viewer):
        return Prompt(asking.text, offers_for(legal))
    is_the_tables = table.hand and not table.test
    return Prompt(table.waits_for if is_the_tables else prompt_of(position).text, offers_for(legal))


def _cast(state: State, viewer: PersonId, reach: Reach) -> dict[PersonId, Person]:
    if reach is Reach.GM:
        return state.people.by_id
    return {who: _as_known(person, who == viewer, reach) for who, person in state.people.items()}


def _as_known(person: Person, is_viewer: bool, reach: Reach) -> Person:
    if person.npc or person.details:
        person = replace(person, npc=None, details={})
    if is_viewer:
        return person
    if reach is Reach.OWN:
        person = replace(person, stats={}, full_stats={}, adjusted=(), conditions=())
        return replace(person, request=None, items=(), worth={}, paid=0)
    # A request may name hidden cards.
    return replace(person, request=None) if person.request else person


def _debts(state: State, viewer: PersonId, reach: Reach) -> tuple[Debt, ...]:
    if reach is not Reach.OWN:
        return state.debts
    if viewer >= 0:
        return tuple(debt for debt in state.debts if viewer in (debt.debtor, debt.creditor))
    here = set(state.seats)
    return tuple(debt for debt in state.debts if debt.debtor in here and debt.creditor in here)


def _known_cards(state: State, viewer: PersonId) -> dict[PersonId, Cards]:
    piles = state.current_hand.piles
    own = {who: cards for who, cards in piles.held.items() if state.virtual and may_see(viewer, who)}
    told = real_hands(state) if viewer == GM else {}
    return {**told, **own, **piles.shown}


def _table(position: Position, viewer: PersonId, cast: dict[PersonId, Person]) -> TableView:
    state, table, hand = position.state, position.state.table, position.state.hand
    game = position.table_game.view(position, viewer) if hand else GameView()
    known, prompt = _known_cards(state, viewer) if hand else {}, table_prompt(position)
    return TableView(
        id=state.focus,
        name=table.name,
        game=table.preset.game,
        preset=table.preset.name,
        title=title_of(table.preset),
        hand_number=hand.number if hand else table.hands_played,
        shows=state.shown,
        phase=_(flow.current_phase(position).title) if hand else "",
        for_wishes=plays_for_wishes(position),
        virtual=table.virtual,
        seats=_seats(position, cast, known, game),
        pots=_pots(position),
        carry=sum(carry_of(state).values()),
        things=tuple(ThingView(thing, position.name(owner)) for owner, thing in (hand.things if hand else ())),
        deck=(_deck(position), *game.deck),
        dice=game.dice,
        board=game.board,
        pile=game.pile,
        hand=_hand(position, known, prompt) if hand else None,
        game_data=game.data,
        own_cards=_own_rows(position, known.get(viewer, ()), game),
        scene=table.scene,
        test=next(filter(None, (game.status(position) for game in side_games(state))), None),
        match=table.match,
        waits_for=prompt.text,
        needs_gm=_needs_gm(position, prompt),
    )


def _own_rows(position: Position, held: Cards, game: GameView) -> tuple[Row, ...]:
    return (Row(_("Your hand"), _faces(position, held)), *game.own_cards) if held else game.own_cards


def _with_own_part(public: TableView, position: Position, viewer: PersonId) -> TableView:
    state = position.state
    known = _known_cards(state, viewer) if state.hand else {}

    def own(seat: SeatView) -> SeatView:
        cards = _faces(position, known[viewer]) if viewer in known else seat.cards
        return replace(seat, items=state.people[viewer].items, cards=cards)

    table = replace(public, seats=tuple(own(seat) if seat.who == viewer else seat for seat in public.seats))
    if public.hand is None:
        return table
    game = position.table_game.view(position, viewer)
    hand = replace(public.hand, cards={position.name(who): cards for who, cards in known.items()})
    return replace(table, hand=hand, game_data=game.data, own_cards=_own_rows(position, known.get(viewer, ()), game))


def _needs_gm(position: Position, prompt: Prompt) -> bool:
    state = position.state
    if state.hand:
        phase = flow.current_phase(position)
        options = phase.legal(position, flow.current_turn(position))
        return any(option.takes == "winner" for option in options)
    can_deal = any(offer.move == DEAL for offer in prompt.offers)
    return any(each.table == state.focus for each in state.unawarded) or (can_deal and not state.table.runs_itself)


def _faces(position: Position, cards: Cards) -> tuple[Face, ...]:
    return tuple(map(position.table_game.face, cards))


def _seats(
    position: Position, cast: dict[PersonId, Person], known: dict[PersonId, Cards], game: GameView
) -> tuple[SeatView, ...]:
    state, hand = position.state, position.state.hand
    dealer = hand.dealer if hand else next_dealer(position)
    seats = []
    for number, who in enumerate(state.seats, 1):
        person, has_left = cast[who], cast[who].table != state.focus
        seat = SeatView(
            who, number, person.name, state.is_present(who), stack_of(state, who), person.items, who == dealer, has_left
        )
        if hand and who in hand.players:
            seat = replace(
                seat,
                is_dealt_in=True,
                has_turn=who == hand.turn,
                folded=who in hand.folded,
                all_in=who in hand.all_in,
                bet=hand.round.bet_of(who),
                buy_in=person.chips_to_come + sum(amount for buyer, amount in hand.buy_ins if buyer == who),
                cards=_faces(position, known[who]) if who in known else _from_across_the_table(position, who, game),
                mark=game.marks.get(who, ""),
            )
        elif thing := state.table.next_antes.get(who):
            seat = replace(seat, mark=thing.label)
        seats.append(seat)
    return tuple(seats)


def _from_across_the_table(position: Position, who: PersonId, game: GameView) -> tuple[Face, ...]:
    up = game.up.get(who, ())
    hidden = len(position.hand.piles.held.get(who, ())) - len(up) if position.state.virtual else 0
    return (FACE_DOWN,) * hidden + _faces(position, up)


def _pots(position: Position) -> tuple[PotView, ...]:
    if not (hand := position.state.hand):
        return ()
    pots = hand.pots or cut_pots(hand)
    return tuple(
        PotView(pot_name(number, len(pots)), pots[number].amount, tuple(map(position.name, claimants)))
        for number, claimants in open_claims(hand).items()
    )


def _deck(position: Position) -> str:
    if not (hand := position.state.hand):
        return _("Cards: {count}", count=len(position.table_game.deck(position.table_rules)))
    stock, discards = (len(hand.piles.stock), len(hand.piles.discards)) if hand.piles.counted else ("?", "?")
    return _("Stock {stock}, discards {discards}", stock=stock, discards=discards)


def _hand(position: Position, known: dict[PersonId, Cards], prompt: Prompt) -> HandView:
    hand, turn, name = position.hand, flow.current_turn(position), position.name
    return HandView(
        number=hand.number,
        phase=hand.phase,
        dealer=name(hand.dealer),
        turn=name(turn),
        to_call=hand.round.to_call(turn),
        bets={name(who): hand.round.bet_of(who) for who in hand.players},
        legal=tuple(dict.fromkeys(offer.move for offer in prompt.offers if not offer.for_everyone)),
        pot=hand.pot,
        things=tuple(thing.text for _owner, thing in hand.things),
        folded=tuple(name(who) for who in hand.players if who in hand.folded),
        all_in=tuple(name(who) for who in hand.players if who in hand.all_in and who not in hand.folded),
        cards={name(who): cards for who, cards in known.items()},
        stock=len(hand.piles.stock) if hand.piles.counted else None,
    )
