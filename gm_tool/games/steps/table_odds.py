"""Each hand's chance of winning the hand in progress, from no more than the asker can see."""

from gm_tool.core.language.catalog import _
from gm_tool.core.model.cards import HAND_SIZE, Cards, without
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import Hand, PersonId
from gm_tool.core.model.report import Result
from gm_tool.games.rankings.odds.chances import Holding
from gm_tool.games.rankings.odds.winning import MOST_TAKEN, typed_holding, winning_odds
from gm_tool.games.steps.base import Stepped
from gm_tool.games.steps.parts import Progress
from gm_tool.games.steps.plan import DEALS, Plan, first_of_kind

_LEFT_OUT = ("draw", "discard", "doubles")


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
    if draft.state.virtual and any(_is_left_out(step.kind, step.choices) for step in game.steps_ahead(hand)):
        notes.append(_("Cards that may yet be swapped, given up or replaced count as they are now."))
    holdings = {draft.name(who): _holding(draft, game, who, asker) for who in players}
    seen = (card for who in hand.players if who not in players for card in hand.piles.up.get(who, ()))
    dead = (*seen, *hand.piles.pile) if draft.state.virtual else ()
    if not any(holding.known for holding in holdings.values()):
        return None
    board, dice = hand.piles.board, game.dice(draft.state)
    return winning_odds(game.ranking, holdings, board, dice, draft.end_preview(), notes, dead, game.rules.banker)


def _is_left_out(kind: str, choices: tuple[str, ...]) -> bool:
    return kind in _LEFT_OUT or "swap" in choices or "trade" in choices


def _shown(game: Stepped, hand: Hand, who: PersonId) -> Cards:
    """A hand that is only announced says too little."""
    cards, layout = hand.piles.shown.get(who, ()), game.ranking.layout
    return cards if len(cards) >= (layout.hole_cards or min(layout.fewest, HAND_SIZE)) else ()


def _holding(draft: Draft, game: Stepped, who: PersonId, asker: PersonId | None) -> Holding:
    hand, layout = draft.hand, game.ranking.layout
    if shown := _shown(game, hand, who):
        return Holding(shown)
    if not draft.state.virtual:
        return typed_holding(game.ranking, (), shifts=False)
    held, left = hand.piles.held[who], steps_left(game, hand, who)
    known = held if who == asker else hand.piles.up.get(who, ())
    to_come = sum(step.count for step in left if step.kind in DEALS)
    if layout.selects and who == asker:
        return _selection(draft, game, who, to_come)
    gains = MOST_TAKEN if first_of_kind(left, "hit") else sum("gain" in step.choices for step in left)
    hidden = len(without(held, known)) + to_come
    if who != asker:
        hidden = max(hidden - sum(step.count for step in left if step.kind == "discard"), 0)
    return Holding(known, hidden, chooses=layout.selects, may_take=gains)


def _selection(draft: Draft, game: Stepped, who: PersonId, to_come: int) -> Holding:
    """The asker's selection, or the one that `auto` would make, with what a shift may add to it."""
    from gm_tool.games.rankings.totals.shifts import best_addition, best_selection

    state, ranking = draft.state, game.ranking
    held, board, dice = draft.hand.piles.held[who], draft.hand.piles.board, game.dice(state)
    kept = state.part(Progress).selected.get(who)
    if kept is None:
        kept = best_selection(held, ranking.layout.fewest, ranking, dice, board)
    if first_of_kind(game.steps_ahead(draft.hand)[1:], "improve"):
        return Holding(kept, len(held) - len(kept) + to_come, chooses=True)
    if first_of_kind(steps_left(game, draft.hand, who), "improve"):
        kept += best_addition(kept, without(held, kept), ranking, dice, board)
    return Holding(kept, to_come, chooses=True)
