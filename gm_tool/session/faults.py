"""A bug in one command must not take the table down."""

import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gm_tool import __version__
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import printable
from gm_tool.storage.folders import data_folder

REPORT_NAME = "gm-tool-errors.log"


class Fault(Refusal):
    """The refusal that stands in for a bug."""


@contextmanager
def contained(line: str, folder: Path | None = None, passing: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    """Turn any unforeseen error into a refusal, and write its details into `folder`."""
    try:
        yield
    except Exception as error:
        if isinstance(error, (Refusal, *passing)):
            raise
        said = _("gm-tool made a mistake of its own here. Nothing was changed, and play can go on.")
        raise Fault(said, report(line, error, folder)) from error


def report(line: str, error: BaseException, folder: Path | None = None) -> str:
    """Says where the details went."""

    details = f"{time.ctime()}, gm-tool {__version__}: {line!r}\n{''.join(traceback.format_exception(error))}\n"
    for place in filter(None, (folder, data_folder())):
        try:
            place.mkdir(parents=True, exist_ok=True)
            with (place / REPORT_NAME).open("a", encoding="utf-8") as file:
                file.write(printable(details))
        except OSError:
            continue
        return _("The details are in {file}.", file=place / REPORT_NAME)
    return f"({error!r})"
