"""A card that was seen before an `undo` is dealt again only as it was: to the same person, and the same way up."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gm_tool.core.model.cards import UNSEEN, Card
from gm_tool.core.model.draft import Draft, UndoneLine
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import State

DEAL_CHANCE, FRESH_CHANCE = "deal", "fresh"
Handed = Iterable[tuple[PersonId, Card]]
"""Cards, each with who gets it. Those that belong to nobody go to the onlooker."""


class Sighting(NamedTuple):
    who: PersonId | None
    """None for someone whose joining was undone too."""
    is_face_up: bool


Seen = dict[Card, set[Sighting]]


class Handing(Event, frozen=True, kw_only=True):
    """An event that takes cards off a stock."""

    shuffle: str = ""
    """The order that the stock was in, as `current_shuffle` names it. Version 1.0 left it out."""

    @classmethod
    def current_shuffle(cls, state: State) -> str:
        return current_shuffle(state)

    @classmethod
    def deck_name(cls, state: State) -> str:
        return f"table {state.focus}"

    def handed(self) -> Handed:
        raise NotImplementedError

    def is_face_up(self) -> bool:
        return False


def current_shuffle(state: State) -> str:
    """The number of the deal's shuffle, and of the stock's new one if this hand has had any."""
    if not state.virtual:
        return ""
    piles, counters = state.current_hand.piles, state.table.counters
    fresh = counters.get(FRESH_CHANCE, 0)
    return f"{counters.get(DEAL_CHANCE, 0)}.{fresh if piles.held and fresh > piles.fresh_shuffles else 0}"


def _number_of(shuffle: str) -> str:
    """The part of its name that every version of the save agrees on."""
    return shuffle.partition(".")[0]


def _dealt_from(line: UndoneLine, deck: str, shuffle: str) -> Iterator[tuple[Handing, State]]:
    """Its events that took cards from that shuffle, each with the state that it met."""
    handings = (event for event in line.events if isinstance(event, Handing))
    likely = (event for event in handings if _number_of(event.shuffle) in ("", _number_of(shuffle)))
    if all(card == UNSEEN for event in likely for _who, card in event.handed()):
        return
    state = line.before()
    for event in line.events:
        state = state.at(event.table)
        if isinstance(event, Handing) and (event.deck_name(state), event.current_shuffle(state)) == (deck, shuffle):
            yield event, state
        state = event.apply(state)


def _same_person(who: PersonId, then: State, now: State) -> PersonId | None:
    """An id is given out again once an `add` is undone, so a person is known by the name that they joined with."""
    if who < 0:
        return who
    name = then.people[who].first_name or then.people[who].name
    return next((each for each, person in now.people.items() if (person.first_name or person.name) == name), None)


def seen_by(draft: Draft, kind: type[Handing] = Handing) -> Seen:
    """Where each card of the present shuffle went, in all the lines that were ever taken back."""
    seen: Seen = {}
    deck, shuffle = kind.deck_name(draft.state), kind.current_shuffle(draft.state)
    for line in draft.undone():
        for event, then in _dealt_from(line, deck, shuffle):
            for who, card in event.handed():
                seen.setdefault(card, set()).add(Sighting(_same_person(who, then, draft.state), event.is_face_up()))
    return seen


def going_astray(seen: Seen, handed: Handed, face_up: bool = False) -> list[Card]:
    return [card for who, card in handed if card in seen and Sighting(who, face_up) not in seen[card]]
