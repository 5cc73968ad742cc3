"""Where a step acted and what it touched, worked out by comparing states. An undo past other lines needs it."""

from collections.abc import Hashable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import asdict, replace

from gm_tool.core.language.text import fold
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Person, TableId
from gm_tool.core.model.state import State
from gm_tool.core.model.table import Table
from gm_tool.core.people.events import GaveUpSeat, Left
from gm_tool.session.history.correction_events import HandFixed
from gm_tool.session.history.timeline import Moment
from gm_tool.session.requests import Answered, Asked

K = TypeVar("K")
Touch = tuple[str, Hashable]
TABLE, PERSON, ON_ROSTER = "table", "person", "on the roster"
_BELONGINGS_AND_SEAT = {"chips", "chips_to_come", "banked", "paid", "items", "table", "seated"}


def tables_of(moment: Moment) -> set[TableId]:
    """Where the step's commands acted. A table that someone only walked away from is not among them."""
    tables, state = set(), moment.before
    for event in moment.events:
        before, state = state, event.after(state)
        tables |= state.tables.keys() - before.tables.keys()
        has_changed = state.tables.get(event.table) != before.tables.get(event.table)
        if has_changed or isinstance(event, Left | GaveUpSeat | Asked | Answered | HandFixed):
            tables.add(event.table)
    return tables


def touches(moment: Moment) -> set[Touch]:
    """Two steps that share none of these could have come in either order."""
    return {*((TABLE, number) for number in tables_of(moment)), *differences(moment.before, moment.after)}


def differences(before: State, after: State) -> set[Touch]:
    return {
        *_tables(before, after),
        *_people(before, after),
        *((PERSON, who) for who in _debtors(before, after)),
        *_shared(before, after),
    }


def _shared(before: State, after: State) -> Iterator[Touch]:
    """What the side games keep for all the tables."""
    if (before.side_presets, before.side_chosen) != (after.side_presets, after.side_chosen):
        yield "rules", None
    yield from (("counter", purpose) for purpose in _changed_keys(before.side_counters, after.side_counters))
    for tag in _changed_keys(before.side_parts, after.side_parts):
        kind = type(before.side_parts.get(tag) or after.side_parts[tag])
        old, new = asdict(before.part(kind)), asdict(after.part(kind))
        for field in _changed_keys(old, new):
            # Each entry stands alone, so that one GM's task does not rest on another's.
            entries = _changed_keys(old[field], new[field]) if isinstance(new[field], dict) else [""]
            yield from ((tag, (field, fold(str(entry)))) for entry in entries)


def _changed_keys(old: Mapping[K, object], new: Mapping[K, object]) -> list[K]:
    return [] if old is new else [key for key in old.keys() | new.keys() if old.get(key) != new.get(key)]


def _tables(before: State, after: State) -> Iterator[Touch]:
    for number in before.tables.keys() | after.tables.keys():
        old, new = before.tables.get(number), after.tables.get(number)
        if old == new:
            continue
        yield TABLE, number
        names = {table.name.casefold() if table else None for table in (old, new)}
        if len(names) > 1:
            yield from (("table name", name) for name in names if name)
        if old and new:
            # Who is in a hand is not free to pay, or to sit elsewhere.
            yield from ((PERSON, who) for who in {*old.seats, *new.seats} if old.is_playing(who) != new.is_playing(who))
        # Who is in a scene must be on the roster.
        yield from ((ON_ROSTER, who) for who in _in_scene(old) ^ _in_scene(new))


def _in_scene(table: Table | None) -> set[PersonId]:
    return set(table.scene.order) if table and table.scene else set()


def _people(before: State, after: State) -> Iterator[Touch]:
    if before.people is after.people:
        return
    yield from ((ON_ROSTER, who) for who in before.people.by_id.keys() ^ after.people.by_id.keys())
    yield from ((PERSON, who) for who in before.people.by_id.keys() - after.people.by_id.keys())
    for who, new in after.people.items():
        old = before.people.by_id.get(who)
        if old is not new:
            yield from _person(who, old, new)


def _person(who: PersonId, old: Person | None, new: Person) -> Iterator[Touch]:
    was = asdict(old) if old else {}
    for field, value in asdict(new).items():
        if not old or was[field] != value:
            yield (PERSON if field in _BELONGINGS_AND_SEAT else field), who
    if not old or old.name != new.name:
        yield from (("name", person.name.casefold()) for person in (old, new) if person)


def _debtors(before: State, after: State) -> Iterator[PersonId]:
    """Both parties of each debt that changed, and the owners of things that began or ceased to wait."""
    if before.debts is not after.debts:
        # The undo of an earlier debt gives the later ones new numbers, which changes nothing that is owed.
        old, new = ({replace(debt, serial=0) for debt in state.debts} for state in (before, after))
        for debt in old ^ new:
            yield from (debt.debtor, debt.creditor)
    if before.unawarded != after.unawarded:
        waiting = (*before.unawarded, *after.unawarded)
        yield from (each.owner for each in waiting if before.unawarded.count(each) != after.unawarded.count(each))
