"""The floor: tables that open, are renamed and close, and finding one by its name."""

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, and_list
from gm_tool.core.language.refusal import Illegal, suggestion
from gm_tool.core.language.text import fold, shorten, tidy
from gm_tool.core.model.event import Event
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.model.table import Preset, Table


def table_called(state: State, name: str) -> TableId | None:
    """A table is named in full, since any other name would open a new one."""
    return next((number for number, table in state.tables.items() if fold(table.name) == fold(tidy(name))), None)


def find_table(state: State, name: str) -> TableId:
    if (number := table_called(state, name)) is None:
        names = [table.name for table in state.tables.values()]
        raise Illegal(_("There is no table called {name}.", name=shorten(name)), suggestion(name, names))
    return number


class TableOpened(Event, frozen=True, tag="table-opened"):
    opened: TableId
    name: str
    preset: Preset
    virtual: bool = False

    def apply(self, state: State) -> State:
        table = Table(self.name, presets={self.preset.name: self.preset}, chosen=self.preset.name, virtual=self.virtual)
        table = replace(table, shows_tests=state.shows_tests and not state.scene)
        tables_opened = max(state.tables_opened, self.opened + 1)
        return replace(
            state, tables={**state.tables, self.opened: table}, tables_opened=tables_opened, focus=self.opened
        )

    def tell(self, position: Position) -> str:
        return _("A new table opens: {name}.", name=self.name)


class TableRenamed(Event, frozen=True, tag="table-renamed"):
    old: str
    new: str

    def apply(self, state: State) -> State:
        return state.with_table(name=self.new, first_name=state.table.first_name or self.old)

    def tell(self, position: Position) -> str:
        return _("Table {old} is now called {new}.", old=self.old, new=self.new)


class TableClosed(Event, frozen=True, tag="table-closed"):
    name: str
    carry_returned: dict[str, int] = {}
    """Only the narration uses it."""
    had_open_test: bool = False

    def apply(self, state: State) -> State:
        for who, amount in state.table.carry.items():
            state = state.with_chips(who, amount)
        state = state.with_people({who: replace(state.people[who], seated=False, table=None) for who in state.seats})
        tables = {number: table for number, table in state.tables.items() if number != state.focus}
        # A test or a scene outlives the table at which it began, and goes on at the first.
        closing, first = state.table, tables[min(tables)]
        other, tested = (first, closing) if self.had_open_test else (closing, first)
        tables[min(tables)] = replace(
            first,
            scene=first.scene or closing.scene,
            side_parts={**other.side_parts, **tested.side_parts},
            test_desk=tested.test_desk,
        )
        return replace(state, tables=tables, focus=min(tables))

    def tell(self, position: Position) -> str:
        said = _("Table {name} closes.", name=self.name)
        if not self.carry_returned:
            return said
        shares = and_list(f"{name} {amount}" for name, amount in self.carry_returned.items())
        return f"{said} {_('What was carried over goes back: {shares}.', shares=shares)}"
