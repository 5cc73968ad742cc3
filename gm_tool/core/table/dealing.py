"""Commands that start a hand, and say how it is dealt."""

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import CARDS, DEAL, DEALER, NONE
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import without
from gm_tool.core.model.command import Command, Kind, Topic, plain
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.move import Move
from gm_tool.core.model.position import Position
from gm_tool.core.people.names import read_person
from gm_tool.core.people.roster import check_between_hands
from gm_tool.core.table import flow, show
from gm_tool.core.table.carry import CarryAntesPaid
from gm_tool.core.table.hand_events import CardsSwitched, DealerNamed, HandBegan, Rigged
from gm_tool.core.table.piles import deal_cards
from gm_tool.core.table.stacks import at_level, blinds_due, plays_for_wishes, stack_of
from gm_tool.core.table.stacks import ready_players as ready_players
from gm_tool.core.table.stake_events import AntesPaid, BlindsPosted, BlindsReturned, NextAnteNamed

PHYSICAL = keyword("physical")
VIRTUAL = keyword("virtual")


def next_dealer(position: Position) -> PersonId | None:
    state, ready = position.state, set(ready_players(position))
    seats = state.seats
    passes = state.table.deal_passes and not position.table_game.banker_rules.stays
    start = 0 if state.dealer is None else seats.index(state.dealer) + passes
    return next((who for who in seats[start:] + seats[:start] if who in ready), None)


class Deal(Move, frozen=True):
    word = DEAL

    def play(self, draft: Draft) -> None:
        _deal(draft)


def _deal(draft: Draft) -> None:
    check_between_hands(draft)
    _drop_lapsed_antes(draft)
    state, game, rules = draft.state, draft.table_game, draft.table_rules
    players, dealer, match = ready_players(draft), next_dealer(draft), state.table.match
    idle = [who for who in state.seats if state.is_present(who) and who not in players]
    broke = () if match else tuple(idle)
    if dealer is None or len(players) < 2:
        cure = _("Out of chips: {names}. Buy in with `chips NAME +N`.", names=draft.names(broke)) if broke else ""
        raise Illegal(_("A hand needs at least 2 players."), cure or _("Seat them with `add` or `in`."))
    game.check_players(rules, len(players))
    if state.virtual and without(state.table.rigged, game.deck(rules)):
        raise Illegal(_("The rigged cards are not in this deck. Rig it again, or write `rig none`."))
    for_wishes = plays_for_wishes(draft)
    draft.emit(HandBegan(state.hands_played + 1, dealer, tuple(players), for_wishes, broke, game.has_banker))
    if match and idle:
        draft.answer(_("Waiting for the match to end: {names}.", names=draft.names(idle)))
    if len(players) not in game.usual_players:
        usual = game.usual_players
        draft.answer(_("This game is usually for {least} to {most} players.", least=usual[0], most=usual[-1]))
    _take_antes(draft, state.table.next_antes)
    if ante := at_level(state, game.carry_rules.ante):
        draft.emit(CarryAntesPaid(ante, *_collect(draft, dict.fromkeys(players, ante))))
    _post_blinds(draft)
    deal_cards(draft)
    flow.enter(draft, game.phases[0])
    flow.advance(draft)


def _drop_lapsed_antes(draft: Draft) -> None:
    """Since a thing was named for this deal, its owner may have left or parted with it, or the game changed."""
    state = draft.state
    for who, thing in state.table.next_antes.items():
        has_it = thing.wish or thing.text in state.people[who].items
        if not (has_it and state.is_present(who)) or state.table.match or draft.table_game.has_banker:
            draft.emit(NextAnteNamed(who))


def _take_antes(draft: Draft, things: dict[PersonId, Thing]) -> None:
    """A thing covers its owner's whole ante, and leaves them all-in if they have no chips."""
    hand, ante = draft.hand, at_level(draft.state, draft.table_rules.ante)
    if not (ante or things):
        return
    paid, all_in = _collect(draft, {who: ante for who in hand.players if who not in things})
    if not hand.for_wishes:
        all_in += tuple(who for who in things if not stack_of(draft.state, who))
    draft.emit(AntesPaid(ante, {who: paid.get(who, ante) for who in hand.players}, all_in, things))


def _collect(draft: Draft, due: dict[PersonId, int]) -> tuple[dict[PersonId, int], tuple[PersonId, ...]]:
    """What each can pay of a forced stake, and who goes all-in by it."""
    if draft.hand.for_wishes:
        return due, ()
    chips = {who: stack_of(draft.state, who) if draft.hand.can_bet(who) else 0 for who in due}
    paid = {who: min(amount, chips[who]) for who, amount in due.items()}
    return paid, tuple(who for who in due if 0 < chips[who] == paid[who])


def _post_blinds(draft: Draft) -> None:
    if due := blinds_due(draft, draft.hand.live):
        paid, all_in = _collect(draft, due)
        draft.emit(BlindsPosted(tuple(paid.items()), max(due.values()), all_in))


def name_dealer(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words)
    words.finish()
    with draft.at(draft.state.table_of(who)):
        _name_dealer(draft, who)


def _name_dealer(draft: Draft, who: PersonId) -> None:
    if not draft.state.hand:
        if not draft.state.is_present(who):
            raise Illegal(_("{name} is away from the table. Seat them with `in` first.", name=draft.name(who)))
        draft.emit(DealerNamed(who))
        return
    if draft.state.virtual:
        check_between_hands(draft)
    flow.check_dealt_in(draft, who)
    if draft.hand.has_banker and (draft.hand.stakes or draft.hand.folded):
        raise Illegal(_("The stakes were made against this banker. To change the banker, `misdeal` first."))
    draft.emit(DealerNamed(who))
    if draft.hand.round.last_blind is not None and not draft.hand.betting_began:
        draft.emit(BlindsReturned())
        _post_blinds(draft)
    flow.advance(draft)


def switch_cards(draft: Draft, words: Words) -> None:
    kind = words.accept(PHYSICAL, VIRTUAL)
    if kind is None:
        raise (Malformed if words else Incomplete)(_("Cards are `physical` or `virtual`."))
    words.finish()
    check_between_hands(draft)
    draft.emit(CardsSwitched(kind == VIRTUAL))


def rig(draft: Draft, words: Words) -> None:
    words.expect(_("cards"))
    game, rules = draft.table_game, draft.table_rules
    cards = () if words.accept(NONE) else game.read_cards(words.card_words())
    words.finish()
    if not draft.state.virtual:
        raise Illegal(_("Only the app's own deck can be rigged. Switch to it with `cards virtual`."))
    game.check_cards(rules, cards)
    cards = game.with_suits(cards, game.deck(rules))
    if without(cards, game.deck(rules)):
        raise Illegal(_("Give each card its suit."))
    draft.emit(Rigged(cards))


COMMANDS = (
    Command(
        DEAL,
        plain(Deal()),
        Topic.HAND,
        mark("deal"),
        mark("Take the antes and start a hand."),
        mark("deal"),
        kind=Kind.MOVE,
    ),
    show.COMMAND,
    Command(
        DEALER,
        name_dealer,
        Topic.PEOPLE,
        mark("dealer NAME"),
        mark("Say who deals next, or correct the dealer of a hand with real cards."),
        mark("dealer Boris"),
        takes=("name",),
    ),
    Command(
        CARDS,
        switch_cards,
        Topic.SESSION,
        mark("cards physical | virtual"),
        mark("Play with real cards, or with cards that the app deals."),
        mark("cards virtual"),
        keywords=(PHYSICAL, VIRTUAL),
    ),
    Command(
        keyword("rig"),
        rig,
        Topic.RULINGS,
        mark("rig CARDS | none"),
        mark("Put virtual cards on top of the next hand's deck. Only the GM sees this."),
        mark("rig Ah Kd Ac"),
        keywords=(NONE,),
    ),
)
