"""The draw, where cards are swapped for new ones, and the discard, where they are only given up."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from math import comb
from typing import Annotated

from msgspec import Meta

from gm_tool.core.language.catalog import _, _n, _p, mark
from gm_tool.core.language.keywords import AUTO, DISCARD, DRAW, NONE
from gm_tool.core.language.refusal import Illegal, Malformed
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import HAND_SIZE, UNSEEN, Cards, Holding
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event, PlainMove
from gm_tool.core.model.game import Phase
from gm_tool.core.model.guide import Entry
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option, Pick
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table import flow
from gm_tool.core.table.pile_events import Discarded, next_discards, picking
from gm_tool.core.table.piles import own_cards, replenish
from gm_tool.games.rankings.discards import sampled_discards
from gm_tool.games.rankings.keys import OwnDeck
from gm_tool.games.rankings.poker.draws import best_discards, can_count, draws_for
from gm_tool.games.steps.playout import (
    MOST_CANDIDATES,
    Candidate,
    Playout,
    Situation,
    Stock,
    certain,
    take,
    without_cards,
)
from gm_tool.games.steps.progress import Progress, with_moved, with_progress
from gm_tool.games.steps.rules import MOST_HELD, CardRules, Count
from gm_tool.games.steps.step import Plan, Step, Stepped, StepPhase, check_held, game_of, held_after


class Drew(Event, frozen=True, tag="poker.drew"):
    who: PersonId
    count: int

    def apply(self, state: State) -> State:
        return with_moved(with_progress(state, drew={**state.part(Progress).drew, self.who: self.count}), self.who)

    def tell(self, position: Position) -> str:
        name = position.name(self.who)
        if self.count:
            return _n("{name} swaps {count} card.", "{name} swaps {count} cards.", self.count, name=name)
        if len(position.hand.piles.held[self.who]) == HAND_SIZE:
            return _("{name} keeps all five cards.", name=name)
        return _("{name} swaps no cards.", name=name)

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return picking(self.who, DRAW, next_discards(self.who, later) if self.count else ())


class GaveUp(Event, frozen=True, tag="custom.gave-up"):
    who: PersonId
    count: int

    def apply(self, state: State) -> State:
        return with_moved(state, self.who)

    def tell(self, position: Position) -> str:
        name = position.name(self.who)
        return _n("{name} discards {count} card.", "{name} discards {count} cards.", self.count, name=name)

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return picking(self.who, DISCARD, next_discards(self.who, later))


class Drawing(StepPhase["DrawStep"]):
    title = mark("the draw")

    def most(self, state: State, who: PersonId) -> int:
        plan = self.game.plan
        if state.virtual:
            return min(self.step.count, len(state.current_hand.piles.held[who]))
        return min(self.step.count, held_after(plan[: plan.index(self.step)])[1])

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        most = self.most(position.state, who)
        if position.state.virtual:
            return (Option(DRAW, "cards", 0, most, among=position.hand.piles.held[who], words=(NONE, AUTO)),)
        return (Option(DRAW, "count", 0, most),)

    def question(self, position: Position, who: PersonId) -> str:
        name = position.name(who)
        if position.state.virtual:
            return _("{name} to draw: name the discards.", name=name)
        if self.leads_to_betting(position):
            return _("{name} to draw, or go on to the betting.", name=name)
        return _("{name} to draw, or go on to `show`.", name=name)


class Discarding(StepPhase["DiscardStep"]):
    title = mark("the discard")
    in_any_order = True

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        count = self.step.count
        if position.state.virtual:
            return (Option(DISCARD, "cards", count, count, among=position.hand.piles.held[who], words=(AUTO,)),)
        return (Option(DISCARD, "count", count, count),)

    def question(self, position: Position, who: PersonId) -> str:
        name = position.name(who)
        asked = _n("{name} to discard {count} card.", "{name} to discard {count} cards.", self.step.count, name=name)
        return self.or_go_on(position, asked)

    def skip(self, draft: Draft) -> None:
        """Everyone gives up the same number, so the counts stay known."""
        for who in self.waiting(draft.state):
            draft.emit(Discarded(who, (UNSEEN,) * self.step.count))


class Draw(Pick, frozen=True):
    word = DRAW

    def play(self, draft: Draft) -> None:
        phase, who = flow.reach(draft, Drawing), flow.mover(draft)
        held, most, cards = draft.hand.piles.held[who], phase.most(draft.state, who), self.cards
        if cards is None:
            draft.end_preview()
            cards = best_discards(held, phase.game.ranking, most, draft.hand.piles.board, phase.game.dice(draft.state))
        elif cards and draft.state.virtual:
            cards = own_cards(draft, who, cards, held)
        check_count(len(cards), most)
        draft.emit(Drew(who, len(cards)))
        if cards:
            draft.emit(Discarded(who, cards))
            replenish(draft, who, len(cards), own_discards=len(cards))
        flow.advance(draft)


class Discard(Pick, frozen=True):
    word = DISCARD

    def play(self, draft: Draft) -> None:
        phase, who = flow.reach(draft, Discarding), flow.mover(draft)
        held, count, cards = draft.hand.piles.held[who], phase.step.count, self.cards
        if cards is None:
            cards = _least_missed(draft, held, count) if draft.state.virtual else (UNSEEN,) * count
        if len(cards) != count:
            raise Illegal(
                _n("Exactly {count} card is given up here.", "Exactly {count} cards are given up here.", count)
            )
        if draft.state.virtual:
            cards = own_cards(draft, who, cards, held)
        draft.emit(GaveUp(who, count))
        draft.emit(Discarded(who, cards))
        flow.advance(draft)


def _least_missed(draft: Draft, held: Cards, count: int) -> Cards:

    draft.end_preview()
    game, board = game_of(draft), draft.hand.piles.board
    return sampled_discards(held, game.ranking, range(count, count + 1), board, game.dice(draft.state), replaced=False)


def check_count(count: int, most: int) -> None:
    if count > most:
        raise Illegal(_n("At most {count} card may be swapped.", "At most {count} cards may be swapped.", most))


def _read_virtual(draft: Draft, words: Words) -> Cards | None:
    if words.accept(AUTO):
        return None
    words.expect(_("cards"))
    if words.at_number() and not _has_numbered_cards(draft):
        raise Illegal(_("With virtual cards, name the discards with their suits, or write `none` or `auto`."))
    return draft.table_game.read_cards(words.card_words())


def _has_numbered_cards(position: Position) -> bool:
    deck = game_of(position).rules.deck
    return deck == "sabacc" or isinstance(deck, OwnDeck)


def read_draw(draft: Draft, words: Words) -> Draw:
    game, is_virtual = game_of(draft), draft.state.virtual
    is_zero_a_card = is_virtual and "0" in game.ranking.deck.ranks
    if words.accept(NONE) or (not is_zero_a_card and words.accept("0")):
        return Draw(())
    if is_virtual:
        return Draw(_read_virtual(draft, words))
    if words and not words.at_number():
        raise Malformed(_("Real cards stay unknown, so give only their number, as in `draw 2`."))
    count = words.amount(_("the number of cards"), least=0)
    check_count(count, max((step.count for step in game.plan if isinstance(step, DrawStep)), default=MOST_HELD))
    return Draw((UNSEEN,) * count)


def read_discard(draft: Draft, words: Words) -> Discard:
    if draft.state.virtual:
        return Discard(_read_virtual(draft, words))
    if not words:
        return Discard(None)
    if not words.at_number():
        raise Malformed(_("Real cards stay unknown, so give only their number, as in `discard 1`."))
    return Discard((UNSEEN,) * min(words.amount(_("the number of cards"), least=0), MOST_HELD + 1))


DRAW_COMMAND = Command(
    DRAW,
    read_draw,
    Topic.HAND,
    mark("[NAME:] draw N | CARDS | none | auto"),
    mark("Poker's draw: how many real cards are swapped, or which virtual ones."),
    mark("draw 3"),
    keywords=(NONE, AUTO),
    kind=Kind.MOVE,
)
DISCARD_COMMAND = Command(
    DISCARD,
    read_discard,
    Topic.HAND,
    mark("[NAME:] discard [N | CARDS | auto]"),
    mark("Give up cards and get none back: how many real ones, or which virtual ones."),
    mark("discard 1"),
    keywords=(AUTO,),
    kind=Kind.MOVE,
)


DrawKey = Annotated[Count | None, Meta(description=mark("Each player swaps up to this many cards"), examples=[3])]
DiscardKey = Annotated[Count | None, Meta(description=mark("Each player gives up this many cards"), examples=[1])]


class DrawStep(Step, frozen=True):
    kind = "draw"
    commands = (DRAW_COMMAND,)
    changes_hand = needs_cards = is_exchange = True
    count: int

    def phase(self, game: Stepped) -> Phase:
        return Drawing(game, self)

    def guide(self, game: Stepped) -> Iterator[Entry]:
        text = _n("Swap up to {count} card.", "Swap up to {count} cards.", self.count)
        keys = (*self.guide_keys, "max_draw")
        yield Entry(_p("step", "Draw"), text if self.count else _("No cards are swapped."), keys=keys)

    @property
    def replaces_cards(self) -> bool:
        return True

    def play_out(self, holding: Holding, stock: Stock, playout: Playout) -> Holding:
        gone = playout.heuristic.spare(holding.cards, playout.seen)[: self.count]
        return _drawn(holding, gone, playout, stock)

    def candidates(self, situation: Situation) -> Iterator[Candidate]:
        for gone in _likely_draws(situation):
            yield Candidate(Draw(gone), partial(_drawn, situation.own, gone), is_certain=not gone)

    def has_swapped_cards(self, state: State, who: PersonId) -> bool:
        return bool(state.part(Progress).drew.get(who))

    def may_change_untold(self, state: State, who: PersonId) -> bool:
        return who not in state.part(Progress).drew


class DiscardStep(Step, frozen=True):
    kind = "discard"
    commands = (DISCARD_COMMAND,)
    changes_hand = needs_cards = True
    count: int

    def phase(self, game: Stepped) -> Phase:
        return Discarding(game, self)

    def guide(self, game: Stepped) -> Iterator[Entry]:
        text = _n("Give up {count} card.", "Give up {count} cards.", self.count)
        yield Entry(_p("step", "Discard"), text, keys=self.guide_keys)

    def problems(self, rules: CardRules, plan: Plan, before: Plan) -> Iterator[str]:
        return check_held(self.count, before)

    @property
    def cards_given_up(self) -> int:
        return self.count

    @property
    def replaces_cards(self) -> bool:
        return True

    def play_out(self, holding: Holding, stock: Stock, playout: Playout) -> Holding:
        return without_cards(holding, playout.heuristic.least_missed(holding.cards, playout.seen, self.count))

    def candidates(self, situation: Situation) -> Iterator[Candidate]:
        usual = situation.heuristic.least_missed(situation.own.cards, situation.board, self.count)
        for gone in (usual, *_few_discards(situation, range(self.count, self.count + 1))):
            yield certain(Discard(gone), without_cards(situation.own, gone))

    def may_change_untold(self, state: State, who: PersonId) -> bool:
        return True


def _drawn(holding: Holding, gone: Cards, _playout: Playout, stock: Stock) -> Holding:
    return without_cards(holding, gone, take(stock, len(gone)))


def _likely_draws(situation: Situation) -> Iterator[Cards]:
    cards, ranking, most = situation.own.cards, situation.heuristic.ranking, situation.options[0].most or 0
    if situation.plays_best and len(cards) == HAND_SIZE and can_count(ranking):
        yield draws_for(cards, ranking, most)[0].discard
        return
    yield situation.heuristic.spare(cards, situation.board)[:most]
    yield from _few_discards(situation, range(most + 1))


def _few_discards(situation: Situation, counts: range) -> Iterator[Cards]:
    """Every way, or where those are too many, the least missed cards."""
    cards = situation.own.cards
    if sum(comb(len(cards), count) for count in counts) <= MOST_CANDIDATES:
        return (gone for count in counts for gone in combinations(cards, count))
    return (situation.heuristic.least_missed(cards, situation.board, count) for count in counts)
