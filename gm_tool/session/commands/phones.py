"""`phones`, `accept` and `decline`."""

from collections.abc import Callable
from functools import partial

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import DEAL, OFF, PHONES, TABLE_WORD
from gm_tool.core.language.refusal import Ambiguous, Forbidden, Illegal, some_of
from gm_tool.core.language.text import quoted
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.language.words import Words, commands_of
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Request
from gm_tool.core.model.state import GM, ONLOOKER
from gm_tool.core.people.names import find_holder, is_a_name, read_person
from gm_tool.core.table.floor import find_table
from gm_tool.session.commands.dispatch import run_command
from gm_tool.session.commands.undo import OpenSession
from gm_tool.session.requests import Answered, LeftToItself, open_requests

ACCEPT = keyword("accept")
DECLINE = keyword("decline")
REVOKE = keyword("revoke")
BADGES = keyword("badges")


def run_phones(session: OpenSession, draft: Draft, words: Words) -> None:
    """What works without the screen. The screen's own `phones` does the rest."""
    if words.accept(REVOKE):
        _revoke(session, draft, words)
    elif words.accept(DEAL):
        runs_itself = not words.accept(OFF)
        words.finish()
        draft.emit(LeftToItself(runs_itself))
    else:
        words.accept(OFF, BADGES)
        words.finish()
        if draft.actor.is_remote:
            raise Forbidden(_("That works the laptop's own screen, so type it there."))
        raise Illegal(_("That is for the screen. To serve the phones without one, run: gm-tool serve SESSION"))


def _revoke(session: OpenSession, draft: Draft, words: Words) -> None:
    """It is no step, since an `undo` must not bring a lost link back to life."""
    from gm_tool.session.links import Holder, Links

    state = draft.state
    if words.at(TABLE_WORD) and not is_a_name(state, " ".join(word.text for word in words.left)):
        words.accept(TABLE_WORD)
        holder = Holder(ONLOOKER, find_table(state, words.rest()) if words else state.focus)
        name = _("Table {name}", name=state.tables[holder.table or 0].name)
    else:
        word = words.take(_("a name"))
        who = find_holder(state, word._replace(text=f"{word.text} {words.rest()}".strip()))
        if who < 0 and who != GM:
            raise Illegal(_("{name} has no link.", name=draft.name(who)))
        holder, name = Holder(who), draft.name(who)
    if len(commands_of(words.line)) > 1:
        raise Illegal(_("`phones revoke` cannot be undone, so it stands alone on its line."))
    draft.end_preview(_("Enter replaces this link for good: {name}.", name=name))
    Links(session.timeline).revoke(holder)
    draft.answer(_("{name}: the old link no longer works. Give out the new one.", name=name))


def _take_request(draft: Draft, words: Words) -> tuple[PersonId, Request]:
    waiting = open_requests(draft)
    if words:
        who = read_person(draft.state, words)
        words.finish()
        if who not in waiting:
            raise Illegal(_("{name} is not waiting for an answer.", name=draft.name(who)))
        return who, waiting[who]
    if not waiting:
        raise Illegal(_("Nobody is waiting for an answer."))
    if len(waiting) > 1:
        raise Ambiguous(_("Several are waiting. Name one: {names}.", names=some_of(list(map(draft.name, waiting)))))
    return next(iter(waiting.items()))


def _accept(session: OpenSession, draft: Draft, words: Words) -> None:
    who, request = _take_request(draft, words)
    if request.gist != request.line:
        draft.end_preview()
    with draft.at(draft.state.table_of(who)):
        draft.emit(Answered(who, is_accepted=True))
    run_command(draft, Words.of(f"{quoted(draft.name(who))}: {request.line}"), session.commands)


def _decline(draft: Draft, words: Words) -> None:
    who, _request = _take_request(draft, words)
    with draft.at(draft.state.table_of(who)):
        draft.emit(Answered(who, is_accepted=False))


def phones_command(run: Callable[[Draft, Words], None]) -> Command:
    return Command(
        PHONES,
        run,
        Topic.PHONES,
        mark("phones [off | deal [off] | revoke NAME | badges]"),
        mark(
            "Show the code that phones join by, or stop them. `deal` lets this table's dealer deal by phone, "
            "`revoke` replaces a link, and `badges` prints everyone's own code."
        ),
        mark("phones deal"),
        keywords=(OFF, DEAL, REVOKE, BADGES),
        takes=("name",),
    )


def phone_commands(session: OpenSession) -> tuple[Command, ...]:
    return (
        phones_command(partial(run_phones, session)),
        Command(
            ACCEPT,
            partial(_accept, session),
            Topic.PHONES,
            mark("accept [NAME]"),
            mark("Allow what a player asked for from a phone or a chat: a staked thing, or a sleeve."),
            mark("accept Anna"),
            takes=("name",),
        ),
        Command(
            DECLINE,
            _decline,
            Topic.PHONES,
            mark("decline [NAME]"),
            mark("Turn down what a player asked for. They choose again."),
            mark("decline Anna"),
            takes=("name",),
        ),
    )
