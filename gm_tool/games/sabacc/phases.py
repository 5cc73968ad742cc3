"""Sabacc's own steps: the roll, the selection, and the shift with its improvement."""

from collections.abc import Sequence

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.command import offer, opening
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, mark
from gm_tool.core.report import Offer, Prompt
from gm_tool.core.scene import Scene
from gm_tool.core.state import State
from gm_tool.core.step import Step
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

    def prompt(self, scene: Scene, who: PersonId) -> Prompt:
        return Prompt(_("{name} to roll the dice.", name=scene.name(who)), _roll_offers())

    def skip(self, step: Step) -> None:
        """No card moves in this step, so the deck's counts stay known."""


class Choosing(Skippable):
    """A step in which everyone keeps some cards, in any order of players."""

    def sizes(self, scene: Scene, who: PersonId) -> range:
        """How many cards this player may keep."""
        return range(scene.rules(SabaccRules).min_selection, HAND_SIZE + 1)

    def offers(self, scene: Scene, who: PersonId) -> tuple[Offer, ...]:
        sizes = self.sizes(scene, who)
        if not scene.state.virtual:
            return tuple(offer(KEEP, size) for size in sizes)
        return (opening(KEEP), *([offer(KEEP, local(NONE))] if 0 in sizes else []), offer(KEEP, local(AUTO)))


class Selecting(Choosing):
    id = "select"
    title = mark("the selection")

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [who for who in state.current_hand.live if who not in state.part(SabaccHand).selected]

    def prompt(self, scene: Scene, who: PersonId) -> Prompt:
        name = scene.name(who)
        if scene.state.virtual:
            return Prompt(_("{name} to select.", name=name), self.offers(scene, who))
        if betting_is_over(scene.hand):
            return Prompt(_("{name} to select, or go on to `show`.", name=name), self.offers(scene, who))
        return Prompt(_("{name} to select, or go on to the betting.", name=name), self.offers(scene, who))


class Improving(Choosing):
    id = "improve"
    title = mark("the shift")

    def begin(self, step: Step) -> None:
        step.emit(Shifted())
        selected = step.state.part(SabaccHand).selected
        swaps = {who: unselected(step.state, who) for who in step.hand.live if who in selected}
        for who, cards in swaps.items():
            if cards:
                step.emit(Discarded(who, cards))
        for who, cards in swaps.items():
            replenish(step, who, len(cards))

    def waiting(self, state: State) -> Sequence[PersonId]:
        improved = state.part(SabaccHand).improved
        return [who for who in state.current_hand.live if who not in improved and unselected(state, who)]

    def sizes(self, scene: Scene, who: PersonId) -> range:
        fewest = scene.rules(SabaccRules).min_selection
        return range(min(len(unselected(scene.state, who)), HAND_SIZE - fewest) + 1)

    def prompt(self, scene: Scene, who: PersonId) -> Prompt:
        name = scene.name(who)
        if scene.state.virtual:
            return Prompt(_("{name} may add new cards.", name=name), self.offers(scene, who))
        if betting_is_over(scene.hand):
            return Prompt(_("{name} to add cards, or go on to `show`.", name=name), self.offers(scene, who))
        return Prompt(_("{name} to add cards, or go on to the betting.", name=name), self.offers(scene, who))


class Reveal(Showdown):
    title = mark("the reveal")

    def prompt(self, scene: Scene, who: PersonId) -> Prompt:
        usual = super().prompt(scene, who)
        if scene.state.virtual or scene.state.part(SabaccHand).roll:
            return usual
        return Prompt(_("The reveal needs the dice."), (opening(ROLL), *usual.offers[1:]))
