"""Debts and people as the pages list them, with the words by which each is named in a line."""

from typing import Any

from gm_tool.core.language.catalog import _p
from gm_tool.core.language.text import quoted
from gm_tool.core.model.debt import Debt, Due
from gm_tool.core.model.person import Person
from gm_tool.core.model.position import Position, chips
from gm_tool.core.model.state import ONLOOKER
from gm_tool.core.people.dues import tell_due, typed_due
from gm_tool.core.people.transfers import tell_transfer, transfers_of
from gm_tool.session.views.builder import table_view, view_of
from gm_tool.session.views.characters import Character, characters_by_id
from gm_tool.session.views.view import Reach, View


def debt_rows(view: View, debt: Debt) -> list[dict[str, Any]]:
    """One for each thing that is owed. Plain wishes are dealt with one at a time."""
    debtor, creditor = view.cast[debt.debtor].name, view.cast[debt.creditor].name
    parts = [
        Due(debt.wishes),
        *(Due(described=(text,)) for text in debt.described),
        Due(chips=debt.chips),
        *(Due(things=(item,)) for item in debt.things),
    ]
    return [
        {
            "debtor": debtor,
            "creditor": creditor,
            "owed": tell_due(part),
            "sentence": view.named(Debt.of(debt.debtor, debt.creditor, part)).sentence,
            "pair": f"{quoted(debtor)} {quoted(creditor)}",
            "stake": typed_due(Due(1) if part.wishes else part),
            "is_one_of_many": part.wishes > 1,
            "is_wish": bool(part.promises),
            "may_claim": bool(part.wishes),
        }
        for part in parts
        if part
    ]


def counters_of(character: Character) -> str:
    return ", ".join(f"{name} {character.reading(name)}" for name in character.counters)


def _person(person: Person, character: Character, position: Position) -> dict[str, Any]:
    state = position.state
    table = state.tables[person.table].name if person.table is not None and len(state.tables) > 1 else ""
    facts = [
        counters_of(character),
        character.troubles,
        ", ".join(f"{name} {value}" for name, value in character.stats.items()),
        ", ".join(person.items),
        *(f"{key}: {text}" for key, text in person.details.items()),
    ]
    about = [table, "" if person.is_extra else chips(person.chips), _p("roster", "NPC") if person.npc else ""]
    return {
        "name": person.name,
        "typed": quoted(person.name),
        "is_here": person.table == state.focus,
        "is_extra": person.is_extra,
        "about": " · ".join(filter(None, about)),
        "facts": list(filter(None, facts)),
        "items": [(item, quoted(item)) for item in dict.fromkeys(person.items)],
    }


def books_of(position: Position) -> dict[str, Any]:
    """For the GM."""
    view = view_of(position, ONLOOKER, Reach.GM, table_view(position, ONLOOKER, Reach.GM))
    return {
        "people": [_person(view.cast[who], each, position) for who, each in characters_by_id(view).items()],
        "debts": [row for debt in view.debts for row in debt_rows(view, debt)],
        "transfers": [tell_transfer(position, transfer) for transfer in transfers_of(position.state)],
        "unawarded": [thing.label for thing in view.unawarded],
        "wishes": [(tell_due(Due(count)), typed_due(Due(count))) for count in (1, 2, 3)],
    }
