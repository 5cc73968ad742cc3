"""LibreOffice's workbooks. They say how often a cell or a row repeats, and a million is usual for an empty one."""

from collections.abc import Iterator

from gm_tool.storage.casts.archive import COLUMNS, Archive, At, Event, count_in, number_text, row_of
from gm_tool.storage.casts.cells import KEPT_OF_A_CELL
from gm_tool.storage.casts.rows import MOST_CELLS, Row, Sheet, too_many_cells

CONTENT = "content.xml"
_CELLS = ("table-cell", "covered-table-cell")
_GAPS = {"p": "\n", "line-break": "\n", "s": " ", "tab": " "}
_Run = tuple[Row, int]
"""A row, and how many times it stands."""


def sheets(archive: Archive) -> Iterator[Sheet]:
    """All of them are in one part, so it is read once."""
    events = archive.events(CONTENT)
    hidden, style, is_spreadsheet, room = set(), "", False, 2 * MOST_CELLS
    for at, tag, attributes in events:
        if at is not At.START:
            continue
        if tag == "spreadsheet":
            is_spreadsheet = True
        elif tag == "style":
            style = attributes.get("style:name", "")
        elif tag == "table-properties" and attributes.get("table:display") == "false":
            hidden.add(style)
        elif tag == "table" and is_spreadsheet:
            runs = []
            for row, times in _runs(events):
                runs.append((row, times))
                room -= len(row.cells)
                if room < 0:
                    raise too_many_cells(archive.path, row.number)
            is_hidden = attributes.get("table:style-name") in hidden
            yield Sheet(attributes.get("table:name", ""), _rows(runs), is_hidden)


def _rows(runs: list[_Run]) -> Iterator[Row]:
    for row, times in runs:
        for offset in range(times):
            yield row._replace(number=row.number + offset)


def _runs(events: Iterator[Event]) -> Iterator[_Run]:
    """Up to the end of the table."""
    number, times, column, is_hidden = 1, 1, 0, False
    cells: dict[int, str] = {}
    for at, tag, attributes in events:
        if at is At.START and tag in _CELLS:
            end = column + count_in(attributes.get("table:number-columns-repeated"), 1)
            if text := _value(attributes, _shown(events)):
                cells.update(dict.fromkeys(range(column, min(end, COLUMNS)), text))
            column = end
        elif at is At.START and tag == "table-row":
            times, column = count_in(attributes.get("table:number-rows-repeated"), 1), 0
            is_hidden = attributes.get("table:visibility", "visible") != "visible"
        elif at is At.END and tag == "table-row":
            if cells:
                yield row_of(number, cells, is_hidden), times
            number, cells = number + times, {}
        elif at is At.END and tag == "table":
            return


def _shown(events: Iterator[Event]) -> str:
    """The cell's own paragraphs, without a comment or a drawing that is pinned to it."""
    text, depth, in_paragraph = "", 0, False
    for at, name, _attributes in events:
        if at is At.END:
            depth -= 1
            if depth < 0:
                break
            in_paragraph = in_paragraph and depth > 0
            continue
        if at is At.START:
            in_paragraph = in_paragraph or (depth == 0 and name == "p")
            depth += 1
        if in_paragraph and len(text) < KEPT_OF_A_CELL and (at is At.TEXT or name in _GAPS):
            text += name[:KEPT_OF_A_CELL] if at is At.TEXT else _GAPS[name]
    return text.strip()


def _value(cell: dict[str, str], shown: str) -> str:
    match cell.get("office:value-type"):
        case "float" if shown.isalpha():
            return shown  # TRUE and FALSE may be stored as 1 and 0.
        case "float" | "currency" | "percentage" if cell.get("calcext:value-type") != "error":
            return number_text(cell.get("office:value", shown))
        case "date":
            return cell.get("office:date-value", shown)[:KEPT_OF_A_CELL]
        case "boolean":
            return cell.get("office:boolean-value", shown).upper()
        case "string":
            return shown or cell.get("office:string-value", "")[:KEPT_OF_A_CELL]
        case _:
            return shown or cell.get("table:formula", "")[:KEPT_OF_A_CELL]
