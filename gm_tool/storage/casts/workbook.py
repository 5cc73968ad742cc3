"""The sheets of an .xlsx or .ods file, which is known by its contents and not by its name."""

from pathlib import Path

from gm_tool.core.language.catalog import _
from gm_tool.storage.casts import ods, xlsx
from gm_tool.storage.casts.archive import Archive
from gm_tool.storage.casts.rows import Sheet

MOST_SHEETS = 200


def sheets_of(data: bytes, path: Path) -> list[Sheet]:
    archive = Archive(data, path)
    sheets = []
    for sheet in ods.sheets(archive) if ods.CONTENT in archive else xlsx.sheets(archive):
        sheets.append(sheet)
        if len(sheets) > MOST_SHEETS:
            raise archive.over(_("A workbook has at most {limit} sheets.", limit=MOST_SHEETS))
    if not sheets:
        raise archive.damaged()
    return sheets
