"""What a table is waiting for, what each player may do about it."""

from gm_tool.catalogue.games import find_game, side_games
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ADD, AWARD, CHIPS, DEAL, END, GAME, IN
from gm_tool.core.language.text import quoted
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option, offer, opening
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Offer, Prompt
from gm_tool.core.model.state import GM, State
from gm_tool.core.model.table import Table
from gm_tool.core.table import flow
from gm_tool.core.table.dealing import next_dealer
from gm_tool.core.table.match_commands import MATCH
from gm_tool.core.table.stacks import ready_players


def legal_moves(position: Position, who: PersonId) -> tuple[Option, ...]:
    """What a player may do by themselves: in an open test, and at their own table."""
    position = position.looking_at(position.state.table_of(who))
    options = [option for game in side_games(position.state) for option in game.legal(position, who)]
    if position.state.hand:
        options += flow.legal(position, who)
    elif _may_deal(position, who):
        options.append(Option(DEAL))
    return tuple(options)


def _may_deal(position: Position, who: PersonId) -> bool:
    dealer = _dealer_to_be(position) if position.state.table.runs_itself else None
    if dealer is None:
        return False
    # An NPC never deals by itself, or the last hand's result would be gone before anyone had read it.
    return who == dealer or (position.state.people[dealer].npc is not None and who in ready_players(position))


def current_prompt(position: Position) -> Prompt | None:
    """What a game in progress is waiting for. An open test comes before the hand that it interrupts."""
    for game in side_games(position.state):
        if prompt := game.prompt(position):
            return prompt
    return flow.prompt(position) if position.state.hand else None


def prompt_of(position: Position) -> Prompt:
    return current_prompt(position) or _between_tests(position) or _between_hands(position)


def table_prompt(position: Position) -> Prompt:
    """The table's own, whatever tests go on beside it."""
    return flow.prompt(position) if position.state.hand else _between_hands(position)


def _between_tests(position: Position) -> Prompt | None:
    games = side_games(position.state) if position.state.shows_tests else []
    return next(filter(None, (game.idle_prompt(position) for game in games)), None)


def _dealer_to_be(position: Position) -> PersonId | None:
    return next_dealer(position) if len(ready_players(position)) > 1 else None


def _between_hands(position: Position) -> Prompt:
    state, dealer = position.state, _dealer_to_be(position)
    extras = [starter for game in side_games(state) for starter in game.starters()]
    extras.append(offer(MATCH, local(END)) if state.table.match else opening(GAME))
    if waiting := [each for each in state.unawarded if each.table == state.focus or each.table not in state.tables]:
        extras.insert(0, Offer(AWARD, f"{local(AWARD)}…", f"{local(AWARD)} {quoted(waiting[0].thing.text)} "))
    if dealer is not None:
        return Prompt(_("{name} to deal.", name=position.name(dealer)), (offer(DEAL), opening(ADD), *extras))
    if sum(map(state.is_present, state.seats)) > 1:
        return Prompt(_("A hand needs 2 players with chips."), (opening(CHIPS), opening(ADD), *extras))
    if len(state.people) > 1:
        return Prompt(_("A hand needs 2 seated players."), (opening(IN), opening(ADD), *extras))
    return Prompt(_("Seat the players: `add Anna, Boris`."), (opening(ADD), *extras))


def tables_moved_on(before: State, after: State) -> list[TableId]:
    """Those whose hand, test or scene has changed. One that an undo has only played again has not."""
    both = ((number, before.tables[number], new) for number, new in after.tables.items() if number in before.tables)
    return [number for number, old, new in both if _play_at(old) != _play_at(new)]


def _play_at(table: Table) -> tuple[object, ...]:
    return table.hand, table.parts, table.side_parts, table.scene


def cue_at(before: State, after: State, viewer: PersonId) -> str:
    """What the table in view waits for after a line."""
    position, old = Position(after, find_game), before.at(after.focus).table
    if viewer != GM and after.hand and old.side_parts is after.table.side_parts:
        return table_prompt(position).text  # Someone else's open test does not hold a player's table up.
    prompt = current_prompt(position)
    return prompt.text if prompt else ""


def test_awaiting(position: Position, who: PersonId) -> Prompt | None:
    """The question of an open test, at any table, that waits for this player."""
    begun = [number for number, table in position.state.tables.items() if table.side_parts]
    for game in side_games(position.state) if who >= 0 else ():
        for there in map(position.looking_at, begun):
            if (status := game.status(there)) and position.key(who) in status["waiting"]:
                return game.prompt(there)
    return None
