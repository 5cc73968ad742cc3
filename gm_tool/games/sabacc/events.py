"""What sabacc adds to a hand: the dice, and the cards set aside."""

from msgspec.structs import replace

from gm_tool.core.cards import Cards
from gm_tool.core.event import Event, Telling
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, _n
from gm_tool.core.position import Position
from gm_tool.core.state import Part, State
from gm_tool.core.text import signed
from gm_tool.games.sabacc.cards import spell
from gm_tool.games.sabacc.dice import Roll
from gm_tool.games.sabacc.scoring import total_of


class SabaccHand(Part, frozen=True, tag="sabacc"):
    roll: Roll | None = None
    selected: dict[PersonId, Cards] = {}
    improved: tuple[PersonId, ...] = ()


class Rolled(Event, frozen=True, tag="sabacc.rolled"):
    roll: Roll

    def apply(self, state: State) -> State:
        return state.with_part(replace(state.part(SabaccHand), roll=self.roll))

    def tell(self, position: Position) -> str:
        return _("The dice: {roll}.", roll=self.roll.label)


def _with_selection(position: Position, who: PersonId, said: str) -> Telling:
    if not position.state.virtual:
        return Telling(said)
    cards = position.state.part(SabaccHand).selected[who]
    whisper = _(
        "{name}, your selection: {cards}, total {total}.",
        name=position.name(who),
        cards=spell(cards) or _("no cards"),
        total=signed(total_of(cards)),
    )
    return Telling(said, {who: whisper})


class Selected(Event, frozen=True, tag="sabacc.selected"):
    who: PersonId
    cards: Cards

    def apply(self, state: State) -> State:
        part = state.part(SabaccHand)
        return state.with_part(replace(part, selected={**part.selected, self.who: self.cards}))

    def tell(self, position: Position) -> Telling:
        name = position.name(self.who)
        said = _n("{name} sets {count} card aside.", "{name} sets {count} cards aside.", len(self.cards), name=name)
        return _with_selection(position, self.who, said)


class Shifted(Event, frozen=True, tag="sabacc.shifted"):
    def tell(self, position: Position) -> str:
        return _("The shift: all cards that were not set aside are swapped for new ones.")


class Improved(Event, frozen=True, tag="sabacc.improved"):
    who: PersonId
    cards: Cards

    def apply(self, state: State) -> State:
        part = state.part(SabaccHand)
        selected = dict(part.selected)
        if self.who in selected:
            selected[self.who] += self.cards
        return state.with_part(replace(part, selected=selected, improved=(*part.improved, self.who)))

    def tell(self, position: Position) -> Telling:
        name = position.name(self.who)
        said = _n("{name} adds {count} card.", "{name} adds {count} cards.", len(self.cards), name=name)
        return _with_selection(position, self.who, said if self.cards else _("{name} adds nothing.", name=name))
