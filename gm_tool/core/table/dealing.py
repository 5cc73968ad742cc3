"""Commands that start a hand, say how it is dealt, and show its cards."""

from collections.abc import Iterable

from gm_tool.core.cards import Cards, without
from gm_tool.core.command import Command, Kind, Topic, plain
from gm_tool.core.draft import Draft
from gm_tool.core.hand import SHOWDOWN, PersonId
from gm_tool.core.language import _, mark
from gm_tool.core.move import Move
from gm_tool.core.people.names import read_person
from gm_tool.core.people.roster import check_between_hands
from gm_tool.core.position import Position
from gm_tool.core.refusal import Illegal, Incomplete, Malformed
from gm_tool.core.table import flow
from gm_tool.core.table.hand_events import CardsSwitched, DealerNamed, HandBegan, Rigged
from gm_tool.core.table.moves import SHOW
from gm_tool.core.table.payout_events import Shown
from gm_tool.core.table.phases import Skippable, close_round
from gm_tool.core.table.piles import CountLost, deal_cards
from gm_tool.core.table.stake_events import AntesPaid, BlindsPosted, BlindsReturned
from gm_tool.core.vocabulary import NONE, keyword, local
from gm_tool.core.words import Words

DEAL = keyword("deal")
PHYSICAL = keyword("physical")
VIRTUAL = keyword("virtual")


def ready_players(position: Position) -> list[PersonId]:
    return position.state.ready_to_play(position.table_rules.stakes == "wishes")


def next_dealer(position: Position) -> PersonId | None:
    state, ready = position.state, set(ready_players(position))
    seats = state.seats
    start = 0 if state.dealer is None else seats.index(state.dealer) + state.table.deal_passes
    return next((who for who in seats[start:] + seats[:start] if who in ready), None)


class Deal(Move, frozen=True):
    word = DEAL

    def play(self, draft: Draft) -> None:
        _deal(draft)


def _deal(draft: Draft) -> None:
    check_between_hands(draft)
    state, game, rules = draft.state, draft.table_game, draft.table_rules
    players, dealer = ready_players(draft), next_dealer(draft)
    broke = [who for who in state.seats if state.people[who].seated and who not in players]
    if dealer is None or len(players) < 2:
        cure = _("Out of chips: {names}. Buy in with `chips NAME +N`.", names=draft.names(broke)) if broke else ""
        raise Illegal(_("A hand needs at least 2 players."), cure or _("Seat them with `add` or `in`."))
    most = len(game.deck(rules)) // game.hand_size
    if len(players) > most:
        raise Illegal(
            _("This deck can deal to {most} players at most, not {count}.", most=most, count=len(players)),
            _("Send someone away with `out`."),
        )
    if state.virtual and without(state.table.rigged, game.deck(rules)):
        raise Illegal(_("The rigged cards are not in this deck. Rig it again, or write `rig none`."))
    draft.emit(HandBegan(state.hands_played + 1, dealer, tuple(players), rules.stakes == "wishes", tuple(broke)))
    if len(players) not in game.usual_players:
        usual = game.usual_players
        draft.answer(_("This game is usually for {least} to {most} players.", least=usual[0], most=usual[-1]))
    if rules.ante:
        draft.emit(AntesPaid(rules.ante, *_collect(draft, dict.fromkeys(players, rules.ante))))
    _post_blinds(draft)
    deal_cards(draft)
    flow.enter(draft, game.phases[0])
    flow.advance(draft)


def _collect(draft: Draft, due: dict[PersonId, int]) -> tuple[dict[PersonId, int], tuple[PersonId, ...]]:
    """What each can pay of a forced stake, and who goes all-in by it."""
    if draft.hand.for_wishes:
        return due, ()
    chips = {who: draft.state.people[who].chips if draft.hand.can_bet(who) else 0 for who in due}
    paid = {who: min(amount, chips[who]) for who, amount in due.items()}
    return paid, tuple(who for who in due if 0 < chips[who] == paid[who])


def _post_blinds(draft: Draft) -> None:
    if due := dict(zip(draft.hand.live, draft.table_rules.blinds, strict=False)):
        paid, all_in = _collect(draft, due)
        draft.emit(BlindsPosted(tuple(paid.items()), max(due.values()), all_in))


def name_dealer(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words)
    words.finish()
    if not draft.state.hand:
        if not draft.state.people[who].seated:
            raise Illegal(_("{name} is away from the table. Seat them with `in` first.", name=draft.name(who)))
        draft.emit(DealerNamed(who))
        return
    if draft.state.virtual:
        check_between_hands(draft)
    flow.check_dealt_in(draft, who)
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
    if without(cards, game.deck(rules)):
        raise Illegal(_("Give each card its suit."))
    draft.emit(Rigged(cards))


class Show(Move, frozen=True):
    word = SHOW
    cards: Cards

    def play(self, draft: Draft) -> None:
        hand, game = draft.hand, draft.table_game
        _check_may_show(draft)
        _reach_showdown(draft)
        if (who := flow.player(draft)) in hand.piles.shown:
            raise Illegal(_("{name} has shown already. To correct the cards, `undo` first.", name=draft.name(who)))
        flow.mover(draft)
        game.read_hand(draft, draft.name(who), self.cards)
        game.check_cards(draft.table_rules, sum(hand.piles.shown.values(), self.cards))
        draft.emit(Shown(who, self.cards))
        flow.advance(draft)

    def arguments(self) -> Iterable[object]:
        return self.cards or [local(NONE)]


def read_show(draft: Draft, words: Words) -> Show:
    _check_may_show(draft)
    words.expect(_("cards"))
    return Show(() if words.accept(NONE) else draft.table_game.read_cards(words.card_words()))


def _check_may_show(position: Position) -> None:
    hand = position.hand
    if position.state.virtual:
        raise flow.not_now(position, _("Virtual cards show themselves at the showdown."))
    for who in filter(hand.can_bet, hand.players):
        if owed := hand.round.owed_by(who):
            raise Illegal(
                _("{name} still has {amount} to call.", name=position.name(who), amount=position.amount(owed)),
                _("Finish the betting first, with `call` or `fold`."),
            )


def _reach_showdown(draft: Draft) -> None:
    phases = draft.table_game.phases
    ahead = phases[phases.index(flow.current_phase(draft)) :]
    if draft.hand.piles.counted and any(isinstance(phase, Skippable) for phase in ahead):
        draft.emit(CountLost())
    if draft.hand.phase != SHOWDOWN:
        close_round(draft)
        flow.enter(draft, phases[-1])
        flow.advance(draft)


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
    Command(
        SHOW,
        read_show,
        Topic.HAND,
        mark("[NAME:] show CARDS"),
        mark("Name a player's real cards. The last player's `show` settles the hand."),
        mark("Anna: show Jd Jh 7c 5s 3d"),
        short="s",
        kind=Kind.MOVE,
    ),
    Command(
        keyword("dealer"),
        name_dealer,
        Topic.PEOPLE,
        mark("dealer NAME"),
        mark("Say who deals next, or correct the dealer of a hand with real cards."),
        mark("dealer Boris"),
    ),
    Command(
        keyword("cards"),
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
