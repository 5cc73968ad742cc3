"""What a table is waiting for, what each player may do about it, and the cue that ends a reply."""

from gm_tool.catalogue.games import find_game, side_games
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ADD, AWARD, CHIPS, DEAL, GAME, IN
from gm_tool.core.language.text import quoted
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option, offer, opening
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Offer, Prompt
from gm_tool.core.model.state import GM, State
from gm_tool.core.table import flow
from gm_tool.core.table.dealing import next_dealer, ready_players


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
    extras.append(opening(GAME))
    if waiting := [each for each in state.unawarded if each.table == state.focus or each.table not in state.tables]:
        extras.insert(0, Offer(AWARD, f"{local(AWARD)}…", f"{local(AWARD)} {quoted(waiting[0].thing.text)} "))
    if dealer is not None:
        return Prompt(_("{name} to deal.", name=position.name(dealer)), (offer(DEAL), opening(ADD), *extras))
    if sum(map(state.is_present, state.seats)) > 1:
        return Prompt(_("A hand needs 2 players with chips."), (opening(CHIPS), opening(ADD), *extras))
    if len(state.people) > 1:
        return Prompt(_("A hand needs 2 seated players."), (opening(IN), opening(ADD), *extras))
    return Prompt(_("Seat the players: `add Anna, Boris`."), (opening(ADD), *extras))


def cue_for(before: State, after: State, viewer: PersonId = GM) -> str:
    """After a move at another table, it is that table's."""
    moved = [number for number in after.tables if _has_moved_on(before, after, number)]
    if moved and after.focus not in moved:
        after = after.at(moved[-1])
    elif not moved and before.side_parts is after.side_parts and before.focus == after.focus:
        return ""
    position = Position(after, find_game)
    if viewer != GM and after.hand and before.side_parts is after.side_parts:
        return table_prompt(position).text  # Someone else's open test does not hold a player's table up.
    prompt = current_prompt(position)
    return prompt.text if prompt else ""


def with_place(before: State, after: State, said: str) -> str:
    """A move at a table other than the current one says so."""
    moved = [number for number in after.tables if _has_moved_on(before, after, number)]
    if len(moved) != 1 or moved[0] in (before.focus, after.focus) or not said:
        return said
    return f"[{after.tables[moved[0]].name}] {said}"


def _has_moved_on(before: State, after: State, table: int) -> bool:
    old, new = before.tables.get(table), after.tables[table]
    return old is not None and (old.hand is not new.hand or old.parts is not new.parts)
