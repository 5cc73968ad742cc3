"""People who arrive from a cast list or an earlier session: who is new, and what changes for the others."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from gm_tool.core.language.catalog import _
from gm_tool.core.language.limits import check_roster_size
from gm_tool.core.language.text import fold, shorten
from gm_tool.core.model.debt import Debt
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Person
from gm_tool.core.model.state import State
from gm_tool.core.people.belongings import check_not_playing
from gm_tool.core.people.debts import items_in_pots
from gm_tool.core.people.events import Imported, Update
from gm_tool.core.people.names import check_new_name, same_text
from gm_tool.core.people.transfers import chips_in_play

V = TypeVar("V")


class Arrival(NamedTuple):
    name: str
    chips: int | None
    stats: Mapping[str, int]
    full_stats: Mapping[str, int]
    items: tuple[str, ...]
    worth: Mapping[str, int]
    details: Mapping[str, str]


class Arrivals:
    """Gathers them into one event."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._people = draft, draft.state.people
        self._added: list[Person] = []
        self._updated: list[Update] = []
        self._debts: list[Debt] = []

    def admit(self, arrival: Arrival) -> PersonId:
        """Gives the id that they have, or will have."""
        who = self._people.by_name.get(arrival.name.casefold())
        if who is not None:
            self._updated.append(self._update(who, arrival))
            return who
        check_new_name(arrival.name, ())
        newcomer = Person(
            arrival.name,
            self._draft.table_rules.stack if arrival.chips is None else arrival.chips,
            seated=False,
            items=arrival.items,
            stats=dict(arrival.stats),
            worth=dict(arrival.worth),
            details=dict(arrival.details),
            full_stats={} if arrival.full_stats == arrival.stats else dict(arrival.full_stats),
        )
        self._added.append(newcomer)
        return self._people.next_id + len(self._added) - 1

    def admit_debt(self, debt: Debt) -> None:
        """Without what is owed already, so that a second import doubles nothing."""
        pair = debt.debtor, debt.creditor
        if due := debt.due - self._draft.state.debt(*pair).due:
            self._debts.append(Debt.of(*pair, due))

    def event(self) -> Imported:
        check_roster_size(len(self._people) + len(self._added))
        return Imported(tuple(self._added), tuple(self._updated), self._people.next_id, tuple(self._debts))

    def _update(self, who: PersonId, arrival: Arrival) -> Update:
        person = self._people[who]
        chips = person.chips if arrival.chips is None else arrival.chips
        items = _lacking(arrival.items, person.items)
        if chips != person.chips or items:
            check_not_playing(self._draft, who)
        return Update(
            who,
            chips,
            stats={**person.stats, **_spelled_as(person.stats, arrival.stats)},
            full_stats=_spelled_as(person.stats, arrival.full_stats),
            items=items,
            worth=dict(arrival.worth),
            details=_spelled_as(person.details, arrival.details),
        )


def _spelled_as(known: Collection[str], values: Mapping[str, V]) -> dict[str, V]:
    spelled = {fold(key): key for key in known}
    return {spelled.get(fold(key), key): value for key, value in values.items()}


def _lacking(listed: Sequence[str], held: Sequence[str]) -> tuple[str, ...]:
    unmatched, lacking = list(held), []
    for item in listed:
        if own := same_text(item, unmatched):
            unmatched.remove(own)
        else:
            lacking.append(item)
    return tuple(lacking)


def survivors_of(earlier: State) -> dict[PersonId, Arrival]:
    """Everyone but the extras. What they left in a pot counts as theirs."""
    chips = chips_in_play(earlier)
    return {
        who: Arrival(
            person.name,
            person.chips + chips[who],
            person.stats,
            {**person.stats, **person.full_stats},
            (*person.items, *items_in_pots(earlier, who)),
            person.worth,
            person.details,
        )
        for who, person in earlier.people.items()
        if not person.is_extra
    }


def changes_of(old: Person, new: Person) -> Iterator[str]:
    """Each value that they had and that is another now, as `Strength 4 → 6`."""
    if new.chips != old.chips:
        yield _("chips {old} → {new}", old=old.chips, new=new.chips)
    for stat, value in old.stats.items():
        if new.stats[stat] != value:
            yield f"{stat} {value} → {new.stats[stat]}"
    if old.items and new.items != old.items:
        yield _("things {old} → {new}", old=", ".join(old.items), new=", ".join(new.items))
    for key, text in old.details.items():
        if new.details[key] != text:
            yield f"{key} {shorten(text)} → {shorten(new.details[key])}"
