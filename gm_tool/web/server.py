"""Starting and stopping the server. It runs on a thread of its own, beside the screen or `gm-tool serve`."""

import asyncio
import errno
import os
import socket
import threading
from collections import defaultdict
from contextlib import suppress
from typing import Any, ClassVar

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, Illegal, Refusal
from gm_tool.core.language.text import shorten, whole_number
from gm_tool.session.host import Host
from gm_tool.web import limits
from gm_tool.web.addresses import Interface, interfaces, likeliest
from gm_tool.web.lobby import Lobby
from gm_tool.web.routes import build_app
from gm_tool.web.streams import Streams

HOST_VARIABLE, PORT_VARIABLE = "GM_TOOL_HOST", "GM_TOOL_PORT"
EVERY_ADDRESS = "0.0.0.0"
USUAL_PORT = 8642
HIGHEST_PORT = 65535
KEEP_ALIVE_SECONDS = 75
SECONDS_TO_STOP = 1
_WINDOWS_IN_USE = 10048


class Connection(H11Protocol):
    """Uvicorn alone would keep any number of silent connections open for ever."""

    _by_address: ClassVar[defaultdict[object, dict["Connection", None]]] = defaultdict(dict)

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        # asyncio does this only for sockets of its own making. Without it, a reply's body waits 40 ms for its headers.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._own = self._by_address[self.client and self.client[0]]
        self._own[self] = None
        if len(self._own) > limits.CONNECTIONS_FROM_ONE_ADDRESS:
            surplus = next((each for each in self._own if each.is_idle), self)
            del self._own[surplus]
            surplus.transport.abort()
        self._watch()

    def _watch(self) -> None:
        self._deadline = self.loop.call_later(limits.SECONDS_TO_ASK, self._drop_if_silent, self.cycle)

    def _drop_if_silent(self, last_request: object) -> None:
        is_kept_alive = self.timeout_keep_alive_task is not None
        if self.cycle is last_request and self.is_idle and not is_kept_alive:
            self.transport.abort()
        else:
            self._watch()

    @property
    def is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._own.pop(self, None)
        super().connection_lost(exc)


def _listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    except (OSError, TypeError, UnicodeError) as error:
        raise _cannot_listen(address, port, getattr(error, "errno", None)) from error


def _cannot_listen(address: str, port: int, code: int | None) -> Refusal:
    cure = _("Choose another: `gm-tool serve --port N`, or GM_TOOL_PORT=N for the screen.")
    if code in (errno.EADDRINUSE, _WINDOWS_IN_USE):
        return Illegal(_("Port {port} is in use, perhaps by another gm-tool.", port=port), cure)
    if code == errno.EACCES:
        return Illegal(_("The system does not let gm-tool use port {port}.", port=port), cure)
    return Illegal(_("{address} is not an address of this computer. Leave it out.", address=shorten(address)))


def _port_from_environment() -> int | None:
    if not (text := os.environ.get(PORT_VARIABLE)):
        return None
    if (port := whole_number(text)) is None or not 0 <= port <= HIGHEST_PORT:
        raise Illegal(_("GM_TOOL_PORT must be a number from 0 to 65535."))
    return port


class Server:
    """It is serving by the time it is made."""

    def __init__(self, host: Host, address: str | None = None, port: int | None = None) -> None:
        self.lobby = Lobby(host)
        last_address, last_port = self.lobby.links.last_place
        self._bound = address or os.environ.get(HOST_VARIABLE) or EVERY_ADDRESS
        port = _port_from_environment() if port is None else port
        listening = _listen(self._bound, (last_port or USUAL_PORT) if port is None else port)
        self.port: int = listening.getsockname()[1]
        self.address = last_address
        self.give_out(self.addresses()[0].address)
        self._streams = Streams(self.lobby)
        config = uvicorn.Config(
            build_app(self.lobby, self._streams),
            http=Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            access_log=False,  # Every path holds a key.
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=SECONDS_TO_STOP,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(listening)), daemon=True)
        self._thread.start()

    async def _serve(self, listening: socket.socket) -> None:
        async def drop_phones_on_exit() -> None:
            await self._streams.run(until=lambda: self._uvicorn.should_exit)
            for connection in list(self._uvicorn.server_state.connections):
                if isinstance(connection, Connection) and not self.lobby.moves_under_way:
                    connection.transport.abort()

        await asyncio.gather(self._uvicorn.serve([listening]), drop_phones_on_exit())

    def addresses(self) -> list[Interface]:
        """Those that a link may name, the likeliest first."""
        if self._bound in (EVERY_ADDRESS, "::"):
            return likeliest(interfaces(), self.address)
        return [Interface("", self._bound)]

    def give_out(self, address: str) -> None:
        """From now on, links name this address."""
        self.address = address
        self.lobby.origin = f"http://[{address}]:{self.port}" if ":" in address else f"http://{address}:{self.port}"
        with suppress(FileProblem):
            self.lobby.links.remember_place(address, self.port)

    def close(self) -> None:
        self._uvicorn.should_exit = True
        self._thread.join(2 * SECONDS_TO_STOP)
        self.lobby.close()
