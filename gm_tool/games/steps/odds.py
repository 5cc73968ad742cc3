"""`odds` in a game of steps: for typed hands, and for the hand in progress from no more than the asker can see."""

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ROLL
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import HAND_SIZE, Cards, without
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import Hand, PersonId
from gm_tool.core.model.odds import announced, whispered
from gm_tool.core.model.report import Result
from gm_tool.core.model.rules import Banker
from gm_tool.games.rankings.kinds import ranking_of
from gm_tool.games.rankings.odds.chances import KnownHand
from gm_tool.games.rankings.odds.draws import every_draw, one_draw
from gm_tool.games.rankings.odds.questions import Setting, typed_odds
from gm_tool.games.rankings.odds.shifts import ShiftOdds
from gm_tool.games.rankings.odds.winning import MOST_TAKEN, typed_holding, winning_odds
from gm_tool.games.rankings.poker import draws
from gm_tool.games.rankings.totals.shifts import best_addition, best_selection, can_count
from gm_tool.games.steps.kinds.dice import read_stated_roll
from gm_tool.games.steps.kinds.draw import DrawStep
from gm_tool.games.steps.progress import Progress, unselected
from gm_tool.games.steps.step import Plan, Stepped, board_size, cards_needed, first_step, has_step


def answer(draft: Draft, game: Stepped, words: Words) -> Narration:
    """What is not typed is taken from the table, if this game is being played there."""
    draw, state = first_step(game.plan, DrawStep), draft.state
    setting = Setting(
        draft.end_preview(),
        most_drawn=draw.count if draw else None,
        shifts=has_step(game.plan, "improve"),
        banker=_banker(game),
    )
    if state.hand and draft.table_rules == game.rules:
        board = state.hand.piles.board[: board_size(game.plan)]
        setting = setting._replace(board=board, dice=game.dice(state), players=max(len(state.hand.live), 2))
    must_be_stated = setting.shifts and game.ranking.needs_dice and setting.dice is None
    if game.ranking.layout.dice and (words.at(ROLL) or must_be_stated):
        setting = setting._replace(dice=read_stated_roll(words, game).dice)
    return announced(typed_odds(game.ranking, words, setting))


def _banker(game: Stepped) -> Banker | None:
    return game.banker_rules if game.has_banker else None


def answer_now(draft: Draft, game: Stepped, asker: PersonId | None) -> Narration | None:
    """For a player, from their own virtual cards and what all can see. For the table, from hands that are shown."""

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

    ranking, held = game.ranking, draft.hand.piles.held[asker]
    if not (first_step(game.plan, DrawStep) and draws.can_count(ranking) and len(held) == HAND_SIZE):
        return None
    draw = first_step(steps_left(game, draft.hand, asker), DrawStep)
    return every_draw(held, ranking, draw.count) if draw else one_draw(held, ranking, ())


def _selections(draft: Draft, game: Stepped, asker: PersonId) -> Result | None:

    ranking, state, dice = game.ranking, draft.state, game.dice(draft.state)
    if not has_step(game.plan, "improve"):
        return None
    if ranking.needs_dice and dice is None:
        raise Illegal(_("The odds need the dice."), _("Use `roll` first."))
    if not can_count(ranking, dice):
        return None
    odds, held, selected = ShiftOdds(ranking, dice), draft.hand.piles.held[asker], state.part(Progress).selected
    if asker not in selected:
        return odds.every_selection(held, ranking.layout.fewest)
    if has_step(game.steps_ahead(draft.hand)[1:], "improve"):
        return odds.one_selection(held, selected[asker])
    return odds.every_addition(selected[asker], unselected(state, asker))


def steps_left(game: Stepped, hand: Hand, who: PersonId) -> Plan:
    """Those in which this player has yet to move."""
    ahead = game.steps_ahead(hand)
    return ahead[1:] if who in hand.moved else ahead


def table_odds(draft: Draft, game: Stepped, asker: PersonId | None) -> Result | None:
    """None if no hand is known."""
    hand, notes = draft.hand, []
    players = hand.live
    if asker is None and not any(_shown(game, hand, who) for who in players):
        return None
    if game.rules.banker:
        first = next(who for who in players if _shown(game, hand, who)) if asker is None else asker
        players = [next(who for who in (first, *players) if who != hand.dealer), hand.dealer]
    if draft.state.virtual and any(step.may_take_held_cards for step in game.steps_ahead(hand)):
        notes.append(_("Cards that may yet be swapped, given up or replaced count as they are now."))
    holdings = {draft.name(who): _holding(draft, game, who, asker) for who in players}
    seen = (card for who in hand.players if who not in players for card in hand.piles.up.get(who, ()))
    dead = (*seen, *hand.piles.pile) if draft.state.virtual else ()
    if not any(holding.known for holding in holdings.values()):
        return None
    ranking, board, dice = game.ranking, hand.piles.board, game.dice(draft.state)
    if _will_share_a_card(game, hand):
        rules, layout = game.rules, replace(ranking.layout, board=1)
        ranking = ranking_of(rules.deck, rules.ranking, layout, rules.flush_beats_full_house)
        holdings = {name: each._replace(hidden=max(each.hidden - 1, 0)) for name, each in holdings.items()}
    return winning_odds(ranking, holdings, board, dice, draft.end_preview(), notes, dead, _banker(game))


def _will_share_a_card(game: Stepped, hand: Hand) -> bool:
    """Whether stud's stock will run short, if nobody else folds."""
    ahead = game.steps_ahead(hand)
    return game.shared_deal in ahead and cards_needed(ahead, len(hand.live)) > len(hand.piles.stock)


def _shown(game: Stepped, hand: Hand, who: PersonId) -> Cards:
    """A hand that is only announced says too little."""
    cards, layout = hand.piles.shown.get(who, ()), game.ranking.layout
    return cards if len(cards) >= (layout.hole_cards or min(layout.fewest, HAND_SIZE)) else ()


def _holding(draft: Draft, game: Stepped, who: PersonId, asker: PersonId | None) -> KnownHand:
    hand, layout = draft.hand, game.ranking.layout
    if shown := _shown(game, hand, who):
        return KnownHand(shown)
    if not draft.state.virtual:
        return typed_holding(game.ranking, (), shifts=False)
    held, left = hand.piles.held[who], steps_left(game, hand, who)
    known = held if who == asker else hand.piles.up.get(who, ())
    to_come = sum(step.cards_dealt for step in left)
    if layout.selects and who == asker:
        return _selection(draft, game, who, to_come)
    gains = MOST_TAKEN if has_step(left, "hit") else sum(step.cards_on_offer for step in left)
    hidden = len(without(held, known)) + to_come
    if who != asker:
        hidden = max(hidden - sum(step.cards_given_up for step in left), 0)
    return KnownHand(known, hidden, chooses=layout.selects, may_take=gains)


def _selection(draft: Draft, game: Stepped, who: PersonId, to_come: int) -> KnownHand:
    """The asker's selection, or the one that `auto` would make, with what a shift may add to it."""

    state, ranking = draft.state, game.ranking
    held, board, dice = draft.hand.piles.held[who], draft.hand.piles.board, game.dice(state)
    kept = state.part(Progress).selected.get(who)
    if kept is None:
        kept = best_selection(held, ranking.layout.fewest, ranking, dice, board)
    if has_step(game.steps_ahead(draft.hand)[1:], "improve"):
        return KnownHand(kept, len(held) - len(kept) + to_come, chooses=True)
    if has_step(steps_left(game, draft.hand, who), "improve"):
        kept += best_addition(kept, without(held, kept), ranking, dice, board)
    return KnownHand(kept, to_come, chooses=True)
