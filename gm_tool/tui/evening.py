"""The evening that is open on the screen, with all that lasts as long as it does."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.command import Command
from gm_tool.core.model.hand import PersonId
from gm_tool.session.host import Host
from gm_tool.session.preferences import remember_table, return_to_table
from gm_tool.session.saves.paths import SAVE_SUFFIX
from gm_tool.session.session import Session
from gm_tool.session.views.view import View
from gm_tool.tui.coach import Coach
from gm_tool.tui.secrecy import Secrecy


class OpenEvening:
    def __init__(self, session: Session, coach: Coach | None = None) -> None:
        self.host, self.session = Host(session), session
        self.coach = coach
        """It leads an evening that is not kept."""
        self.was_welcomed = False
        """Whether a new session's questions were waved away."""
        return_to_table(session)
        self._table_remembered = session.state.focus

    @classmethod
    def coached(cls, coach: Coach, commands: Sequence[Command], seed: int | None) -> Self:
        path = Path(coach.folder.name) / f"{local(coach.name)}{SAVE_SUFFIX}"
        return cls(Session.open(str(path), create=True, seed=seed, extra_commands=commands), coach)

    @property
    def player(self) -> PersonId | None:
        """Whoever plays from this keyboard, and so sees their own cards."""
        return self.coach.player(self.session) if self.coach else None

    def view(self, secrecy: Secrecy) -> View:
        with self.host.lock:
            if secrecy is Secrecy.USUAL and (player := self.player) is not None:
                view = self.session.view(player, secrecy.reach)
                return view if view.legal else replace(view, prompt=self.session.prompt())
            return self.session.view(secrecy.viewer, secrecy.reach)

    def tend(self) -> bool:
        """The chores for an idle moment. True if there is something new to show."""
        self._remember_table()
        return self.host.tend()

    def close(self) -> str:
        """Says where the evening went, if its save was lost."""
        self._remember_table()
        self.host.close()
        if self.coach:
            self.coach.folder.cleanup()
        return "" if self.coach else self.host.guard.last_words

    def _remember_table(self) -> None:
        if self._table_remembered != self.session.state.focus and not self.coach:
            self._table_remembered = self.session.state.focus
            remember_table(self.session)
