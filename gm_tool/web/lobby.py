"""The server's side of the host: whose link is whose, and moves as they come in."""

import secrets
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from gm_tool.catalogue.games import find_game
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Forbidden, Refusal, Stale
from gm_tool.core.model.draft import Actor, Slow
from gm_tool.core.model.event import FromDesk
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM, ONLOOKER, State
from gm_tool.core.model.table import FIRST_TABLE
from gm_tool.session.commands.rights import choice_token
from gm_tool.session.history.codec import decode_events
from gm_tool.session.history.log import log_entry
from gm_tool.session.history.timeline import Timeline
from gm_tool.session.host import Host
from gm_tool.session.links import Holder, Links, holders
from gm_tool.session.reply import Reply, framed
from gm_tool.session.requests import choice_of_gm
from gm_tool.session.views.news import NewsFeed, reply_for_player
from gm_tool.web import limits
from gm_tool.web.door import Door

GM_LINES_REMEMBERED = 1000


def closed_table() -> Stale:
    return Stale(_("That table has closed. Choose another, and send the line again."))


def _latest_requests(timeline: Timeline) -> set[str]:
    rows = timeline.save.entries(max(timeline.last.id - limits.ROWS_SEARCHED_FOR_IDS, 0))
    marks = (event for row in rows for event in decode_events(row.events)[:1])
    return {mark.request for mark in marks if isinstance(mark, FromDesk) and mark.request}


class Lobby:
    def __init__(self, host: Host) -> None:
        self.host, self.door = host, Door()
        with host.lock:
            self.links = Links(host.session.timeline)
            self.news = NewsFeed(host.session.timeline)
            self._made_before_start = _latest_requests(host.session.timeline)
        self.origin = ""
        self.online: Counter[Holder] = Counter()
        """How many pages each holder has open. One who has had a page keeps their entry."""
        self.listeners: list[Callable[[], object]] = []
        """Each is called when the evening moves on, or a phone comes, goes or knocks; on whichever thread."""
        self.moves_under_way = 0
        self.gm_table: TableId = FIRST_TABLE
        """Where the GM's link has turned, for programs whose requests name neither a table nor a desk."""
        self._run, self._gm_lines = secrets.token_hex(4), 0
        self._gm_answered: deque[tuple[str, str, TableId, str]] = deque(maxlen=GM_LINES_REMEMBERED)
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
        """Only the GM may choose one. Someone with no seat looks at the table of their scene."""
        state, who = self.state, holder.who
        if who == GM:
            return self.gm_table if chosen is None else chosen
        if holder.table is not None:
            return holder.table
        if who not in state.people.by_id:
            return FIRST_TABLE
        if (seat := state.people[who].table) is not None:
            return seat
        scenes = (number for number, table in state.tables.items() if table.scene and who in table.scene.order)
        return state.at(next(scenes, FIRST_TABLE)).table_of(who)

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

    def seen(self, holder: Holder, position: Position, tables: Iterable[TableId]) -> str:
        """The GM's token stands for the choice at each of the `tables` that they are shown."""
        if holder.who == GM:
            choices = "-".join(choice_of_gm(position.looking_at(number)) for number in tables)
            return f"{choices}.{self._run}.{self._gm_lines}"
        return choice_token(position, holder.who) if holder.who >= 0 else "onlooker"

    def move(self, actor: Actor, line: str, seen: str | None, previewed: str | None = None) -> Reply:
        """It waits for the disk, so it is not for the event loop's thread."""
        if actor.who == ONLOOKER:
            raise Forbidden(_("A table's link only watches. Pick your name to get your own."))
        if actor.request in self._made_before_start:
            reply = self._told_again(actor)
        elif actor.who == GM:
            reply = self._gm_move(actor, line, seen, previewed)
        else:
            reply = self._player_move(actor, line, seen or "")
        return reply if actor.who == GM else reply_for_player(reply, self.position(Holder(actor.who)), actor.who)

    def _told_again(self, actor: Actor) -> Reply:
        """The first answer went with the program that gave it, so a recent step is told anew from the save."""
        for moment in reversed(list(self.host.session.timeline.recent)):
            if FromDesk(actor.desk, actor.request) in moment.events[:1]:
                table = actor.table if actor.who == GM else moment.before.table_of(actor.who)
                told = log_entry(moment, actor.who).told
                return framed(told, moment.before.at(table), moment.after.at(table), actor.who)
        return Reply(_("That has been done already."), table=actor.table, acted_at=actor.table)

    def _player_move(self, actor: Actor, line: str, seen: str) -> Reply:
        try:
            return self.host.submit(actor, line, seen)
        except Stale:
            self._check_allowed(actor, line)
            raise

    def _check_allowed(self, actor: Actor, line: str) -> None:
        """To look again would not help someone who may never do this."""
        try:
            self.host.session.preview(line, actor=actor)
        except Refusal as refusal:
            if isinstance(refusal, Forbidden):
                raise

    def _gm_move(self, actor: Actor, line: str, seen: str | None, previewed: str | None) -> Reply:
        try:
            with self._gm_lock, self.host.lock:
                self.host.poll()
                self._check_as_seen(actor, line, seen)
                reply = self.host.make(actor, line, previewed=previewed)
                self._gm_lines += 1
                self._gm_answered.append((seen or "", actor.desk, actor.table, line))
        except Slow:
            return replace(self.host.session.ask(line, actor), acted_at=actor.table)
        self.tell_listeners()
        return reply

    def _check_as_seen(self, actor: Actor, line: str, seen: str | None) -> None:
        """A line that changes nothing at the table leaves its choice as it was, so repeats are told by the line."""
        if actor.table not in self.state.tables:
            raise closed_table()
        if seen is None:
            return
        choices, _dot, rest = seen.partition(".")
        is_current = choice_of_gm(self.position(Holder(GM), actor.table)) in choices.split("-")
        if (
            not (is_current and rest.startswith(self._run))
            or (seen, actor.desk, actor.table, line) in self._gm_answered
        ):
            raise Stale(_("The table has moved on since you looked. Look again, and choose."))
