"""A line about each saved session, for choosing one."""

from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from gm_tool.catalogue.presets import title_of
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, Refusal
from gm_tool.core.language.text import printable, shorten
from gm_tool.session.faults import contained
from gm_tool.session.session import Session
from gm_tool.storage.folders import list_saves


class Summary(Struct, frozen=True):
    name: str
    path: str
    description: str
    ok: bool
    game: str = ""
    players: tuple[str, ...] = ()
    hands: int = 0
    time: datetime | None = None
    error: str = ""

    def as_json(self) -> dict[str, object]:
        if not self.ok:
            return {"name": self.name, "path": self.path, "ok": False, "error": self.error, "code": FileProblem.code}
        return {key: value for key, value in asdict(self).items() if key != "error"}


def summary_of(path: Path) -> Summary:
    name, place = printable(path.stem), printable(str(path))
    try:
        with contained(place, path.parent), closing(Session(path, read_only=True)) as session:
            state, at = session.state, datetime.fromtimestamp(session.timeline.last.at).astimezone()
            title = title_of(state.shown_preset)
    except Refusal as refusal:
        return Summary(name, place, str(refusal), False, error=str(refusal))
    players = tuple(person.name for person in state.people if person.seated)
    hands = sum(table.hands_played for table in state.tables.values())
    parts = [f"{at:%Y-%m-%d %H:%M}", title, shorten(", ".join(players), 200) or _("nobody seated")]
    return Summary(name, place, " · ".join(parts), True, state.table_preset.game, players, hands, at)


def summaries() -> Iterator[Summary]:
    """The latest first. One that cannot be opened is listed with the reason."""
    return map(summary_of, list_saves())
