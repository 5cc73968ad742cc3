"""`odds` in a game of steps: for typed hands, and for the hand in progress."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import HAND_SIZE
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.odds import announced, whispered
from gm_tool.core.model.report import Result
from gm_tool.games.rankings.odds.questions import Setting, typed_odds
from gm_tool.games.rankings.poker import draws
from gm_tool.games.rankings.totals.shifts import can_count
from gm_tool.games.steps.base import Stepped
from gm_tool.games.steps.dice import read_stated_roll
from gm_tool.games.steps.parts import Progress, unselected
from gm_tool.games.steps.phases import ROLL
from gm_tool.games.steps.plan import first_of_kind


def answer(draft: Draft, game: Stepped, words: Words) -> Narration:
    """What is not typed is taken from the table, if this game is being played there."""
    draw, state = first_of_kind(game.plan, "draw"), draft.state
    setting = Setting(
        draft.end_preview(),
        most_drawn=draw.count if draw else None,
        shifts=first_of_kind(game.plan, "improve") is not None,
        has_banker=game.rules.banker,
    )
    if state.hand and draft.table_rules == game.rules:
        board = state.hand.piles.board
        setting = setting._replace(board=board, dice=game.dice(state), players=max(len(state.hand.live), 2))
    must_be_stated = setting.shifts and game.ranking.needs_dice and setting.dice is None
    if game.ranking.layout.dice and (words.at(ROLL) or must_be_stated):
        setting = setting._replace(dice=read_stated_roll(words, game).dice)
    return announced(typed_odds(game.ranking, words, setting))


def answer_now(draft: Draft, game: Stepped, asker: PersonId | None) -> Narration | None:
    """For a player, from their own virtual cards and what all can see. For the table, from hands that are shown."""
    from gm_tool.games.steps.table_odds import table_odds  # Only a chance of winning needs the sampler.

    state = draft.state
    if state.hand is None:
        return None
    if asker is None or not state.virtual:
        result = table_odds(draft, game, None)
        return announced(result) if result else None
    if not state.is_playing(asker):
        return None
    result = _draws(draft, game, asker) or _selections(draft, game, asker) or table_odds(draft, game, asker)
    return whispered(draft, asker, result) if result else None


def _draws(draft: Draft, game: Stepped, asker: PersonId) -> Result | None:
    from gm_tool.games.rankings.odds.draws import every_draw, one_draw
    from gm_tool.games.steps.table_odds import steps_left

    ranking, held = game.ranking, draft.hand.piles.held[asker]
    if not (first_of_kind(game.plan, "draw") and draws.can_count(ranking) and len(held) == HAND_SIZE):
        return None
    draw = first_of_kind(steps_left(game, draft.hand, asker), "draw")
    return every_draw(held, ranking, draw.count) if draw else one_draw(held, ranking, ())


def _selections(draft: Draft, game: Stepped, asker: PersonId) -> Result | None:
    from gm_tool.games.rankings.odds.shifts import ShiftOdds

    ranking, state, dice = game.ranking, draft.state, game.dice(draft.state)
    if not first_of_kind(game.plan, "improve"):
        return None
    if ranking.needs_dice and dice is None:
        raise Illegal(_("The odds need the dice."), _("Use `roll` first."))
    if not can_count(ranking, dice):
        return None
    odds, held, selected = ShiftOdds(ranking, dice), draft.hand.piles.held[asker], state.part(Progress).selected
    if asker not in selected:
        return odds.every_selection(held, ranking.layout.fewest)
    if first_of_kind(game.steps_ahead(draft.hand)[1:], "improve"):
        return odds.one_selection(held, selected[asker])
    return odds.every_addition(selected[asker], unselected(state, asker))
