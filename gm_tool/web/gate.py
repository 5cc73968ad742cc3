"""What every request goes through: its key, its rate, its language, its body, and the headers of the answer."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gm_tool.core.language.catalog import _, current_language, languages, speaking
from gm_tool.core.language.refusal import FileProblem, Forbidden, Refusal, Stale, Unreadable
from gm_tool.core.language.text import whole_number
from gm_tool.core.model.state import GM
from gm_tool.session.faults import Fault, contained
from gm_tool.session.reply import refusal_json
from gm_tool.session.session import NotSaved
from gm_tool.web import limits
from gm_tool.web.lobby import Lobby
from gm_tool.web.streams import Streams, Viewpoint

B = TypeVar("B")
Handler = Callable[[Request, Viewpoint], Awaitable[Response]]
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


class UnknownLink(Refusal):
    code = "unknown"


class TooLarge(Refusal):
    code = "limit"


class Flood(Refusal):
    code = "limit"


_STATUS = {Forbidden: 403, UnknownLink: 404, Stale: 409, TooLarge: 413, Flood: 429}
OTHER_REFUSAL = 422


def with_headers(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *HEADERS]
            await send(message)

        await app(scope, receive, send_with_headers)

    return guarded


def json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


def refused(request: Request, refusal: Refusal) -> Response:
    """A browser that asked for a page gets the words alone."""
    status = next((status for kind, status in _STATUS.items() if isinstance(refusal, kind)), OTHER_REFUSAL)
    if isinstance(refusal, Fault | NotSaved):
        # Their own words name the laptop's files.
        refusal = FileProblem(_("The laptop could not do that, and nothing was changed. Tell the GM."))
    if "text/html" in request.headers.get("accept", ""):
        return Response(str(refusal), status, media_type="text/plain")
    answer = refusal_json(refusal)
    if "plain" in request.query_params:
        answer["error"] = _without_syntax(str(refusal))
    response = json(answer, status)
    if isinstance(refusal, Flood):
        response.headers["retry-after"] = "1"
    return response


def _without_syntax(text: str) -> str:
    """For a player, who has buttons and no command line."""
    sentences = re.findall(r"(?:`[^`]*`|[^`])+?(?:[.?!](?= |$)|$)", text)
    kept = "".join(sentence for sentence in sentences if "`" not in sentence).strip()
    return kept or _("That cannot be done here. Choose again, or ask the GM.")


def unknown_link() -> UnknownLink:
    return UnknownLink(_("This link does not work, or no longer does. Scan the table's code, or ask the GM."))


def flood() -> Flood:
    return Flood(_("Too many requests. Wait a moment."))


def language_of(request: Request) -> str:
    """The one chosen on the page, or else the phone's, or else the laptop's."""
    wanted = [request.query_params.get("lang", ""), *request.headers.get("accept-language", "").split(",")]
    codes = (name.strip().partition(";")[0].partition("-")[0].lower() for name in wanted)
    return next((code for code in codes if code in languages()), current_language())


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


async def _read(request: Request) -> bytes:
    """Too large a body is still heard out for a moment, or the sender would get a broken line and not the reason."""
    body, size = b"", whole_number(request.headers.get("content-length", "")) or 0
    patience = limits.BODY_SECONDS if size <= limits.BODY_BYTES else limits.OVERSIZED_SECONDS
    with suppress(TimeoutError, ClientDisconnect):
        async with asyncio.timeout(patience):
            async for chunk in request.stream():
                body = (body + chunk)[: limits.BODY_BYTES + 1]
    if max(size, len(body)) > limits.BODY_BYTES:
        raise TooLarge(_("A request holds at most 16 KB."))
    return body if len(body) >= size else b""


async def body_of(request: Request, kind: type[B]) -> B:
    if not hasattr(request.state, "body"):
        request.state.body = await _read(request)
    try:
        return msgspec.json.decode(request.state.body, type=kind)
    except (ValueError, RecursionError) as error:
        raise Unreadable(_("The request is not the JSON that belongs here: {detail}", detail=error)) from None


class Gate:
    def __init__(self, lobby: Lobby, streams: Streams) -> None:
        self._lobby, self._streams, self.rates = lobby, streams, limits.Rates()

    def __call__(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            language = language_of(request)
            with speaking(language):
                try:
                    with contained(handler.__name__, self._lobby.host.session.path.parent):
                        return await handler(request, await self._admit(request, language))
                except Refusal as refusal:
                    return refused(request, refusal)

        return endpoint

    async def _admit(self, request: Request, language: str) -> Viewpoint:
        lobby, key = self._lobby, request.path_params["key"]
        self._streams.follow_links()
        holder = lobby.links.holder_of(key, lobby.state)
        # Unknown keys share one bucket, so that they never use up a good link's.
        if not self.rates.allow((address_of(request), holder)):
            raise flood()
        if holder is None:
            raise unknown_link()
        if holder.who != GM:
            return Viewpoint(key, holder, language)
        query = request.query_params
        return Viewpoint(key, holder, language, whole_number(query.get("table", "")), "cards" in query)


def for_gm(viewpoint: Viewpoint) -> None:
    if viewpoint.holder.who != GM:
        raise Forbidden(_("That is for the GM's link."))
