"""The server's side of the host: whose link is whose, what waits for the GM, and moves as they come in."""

import secrets
import threading
from collections import Counter, deque
from collections.abc import Callable
from typing import Any, NamedTuple

from gm_tool.catalogue.games import find_game
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Forbidden, Refusal, Stale
from gm_tool.core.language.text import quoted
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.draft import Actor, Slow
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM, ONLOOKER, State
from gm_tool.core.model.table import FIRST_TABLE
from gm_tool.session.commands.phones import ACCEPT, DECLINE
from gm_tool.session.commands.rights import choice_token
from gm_tool.session.host import Host
from gm_tool.session.links import Holder, Links, holders
from gm_tool.session.reply import Reply
from gm_tool.session.requests import choice_of_gm, open_requests, tell_gist
from gm_tool.session.views.news import NewsFeed, reply_for_player
from gm_tool.web.door import Door

GM_LINES_REMEMBERED = 1000


class PendingRequest(NamedTuple):
    """Something that waits for the GM's yes: a phone that asks for a seat, or a player's request."""

    name: str
    text: str
    knock: int | None = None
    lines: tuple[str, str] = ("", "")
    """For a request, the lines that accept and decline it."""


class Lobby:
    def __init__(self, host: Host) -> None:
        self.host, self.door = host, Door()
        with host.lock:
            self.links = Links(host.session.timeline)
            self.news = NewsFeed(host.session.timeline)
        self.origin = ""
        self.online: Counter[Holder] = Counter()
        """How many pages each holder has open."""
        self.listeners: list[Callable[[], object]] = []
        """Each is called when the evening moves on, or a phone comes, goes or knocks; on whichever thread."""
        self.moves_under_way = 0
        self.gm_table: TableId = FIRST_TABLE
        """Where the GM's link has turned. A page says its own table instead, as two GMs may share the link."""
        self._run, self._gm_lines = secrets.token_hex(4), 0
        self._gm_answered: deque[tuple[str, str]] = deque(maxlen=GM_LINES_REMEMBERED)
        self._gm_lock = threading.Lock()
        host.listeners.append(self.tell_listeners)

    def close(self) -> None:
        self.host.listeners.remove(self.tell_listeners)

    def tell_listeners(self) -> None:
        for listener in list(self.listeners):
            listener()

    @property
    def state(self) -> State:
        return self.host.session.timeline.state

    def table_of(self, holder: Holder, chosen: TableId | None = None) -> TableId:
        """Only the GM may choose one."""
        if holder.who == GM:
            return self.gm_table if chosen is None else chosen
        if holder.table is not None:
            return holder.table
        state = self.state
        return state.table_of(holder.who) if holder.who in state.people.by_id else FIRST_TABLE

    def position(self, holder: Holder, chosen: TableId | None = None) -> Position:
        return Position(self.state.at(self.table_of(holder, chosen)), find_game)

    def link_of(self, holder: Holder) -> str:
        return f"{self.origin}/{self.links.key_of(holder, self.state)}"

    def all_links(self) -> dict[str, Any]:
        state = self.state
        links = {holder: f"{self.origin}/{self.links.key_of(holder, state)}" for holder in holders(state)}
        return {
            "gm": links[Holder(GM)],
            "tables": {table.name: links[Holder(ONLOOKER, number)] for number, table in state.tables.items()},
            "players": {person.name: links[Holder(who)] for who, person in state.people.items()},
        }

    def seen(self, holder: Holder, position: Position) -> str:
        if holder.who == GM:
            return f"{choice_of_gm(position)}.{self._run}.{self._gm_lines}"
        return choice_token(position, holder.who) if holder.who >= 0 else "onlooker"

    def move(self, holder: Holder, line: str, seen: str | None, table: TableId | None) -> Reply:
        """It waits for the disk, so it is not for the event loop's thread."""
        if holder.who == GM:
            return self._gm_move(line, seen, table)
        if holder.who < 0:
            raise Forbidden(_("A table's link only watches. Pick your name to get your own."))
        actor = Actor(holder.who, is_remote=True)
        try:
            reply = self.host.submit(actor, line, seen or "")
        except Stale:
            self._check_allowed(actor, line)
            raise
        return reply_for_player(reply, self.position(holder), holder.who)

    def _check_allowed(self, actor: Actor, line: str) -> None:
        """To look again would not help someone who may never do this."""
        try:
            self.host.session.preview(line, actor=actor)
        except Refusal as refusal:
            if isinstance(refusal, Forbidden):
                raise

    def _gm_move(self, line: str, seen: str | None, table: TableId | None) -> Reply:
        """A line that changes nothing at the table leaves its choice as it was, so repeats are told by the line."""
        actor = Actor(GM, self.gm_table if table is None else table, is_remote=True)
        try:
            return self._make_gm_move(actor, line, seen, table)
        except Slow:
            return self.host.session.ask(line, actor)

    def _make_gm_move(self, actor: Actor, line: str, seen: str | None, table: TableId | None) -> Reply:
        with self._gm_lock, self.host.lock:
            self.host.poll()
            now = self.seen(Holder(GM), self.position(Holder(GM), table))
            if seen is not None and (seen.split(".")[:2] != now.split(".")[:2] or (seen, line) in self._gm_answered):
                raise Stale(_("The table has moved on since you looked. Look again, and choose."))
            reply = self.host.make(actor, line)
            self._gm_lines += 1
            self._gm_answered.append((seen or "", line))
            if table is None:
                self.gm_table = reply.table
        self.tell_listeners()
        return reply

    def pleas(self) -> list[PendingRequest]:
        position, pleas = self.position(Holder(GM)), []
        for knock in self.door.waiting():
            if self.links.key_of(Holder(knock.who), position.state) == knock.key:
                text = _("Phone {number} says it is {name}.", number=knock.number, name=position.name(knock.who))
                warning = _("That name already has a phone.") if self.online[Holder(knock.who)] else ""
                pleas.append(PendingRequest(position.name(knock.who), f"{text} {warning}".rstrip(), knock.number))
        for who, request in open_requests(position).items():
            name = position.name(who)
            lines = f"{local(ACCEPT)} {quoted(name)}", f"{local(DECLINE)} {quoted(name)}"
            pleas.append(
                PendingRequest(name, _("{name} asks: {move}", name=name, move=tell_gist(request)), lines=lines)
            )
        return pleas

    def answer(self, plea: PendingRequest, is_accepted: bool) -> None:
        """From the laptop."""
        if plea.knock is None:
            self.host.run(plea.lines[0 if is_accepted else 1])
        else:
            self.answer_knock(plea.knock, is_accepted)

    def answer_knock(self, number: int, is_accepted: bool) -> None:
        self.door.answer(number, is_accepted)
        self.tell_listeners()
