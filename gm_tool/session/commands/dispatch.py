"""The table of commands, and running a line through it."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from gm_tool.catalogue.commands import CommandTable, belongs_elsewhere, usage
from gm_tool.catalogue.games import side_games, table_game
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ROLL
from gm_tool.core.language.refusal import Forbidden, Illegal, Malformed, Refusal, for_gm_only
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft, Slow
from gm_tool.core.model.game import TableGame
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM, State
from gm_tool.core.people import belongings, debts, details, roster, stats, transfers
from gm_tool.core.people.names import find_holder, find_person
from gm_tool.core.table import betting_commands, dealing, match_commands, plain_dice, rulings
from gm_tool.core.table.bet_range import SHOW
from gm_tool.core.table.matches import review_matches
from gm_tool.session.commands import casts, ledger, rights, setup, status, tables
from gm_tool.session.npcs import commands as npc_commands

SHARED_COMMANDS = (
    *roster.COMMANDS,
    *stats.COMMANDS,
    *details.COMMANDS,
    *dealing.COMMANDS,
    *betting_commands.COMMANDS,
    *rulings.COMMANDS,
    *match_commands.COMMANDS,
    plain_dice.COMMAND,
    *belongings.COMMANDS,
    *debts.COMMANDS,
    *transfers.COMMANDS,
    *ledger.COMMANDS,
    status.COMMAND,
    *tables.COMMANDS,
    *setup.COMMANDS,
    *casts.COMMANDS,
    *npc_commands.COMMANDS,
)


CommandsAt = Callable[[State], CommandTable]


def run_command(draft: Draft, words: Words, commands_at: CommandsAt) -> None:
    """Read one command and carry it out. A named move is made at the table where that player sits."""
    here = draft.state
    speaker, command = commands_at(here).read(here, words)
    if command.name == ROLL and plain_dice.names_dice(words):
        command = plain_dice.COMMAND  # A game with dice of its own has taken the word.
    elif command is plain_dice.COMMAND:
        not_here = commands_at(here).unknown(Word(local(ROLL), False, 0, 0))
        raise Illegal(str(not_here), _("For plain dice, write `roll 2d6+1` or `roll d20`."))
    draft.mover = None
    if speaker is not None:
        draft.mover = (find_person if command.topic is Topic.HAND else find_holder)(here, speaker)
    with _where_it_acts(draft, command):
        _carry_out(draft, command, words)
    review_matches(draft)


def _where_it_acts(draft: Draft, command: Command) -> AbstractContextManager[None]:
    if command.table:
        return draft.at(command.table(draft))
    if draft.mover is not None:
        return draft.at(draft.state.table_of(draft.mover))
    return nullcontext()  # The command may turn to another table for good, as `table` does.


def _carry_out(draft: Draft, command: Command, words: Words) -> None:
    actor = draft.actor
    draft.commands.append(command.name)
    draft.last_table = draft.state.focus
    if actor.who != GM:
        if command.kind not in (Kind.MOVE, Kind.CREDITORS) or draft.mover not in (None, actor.who):
            raise for_gm_only()
        draft.mover = actor.who
    if actor.is_remote and command.topic is Topic.SCREEN:
        raise Forbidden(_("That works the laptop's own screen, so type it there."))
    if owner := _other_game(draft.state, command):
        raise belongs_elsewhere(local(command.name), owner)
    if command.kind is Kind.CALCULATION and draft.is_hurried:
        raise Slow(_("Working out the odds…"))
    try:
        if command.kind is Kind.CREDITORS and actor.who != GM:
            rights.run_for_creditor(draft, actor.who, command, words)
            return
        if (move := command.run(draft, words)) is None:
            return
        words.finish()
        if actor.who == GM:
            move.play(draft)
        else:
            rights.play_for_player(draft, actor.who, move)
    except Malformed as refusal:
        raise type(refusal)(str(refusal), _usage_here(draft, command)).offering(
            *refusal.readings, span=refusal.span
        ) from None


def _usage_here(position: Position, command: Command) -> str:
    """The example of `show` is a poker hand, which would mislead in a game with other cards, or fewer."""
    if command.name == SHOW:
        game = position.table_game
        try:
            game.read_hand(position, "", game.read_cards(_(command.example).split()[2:]))
        except Refusal:
            return _("Write {readings}.", readings=f"`{_(command.form)}`")
    return usage(command)


def _other_game(state: State, command: Command) -> str | None:
    """The game of another table, if the command is only that one's."""
    if command is plain_dice.COMMAND:
        return None
    owners = [game for game in table_games(state) if any(each.name == command.name for each in game.commands)]
    return owners[0].name if owners and table_game(state.table_preset) not in owners else None


def table_games(state: State) -> tuple[TableGame[Any], ...]:
    """Those of all the tables, this one's last."""
    own = table_game(state.table_preset)
    games = dict.fromkeys(table_game(table.preset) for table in state.tables.values())
    return (*(game for game in games if game is not own), own)


def commands_for(state: State, own: Iterable[Command]) -> CommandTable:
    games = [*table_games(state), *side_games(state)]
    commands = [*SHARED_COMMANDS, *own, *(each for game in games for each in game.commands)]
    return CommandTable({each.name: each for each in commands}.values())
