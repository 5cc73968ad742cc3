"""Keeping cards that were seen before an `undo` from going to someone else."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gm_tool.core.model.cards import Card
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import State

DEAL_CHANCE, FRESH_CHANCE = "deal", "fresh"
Handed = Iterable[tuple[PersonId, Card]]
"""Cards, each with who gets it. Those that belong to nobody go to the onlooker."""


class Handing(Event, frozen=True, kw_only=True):
    """An event that takes cards off the stock."""

    shuffle: str = ""
    """The order that the stock was in, by the name that `current_shuffle` gives it."""

    def handed(self) -> Handed:
        raise NotImplementedError


def current_shuffle(state: State) -> str:
    if not state.virtual:
        return ""
    counters = state.table.counters
    return f"{counters.get(DEAL_CHANCE, 0)}.{counters.get(FRESH_CHANCE, 0)}"


def _undone(draft: Draft) -> Iterator[Handing]:
    shuffle, table = current_shuffle(draft.state), draft.state.focus
    for events in draft.undone():
        for event in events:
            if isinstance(event, Handing) and (event.shuffle, event.table) == (shuffle, table):
                yield event


def seen_by(draft: Draft) -> dict[Card, set[PersonId]]:
    """Who got each card of the present shuffle, in steps that were taken back."""
    seers = defaultdict(set)
    for event in _undone(draft):
        for who, card in event.handed():
            seers[card].add(who)
    return dict(seers)


def going_astray(seers: dict[Card, set[PersonId]], handed: Handed) -> list[Card]:
    return [card for who, card in handed if card in seers and who not in seers[card]]
