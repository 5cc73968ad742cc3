"""The draw: each player swaps cards."""

from collections.abc import Sequence

from gm_tool.core.cards import UNSEEN, Cards
from gm_tool.core.command import Command, Topic, offer, opening
from gm_tool.core.draft import Draft
from gm_tool.core.event import Event
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, _n, mark
from gm_tool.core.position import Position
from gm_tool.core.refusal import Illegal, Malformed
from gm_tool.core.report import Prompt
from gm_tool.core.state import Part, State
from gm_tool.core.table import flow
from gm_tool.core.table.phases import Skippable, betting_is_over
from gm_tool.core.table.piles import Discarded, read_own_cards, replenish
from gm_tool.core.vocabulary import AUTO, NONE, keyword, local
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

    def prompt(self, position: Position, who: PersonId) -> Prompt:
        name, most = position.name(who), position.rules(PokerRules).max_draw
        if position.state.virtual:
            offers = (opening(DRAW), offer(DRAW, local(NONE)), offer(DRAW, local(AUTO)))
            return Prompt(_("{name} to draw: name the discards.", name=name), offers)
        counts = tuple(offer(DRAW, count) for count in range(most + 1))
        if betting_is_over(position.hand):
            return Prompt(_("{name} to draw, or go on to `show`.", name=name), counts)
        return Prompt(_("{name} to draw, or go on to the betting.", name=name), counts)


def draw(draft: Draft, words: Words) -> None:
    flow.check_phase(draft, lambda phase: isinstance(phase, Drawing))
    who, rules = flow.mover(draft), draft.rules(PokerRules)
    discards = _read_discards(draft, who, rules, words)
    words.finish()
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


def _read_discards(draft: Draft, who: PersonId, rules: PokerRules, words: Words) -> Cards:
    if words.accept(NONE, "0"):
        return ()
    if not draft.state.virtual:
        if words and not words.at_number():
            raise Malformed(_("Real cards stay unknown, so give only their number, as in `draw 2`."))
        count = words.amount(_("the number of cards"), least=0)
        check_count(count, rules)
        return (UNSEEN,) * count
    held = draft.hand.piles.held[who]
    if words.accept(AUTO):
        from gm_tool.games.poker.odds import best_discards  # Loaded on demand, to keep start-up quick.

        draft.curtain()
        return best_discards(held, rules)
    words.expect(_("cards"))
    if words.at_number():
        raise Illegal(_("With virtual cards, name the discards with their suits, or write `none` or `auto`."))
    return read_own_cards(draft, who, words, held)


COMMAND = Command(
    DRAW,
    draw,
    Topic.HAND,
    mark("[NAME:] draw N | CARDS | none | auto"),
    mark("Poker's draw: how many real cards are swapped, or which virtual ones."),
    mark("draw 3"),
    keywords=(NONE, AUTO),
    is_move=True,
)
