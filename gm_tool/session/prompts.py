"""What a table is waiting for, and what each player may do about it."""

from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.move import Option, offer, opening
from gm_tool.core.people.belongings import AWARD
from gm_tool.core.people.roster import ADD
from gm_tool.core.position import Position
from gm_tool.core.report import Offer, Prompt
from gm_tool.core.table import flow
from gm_tool.core.table.dealing import DEAL, next_dealer, ready_players
from gm_tool.core.text import quoted
from gm_tool.core.vocabulary import keyword, local
from gm_tool.session.catalogue import side_games
from gm_tool.session.setup import GAME

CHIPS, IN = keyword("chips"), keyword("in")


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
