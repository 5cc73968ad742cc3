"""The one host of an open session. The screen, a script and the phones' server all send their lines through it."""

import threading
from collections.abc import Callable

from gm_tool.core.model.draft import Actor, Slow
from gm_tool.session.reply import Reply
from gm_tool.session.saves.guard import SaveGuard
from gm_tool.session.session import NotSaved, Session


class Host:
    def __init__(self, session: Session, is_script: bool = False) -> None:
        self.session = session
        self.guard = SaveGuard(session, is_script)
        self.lock = threading.RLock()
        """Held for whatever reads or writes the save."""
        self.listeners: list[Callable[[], object]] = []
        """Each is called once the evening has moved on, on whichever thread moved it."""

    def run(self, line: str) -> Reply:
        """A line from the keyboard."""
        reply = self.submit(self.session.keyboard, line)
        self.session.turn_to(reply.table)
        return reply

    def run_quickly(self, line: str, previewed: str | None = None) -> Reply:
        """A line from the screen, which turns to where it acted. A calculation raises `Slow`."""
        reply = self.make(self.session.keyboard, line, previewed=previewed)
        self.session.turn_to(reply.acted_at)
        return reply

    def submit(self, actor: Actor, line: str, seen: str | None = None, previewed: str | None = None) -> Reply:
        try:
            return self.make(actor, line, seen, previewed)
        except Slow:
            return self.session.ask(line, actor)

    def make(self, actor: Actor, line: str, seen: str | None = None, previewed: str | None = None) -> Reply:
        """A calculation raises `Slow`, since it must not be worked out while the lock is held."""
        with self.lock:
            before = self.session.timeline.last
            try:
                return self.session.submit(actor, line, seen, previewed, is_hurried=True)
            except NotSaved:
                self.guard.note_failure()
                raise
            finally:
                if self.session.timeline.last != before:
                    self.guard.note_step()
                    self._tell_listeners()

    def poll(self) -> bool:
        """Whether another program has moved the evening on."""
        with self.lock:
            has_moved = self.session.poll()
        if has_moved:
            self._tell_listeners()
        return has_moved

    def tend(self) -> bool:
        """The chores for an idle moment. True if there is something new to show."""
        with self.lock:
            has_moved = self.poll()
            return self.guard.tend() or has_moved

    def close(self) -> None:
        with self.lock:
            self.guard.close()
            self.session.close()

    def _tell_listeners(self) -> None:
        for listener in self.listeners:
            listener()
