"""What waits for the GM's yes: phones that ask for a seat, and players' requests."""

from contextlib import suppress
from dataclasses import dataclass, field

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ADD, IN
from gm_tool.core.language.refusal import Illegal, Refusal, Stale
from gm_tool.core.language.text import QUOTES, quoted, tidy
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.draft import Actor
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Request, TableId
from gm_tool.core.model.state import GM, State
from gm_tool.core.model.table import MAIN_DESK
from gm_tool.session.commands.phones import ACCEPT, DECLINE
from gm_tool.session.links import Holder
from gm_tool.session.requests import open_requests, tell_gist
from gm_tool.web.door import Knock
from gm_tool.web.lobby import Lobby


@dataclass(frozen=True)
class Plea:
    name: str
    text: str
    knock: int | None = None
    """The number of a phone that asks for a seat."""
    lines: tuple[str, str] = ("", "")
    """For a request, the lines that accept and decline it."""
    previewed: str | None = field(default=None, compare=False)
    """Holds a yes to the request that was read."""


def pleas_of(lobby: Lobby) -> list[Plea]:
    knocks = [_of_knock(lobby, knock) for knock in lobby.door.waiting() if stands(lobby, knock)]
    requests = open_requests(lobby.position(Holder(GM)))
    return knocks + [_of_request(lobby, who, request) for who, request in requests.items()]


def _place(state: State, table: TableId | None) -> str:
    return f"[{state.tables[table].name}] " if table in state.tables and len(state.tables) > 1 else ""


def _of_knock(lobby: Lobby, knock: Knock) -> Plea:
    state, who = lobby.state, _person(lobby, knock)
    if who is None:
        remark = _("That is a new name, and yes adds it.")
    elif lobby.online[Holder(who)]:
        remark = _("That name already has a phone.")
    elif Holder(who) in lobby.online or who in state.moves_made or state.people[who].npc:
        # Players read the laptop's screen as they scan it, so an NPC is not told from a phone that is asleep.
        remark = _("Careful: that name is played already, on a sleeping phone or by the app.")
    else:
        remark = "" if state.people[who].has_seat else _("Yes also seats them.")
    asks = _("Phone {number} says it is {name}.", number=knock.number, name=knock.name)
    return Plea(knock.name, f"{_place(state, knock.table)}{asks} {remark}".rstrip(), knock.number)


def _of_request(lobby: Lobby, who: PersonId, request: Request) -> Plea:
    state, person = lobby.state, lobby.state.people[who]
    lines = f"{local(ACCEPT)} {quoted(person.name)}", f"{local(DECLINE)} {quoted(person.name)}"
    text, token = _("{name} asks: {move}", name=person.name, move=tell_gist(request)), None
    with suppress(Refusal):
        preview = lobby.host.session.preview(lines[0], actor=Actor(GM, state.table_of(who), is_remote=True))
        text, token = f"{text} → {preview.reply.say}" if preview.reply.say else text, preview.token
    return Plea(person.name, _place(state, person.table) + text, lines=lines, previewed=token)


def _person(lobby: Lobby, knock: Knock) -> PersonId | None:
    holder = lobby.links.holder_of(knock.key, lobby.state) if knock.key else None
    return holder.who if holder else None


def stands(lobby: Lobby, knock: Knock) -> bool:
    """False once the table has closed, the link was replaced, or the name has been taken or seated elsewhere."""
    state, who = lobby.state, _person(lobby, knock)
    if knock.answer != "waiting":
        return knock.answer == "declined" or who is not None
    if knock.table not in state.tables:
        return False
    if who is None:
        return not knock.key and knock.name.casefold() not in state.people.by_name
    return state.people[who].table in (knock.table, None)


def ask_for_seat(lobby: Lobby, name: str, table: TableId, address: str) -> str:
    """Gives the phone's ticket."""
    state, name = lobby.state, tidy(name)
    who = state.people.by_name.get(name.casefold())
    if who is None:
        _check_new_name(lobby, name, table)
        return lobby.door.knock(name, table, "", address)
    if state.people[who].table not in (table, None) or state.people[who].is_extra:
        raise Illegal(_("Nobody of that name sits at this table. Ask the GM to seat you."))
    return lobby.door.knock(state.people[who].name, table, lobby.links.key_of(Holder(who), state) or "", address)


def _check_new_name(lobby: Lobby, name: str, table: TableId) -> None:
    """The name goes into a line of the GM's, which must add this one person and do nothing else."""
    if any(letter in mark + ends for mark, ends in QUOTES.items() for letter in name):
        raise Illegal(_("Write your name without quotation marks."))
    lobby.host.session.preview(f"{ADD} {quoted(name)}", actor=Actor(GM, table, is_remote=True))


def answer_knock(lobby: Lobby, number: int, is_accepted: bool, desk: str = MAIN_DESK) -> None:
    """To let someone in may take a step, so it is not for the event loop's thread."""
    with lobby.host.lock:
        knock = next((each for each in lobby.door.waiting() if each.number == number and stands(lobby, each)), None)
        if knock is None:
            raise Stale(_("That phone is no longer waiting."))
        lobby.door.answer(number, _seat(lobby, knock, desk) if is_accepted else None)
    lobby.tell_listeners()


def _seat(lobby: Lobby, knock: Knock, desk: str) -> str | None:
    """Gives their key."""
    who, actor = _person(lobby, knock), Actor(GM, knock.table, is_remote=True, desk=desk)
    if who is None:
        lobby.host.make(actor, f"{local(ADD)} {quoted(knock.name)}")
        who = lobby.state.people.next_id - 1
    elif not lobby.state.people[who].has_seat:
        lobby.host.make(actor, f"{local(IN)} {quoted(lobby.state.people[who].name)}")
    return lobby.links.key_of(Holder(who), lobby.state)


def answer_from_laptop(lobby: Lobby, plea: Plea, is_accepted: bool) -> None:
    if plea.knock is not None:
        answer_knock(lobby, plea.knock, is_accepted)
    elif is_accepted:
        lobby.host.submit(lobby.host.session.keyboard, plea.lines[0], previewed=plea.previewed)
    else:
        lobby.host.run(plea.lines[1])
