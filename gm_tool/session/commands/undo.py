"""Commands that look back or look things up: `undo`, `redo`, `copy` and `help`."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from gm_tool.catalogue.commands import CommandTable
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import HELP, UNDO
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.state import State
from gm_tool.session.commands.copy import Copier
from gm_tool.session.commands.help import help_on
from gm_tool.session.history.timeline import Timeline

REDO = keyword("redo")
HERE = keyword("here")


class OpenSession(Protocol):
    """As much of a session as these commands need."""

    timeline: Timeline
    clipboard: Callable[[str], object]

    def commands(self, state: State | None = None) -> CommandTable: ...


def _undo(draft: Draft, words: Words) -> None:
    draft.undo_request = "undo here" if words.accept(HERE) else "undo"
    words.finish()


def _redo(draft: Draft, words: Words) -> None:
    words.finish()
    draft.undo_request = "redo"


def _help(session: OpenSession, draft: Draft, words: Words) -> None:
    topic = words.rest()
    if not session.commands().find(topic):
        draft.end_preview(_("The help comes after Enter."))
    draft.answer(help_on(draft, session.commands(draft.state), topic))


def recall_commands(session: OpenSession) -> tuple[Command, ...]:
    return (
        Command(
            UNDO,
            _undo,
            Topic.SESSION,
            mark("undo [here]"),
            mark(
                "Take back your last line, or with `here` this table's last. There is no limit, even after a restart."
            ),
            mark("undo"),
            short="u",
            keywords=(HERE,),
        ),
        Command(REDO, _redo, Topic.SESSION, mark("redo"), mark("Take back an undo."), mark("redo")),
        Copier(session).command(),
        Command(
            HELP,
            partial(_help, session),
            Topic.SESSION,
            mark("help [COMMAND | cards | rules]"),
            mark("List the commands, or explain one."),
            mark("help test"),
            takes=("topic",),
        ),
    )
