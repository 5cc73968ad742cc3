"""The draw: each player swaps cards."""

from collections.abc import Sequence

from gm_tool.core.cards import UNSEEN
from gm_tool.core.command import Command, Kind, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.event import Event
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, _n, mark
from gm_tool.core.move import Option
from gm_tool.core.position import Position
from gm_tool.core.refusal import Illegal, Malformed
from gm_tool.core.state import Part, State
from gm_tool.core.table import flow
from gm_tool.core.table.phases import Skippable, betting_is_over
from gm_tool.core.table.picking import Pick
from gm_tool.core.table.piles import Discarded, check_own_cards, replenish
from gm_tool.core.vocabulary import AUTO, NONE, keyword
from gm_tool.core.words import Words
from gm_tool.games.poker.rules import PokerRules

DRAW = keyword("draw")


class Draws(Part, frozen=True, tag="poker"):
    counts: dict[PersonId, int] = {}


class Drew(Event, frozen=True, tag="poker.drew"):
    who: PersonId
    count: int

    def apply(self, state: State) -> State:
        return state.with_part(Draws({**state.part(Draws).counts, self.who: self.count}))

    def tell(self, position: Position) -> str:
        name = position.name(self.who)
        if not self.count:
            return _("{name} keeps all five cards.", name=name)
        return _n("{name} swaps {count} card.", "{name} swaps {count} cards.", self.count, name=name)


class Drawing(Skippable):
    id = "draw"
    title = mark("the draw")

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [who for who in state.current_hand.live if who not in state.part(Draws).counts]

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        most = position.rules(PokerRules).max_draw
        if position.state.virtual:
            return (Option(DRAW, "cards", 0, most, among=position.hand.piles.held[who], words=(NONE, AUTO)),)
        return (Option(DRAW, "count", 0, most),)

    def question(self, position: Position, who: PersonId) -> str:
        name = position.name(who)
        if position.state.virtual:
            return _("{name} to draw: name the discards.", name=name)
        if betting_is_over(position.hand):
            return _("{name} to draw, or go on to `show`.", name=name)
        return _("{name} to draw, or go on to the betting.", name=name)


class Swap(Pick, frozen=True):
    word = DRAW

    def play(self, draft: Draft) -> None:
        flow.check_phase(draft, lambda phase: isinstance(phase, Drawing))
        who, rules = flow.mover(draft), draft.rules(PokerRules)
        held, discards = draft.hand.piles.held[who], self.cards
        if discards is None:
            from gm_tool.games.poker.odds import best_discards  # Loaded on demand, to keep start-up quick.

            draft.curtain()
            discards = best_discards(held, rules)
        elif discards and draft.state.virtual:
            check_own_cards(draft, who, discards, held)
        check_count(len(discards), rules)
        draft.emit(Drew(who, len(discards)))
        if discards:
            draft.emit(Discarded(who, discards))
            replenish(draft, who, len(discards), own_discards=len(discards))
        flow.advance(draft)


def check_count(count: int, rules: PokerRules) -> None:
    if count > rules.max_draw:
        raise Illegal(
            _n(
                "At most {count} card may be swapped.",
                "At most {count} cards may be swapped.",
                rules.max_draw,
            )
        )


def read_swap(draft: Draft, words: Words) -> Swap:
    if words.accept(NONE, "0"):
        return Swap(())
    if not draft.state.virtual:
        if words and not words.at_number():
            raise Malformed(_("Real cards stay unknown, so give only their number, as in `draw 2`."))
        count = words.amount(_("the number of cards"), least=0)
        check_count(count, draft.rules(PokerRules))
        return Swap((UNSEEN,) * count)
    if words.accept(AUTO):
        return Swap(None)
    words.expect(_("cards"))
    if words.at_number():
        raise Illegal(_("With virtual cards, name the discards with their suits, or write `none` or `auto`."))
    return Swap(draft.table_game.read_cards(words.card_words()))


COMMAND = Command(
    DRAW,
    read_swap,
    Topic.HAND,
    mark("[NAME:] draw N | CARDS | none | auto"),
    mark("Poker's draw: how many real cards are swapped, or which virtual ones."),
    mark("draw 3"),
    keywords=(NONE, AUTO),
    kind=Kind.MOVE,
)
