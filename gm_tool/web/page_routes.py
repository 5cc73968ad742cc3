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
from gm_tool.catalogue.presets import as_played, rules_of
from gm_tool.core.language.catalog import _, language_name, languages
from gm_tool.core.language.keywords import ROSTER
from gm_tool.core.language.refusal import Forbidden, Illegal, Refusal
from gm_tool.core.language.text import whole_number
from gm_tool.core.language.vocabulary import means
from gm_tool.core.language.words import is_skipped
from gm_tool.core.model.draft import Actor
from gm_tool.core.model.guide import Guide
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Form
from gm_tool.core.model.state import GM, ONLOOKER
from gm_tool.core.model.table import Shown
from gm_tool.session.faults import Fault
from gm_tool.session.links import Holder
from gm_tool.session.reply import refusal_json
from gm_tool.session.second_look import second_look
from gm_tool.web.books import books_of
from gm_tool.web.codes import code_of
from gm_tool.web.gate import address_of, body_of, for_gm, json, unknown_link
from gm_tool.web.labels import card_names, page_words
from gm_tool.web.lobby import Lobby, closed_table
from gm_tool.web.pleas import answer_knock, ask_for_seat, stands
from gm_tool.web.repeats import Identified
from gm_tool.web.streams import Viewpoint

STATIC = Path(__file__).parent / "static"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Windows takes such types from its registry, which often has JavaScript wrong."""


class Line(Identified):
    line: str = ""
    form: dict[str, str] | None = None
    """The values of the form for a test, in place of a line."""


class Knocking(Struct):
    name: str = ""
    ticket: str = ""
    withdraws: bool = False


class Admitting(Identified):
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
            return [_guide(find_game(preset.game).guide(rules_of(as_played(state, preset)))) for preset in presets]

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

    async def books(self, request: Request, viewpoint: Viewpoint) -> Response:
        for_gm(viewpoint)
        return json({"ok": True, **books_of(self._lobby.position(viewpoint.holder, viewpoint.table))})

    async def preview(self, request: Request, viewpoint: Viewpoint) -> Response:
        for_gm(viewpoint)
        body, position = await body_of(request, Line), self._lobby.position(viewpoint.holder, viewpoint.table)
        if viewpoint.table not in (None, position.state.focus):
            raise closed_table()
        line = body.line
        if body.form is not None:
            form = _form(position)
            line = form.line({field.key: body.form.get(field.key, "") for row in form.rows for field in row.fields})
        if is_skipped(line):
            return json({"ok": True, "line": line, "say": ""})
        if means(line.strip(), ROSTER):
            return json({"ok": True, "line": line, "say": "", "opens_roster": True})
        actor = Actor(GM, position.state.focus, is_remote=True, desk=body.desk_name())
        return json({**await asyncio.to_thread(self._previewed, line, actor), "line": line})

    def _previewed(self, line: str, actor: Actor) -> dict[str, Any]:
        """A refusal has a token too: the line must not do something else, unseen, once the evening has moved on."""
        session = self._lobby.host.session
        blank = session.blank_token()
        try:
            preview = session.preview(line, actor=actor)
        except Refusal as refusal:
            if isinstance(refusal, Fault):
                raise
            return {**refusal_json(refusal), "token": blank}
        paraphrase, look = preview.reply.paraphrase, second_look(session, line, preview, actor)
        return {
            "ok": True,
            "say": " ".join(filter(None, [preview.reply.say, preview.stop, preview.undoes])),
            "read_as": paraphrase and paraphrase.line,
            "second_look": look and look._asdict(),
            "token": preview.token,
        }

    async def join(self, request: Request, viewpoint: Viewpoint) -> Response:
        """First with a name, and then with the ticket, until the GM has answered."""
        lobby, body = self._lobby, await body_of(request, Knocking)
        if viewpoint.holder.table is None:
            raise Forbidden(_("That is for a table's link."))
        waiting = len(lobby.door.waiting())
        ticket = body.ticket or ask_for_seat(lobby, body.name, viewpoint.holder.table, address_of(request))
        knock = lobby.door.ask(ticket)
        is_void = knock is None or not stands(lobby, knock)
        if body.withdraws or is_void:
            lobby.door.withdraw(ticket)
        if len(lobby.door.waiting()) != waiting:
            lobby.tell_listeners()
        if knock is None or is_void:
            return json({"ok": True, "answer": "forgotten"})
        path = {"path": f"/{knock.key}"} if knock.answer == "accepted" else {}
        return json({"ok": True, "ticket": ticket, "number": knock.number, "answer": knock.answer, **path})

    async def admit(self, request: Request, viewpoint: Viewpoint) -> Response:
        for_gm(viewpoint)
        body = await body_of(request, Admitting)
        await asyncio.to_thread(answer_knock, self._lobby, body.knock, body.yes, body.desk_name())
        return json({"ok": True})
