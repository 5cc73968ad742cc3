"""The intents that are data alone: each is a plain line with fields in it, such as `{who}: bet {amount:stake}`."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import ALL, LOCK, OWE, PAID, PAY, PUT, SETTLE, STAND, SWAP, TRADE
from gm_tool.core.language.refusal import Malformed, Refusal, two_readings
from gm_tool.core.model.hand import PersonId
from gm_tool.core.people.debts import LEND
from gm_tool.core.people.names import declined_payer
from gm_tool.core.table import flow
from gm_tool.core.table.bet_range import ALL_IN, BET, CALL, CHECK, FOLD, RAISE
from gm_tool.spoken.intents.forms import FORMS, NoOrder
from gm_tool.spoken.line import Named
from gm_tool.spoken.order import Keyword, Listing, Order, Orders, as_line, order
from gm_tool.spoken.said import Said
from gm_tool.spoken.sentences import Intent
from gm_tool.spoken.slots.people import by_name
from gm_tool.spoken.things import known_thing

_PIECE = re.compile(r"\[(\w+) \{([\w:]+)\}\]|\{([\w:]+)\}|(\S+)")
_NEVER_DECLINED = (CHECK, CALL, BET, RAISE, ALL_IN, FOLD, PUT, SWAP, TRADE, LOCK)
"""`Борису отвечает` is somebody else's call, whereas `Борису две` is his own draw."""
_FROM_ONE_TO_ANOTHER = (OWE, PAY, PAID, SETTLE, LEND)
_FOR_EVERYONE = (CHECK, CALL, STAND)
"""The moves that take `all`."""
_REASONS = {
    "two_ways": mark("That can be read in two ways."),
    "new_table": mark("That would make a new table."),
    "whose_move": mark("Whose move is it? Put the name first."),
    "for_whom": mark("That says for whom, but not to whom."),
    "stack_or_change": mark("That may be the whole stack, or a change to it."),
}


class _Argument(NamedTuple):
    keyword: str
    """It stands before the field's value, or alone if there is no field."""
    field: str
    form: str


@cache
def _parsed(command: str) -> tuple[_Argument, ...]:
    arguments = []
    for keyword, marked, bare, word in _PIECE.findall(command):
        field, _colon, form = (marked or bare).partition(":")
        arguments.append(_Argument(keyword or word, field, form))
    return tuple(arguments)


def orders_of(line: str, said: Said) -> Orders | None:
    """None if a field cannot take the form that it needs."""
    orders: list[Order] = []
    for command in filter(None, line.split("; ")):
        mover, _colon, spelled = command.rpartition("}: ")
        if (words := _words(spelled, said)) is None:
            return None
        if NoOrder in words:
            continue
        name, *arguments = words
        name = name.word if isinstance(name, Keyword) else str(name)
        if mover != "{who":
            orders.append(checked_pair(said, order(name, *arguments, mover=said.get(mover[1:]))))
        elif made := moves(said, name, *arguments):
            orders += made
        else:
            return None
    return tuple(orders)


def _words(command: str, said: Said) -> list[object] | None:
    words: list[object] = []
    for keyword, field, form in _parsed(command):
        if not field:
            words.append(Keyword(keyword))
            continue
        value = (Listing(said.subjects) if said.subjects else None) if field == "who" else said.get(field)
        if value is None and form != "or_last":
            continue
        if form and (value := FORMS[form](said, value)) is None:
            return None
        words += [Keyword(keyword), value] if keyword else [value]
    return words


def moves(said: Said, command: str, *arguments: object) -> Orders:
    """The same move by each of the subjects. With none, it is for whoever's turn it is."""
    if said.has("all") and command in _FOR_EVERYONE and not said.has("but") and not arguments:
        return (order(command, Keyword(ALL)),)
    movers = _everyone(said, command) if said.has("all") else said.subjects or (None,)
    orders = tuple(order(command, *arguments, mover=mover) for mover in movers)
    declined = (each for each in said.subjects if not each.is_marked and each.is_declined and not each.has_is)
    if command in _NEVER_DECLINED and (named := next(declined, None)):
        cause = _("{name} is declined, so it is unclear whose move it is.", name=named.word.text)
        raise two_readings(as_line(orders), cause=cause)
    return orders


def _everyone(said: Said, command: str) -> Iterable[Named]:
    """Those whom the table waits for. `everyone else folds` is said of those who have yet to call."""
    hand = said.state.hand
    left_out = {each.who for each in said.get("but") or ()}
    if hand is None or hand.turn is None or not left_out <= set(hand.players):
        return ()
    everyone: list[PersonId] = flow.awaited(said.position)
    if said.has("last") and said.get("last").who in everyone:
        return [by_name(said.state, who) for who in everyone[: everyone.index(said.get("last").who)]]
    if command == FOLD and not left_out:
        everyone = [who for who in everyone if hand.round.bet_of(who) < hand.round.high]
    return [by_name(said.state, who) for who in everyone if who not in left_out]


def checked_pair(said: Said, made: Order) -> Order:
    """A declined name is never the one who owes or pays: `Анне должен Борис` is his debt."""
    if made.command not in _FROM_ONE_TO_ANOTHER or len(said.subjects) != 1 or not said.has("other"):
        return made
    subject = said.subjects[0]
    is_owner = said.has("thing") and known_thing(said.get("thing"), said.state.people[subject.who].items)
    if subject.is_marked or not subject.is_declined or subject.has_is or is_owner:
        return made
    first, second, *what = made.arguments
    swapped = order(made.command, second, first, *what)
    readings = (made, swapped) if said.get("other").is_declined else (swapped, made)
    raise two_readings(*map(str, readings), cause=declined_payer(subject.word.text))


def equally_likely(intent: Intent, said: Said) -> Refusal | None:
    readings = [orders_of(line, said) for line in intent.either]
    if not all(readings):
        return None
    lines = [as_line(orders or ()) for orders in readings]
    if intent.cause == "for_chips":
        return Malformed(_("For chips, write `{line}`.", line=lines[0])).offering(*lines)
    return two_readings(*lines, cause=reason(intent.cause))


def reason(name: str) -> str:
    return _(_REASONS[name]) if name else ""
