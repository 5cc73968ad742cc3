"""What could be typed next. A command says which kinds of word it takes, and a preview says which would do."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from gm_tool.catalogue.games import games_in_play, rules_type_of
from gm_tool.catalogue.presets import full_key, known_names
from gm_tool.core.language.declension import words_of
from gm_tool.core.language.refusal import Incomplete, Refusal
from gm_tool.core.language.text import QUOTED, QUOTES, fold, quoted, typable
from gm_tool.core.language.vocabulary import forms_to_suggest, local_parts, means
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Kind
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.people.lookup import LONGEST_NAME, look_up
from gm_tool.core.people.names import begins_a_name
from gm_tool.core.table import flow
from gm_tool.core.table.bet_range import BET, RAISE
from gm_tool.session.commands.help import help_topics, topics_in_use
from gm_tool.session.session import Session
from gm_tool.storage.presets.shipped import local_name
from gm_tool.storage.presets.values import describe_keys

MOST_TRIED = 24
_OPENING_QUOTES = "".join(QUOTES)
_PIECE = rf"{QUOTED}|[{_OPENING_QUOTES}].*|[^\s;,:+*{_OPENING_QUOTES}]+|."
_SEPARATORS = " ;,:+*"


class Completions(NamedTuple):
    before: str = ""
    """The line without its unfinished word."""
    words: tuple[str, ...] = ()
    """What that word may be. For a refused line, they are the whole lines that it may have meant."""
    command: Command | None = None
    """The one that is being typed, once that is clear."""
    refusal: Refusal | None = None
    """That of the whole line, if it was tried, so that the preview need not read it again."""

    def line_with(self, word: str) -> str:
        return f"{self.before}{word} "


def complete(session: Session, line: str) -> Completions:
    before, begun = _split(session, line)
    own = _last_command(before)
    command = _command_of(session, own)
    if command:
        found = _starting(begun, _arguments(session, command, own, begun))
        words = tuple(word for word in found if _would_do(session, before + word))
    elif own[-1:] in ("", ":"):
        words = _starting(begun, _first_words(session, begun, after_name=bool(own)))
    else:
        words = _after_name(session, before, own, begun)
    command = command or session.commands().find(begun)
    refusal = _refusal(session, line) if set(words) <= {begun} and begun else None
    if refusal and refusal.readings:
        return Completions("", refusal.readings, command, refusal)
    return Completions(before, words, command, refusal)


def _split(session: Session, line: str) -> tuple[str, str]:
    """What stays, and the unfinished word. The earlier words of a name are part of it."""
    pieces = re.findall(_PIECE, line)
    if not pieces or pieces[-1] in _SEPARATORS:
        return line, ""
    count = 1
    for longer in range(3, min(len(pieces), 2 * LONGEST_NAME) + 1, 2):
        if pieces[1 - longer] != " ":
            break
        if begins_a_name(session.state, "".join(pieces[-longer:])):
            count = longer
    return "".join(pieces[:-count]), "".join(pieces[-count:])


def _last_command(text: str) -> str:
    pieces = re.findall(_PIECE, text)
    start = len(pieces) - pieces[::-1].index(";") if ";" in pieces else 0
    return "".join(pieces[start:]).strip()


def _command_of(session: Session, text: str) -> Command | None:
    try:
        return session.commands().read(session.state, Words.of(text))[1]
    except Refusal:
        return None


def _starting(begun: str, words: Iterable[str]) -> tuple[str, ...]:
    """A name or a thing is found from any of its words."""
    start = fold(begun.lstrip(_OPENING_QUOTES))

    def is_begun(text: str) -> bool:
        parts = words_of(text) if text[0] in QUOTES else ()
        return any(part.startswith(start) for part in (fold(text.lstrip(_OPENING_QUOTES)), *parts))

    return tuple(dict.fromkeys(islice(filter(is_begun, words), MOST_TRIED)))


def _refusal(session: Session, line: str) -> Refusal | None:
    try:
        session.preview(line)
    except Refusal as refusal:
        return refusal
    return None


def _would_do(session: Session, line: str) -> bool:
    return isinstance(_refusal(session, line), Incomplete | None)


def _forms(words: Iterable[str], begun: str) -> Iterator[str]:
    """One form of each word, in the user's language or the alphabet that has been begun."""
    for word in words:
        yield from _starting(begun, forms_to_suggest(word, begun))[:1]


def _first_words(session: Session, begun: str, after_name: bool) -> Iterator[str]:
    """The moves that the table is waiting for come first, and what the evening does not use comes last."""
    awaited, in_use = [offer.move for offer in session.prompt().offers], topics_in_use(session.state)
    commands = sorted(session.commands(), key=lambda command: command.name not in awaited)
    commands = [command for command in commands if command.takes_name or not after_name]
    yield from _forms((each.name for each in commands if each.topic in in_use), begun)
    if not after_name:
        yield from (f"{name}:" for name in _names(session.position))
    if len(begun) > 1:
        yield from _forms((each.name for each in commands if each.topic not in in_use), begun)


def _after_name(session: Session, before: str, own: str, begun: str) -> tuple[str, ...]:
    """In a spoken line: a move, a stat or an action straight after the name, and later whatever would do."""
    position = session.position
    if look_up(position.state, own.strip(_OPENING_QUOTES + "".join(QUOTES.values()))):
        moves = (each.name for each in session.commands() if each.kind is Kind.MOVE)
        found = _starting(begun, _forms(moves, begun))
        actions = _starting(begun, _own_words(position)) if position.state.shows_tests else ()
        stats = _starting(begun, _stats(position)) if begun or position.state.shows_tests else ()
        return (*(word for word in (*found, *actions) if _would_do(session, before + word)), *stats)
    if own.endswith(("+", "*")):
        return _starting(begun, _stats(position))
    is_word = len(begun) > 1 and not begun[0].isdigit()
    return _starting(begun, chain(_names(position), _things(position))) if is_word else ()


def _names(position: Position) -> Iterator[str]:
    return (typable(person.name) for person in sorted(position.state.people, key=lambda person: not person.seated))


def _things(position: Position) -> Iterator[str]:
    state = position.state
    yield from (quoted(each.thing.text) for each in state.unawarded)
    yield from (quoted(text) for debt in state.debts for text in debt.described)
    yield from (quoted(item) for person in state.people for item in person.items)


def _hands(position: Position) -> Iterator[str]:
    return (label.lower().replace(" ", "-") for label in position.table_game.hand_names.values())


def _stats(position: Position) -> Iterable[str]:
    return map(typable, position.state.stat_names)


def _own_words(position: Position, command: Command | None = None) -> Iterator[str]:
    for game in games_in_play(position.state):
        if command is None or command in game.commands:
            yield from map(_as_one_word, game.own_words(position))


def _presets(position: Position, begun: str) -> Iterator[str]:
    for name in sorted(known_names(position.state)):
        yield from _starting(begun, map(_as_one_word, (local_name(name), name)))[:1]


def _rule_words(position: Position, typed: str, begun: str) -> Iterator[str]:
    """The keys for `set`, or the values of the key that has been typed."""
    for slot, name in position.state.chosen.items():
        for key, _meaning, values in describe_keys(rules_type_of(position.state.presets[name].game)):
            if len(typed.split()) == 1:
                yield from _starting(begun, (local_parts(full_key(slot, key), "."), full_key(slot, key)))[:1]
            elif means(typed.rpartition(" ")[2].rpartition(".")[2], key):
                yield from _forms(values, begun)


def _options(position: Position, command: Command) -> list[Option]:
    """The legal ways to make this move. People say `bet` and `raise` for each other."""
    if not (hand := position.state.hand) or hand.turn is None:
        return []
    moves = (BET, RAISE) if command.name in (BET, RAISE) else (command.name,)
    return [option for option in flow.legal(position, hand.turn) if option.move in moves]


def _numbers(position: Position, option: Option) -> Iterable[int]:
    """Every count, or a few round bets for a GM who plays by mouse."""
    if option.takes == "count":
        return range(option.least, (option.most or 0) + 1)
    if option.takes != "amount":
        return ()
    hand = position.hand
    steps = (1, 2, 3, 5) if hand.for_wishes else (5, 10, 20, 50, 100)
    amounts = sorted({option.least, *(hand.round.high + step for step in steps)})
    return (amount for amount in amounts if option.least <= amount <= (option.most or amount))


def _arguments(session: Session, command: Command, typed: str, begun: str) -> Iterator[str]:
    position = session.position
    if typed.endswith(("+", "*")) and "rule" not in command.takes:
        yield from _stats(position)
        return
    for option in () if begun else _options(position, command):
        yield from map(str, _numbers(position, option))
    yield from _forms(command.keywords, begun)
    yield from _own_words(position, command)
    kinds: dict[str, Callable[[], Iterable[str]]] = {
        "label": lambda: (f"{name}:" for name in _names(position) if begun),
        "name": lambda: _names(position) if "label" not in command.takes or ":" in typed else (),
        "stat": lambda: _stats(position),
        "thing": lambda: _things(position),
        "hand": lambda: _hands(position) if len(begun) > 1 else (),
        "preset": lambda: _presets(position, begun),
        "topic": lambda: help_topics(position.state, session.commands()),
        "rule": lambda: _rule_words(position, typed, begun),
        "table": lambda: (_as_one_word(table.name) for table in position.state.tables.values()),
    }
    for kind in command.takes:
        yield from kinds[kind]()


def _as_one_word(text: str) -> str:
    return quoted(text) if re.search(r"[\s;,:]", text) else text
