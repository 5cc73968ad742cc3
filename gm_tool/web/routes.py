"""The requests that every link answers. Those of the pages alone are in `page_routes`."""

import asyncio
from collections.abc import Callable

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from gm_tool.core.language.catalog import speaking
from gm_tool.core.language.refusal import OverLimit, Refusal
from gm_tool.core.model.draft import Actor
from gm_tool.core.model.state import GM
from gm_tool.core.model.table import FIRST_TABLE
from gm_tool.core.table.floor import table_called
from gm_tool.session.views.phones import PublicTables, state_for
from gm_tool.web.gate import (
    Gate,
    address_of,
    body_of,
    flood,
    for_gm,
    json,
    language_of,
    refused,
    unknown_link,
    with_headers,
)
from gm_tool.web.limits import EARNED_BY_A_MOVE, Rates
from gm_tool.web.lobby import Lobby, closed_table
from gm_tool.web.page_routes import PageRoutes, static_file
from gm_tool.web.pages import Pages
from gm_tool.web.repeats import Identified, acting_once
from gm_tool.web.streams import Stream, Streams, Viewpoint

STATIC_COST = 0.2
"""In requests. A page is a dozen files."""


class MoveBody(Identified):
    line: str
    seen: str | None = None
    table: str | None = None
    previewed: str | None = None


class Api:
    def __init__(self, lobby: Lobby, streams: Streams, rates: Rates) -> None:
        self._rates = rates
        self._lobby, self._streams, self._public = lobby, streams, PublicTables()
        self._pages = Pages(lobby, self._public)

    def _state(self, viewpoint: Viewpoint) -> object:
        position = self._lobby.position(viewpoint.holder, viewpoint.table)
        state = state_for(position, viewpoint.holder.who, self._public)
        return {**state, "seen": self._lobby.seen(viewpoint.holder, position, position.state.tables)}

    async def state(self, request: Request, viewpoint: Viewpoint) -> Response:
        await asyncio.to_thread(self._lobby.host.poll)
        if self._lobby.links.key_of(viewpoint.holder, self._lobby.state) != viewpoint.key:
            raise unknown_link()
        return json(self._state(viewpoint))

    async def events(self, request: Request, viewpoint: Viewpoint) -> Response:
        return self._stream(viewpoint, self._state, is_page=False)

    async def live(self, request: Request, viewpoint: Viewpoint) -> Response:
        return self._stream(viewpoint, self._pages.of, is_page=True)

    async def look(self, request: Request, viewpoint: Viewpoint) -> Response:
        """The page once, for a tab that holds no stream."""
        return json({"ok": True, "page": self._pages.of(viewpoint)})

    def _stream(self, viewpoint: Viewpoint, render: Callable[[Viewpoint], object], is_page: bool) -> Response:
        try:
            self._streams.make_room(viewpoint)
        except OverLimit:
            raise flood() from None
        return StreamingResponse(
            self._streams.events(Stream(viewpoint, render, is_page)), media_type="text/event-stream"
        )

    async def move(self, request: Request, viewpoint: Viewpoint) -> Response:
        body, lobby = await body_of(request, MoveBody), self._lobby
        lobby.moves_under_way += 1
        try:
            actor = await self._actor(viewpoint, body)
            reply = await asyncio.to_thread(lobby.move, actor, body.line, body.seen, body.previewed)
        finally:
            lobby.moves_under_way -= 1
        if actor.who == GM and body.table is None and viewpoint.table is None and not body.desk:
            lobby.gm_table = reply.table
            lobby.tell_listeners()
        if viewpoint.holder.who >= 0:
            self._rates.give_back((address_of(request), viewpoint.holder), EARNED_BY_A_MOVE)
        if "page" in request.query_params and viewpoint.holder.who == GM:
            reports = [each.report for each in reply.results]
            return json({**reply.as_json(), "said": reply.say, "here": reply.acted_at, "reports": reports})
        return json(reply.as_json())

    async def _actor(self, viewpoint: Viewpoint, body: MoveBody) -> Actor:
        who, lobby = viewpoint.holder.who, self._lobby
        if who != GM:
            return Actor(who, is_remote=True, request=body.mark(viewpoint))
        table = viewpoint.table
        if body.table is not None:
            await asyncio.to_thread(lobby.host.poll)
            if (table := table_called(lobby.state, body.table)) is None:
                raise closed_table()
        elif table is None:
            table = lobby.state.at(FIRST_TABLE if body.desk else lobby.gm_table).focus
        return Actor(GM, table, is_remote=True, desk=body.desk_name(), request=body.mark(viewpoint))

    async def links(self, request: Request, viewpoint: Viewpoint) -> Response:
        for_gm(viewpoint)
        return json({"ok": True, **self._lobby.all_links()})


async def _nothing_here(request: Request, error: Exception) -> Response:
    with speaking(language_of(request)):
        return refused(request, unknown_link())


def build_app(lobby: Lobby, streams: Streams) -> ASGIApp:
    gate = Gate(lobby, streams)
    api, pages = Api(lobby, streams, gate.rates), PageRoutes(lobby)

    async def static(request: Request) -> Response:
        try:
            if not gate.rates.allow((address_of(request), "static"), STATIC_COST):
                raise flood()
            return static_file(request.path_params["name"])
        except Refusal as refusal:
            return refused(request, refusal)

    posts = pages.preview, *map(acting_once, (api.move, pages.join, pages.admit))
    gets = api.state, api.events, api.live, api.look, api.links, pages.rules, pages.code, pages.form, pages.books
    routes = [
        *(Route(f"/{{key}}/{each.__name__}", gate(each), methods=["POST"]) for each in posts),
        *(Route(f"/{{key}}/{each.__name__}", gate(each)) for each in gets),
        Route("/static/{name}", static),
        Route("/{key}", gate(pages.page)),
        Route("/{key}/", gate(pages.page)),
    ]
    app = Starlette(routes=routes, exception_handlers={404: _nothing_here})
    app.router.redirect_slashes = False
    return with_headers(app)
