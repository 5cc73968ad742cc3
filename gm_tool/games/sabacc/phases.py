"""Sabacc's own steps: the roll, the selection, and the shift with its improvement."""

from collections.abc import Sequence

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.draft import Draft
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, mark
from gm_tool.core.move import Option
from gm_tool.core.position import Position
from gm_tool.core.state import State
from gm_tool.core.table.phases import Showdown, Skippable, betting_is_over
from gm_tool.core.table.piles import Discarded, replenish
from gm_tool.core.vocabulary import AUTO, NONE, keyword
from gm_tool.games.sabacc.dice import ROLL
from gm_tool.games.sabacc.events import SabaccHand, Shifted
from gm_tool.games.sabacc.rules import SabaccRules

KEEP = keyword("keep")


def unselected(state: State, who: PersonId) -> Cards:
    return without(state.current_hand.piles.held[who], state.part(SabaccHand).selected.get(who, ()))


NAMING_DICE = Option(ROLL, "dice", is_for_gm=True)


class Rolling(Skippable):
    id = "roll"
    title = mark("the roll")

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [] if state.part(SabaccHand).roll else [state.current_hand.dealer]

    def question(self, position: Position, who: PersonId) -> str:
        return _("{name} to roll the dice.", name=position.name(who))

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        return Option(ROLL), NAMING_DICE

    def skip(self, draft: Draft) -> None:
        """No card moves in this step, so the deck's counts stay known."""


class Choosing(Skippable):
    """A step in which everyone keeps some cards, in any order of players."""

    in_any_order = True

    def sizes(self, position: Position, who: PersonId) -> range:
        """How many cards this player may keep."""
        return range(position.rules(SabaccRules).min_selection, HAND_SIZE + 1)

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        sizes = self.sizes(position, who)
        if not position.state.virtual:
            return (Option(KEEP, "count", sizes[0], sizes[-1]),)
        words = (NONE, AUTO) if 0 in sizes else (AUTO,)
        return (Option(KEEP, "cards", sizes[0], sizes[-1], among=unselected(position.state, who), words=words),)


class Selecting(Choosing):
    id = "select"
    title = mark("the selection")

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [who for who in state.current_hand.live if who not in state.part(SabaccHand).selected]

    def question(self, position: Position, who: PersonId) -> str:
        name = position.name(who)
        if position.state.virtual:
            return _("{name} to select.", name=name)
        if betting_is_over(position.hand):
            return _("{name} to select, or go on to `show`.", name=name)
        return _("{name} to select, or go on to the betting.", name=name)


class Improving(Choosing):
    id = "improve"
    title = mark("the shift")

    def begin(self, draft: Draft) -> None:
        draft.emit(Shifted())
        selected = draft.state.part(SabaccHand).selected
        swaps = {who: unselected(draft.state, who) for who in draft.hand.live if who in selected}
        for who, cards in swaps.items():
            if cards:
                draft.emit(Discarded(who, cards))
        for who, cards in swaps.items():
            replenish(draft, who, len(cards))

    def waiting(self, state: State) -> Sequence[PersonId]:
        improved = state.part(SabaccHand).improved
        return [who for who in state.current_hand.live if who not in improved and unselected(state, who)]

    def sizes(self, position: Position, who: PersonId) -> range:
        fewest = position.rules(SabaccRules).min_selection
        return range(min(len(unselected(position.state, who)), HAND_SIZE - fewest) + 1)

    def question(self, position: Position, who: PersonId) -> str:
        name = position.name(who)
        if position.state.virtual:
            return _("{name} may add new cards.", name=name)
        if betting_is_over(position.hand):
            return _("{name} to add cards, or go on to `show`.", name=name)
        return _("{name} to add cards, or go on to the betting.", name=name)


class Reveal(Showdown):
    title = mark("the reveal")

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        usual = super().legal(position, who)
        return (NAMING_DICE, *usual[1:]) if _lacks_dice(position) else usual

    def question(self, position: Position, who: PersonId) -> str:
        return _("The reveal needs the dice.") if _lacks_dice(position) else super().question(position, who)


def _lacks_dice(position: Position) -> bool:
    return not position.state.virtual and position.state.part(SabaccHand).roll is None
