"""Who is an NPC, and the real hands that the GM has typed. Only the GM is told of either."""

from msgspec import Struct

from gm_tool.core.language.catalog import _
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Persona
from gm_tool.core.model.position import Position, chips, wishes
from gm_tool.core.model.state import Part, State


class PersonaSet(Event, frozen=True, tag="persona-set"):
    who: PersonId
    persona: Persona | None

    def apply(self, state: State) -> State:
        return state.with_person(self.who, npc=self.persona)

    def tell(self, position: Position) -> Narration:
        name = position.name(self.who)
        if self.persona is None:
            return Narration(aside=_("The app no longer plays for {name}.", name=name))
        table = position.looking_at(position.state.table_of(self.who))
        for_wishes = table.table_rules.stakes == "wishes"
        said = [_("The app plays for {name}. Style: {style}.", name=name, style=local(self.persona.style))]
        if (limit := self.persona.limit_for(for_wishes)) is not None:
            said.append(_("Its limit for a hand: {amount}.", amount=wishes(limit) if for_wishes else chips(limit)))
        if not table.state.virtual:
            said.append(_("With real cards it only advises: use `holds`, then `advice` or `auto`."))
        return Narration(aside=" ".join(said))


class RealHand(Struct, frozen=True, omit_defaults=True):
    cards: Cards
    step: int = 0
    """How many of the game's steps had been played when it was last known to be right."""
    selected: Cards | None = None
    lacking: int = 0
    """New cards that the GM has yet to type."""


class RealHands(Part, frozen=True, tag="custom.real-hands"):
    of: dict[PersonId, RealHand] = {}


class HandTold(Event, frozen=True, tag="hand-told"):
    who: PersonId
    hand: RealHand
    is_typed: bool = True
    """Otherwise the app has followed a move of its own."""

    def apply(self, state: State) -> State:
        return state.with_part(RealHands({**state.part(RealHands).of, self.who: self.hand}))

    def tell(self, position: Position) -> Narration | str:
        if not self.is_typed:
            return ""
        cards = position.table_game.spell(self.hand.cards)
        return Narration(aside=_("{name} holds {cards}.", name=position.name(self.who), cards=cards))


def real_hands(state: State) -> dict[PersonId, Cards]:
    """Those of the players who are still in. They are for the GM's eyes alone."""
    return {who: hand.cards for who, hand in state.part(RealHands).of.items() if state.is_playing(who)}
