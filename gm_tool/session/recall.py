"""Commands that look back or look things up: `undo`, `redo`, `copy` and `help`."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Protocol

from gm_tool.core.command import Command, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.event import Telling
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, mark
from gm_tool.core.people.names import find_holder
from gm_tool.core.refusal import Illegal
from gm_tool.core.state import ONLOOKER, State
from gm_tool.core.vocabulary import keyword
from gm_tool.core.words import Words
from gm_tool.session.dispatch import CommandTable
from gm_tool.session.help import help_on
from gm_tool.session.log import retell
from gm_tool.session.prompts import current_prompt
from gm_tool.session.timeline import Timeline

UNDO = keyword("undo")
REDO = keyword("redo")
HELP = keyword("help")
COPY = keyword("copy")
HERE = keyword("here")


class Recollection(Protocol):
    """As much of a session as these commands need."""

    timeline: Timeline
    clipboard: Callable[[str], object]

    def commands(self, state: State | None = None) -> CommandTable: ...


def _undo(draft: Draft, words: Words) -> None:
    draft.retrace = "undo here" if words.accept(HERE) else "undo"
    words.finish()


def _redo(draft: Draft, words: Words) -> None:
    words.finish()
    draft.retrace = "redo"


def _help(session: Recollection, draft: Draft, words: Words) -> None:
    topic = words.rest()
    if not session.commands().find(topic):
        draft.curtain(_("The help comes after Enter."))
    draft.answer(help_on(draft, session.commands(draft.state), topic))


def _last_words(session: Recollection, draft: Draft, who: PersonId) -> str:
    """The latest whisper to a player, or for an onlooker the latest public line. It may be this very line's."""
    earlier = ([telling for _event, _position, telling in retell(moment)] for moment in session.timeline.latest_first())
    for tellings in chain([draft.tellings], earlier):
        parts = [telling.say if who == ONLOOKER else telling.whispers.get(who, "") for telling in tellings]
        if any(parts):
            prompt = current_prompt(draft) if who == ONLOOKER else None
            return " ".join(filter(None, [*parts, prompt.text if prompt else ""]))
    raise Illegal(_("Nothing has been whispered to {name}. Whispers come with `cards virtual`.", name=draft.name(who)))


def _copy(session: Recollection, draft: Draft, words: Words) -> None:
    who = find_holder(draft.state, words.take(_("a name"))) if words else ONLOOKER
    words.finish()
    draft.curtain(_("Enter copies it."))
    text = _last_words(session, draft, who)
    draft.effects.append(partial(session.clipboard, text))
    if not draft.tellings:
        draft.answer(Telling(text) if who == ONLOOKER else Telling(whispers={who: text}))


def recall_commands(session: Recollection) -> tuple[Command, ...]:
    return (
        Command(
            UNDO,
            _undo,
            Topic.SESSION,
            mark("undo [here]"),
            mark("Take back the last line, or with `here` this table's last. There is no limit, even after a restart."),
            mark("undo"),
            short="u",
            keywords=(HERE,),
        ),
        Command(REDO, _redo, Topic.SESSION, mark("redo"), mark("Take back an undo."), mark("redo")),
        Command(
            COPY,
            partial(_copy, session),
            Topic.SESSION,
            mark("copy [NAME]"),
            mark("Put the last public line, or that player's whisper, on the clipboard."),
            mark("copy Anna"),
        ),
        Command(
            HELP,
            partial(_help, session),
            Topic.SESSION,
            mark("help [COMMAND | cards | rules]"),
            mark("List the commands, or explain one."),
            mark("help test"),
        ),
    )
