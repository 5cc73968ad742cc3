"""Resuming a session, starting one, or trying the demo table."""

import time
from collections.abc import Awaitable, Iterator
from functools import cache, partial
from itertools import count, islice
from pathlib import Path

from gm_tool.core.language.catalog import _, _p, current_language, language_name, languages
from gm_tool.core.language.text import fold
from gm_tool.core.language.vocabulary import means
from gm_tool.session.saves.paths import list_saves
from gm_tool.session.saves.rescue import recover_session
from gm_tool.session.saves.summary import summary_of
from gm_tool.tui.commands import QUIT
from gm_tool.tui.screens.chooser import Candidate, Chooser
from gm_tool.tui.widgets.buttons import back_key, quit_key

MOST_SESSIONS_LISTED = 12


class SessionsScreen(Chooser):
    def __init__(self, can_go_back: bool) -> None:
        self._can_go_back, self._saves = can_go_back, list_saves()
        self._resume = cache(self._choice_for)
        super().__init__(
            _("gm-tool: poker, Sabacc and pressure tests"),
            _("Type a name to start a session or to find one"),
            self._choices_for,
            *([back_key()] if can_go_back else []),
            quit_key(),
        )

    def action_back(self) -> None:
        if self._can_go_back:
            super().action_back()

    def _do(self, action: str, *arguments: str) -> Awaitable[object]:
        return self.app.run_action(("app", action, arguments))

    def _choices_for(self, typed: str) -> Iterator[Candidate]:
        if means(typed, QUIT) and not any(path.stem == typed for path in self._saves):
            yield Candidate(_p("key", "Quit"), "", self.app.exit)
        found = sorted(
            (path for path in self._saves if fold(typed) in fold(path.stem)), key=lambda path: path.stem != typed
        )
        yield from map(self._resume, islice(found, MOST_SESSIONS_LISTED))
        if not any(path.stem == typed for path in found):
            name = typed or self._free_name()
            yield Candidate(_("Start a new session"), name, partial(self._do, "open", name))
        if not typed:
            yield Candidate(_("Try the demo table"), _("Learn it in two minutes"), partial(self._do, "demo"))
            yield Candidate(_("Practise against NPCs"), _("Any card game, by yourself"), partial(self._do, "practise"))
            for code in languages():
                if code != current_language():
                    yield Candidate(language_name(code), "", partial(self._speak, code))

    def _choice_for(self, path: Path) -> Candidate:
        summary = summary_of(path)
        if summary.ok:
            return Candidate(
                _("Resume {name}", name=summary.name), summary.description, partial(self._do, "open", str(path))
            )
        return Candidate(_("Recover {name}", name=summary.name), summary.error, partial(self._recover, path))

    def _free_name(self) -> str:
        taken, today = {path.stem for path in self._saves}, time.strftime("%Y-%m-%d")
        return next(name for number in count(1) if (name := f"{today}-{number}" if number > 1 else today) not in taken)

    async def _recover(self, path: Path) -> None:
        recovered, said = recover_session(path)
        await self._do("switch_to", str(recovered), said)

    async def _speak(self, language: str) -> None:
        await self._do("speak", language)
        self.app.pop_screen()
        await self._do("sessions")
