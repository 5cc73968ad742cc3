"""The requests that every link answers. Those of the pages alone are in `page_routes`."""

import asyncio
from collections.abc import Callable

from msgspec import Struct
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from gm_tool.core.language import speaking
from gm_tool.core.refusal import OverLimit
from gm_tool.web.desk import Desk
from gm_tool.web.exchange import Gate, body_of, flood, for_gm, json, language_of, refused, unknown_link, with_headers
from gm_tool.web.states import PublicTables, state_for
from gm_tool.web.streams import Outlook, Stream, Streams


class MoveBody(Struct):
    line: str
    seen: str | None = None


class Api:
    def __init__(self, desk: Desk, streams: Streams) -> None:
        self._desk, self._streams, self._public = desk, streams, PublicTables()

    def _state(self, outlook: Outlook) -> object:
        position = self._desk.position(outlook.holder, outlook.table)
        state = state_for(position, outlook.holder.who, self._public)
        return {**state, "seen": self._desk.seen(outlook.holder, position)}

    async def state(self, request: Request, outlook: Outlook) -> Response:
        await asyncio.to_thread(self._desk.host.poll)
        if self._desk.links.key_of(outlook.holder, self._desk.state) != outlook.key:
            raise unknown_link()
        return json(self._state(outlook))

    async def events(self, request: Request, outlook: Outlook) -> Response:
        return self._stream(outlook, self._state, is_page=False)

    def _stream(self, outlook: Outlook, render: Callable[[Outlook], object], is_page: bool) -> Response:
        try:
            self._streams.make_room(outlook)
        except OverLimit:
            raise flood() from None
        return StreamingResponse(self._streams.events(Stream(outlook, render, is_page)), media_type="text/event-stream")

    async def move(self, request: Request, outlook: Outlook) -> Response:
        body, desk = await body_of(request, MoveBody), self._desk
        desk.moves_under_way += 1
        try:
            reply = await asyncio.to_thread(desk.move, outlook.holder, body.line, body.seen, outlook.table)
        finally:
            desk.moves_under_way -= 1
        return json(reply.as_json())

    async def links(self, request: Request, outlook: Outlook) -> Response:
        for_gm(outlook)
        return json({"ok": True, **self._desk.all_links()})


async def _nothing_here(request: Request, error: Exception) -> Response:
    with speaking(language_of(request)):
        return refused(request, unknown_link())


def build_app(desk: Desk, streams: Streams) -> ASGIApp:
    gate, api = Gate(desk, streams), Api(desk, streams)
    routes = [
        Route("/{key}/move", gate(api.move), methods=["POST"]),
        Route("/{key}/state", gate(api.state)),
        Route("/{key}/events", gate(api.events)),
        Route("/{key}/links", gate(api.links)),
    ]
    return with_headers(Starlette(routes=routes, exception_handlers={404: _nothing_here}))
