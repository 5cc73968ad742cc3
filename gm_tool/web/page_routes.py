"""The requests that only the pages make. They may change from version to version."""

import asyncio
import html
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from gm_tool.catalogue.games import find_game, side_games
from gm_tool.catalogue.presets import rules_of
from gm_tool.core.language.catalog import _, language_name, languages
from gm_tool.core.language.refusal import Forbidden, Illegal
from gm_tool.core.language.text import whole_number
from gm_tool.core.language.words import is_skipped
from gm_tool.core.model.draft import Actor
from gm_tool.core.model.guide import Guide
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Form
from gm_tool.core.model.state import GM, ONLOOKER
from gm_tool.core.model.table import Shown
from gm_tool.session.links import Holder
from gm_tool.web.codes import code_of
from gm_tool.web.gate import address_of, body_of, for_gm, json, unknown_link
from gm_tool.web.labels import card_names, page_words
from gm_tool.web.lobby import Lobby
from gm_tool.web.streams import Viewpoint

STATIC = Path(__file__).parent / "static"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Windows takes such types from its registry, which often has JavaScript wrong."""


class Line(Struct):
    line: str = ""
    form: dict[str, str] | None = None
    """The values of the form for a test, in place of a line."""


class Knocking(Struct):
    name: str = ""
    ticket: str = ""
    withdraws: bool = False


class Admitting(Struct):
    knock: int
    yes: bool


@cache
def static_files() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in STATIC.iterdir() if path.is_file()}


def static_file(name: str) -> Response:
    if name not in static_files() or (media_type := TYPES.get(Path(name).suffix)) is None:
        raise unknown_link()
    return Response(static_files()[name], media_type=media_type)


def _guide(guide: Guide) -> dict[str, Any]:
    def entries(listed: Any) -> list[dict[str, Any]]:
        return [{**msgspec.structs.asdict(entry), "mark": guide.mark_of(entry)} for entry in listed]

    sections = [{"title": each.title, "kind": each.kind, "entries": entries(each.entries)} for each in guide.sections]
    notes = [guide.notes, *(f"{sign} {meaning}" for sign, meaning in guide.legend())]
    return {"title": guide.title, "aim": guide.aim, "facts": entries(guide.facts), "sections": sections, "notes": notes}


def _form(position: Position) -> Form:
    if form := next(filter(None, (game.form(position) for game in side_games(position.state))), None):
        return form
    raise Illegal(_("This session has no form for a test."))


class PageRoutes:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby

    async def page(self, request: Request, viewpoint: Viewpoint) -> Response:
        names = {language: language_name(language) for language in languages()}
        words = msgspec.json.encode({"words": page_words(), "cards": card_names(), "languages": names}).decode()
        page = static_files()["page.html"].decode().replace("{language}", viewpoint.language)
        page = page.replace("{no script}", html.escape(_("This page needs JavaScript.")))
        return Response(page.replace("{words}", words.replace("<", "\\u003c")), media_type="text/html")

    async def rules(self, request: Request, viewpoint: Viewpoint) -> Response:
        state = self._lobby.position(viewpoint.holder, viewpoint.table).state
        sides = list(map(state.preset_in, state.side_chosen))
        presets = [state.table_preset, *sides] if state.shown is Shown.HAND else [*sides, state.table_preset]

        def guides() -> list[dict[str, Any]]:
            return [_guide(find_game(preset.game).guide(rules_of(preset))) for preset in presets]

        return json({"ok": True, "guides": await asyncio.to_thread(guides)})

    async def code(self, request: Request, viewpoint: Viewpoint) -> Response:
        """One's own link; for the GM also a player's, or the table's."""
        holder, asked = viewpoint.holder, request.query_params.get("of", "")
        if asked:
            for_gm(viewpoint)
            who = whole_number(asked)
            holder = Holder(ONLOOKER, self._lobby.position(holder, viewpoint.table).state.focus)
            holder = holder if who is None else Holder(who)
        if self._lobby.links.key_of(holder, self._lobby.state) is None:
            raise unknown_link()
        link = self._lobby.link_of(holder)
        return json({"ok": True, "link": link, "rows": code_of(link)})

    async def form(self, request: Request, viewpoint: Viewpoint) -> Response:
        for_gm(viewpoint)
        form = _form(self._lobby.position(viewpoint.holder, viewpoint.table))
        return json({"ok": True, "title": form.title, "columns": form.columns, "rows": form.rows})

    async def preview(self, request: Request, viewpoint: Viewpoint) -> Response:
        for_gm(viewpoint)
        body, position = await body_of(request, Line), self._lobby.position(viewpoint.holder, viewpoint.table)
        line = body.line
        if body.form is not None:
            form = _form(position)
            line = form.line({field.key: body.form.get(field.key, "") for row in form.rows for field in row.fields})
        if is_skipped(line):
            return json({"ok": True, "line": line, "say": ""})
        actor = Actor(GM, position.state.focus, is_remote=True)
        preview = await asyncio.to_thread(self._lobby.host.session.preview, line, actor=actor)
        return json({"ok": True, "line": line, "say": f"{preview.reply.say} {preview.stop}".strip()})

    async def join(self, request: Request, viewpoint: Viewpoint) -> Response:
        """First with a name, and then with the ticket, until the GM has answered."""
        lobby, body = self._lobby, await body_of(request, Knocking)
        if viewpoint.holder.table is None:
            raise Forbidden(_("That is for a table's link."))
        ticket = body.ticket or self._knock(body.name, viewpoint.holder, address_of(request))
        if body.withdraws:
            lobby.door.withdraw(ticket)
        if body.withdraws or not body.ticket:
            lobby.tell_listeners()
        knock = lobby.door.ask(ticket)
        if knock is None or lobby.links.key_of(Holder(knock.who), lobby.state) != knock.key:
            return json({"ok": True, "answer": "forgotten"})
        path = {"path": f"/{knock.key}"} if knock.answer == "accepted" else {}
        return json({"ok": True, "ticket": ticket, "number": knock.number, "answer": knock.answer, **path})

    def _knock(self, name: str, holder: Holder, address: str) -> str:
        state = self._lobby.state
        who = state.people.by_name.get(name.casefold())
        if who is None or state.people[who].table not in (holder.table, None):
            raise Illegal(_("Nobody of that name sits at this table. Ask the GM to seat you."))
        return self._lobby.door.knock(who, self._lobby.links.key_of(Holder(who), state) or "", address)

    async def admit(self, request: Request, viewpoint: Viewpoint) -> Response:
        for_gm(viewpoint)
        body = await body_of(request, Admitting)
        self._lobby.answer_knock(body.knock, body.yes)
        return json({"ok": True})
