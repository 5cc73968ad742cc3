"""Running one line: each command as it is written or, if that is refused, as it would be said aloud."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from gm_tool.catalogue.commands import CommandTable
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import NOTE
from gm_tool.core.language.limits import check_line_length
from gm_tool.core.language.refusal import FileProblem, Illegal, OverLimit, Refusal, for_gm_only
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words, commands_of
from gm_tool.core.model.draft import Draft, PreviewEnd
from gm_tool.core.model.event import SentIn
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM
from gm_tool.session.commands.dispatch import CommandsAt, run_command
from gm_tool.session.npcs.turns import play_on
from gm_tool.spoken import chat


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
        try:
            with _rolled_back_on_refusal(draft):
                run_command(draft, words.copy(), commands_at)
        except (OverLimit, FileProblem):
            raise
        except Refusal:
            if (reading := _reading(draft, words, commands_at(draft.state), draft.actor.who)) is None:
                raise
            _run_reading(draft, reading, commands_at)


def _reading(position: Position, words: Words, table: CommandTable, player: PersonId = GM) -> str | None:
    from gm_tool.spoken.reading import reading_of  # On demand, to keep start-up quick.

    return reading_of(position, words, table, player)


def _run_reading(draft: Draft, reading: str, commands_at: CommandsAt) -> None:
    for words in commands_of(reading):
        try:
            with _offering_whole_lines(words):
                run_command(draft, words.copy(), commands_at)
        except PreviewEnd as end:
            # The preview shows no result, so it says how the line was read. The cards stay out of it.
            speaker, command = commands_at(draft.state).read(draft.state, words)
            read_as = f"{speaker.text}: {local(command.name)}" if speaker else local(command.name)
            raise type(end)(f"`{read_as}`. {end}") from None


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
        if (reading := _reading(position, words, table)) is None:
            raise
        return [table.read(position.state, each)[1].name for each in commands_of(reading)]
