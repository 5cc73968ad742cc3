"""Running one line: each command as it is written or, if that is refused, as it would be said aloud."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_tool.catalogue.commands import CommandTable, UnknownCommand
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import AUTO, HELP, NOTE
from gm_tool.core.language.limits import check_line_length
from gm_tool.core.language.refusal import (
    Ambiguous,
    FileProblem,
    Forbidden,
    Illegal,
    OverLimit,
    Refusal,
    Unreadable,
    for_gm_only,
)
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words, commands_of
from gm_tool.core.model.draft import Draft, Paraphrase, PreviewEnd
from gm_tool.core.model.event import SentIn
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM
from gm_tool.session.commands.dispatch import CommandsAt, run_command
from gm_tool.session.npcs.commands import HOLDS
from gm_tool.session.npcs.turns import play_on
from gm_tool.session.views.prompts import prompt_of
from gm_tool.spoken import chat
from gm_tool.spoken.order import Orders, Reading, as_line

if TYPE_CHECKING:
    from gm_tool.spoken.understand import Utterance


def run_line(draft: Draft, line: str, commands_at: CommandsAt) -> None:
    check_line_length(line)
    actor, state = draft.actor, draft.state
    if actor.who != GM:
        draft.emit(SentIn(actor.who))
        _run_for_player(draft, actor.who, line, commands_at)
    elif actor.is_bot:
        said = chat.relayed(state, line)
        who = chat.speaker(state, said)
        with draft.at(state.table_of(who)):
            draft.emit(SentIn(who))
        _run_for_player(draft, who, said.words, commands_at)
    elif pasted := _pasted(draft, line, commands_at(state)):
        _run_for_player(draft, chat.speaker(state, pasted), pasted.words, commands_at)
    else:
        commands = _commands(line, commands_at(state))
        if len(commands) > 1 and not draft.is_preview:
            draft.is_hurried = False  # A calculation cannot be put off when the rest of its line must be saved.
        for words in commands:
            _run(draft, words, commands_at)
            play_on(draft, is_last=words is commands[-1])
            if draft.undo_request and (draft.events or words is not commands[-1]):
                raise Illegal(_("`undo` and `redo` stand alone on their line, with nothing after them."))


def _pasted(position: Position, line: str, table: CommandTable) -> chat.Said | None:
    """`note Anna says "call"` is a note, and `give Anna says "hi"` is refused as a gift."""
    said = chat.pasted(line)
    command = said and table.find(said.name.split()[0].rstrip(":"))
    if said and command and (command.name == NOTE or chat.called(position.state, said.name) is None):
        return None
    return said


def _commands(line: str, table: CommandTable) -> list[Words]:
    """Only a note may leave a quotation mark open."""
    commands = commands_of(line, keeps_open_quotes=True)
    for words in commands:
        if not ((command := table.at(words)) and command.name == NOTE):
            words.check_quotes()
    return commands


def _run_for_player(draft: Draft, who: PersonId, line: str, commands_at: CommandsAt) -> None:
    commands, actor = commands_of(line), draft.actor
    if len(commands) != 1:
        raise for_gm_only()
    draft.actor = replace(actor, who=who)
    try:
        with draft.at(draft.state.table_of(who)):
            _run(draft, commands[0], commands_at)
    except Refusal as refusal:
        if actor.who == GM:
            # Sent in the line's place, the readings would have the GM's rights.
            refusal.offering()
        raise
    finally:
        draft.actor = actor
    play_on(draft)


def _run(draft: Draft, words: Words, commands_at: CommandsAt) -> None:
    with _offering_whole_lines(words):
        if not commands_at(draft.state).may_be_plain(words):
            _run_spoken(draft, words, commands_at)
            return
        try:
            with _rolled_back_on_refusal(draft):
                run_command(draft, words.copy(), commands_at)
        except (OverLimit, FileProblem):
            raise
        except Refusal as refusal:
            if isinstance(refusal, Illegal | Forbidden) and _is_never_spoken(draft, words, commands_at):
                raise
            _run_spoken(draft, words, commands_at, None if isinstance(refusal, UnknownCommand) else refusal)


def _is_never_spoken(draft: Draft, words: Words, commands_at: CommandsAt) -> bool:
    """Read aloud, `holds As Ah` would show secret cards, and the GM's `auto` would draw in place of an NPC's move."""
    colon = words.index(":")
    command = commands_at(draft.state).at(words, 0 if colon is None else colon + 1)
    return command is not None and (command.name == HOLDS or (command.name == AUTO and draft.actor.who == GM))


def _run_spoken(draft: Draft, words: Words, commands_at: CommandsAt, as_written: Refusal | None = None) -> None:
    """`as_written` is why the words were refused as a command. It says more than a failure to read them could."""
    utterance, table = _utterance(draft, words, commands_at), commands_at(draft.state)
    try:
        reading = utterance.reading()
    except Refusal:
        if isinstance(as_written, Ambiguous) and as_written.readings:
            raise as_written from None
        raise
    if reading is None:
        raise _with_offers(as_written, utterance) if as_written else _not_understood(draft, words, table, utterance)
    _paraphrase(draft, words, reading)
    try:
        with _rolled_back_on_refusal(draft):
            _run_reading(draft, reading, commands_at)
    except Refusal as refusal:
        is_same_command = (command := table.at(words)) and [command.name] == [each.command for each in reading.orders]
        is_understood = isinstance(as_written, Ambiguous) or (
            is_same_command and not isinstance(as_written, Unreadable)
        )
        if as_written and (reading.doubt or is_understood):
            raise _with_offers(as_written, utterance) from None
        if reading.doubt or isinstance(refusal, Unreadable):
            raise _with_offers(refusal, utterance) from None
        raise


def _with_offers(refusal: Refusal, utterance: "Utterance") -> Refusal:
    """A command that is in good form, and only against the rules, was not mistaken for another."""
    return refusal if refusal.readings or not utterance.has_stray_words else refusal.offering(*utterance.offers())


def _utterance(draft: Draft, words: Words, commands_at: CommandsAt) -> "Utterance":
    from gm_tool.spoken.said import Moment  # On demand, to keep start-up quick.
    from gm_tool.spoken.understand import Utterance

    def attempt(moment: Moment, orders: Orders) -> Moment | None:
        """It has no secret, so that a preview chooses the same reading as the line itself will."""
        trial = Draft(moment.position.state, draft.find_game, None, True, draft.actor, draft.undone)
        try:
            with suppress(PreviewEnd):
                for order in orders:
                    run_command(trial, Words.of(str(order)), commands_at)
        except Refusal:
            return None
        return Moment(trial, trial.events, moment.desk)

    return Utterance(draft, words, commands_at(draft.state), attempt)


def _not_understood(draft: Draft, words: Words, table: CommandTable, utterance: "Utterance") -> Refusal:
    offers = utterance.offers()
    if not utterance.starts_with_name:
        unknown = table.unknown(words.left[0])
        is_a_slip = unknown.readings and not utterance.starts_with_known_word
        if not isinstance(unknown, UnknownCommand):
            return unknown.offering(*offers)
        if not offers and (is_a_slip or len(words.left) == 1):
            return unknown
    return utterance.refusal(offers, _example(draft, table))


def _example(position: Position, table: CommandTable) -> str:
    """A line that fits the moment."""
    for offer in prompt_of(position).offers:
        if not offer.line.endswith(" "):
            return offer.line
        if command := table.find(offer.move):
            return _(command.example)
    return local(HELP)


def _paraphrase(draft: Draft, words: Words, reading: Reading) -> None:
    """Put the reading in the place of its words. Those of the line's earlier commands have been replaced already."""
    start, end = words.joined(len(words.left)).span
    so_far = draft.paraphrase or Paraphrase(words.line)
    tail = len(words.line) - start

    def with_reading(line: str, orders: Orders) -> str:
        return f"{line[: len(line) - tail]}{as_line(orders)}{words.line[end:]}"

    others = (
        *(with_reading(other, reading.orders) for other in so_far.others),
        *(with_reading(so_far.line, orders) for orders in reading.others),
    )
    draft.paraphrase = Paraphrase(with_reading(so_far.line, reading.orders), so_far.doubt or reading.doubt, others)


def _run_reading(draft: Draft, reading: Reading, commands_at: CommandsAt) -> None:
    for order in reading.orders:
        words = Words.of(str(order))
        try:
            with _offering_whole_lines(words):
                run_command(draft, words.copy(), commands_at)
            if order is not reading.orders[-1]:
                play_on(draft, is_last=False)
        except PreviewEnd as end:
            # The preview shows no result, so it says how the line was read. The cards stay out of it.
            raise type(end)(f"`{order._replace(arguments=())}`. {end}") from None


@contextmanager
def _rolled_back_on_refusal(draft: Draft) -> Iterator[None]:
    state, undo_request = draft.state, draft.undo_request
    sizes = [
        (kept, len(kept))
        for kept in (draft.commands, draft.events, draft.narrations, draft.offers, draft.effects, draft.afterwards)
    ]
    try:
        yield
    except Refusal:
        draft.state, draft.undo_request = state, undo_request
        for kept, size in sizes:
            del kept[size:]
        raise


@contextmanager
def _offering_whole_lines(words: Words) -> Iterator[None]:
    """A refusal offers what may stand for a part of these words. This puts each offer in its place in their line."""
    try:
        yield
    except Refusal as refusal:
        start, end = refusal.span or words.joined(len(words.left)).span
        refusal.offering(*(f"{words.line[:start]}{each}{words.line[end:]}" for each in refusal.readings))
        raise


def commands_in(position: Position, line: str, table: CommandTable) -> list[str]:
    """The names of the line's commands, or none if it cannot be read."""
    with suppress(Refusal):
        said = _pasted(position, line, table)
        commands = _commands(f"{said.name}: {said.words}" if said else line, table)
        return [name for words in commands for name in _names(position, words, table)]
    return []


def _names(position: Position, words: Words, table: CommandTable) -> list[str]:
    try:
        return [table.read(position.state, words.copy())[1].name]
    except Refusal:
        draft = Draft(position.state, position.find_game, None)
        if (reading := _utterance(draft, words, lambda _state: table).reading()) is None:
            raise
        return [order.command for order in reading.orders]
