"""Server-sent events. A stream keeps no queue: a slow phone skips straight to the present."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from gm_tool.core.language.catalog import speaking
from gm_tool.core.language.refusal import OverLimit
from gm_tool.core.model.person import TableId
from gm_tool.core.model.state import GM
from gm_tool.session.faults import contained
from gm_tool.session.links import Holder
from gm_tool.session.views.phones import stories_basis, table_basis
from gm_tool.web import limits
from gm_tool.web.lobby import Lobby
from gm_tool.web.npc_dealer import deal_for_npcs

BEAT_SECONDS = 5.0
"""A page that hears nothing for a few of these knows that it is cut off."""
FAR_NEWS_SECONDS = 0.2
"""News of other tables is gathered for so long, and never holds up the phones at the table itself."""
TICK_SECONDS = 0.1


class Viewpoint(NamedTuple):
    """Who is looking, and how."""

    key: str
    holder: Holder
    language: str
    table: TableId | None = None
    """The one that a GM's page has turned to."""
    shows_cards: bool = False
    """Whether a GM has asked to see the hidden cards."""


class Stream:
    def __init__(self, viewpoint: Viewpoint, render: Callable[[Viewpoint], object], is_page: bool) -> None:
        self.viewpoint, self.render, self.is_page = viewpoint, render, is_page
        self.is_closed = False
        self.basis: object = None
        self.woken = asyncio.Event()

    @property
    def sees_far(self) -> bool:
        """STATE and the GM's page tell of every table. Other pages tell of one."""
        return not self.is_page or self.viewpoint.holder.who == GM

    def close(self) -> None:
        self.is_closed = True
        self.woken.set()


class Streams:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._open: list[Stream] = []
        self._has_far_news = asyncio.Event()

    async def run(self, until: Callable[[], bool]) -> None:
        loop = asyncio.get_running_loop()

        def listener() -> None:
            loop.call_soon_threadsafe(self._wake_the_near)

        self._lobby.listeners.append(listener)
        chores = [asyncio.create_task(each) for each in (self._wake_the_far(), deal_for_npcs(self._lobby))]
        while not until():
            await asyncio.sleep(TICK_SECONDS)
            self.follow_links()
        self._lobby.listeners.remove(listener)
        for chore in chores:
            chore.cancel()
        for stream in self._open:
            stream.close()

    def follow_links(self) -> None:
        if self._lobby.links.follow():
            for stream in self._open:
                stream.woken.set()
            self._lobby.tell_listeners()

    def _basis(self, viewpoint: Viewpoint, tables: dict[TableId, object]) -> object:
        state, focus = self._lobby.state, self._lobby.table_of(viewpoint.holder, viewpoint.table)
        if focus not in tables:
            shared = state.debts, state.side_parts, state.side_presets, stories_basis(state)
            # A line may be news though it leaves the table as it was, and it still makes a new object of it.
            own = focus, table_basis(state.at(focus)), id(state.at(focus).table)
            tables[focus] = own, shared, len(state.people), len(state.tables)
        return tables[focus], state.people.by_id.get(viewpoint.holder.who)

    def _wake_the_near(self) -> None:
        self.follow_links()
        tables: dict[TableId, object] = {}
        for stream in self._open:
            basis = self._basis(stream.viewpoint, tables)
            if basis != stream.basis or (stream.is_page and stream.sees_far):
                stream.basis = basis
                stream.woken.set()
        self._has_far_news.set()

    async def _wake_the_far(self) -> None:
        while await self._has_far_news.wait():
            await asyncio.sleep(FAR_NEWS_SECONDS)
            self._has_far_news.clear()
            for stream in [each for each in self._open if each.sees_far]:
                stream.woken.set()
                await asyncio.sleep(0.001)

    def make_room(self, viewpoint: Viewpoint) -> None:
        """The oldest of a link's streams gives way, since it is most likely that of a phone gone to sleep."""
        most = limits.STREAMS_FOR_A_PLAYER if viewpoint.holder.who >= 0 else limits.STREAMS_FOR_A_SHARED_LINK
        own = [stream for stream in self._open if stream.viewpoint.key == viewpoint.key and not stream.is_closed]
        if len(own) >= most:
            own[0].close()
        elif len(self._open) >= limits.STREAMS:
            raise OverLimit

    async def events(self, stream: Stream) -> AsyncIterator[bytes]:
        lobby, holder, sent = self._lobby, stream.viewpoint.holder, b""
        self.make_room(stream.viewpoint)
        stream.basis = self._basis(stream.viewpoint, {})
        self._open.append(stream)
        self._count(holder, +1)
        try:
            while not stream.is_closed and lobby.links.key_of(holder, lobby.state) == stream.viewpoint.key:
                stream.woken.clear()
                with speaking(stream.viewpoint.language), contained("phones", lobby.host.session.path.parent):
                    data = msgspec.json.encode(stream.render(stream.viewpoint))
                if data != sent:
                    sent = data
                    yield b"data: %b\n\n" % data
                while not await _is_set_within(stream.woken, BEAT_SECONDS):
                    # A page's script never sees a comment, and other clients must not take a beat for news.
                    yield b"event: beat\ndata: {}\n\n" if stream.is_page else b": beat\n\n"
        finally:
            self._open.remove(stream)
            self._count(holder, -1)

    def _count(self, holder: Holder, change: int) -> None:
        self._lobby.online[holder] += change
        self._lobby.tell_listeners()


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
