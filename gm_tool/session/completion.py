"""What could be typed next. A command's form says which kinds of word it takes, and a preview says which would do."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from gm_tool.core.command import Command
from gm_tool.core.position import Position
from gm_tool.core.refusal import Incomplete, Refusal
from gm_tool.core.table.moves import BET, RAISE, leeway
from gm_tool.core.text import QUOTED, QUOTES, fold, quoted, typable
from gm_tool.core.vocabulary import local, local_parts, means, spellings
from gm_tool.core.words import Words
from gm_tool.session.catalogue import games_in_play, rules_type_of
from gm_tool.session.help import help_topics
from gm_tool.session.presets import known_names
from gm_tool.session.rule_words import full_key
from gm_tool.session.session import Session
from gm_tool.session.setup import SET
from gm_tool.storage.preset_files import local_name
from gm_tool.storage.rule_values import describe_keys

MOST_TRIED = 24
_OPENING_QUOTES = "".join(QUOTES)
_PIECE = re.compile(rf"{QUOTED}|[{_OPENING_QUOTES}].*|[^\s;,:+*{_OPENING_QUOTES}]+|.")
_SEPARATORS = " ;,:+*"


class Completions(NamedTuple):
    before: str = ""
    """The line without its unfinished word."""
    words: tuple[str, ...] = ()
    command: Command | None = None
    """The one that is being typed, once that is clear."""

    def line_with(self, word: str) -> str:
        return f"{self.before}{word} "


def complete(session: Session, line: str) -> Completions:
    pieces = _PIECE.findall(line)
    begun = pieces.pop() if pieces and pieces[-1] not in _SEPARATORS else ""
    before = "".join(pieces)
    own = "".join(pieces[len(pieces) - pieces[::-1].index(";") :] if ";" in pieces else pieces).strip()
    command = _command_of(session, own)
    if command is None:
        first_words = _first_words(session, begun, after_name=own.endswith(":")) if own[-1:] in ("", ":") else ()
        return Completions(before, _starting(begun, first_words), session.commands().find(begun))
    found = _starting(begun, _candidates(session, command, own, begun))
    return Completions(before, tuple(word for word in found if _would_do(session, before + word)), command)


def _command_of(session: Session, text: str) -> Command | None:
    try:
        return session.commands().read(session.state, Words.of(text))[1]
    except Refusal:
        return None


def _starting(begun: str, words: Iterable[str]) -> tuple[str, ...]:
    start = fold(begun.lstrip(_OPENING_QUOTES))
    found = (word for word in words if fold(word.lstrip(_OPENING_QUOTES)).startswith(start))
    return tuple(dict.fromkeys(islice(found, MOST_TRIED)))


def _would_do(session: Session, line: str) -> bool:
    try:
        session.preview(line)
    except Refusal as refusal:
        return isinstance(refusal, Incomplete)
    return True


def _forms(words: Iterable[str], begun: str) -> Iterator[str]:
    """One form of each word: the user's language's, unless another has been begun."""
    for word in words:
        yield from _starting(begun, (local(word), *spellings(word)))[:1]


def _first_words(session: Session, begun: str, after_name: bool) -> Iterator[str]:
    """The moves that the table is waiting for come first."""
    awaited = [offer.move for offer in session.prompt().offers]
    commands = sorted(session.commands(), key=lambda command: command.name not in awaited)
    yield from _forms((each.name for each in commands if each.takes_name or not after_name), begun)
    if not after_name:
        yield from (f"{name}:" for name in _names(session.position))


def _names(position: Position) -> Iterator[str]:
    return (typable(person.name) for person in sorted(position.state.people, key=lambda person: not person.seated))


def _things(position: Position) -> Iterator[str]:
    state = position.state
    yield from (quoted(each.thing.text) for each in state.unawarded)
    yield from (quoted(text) for debt in state.debts for text in debt.described)
    yield from (quoted(item) for person in state.people for item in person.items)


def _stats(position: Position) -> Iterable[str]:
    return map(typable, position.state.stat_names)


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


def _amounts(position: Position) -> Iterable[str]:
    """A few round bets, for a GM who plays by mouse."""
    if not (hand := position.state.hand) or hand.turn is None:
        return ()
    may = leeway(position, hand.turn)
    steps = (1, 2, 3, 5) if hand.for_wishes else (5, 10, 20, 50, 100)
    return map(str, sorted({may.least, *(may.high + step for step in steps)}))


def _candidates(session: Session, command: Command, typed: str, begun: str) -> Iterable[str]:
    position = session.position
    if command.name == SET:
        return _rule_words(position, typed, begun)
    if typed.endswith(("+", "*")):
        return _stats(position)
    form = command.form.partition(command.name)[2]
    kinds: dict[str, Callable[[], Iterable[str]]] = {
        r"PRESET": lambda: _presets(position, begun),
        r"COMMAND": lambda: help_topics(position.state, session.commands()),
        r"NAME:": lambda: (f"{name}:" for name in _names(position)) if begun else (),
        r"NAME(?!:)|FROM|OLD": lambda: _names(position),
        r"KEY": lambda: _stats(position),
        r"THING|ITEM|wish": lambda: _things(position),
    }
    own = (
        word for game in games_in_play(position.state) if command in game.commands for word in game.own_words(position)
    )
    return chain(
        _amounts(position) if command.name in (BET, RAISE) and not begun else (),
        _forms(command.keywords, begun),
        map(_as_one_word, own),
        *(words() for pattern, words in kinds.items() if re.search(pattern, form)),
    )


def _as_one_word(text: str) -> str:
    return quoted(text) if re.search(r"[\s;,:]", text) else text
