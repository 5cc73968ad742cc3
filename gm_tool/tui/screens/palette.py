"""The command palette: every command, found by any of its forms or by what it does."""

from functools import partial

from gm_tool.catalogue.games import shipped_commands
from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import fold
from gm_tool.core.language.vocabulary import local, spellings
from gm_tool.core.model.command import Command
from gm_tool.tui.screens.chooser import Candidate, Chooser, narrowed
from gm_tool.tui.screens.table import TableScreen


class Palette(Chooser):
    def __init__(self, table: TableScreen) -> None:
        self._table = table
        commands = {command.name: command for command in (*shipped_commands(), *table.session.commands())}
        awaited = [offer.move for offer in table.session.prompt().offers]
        choices = [
            Candidate(local(each.name), _(each.summary).replace("`", ""), partial(self._take, each), _forms(each))
            for each in sorted(commands.values(), key=lambda each: (each.name not in awaited, fold(local(each.name))))
        ]
        super().__init__(_("Commands"), _("Type a part of a command, or what it does"), partial(narrowed, choices))

    async def _take(self, command: Command) -> None:
        """One with no words after it is run; any other is begun in the command bar."""
        self.action_back()
        word = local(command.name)
        await self._table.action_offer(word if command.form == command.name else f"{word} ")


def _forms(command: Command) -> str:
    return " ".join([*spellings(command.name), _(command.topic.value)])
