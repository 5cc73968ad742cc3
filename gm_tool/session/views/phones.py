"""Views and STATE as the holder of a link may know them, built once for all the phones at a table."""

from typing import Any

from msgspec.structs import replace

from gm_tool.core.language.catalog import current_language
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM, ONLOOKER, State
from gm_tool.session.views.builder import table_view, view_of
from gm_tool.session.views.state_json import state_json
from gm_tool.session.views.view import Reach, TableView, View


def table_basis(state: State) -> tuple[object, ...]:
    """All that a view of the table in focus rests on. It compares quickly, since unchanged parts are shared."""
    return state.table, [state.people[who] for who in state.seats], state.unawarded


def stories_basis(state: State) -> list[object]:
    """The same for tests and scenes, which a player sees wherever they sit."""
    tables = [table for table in state.tables.values() if table.scene or table.side_parts]
    fighters = [state.people[who] for table in tables if table.scene for who in table.scene.order]
    return [*((table.scene, table.side_parts) for table in tables), *fighters]


class PublicTables:
    """Each table as an onlooker sees it. It is built once for all the phones, and again only when it changes."""

    def __init__(self) -> None:
        self._known: dict[tuple[TableId, str], tuple[object, TableView]] = {}
        self._latest: tuple[object, object, str, list[TableView]] = (None, None, "", [])

    def of(self, position: Position) -> list[TableView]:
        state, language = position.state, current_language()
        tables, people, last_language, views = self._latest
        if tables is not state.tables or people is not state.people or last_language != language:
            views = [self.one(position.looking_at(number)) for number in state.tables]
            self._latest = (state.tables, state.people, language, views)
        return views

    def one(self, position: Position) -> TableView:
        place, basis = (position.state.focus, current_language()), table_basis(position.state)
        if place not in self._known or self._known[place][0] != basis:
            self._known[place] = basis, table_view(position, ONLOOKER, Reach.OWN)
        return self._known[place][1]

    def view_for(self, position: Position, viewer: PersonId) -> View:
        """A player's or an onlooker's, of the table in view alone."""
        return view_of(position, viewer, Reach.OWN, self.one(position))


def state_for(position: Position, viewer: PersonId, public: PublicTables) -> dict[str, Any]:
    if viewer == GM:
        return state_json(view_of(position, GM))
    view = public.view_for(position, viewer)
    tables = tuple(view.table if table.id == view.table.id else table for table in public.of(position))
    return state_json(replace(view, tables=tables))
