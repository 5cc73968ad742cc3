"""Links as QR codes."""

import segno

from gm_tool.core.language.catalog import _
from gm_tool.core.model.state import ONLOOKER
from gm_tool.session.links import Holder
from gm_tool.sheets.badges import Badge
from gm_tool.web.lobby import Lobby

QUIET_MODULES = 4
"""The light margin that scanners need."""


def code_of(link: str) -> list[str]:
    """Rows of `1` for dark and `0` for light, with the margin."""
    code = segno.make_qr(link, error="l")
    return ["".join(map(str, row)) for row in code.matrix_iter(border=QUIET_MODULES)]


def badges_of(lobby: Lobby) -> list[Badge]:
    """One for each table and each character. The GM's own code is never printed."""
    state = lobby.state

    def badge(name: str, advice: str, holder: Holder) -> Badge:
        return Badge(name, advice, code_of(lobby.link_of(holder)))

    for_all, own = _("Scan this, and pick your name."), _("Scan this to play. Show it to nobody: it shows your cards.")
    tables = state.tables.items()
    return [
        *(badge(_("Table {name}", name=table.name), for_all, Holder(ONLOOKER, number)) for number, table in tables),
        *(badge(person.name, own, Holder(who)) for who, person in state.people.items() if not person.is_extra),
    ]
