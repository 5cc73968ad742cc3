"""The screen's own `phones`."""

from collections.abc import Callable
from functools import partial

from textual.app import App

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import OFF, PHONES
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command
from gm_tool.core.model.draft import Draft
from gm_tool.session.commands.phones import BADGES, phones_command, run_phones
from gm_tool.session.session import Session


def screen_phones_command(app: App[None], session: Callable[[], Session]) -> Command:
    def run(draft: Draft, words: Words) -> None:
        if draft.actor.is_remote or (words and not words.at(OFF, BADGES)):
            run_phones(session(), draft, words)
            return
        what = words.accept(OFF, BADGES) or PHONES
        words.finish()
        promises = {
            PHONES: _("Enter starts the server for phones, and shows the code to scan."),
            OFF: _("Enter stops the server. The links will work again once it is started."),
            BADGES: _("Enter prints a badge for everyone, with their own code."),
        }
        draft.end_preview(promises[what])
        draft.effects.append(partial(app.run_action, ("app", "phones", (what,))))

    return phones_command(run)
