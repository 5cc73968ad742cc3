"""Starting and stopping the server. It runs on a thread of its own, beside the screen or `gm-tool serve`."""

import asyncio
import errno
import os
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol
from wakepy import keep

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, Illegal, Refusal
from gm_tool.core.language.text import shorten, whole_number
from gm_tool.session.faults import report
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
MOST_CONNECTIONS = 500
"""On Windows the selector loop fails if it has to watch more than 512 sockets."""
OPEN_FILES = 1024
_WINDOWS_IN_USE = 10048


class Connection(H11Protocol):
    """Uvicorn alone would keep any number of silent connections open for ever."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.made_at = self.loop.time()
        self._watch()
        # asyncio does this only for sockets of its own making. Without it, a reply's body waits 40 ms for its headers.
        with suppress(OSError):  # macOS refuses it on a socket that the phone has reset already.
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        everyone = [each for each in self.connections if isinstance(each, Connection)]
        own = [each for each in everyone if each.sender == self.sender]
        if len(own) > limits.CONNECTIONS_FROM_ONE_ADDRESS:
            _drop_the_longest_idle(own)
        elif len(everyone) > MOST_CONNECTIONS:
            _drop_the_longest_idle(everyone)

    def _watch(self) -> None:
        self._deadline = self.loop.call_later(limits.SECONDS_TO_ASK, self._drop_if_silent, self.cycle)

    def _drop_if_silent(self, last_request: object) -> None:
        is_kept_alive = self.timeout_keep_alive_task is not None
        if self.cycle is last_request and self.is_idle and not is_kept_alive:
            self.transport.abort()
        else:
            self._watch()

    @property
    def sender(self) -> str | None:
        return self.client[0] if self.client else None

    def drop(self) -> None:
        """It stops counting at once, though asyncio reports it lost only after the rest of a burst has arrived."""
        self.connections.discard(self)
        self.transport.abort()

    @property
    def is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)


def _drop_the_longest_idle(connections: list[Connection]) -> None:
    """The newcomer has asked nothing yet, so if all the others are busy, it is the one to go."""
    min((each for each in connections if each.is_idle), key=lambda each: each.made_at).drop()


def _allow_enough_files() -> None:
    """macOS starts a program with room for 256, and the phones' sockets would leave none for the save."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < OPEN_FILES:
            with suppress(ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, most))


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
        last_port = self.lobby.links.last_place[1]
        self._bound = address or os.environ.get(HOST_VARIABLE) or EVERY_ADDRESS
        port = _port_from_environment() if port is None else port
        self._listening = _listen(self._bound, (last_port or USUAL_PORT) if port is None else port)
        self.port: int = self._listening.getsockname()[1]
        self.address = ""
        self.is_in_reach = True
        """False if the address is of a kind that phones can seldom reach."""
        self.may_sleep = False
        """Whether the system refused to keep the laptop awake."""
        self.failure = ""
        """What to tell the GM, if the server has stopped by itself."""
        self.choose_address()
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
        _allow_enough_files()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self) -> None:
        details = ""
        try:
            with keep.running(on_fail="pass") as awake:
                self.may_sleep = not awake.active
                self.lobby.tell_listeners()
                # Windows' default loop closes the listening socket for good at one failed accept.
                with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                    runner.run(self._serve())
        except Exception as error:  # noqa: BLE001 - whatever the cause, the GM must learn that the phones are cut off
            details = report("phones", error, self.lobby.host.session.path.parent)
        self._listening.close()
        if not self._uvicorn.should_exit:
            self.failure = f"{_('The server for phones has stopped. No step is lost.')} {details}".strip()

    async def _serve(self) -> None:
        async def drop_phones_on_exit() -> None:
            await self._streams.run(until=lambda: self._uvicorn.should_exit or self._listening.fileno() < 0)
            if not self._uvicorn.should_exit:
                raise ConnectionError("The listening socket was closed.")
            if not self.lobby.moves_under_way:
                self._drop_phones()

        try:
            await asyncio.gather(self._uvicorn.serve([self._listening]), drop_phones_on_exit())
        finally:
            self._drop_phones()

    def _drop_phones(self) -> None:
        for connection in list(self._uvicorn.server_state.connections):
            if isinstance(connection, Connection):
                connection.transport.abort()

    @property
    def _listens_everywhere(self) -> bool:
        return self._bound in (EVERY_ADDRESS, "::")

    def addresses(self) -> list[Interface]:
        """Those that a link may name, the likeliest first."""
        if self._listens_everywhere:
            return likeliest(interfaces(), self.lobby.links.last_place[0])
        return [Interface("", self._bound)]

    def choose_address(self) -> None:
        """The likeliest just now. A makeshift is not remembered, so a network that comes up later takes its place."""
        best, remembered = self.addresses()[0], self.lobby.links.last_place[0]
        is_makeshift = self._listens_everywhere and not best.is_likely and best.address != remembered
        self._name(best.address, remembered if is_makeshift else best.address)
        self.is_in_reach = not is_makeshift

    def give_out(self, address: str) -> None:
        """From now on, links name this address."""
        self._name(address, address)
        self.is_in_reach = True

    def _name(self, address: str, remembered: str) -> None:
        self.address = address
        self.lobby.origin = f"http://[{address}]:{self.port}" if ":" in address else f"http://{address}:{self.port}"
        with suppress(FileProblem):
            self.lobby.links.remember_place(remembered, self.port)

    def close(self) -> None:
        self._uvicorn.should_exit = True
        self._thread.join(2 * SECONDS_TO_STOP)
        self.lobby.close()
