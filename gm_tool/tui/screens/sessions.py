"""Resuming a session, starting one, or trying the demo table."""

import time
from collections.abc import Iterator
from functools import cache, partial
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING

from gm_tool.core.language import _, current_language, language_name, languages
from gm_tool.core.text import fold
from gm_tool.session.rescue import recover_session
from gm_tool.session.summary import summary_of
from gm_tool.storage.folders import list_saves
from gm_tool.tui.screens.chooser import Candidate, Chooser
from gm_tool.tui.widgets.buttons import back_key, quit_key

if TYPE_CHECKING:
    from gm_tool.tui.app import GmApp

MOST_SESSIONS_LISTED = 12


class SessionsScreen(Chooser):
    def __init__(self, gm: "GmApp") -> None:
        self._gm, self._saves = gm, list_saves()
        self._resume = cache(self._choice_for)
        super().__init__(
            _("gm-tool: poker, Sabacc and pressure tests"),
            _("Type a name to start a session or to find one"),
            self._choices_for,
            *([back_key()] if gm.has_host else []),
            quit_key(),
        )

    def action_back(self) -> None:
        if self._gm.has_host:
            super().action_back()

    def _choices_for(self, typed: str) -> Iterator[Candidate]:
        found = sorted(
            (path for path in self._saves if fold(typed) in fold(path.stem)), key=lambda path: path.stem != typed
        )
        yield from map(self._resume, islice(found, MOST_SESSIONS_LISTED))
        if not any(path.stem == typed for path in found):
            name = typed or self._free_name()
            yield Candidate(_("Start a new session"), name, partial(self._gm.switch_to, name))
        if not typed:
            yield Candidate(_("Try the demo table"), _("Learn it in two minutes"), self._gm.start_demo)
            for code in languages():
                if code != current_language():
                    yield Candidate(language_name(code), "", partial(self._speak, code))

    def _choice_for(self, path: Path) -> Candidate:
        summary = summary_of(path)
        if summary.ok:
            return Candidate(
                _("Resume {name}", name=summary.name), summary.description, partial(self._gm.switch_to, str(path))
            )
        return Candidate(_("Recover {name}", name=summary.name), summary.error, partial(self._recover, path))

    def _free_name(self) -> str:
        taken, today = {path.stem for path in self._saves}, time.strftime("%Y-%m-%d")
        return next(name for number in count(1) if (name := f"{today}-{number}" if number > 1 else today) not in taken)

    async def _recover(self, path: Path) -> None:
        recovered, said = recover_session(path)
        await self._gm.switch_to(str(recovered), said)

    async def _speak(self, language: str) -> None:
        self._gm.speak(language)
        self.app.pop_screen()
        await self._gm.action_sessions()
