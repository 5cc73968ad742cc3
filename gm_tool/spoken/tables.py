"""What else `table` and a name that no table has may mean, besides a new table."""

from gm_tool.catalogue.commands import CommandTable
from gm_tool.core.language.keywords import BOARD, GAME, TABLE_WORD
from gm_tool.core.language.text import typable
from gm_tool.core.language.words import Words
from gm_tool.core.model.position import Position
from gm_tool.core.table.floor import table_called
from gm_tool.spoken.line import Line
from gm_tool.spoken.order import order
from gm_tool.spoken.slots.cards import card_words, read_at_table
from gm_tool.spoken.slots.games import preset
from gm_tool.spoken.slots.numbers import number_at
from gm_tool.spoken.slots.texts import LONGEST_NAME
from gm_tool.storage.presets.shipped import local_name


def other_than_a_new_table(position: Position, name: Words) -> str | None:
    line = Line(position, name, CommandTable(()))
    return _as_board(line) or _as_known_table(line) or _as_game(line) if line.length else None


def _as_board(line: Line) -> str | None:
    """In Russian and Polish, shared cards lie on `the table`. A number or a letter alone is still a table's name."""
    state, first = line.state, line.words[0]
    if state.hand is None or state.virtual or not any(each.name == BOARD for each in line.position.table_game.commands):
        return None
    if line.length == 1 and (first.number is not None or len(first.text) == 1):
        return None
    called = card_words(line, 0, line.length).called
    return None if read_at_table(line.position, called.spelled) is None else str(order(BOARD, called))


def _as_known_table(line: Line) -> str | None:
    """`table two`, or `table bar, deal`"""
    found = number_at(line, 0)
    if found and found.end == line.length and table_called(line.state, str(found.value)) is not None:
        return str(order(TABLE_WORD, found.value))
    for end in range(min(line.length - 1, LONGEST_NAME), 0, -1):
        start = end + line.is_mark(end)
        is_more_said = start > end or line.is_name(end) or (line.has(end, "verb") and len(line.keys[end]) > 1)
        if start < line.length and is_more_said and table_called(line.state, line.text(0, end)) is not None:
            later = line.source[line.words[start].start : line.typed_end]
            return f"{order(TABLE_WORD, typable(line.text(0, end)))}; {later}"
    return None


def _as_game(line: Line) -> str | None:
    """`стол переходит на сабакк` is said of this table."""
    presets = (fill.value for place in range(1, line.length) for fill in preset(line, place))
    name = next(presets, None) if line.has(0, "plays", "verb") else None
    return name and str(order(GAME, typable(local_name(name))))
