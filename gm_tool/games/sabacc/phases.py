"""Sabacc's own steps: the roll, the selection, and the shift with its improvement."""

from collections.abc import Sequence

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.command import offer, opening
from gm_tool.core.draft import Draft
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, mark
from gm_tool.core.position import Position
from gm_tool.core.report import Offer, Prompt
from gm_tool.core.state import State
from gm_tool.core.table.phases import Showdown, Skippable, betting_is_over
from gm_tool.core.table.piles import Discarded, replenish
from gm_tool.core.vocabulary import AUTO, NONE, keyword, local
from gm_tool.games.sabacc.dice import ROLL
from gm_tool.games.sabacc.events import SabaccHand, Shifted
from gm_tool.games.sabacc.rules import SabaccRules

KEEP = keyword("keep")


def unselected(state: State, who: PersonId) -> Cards:
    return without(state.current_hand.piles.held[who], state.part(SabaccHand).selected.get(who, ()))


def _roll_offers() -> tuple[Offer, ...]:
    return offer(ROLL), opening(ROLL)


class Rolling(Skippable):
    id = "roll"
    title = mark("the roll")

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [] if state.part(SabaccHand).roll else [state.current_hand.dealer]

    def prompt(self, position: Position, who: PersonId) -> Prompt:
        return Prompt(_("{name} to roll the dice.", name=position.name(who)), _roll_offers())

    def skip(self, draft: Draft) -> None:
        """No card moves in this step, so the deck's counts stay known."""


class Choosing(Skippable):
    """A step in which everyone keeps some cards, in any order of players."""

    def sizes(self, position: Position, who: PersonId) -> range:
        """How many cards this player may keep."""
        return range(position.rules(SabaccRules).min_selection, HAND_SIZE + 1)

    def offers(self, position: Position, who: PersonId) -> tuple[Offer, ...]:
        sizes = self.sizes(position, who)
        if not position.state.virtual:
            return tuple(offer(KEEP, size) for size in sizes)
        return (opening(KEEP), *([offer(KEEP, local(NONE))] if 0 in sizes else []), offer(KEEP, local(AUTO)))


class Selecting(Choosing):
    id = "select"
    title = mark("the selection")

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [who for who in state.current_hand.live if who not in state.part(SabaccHand).selected]

    def prompt(self, position: Position, who: PersonId) -> Prompt:
        name = position.name(who)
        if position.state.virtual:
            return Prompt(_("{name} to select.", name=name), self.offers(position, who))
        if betting_is_over(position.hand):
            return Prompt(_("{name} to select, or go on to `show`.", name=name), self.offers(position, who))
        return Prompt(_("{name} to select, or go on to the betting.", name=name), self.offers(position, who))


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

    def prompt(self, position: Position, who: PersonId) -> Prompt:
        name = position.name(who)
        if position.state.virtual:
            return Prompt(_("{name} may add new cards.", name=name), self.offers(position, who))
        if betting_is_over(position.hand):
            return Prompt(_("{name} to add cards, or go on to `show`.", name=name), self.offers(position, who))
        return Prompt(_("{name} to add cards, or go on to the betting.", name=name), self.offers(position, who))


class Reveal(Showdown):
    title = mark("the reveal")

    def prompt(self, position: Position, who: PersonId) -> Prompt:
        usual = super().prompt(position, who)
        if position.state.virtual or position.state.part(SabaccHand).roll:
            return usual
        return Prompt(_("The reveal needs the dice."), (opening(ROLL), *usual.offers[1:]))
