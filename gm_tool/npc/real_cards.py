"""A real hand that the GM has typed: whether it is still whole, and what a move does to it."""

from msgspec.structs import replace

from gm_tool.core.model.cards import UNSEEN, Cards, Holding, without
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Move, Pick
from gm_tool.core.model.position import Position
from gm_tool.games.rankings.ranking import heuristic_of
from gm_tool.games.steps.kinds.draw import Draw
from gm_tool.games.steps.kinds.select import Keep
from gm_tool.games.steps.kinds.turn import Lock, Stand, WithCard
from gm_tool.games.steps.progress import Progress
from gm_tool.games.steps.step import Plan, board_size, has_step, held_after
from gm_tool.npc.knowledge import play_of


def steps_done(position: Position, who: PersonId) -> Plan:
    """Those that have had their effect on this player's cards. A shift swaps the cards as soon as it begins."""
    play = play_of(position)
    is_shift = any(step.kind == "improve" for step in play.plan[play.place : play.place + 1])
    return play.plan[: play.place + 1 if is_shift or who in position.hand.moved else play.place]


def sizes_now(position: Position, who: PersonId) -> range:
    """How many cards this player may hold just now."""
    play, piles = play_of(position), position.hand.piles
    if piles.counted or play.ranking is None:
        return range(len(piles.held[who]), len(piles.held[who]) + 1)
    done = steps_done(position, who)
    fewest = play.ranking.layout.fewest if any(step.kind == "improve" for step in done) else held_after(done)[0]
    return range(fewest, held_after(play.plan[: play.place + 1])[1] + 1)


def sizes_to_come(position: Position, who: PersonId) -> range:
    """The same, at any later step too: the table may be ahead of what the GM has typed."""
    play, now = play_of(position), sizes_now(position, who)
    later = [held_after(play.plan[:end]) for end in range(play.place + 1, len(play.plan) + 1)]
    fewest = min([now[0], *(least for least, _most in later), play.ranking.layout.fewest if play.ranking else now[0]])
    return range(fewest, max([now[-1], *(most for _least, most in later)]) + 1)


def has_drawn_since(position: Position, who: PersonId, step: int) -> bool:
    """Whether cards are known to have been swapped after that many steps were done."""
    return any(each.has_swapped_cards(position.state, who) for each in steps_done(position, who)[step:])


def may_have_drawn_since(position: Position, who: PersonId, step: int) -> bool:
    """With real cards the GM need not type every step, so the hand may have changed without the app's knowing."""
    return any(each.may_change_untold(position.state, who) for each in steps_done(position, who)[step:])


def lacks_board(position: Position) -> bool:
    play = play_of(position)
    return len(position.hand.piles.board) < board_size(play.plan[: play.place])


def lacks_dice(position: Position) -> bool:
    play = play_of(position)
    return has_step(play.plan[: play.place], "roll") and position.state.part(Progress).roll is None


def holding_of(position: Position, who: PersonId, cards: Cards, selected: Cards | None) -> Holding:
    """Where the app did not make the selection, it is the first cards that were typed, or else the best ones."""
    play, state = play_of(position), position.state
    kinds = [step.kind for step in play.plan[: play.place]]
    if play.ranking is None or "select" not in kinds:
        return Holding(cards)
    progress = state.part(Progress)
    is_shift = play.place < len(play.plan) and play.plan[play.place].kind == "improve"
    count = len(progress.selected[who]) if who in progress.selected else None
    if selected is None or without(selected, cards) or len(selected) != count:
        least = min(play.ranking.layout.fewest, len(cards))
        sizes = range(least, len(cards) + 1) if count is None else range(count, count + 1)
        heuristic = heuristic_of(play.ranking, progress.roll.dice if progress.roll else None)
        is_in_order = is_shift and count is not None
        selected = cards[:count] if is_in_order else heuristic.selection((), cards, position.hand.piles.board, sizes)
    return Holding(without(cards, selected), selected, has_selected=True)


def is_about_cards(move: Move) -> bool:
    return isinstance(move, Pick | WithCard | Stand)


def face_down(move: Move) -> Move:
    """As the table sees it: only the number of the cards."""
    if isinstance(move, Pick) and move.cards:
        return replace(move, cards=(UNSEEN,) * len(move.cards))
    return move


def after_move(holding: Holding, move: Move) -> tuple[Cards, Cards | None, int]:
    """The cards that are still known, those of them that are set aside, and how many new ones the GM must type."""
    cards, selected = holding.cards, holding.fixed if holding.has_selected else None
    if isinstance(move, Keep):
        chosen = (selected or ()) + (move.cards or ())
        return cards if selected is None else chosen, chosen, 0
    if isinstance(move, Pick):
        gone = move.cards or ()
        return without(cards, gone), selected, len(gone) if isinstance(move, Draw) else 0
    if isinstance(move, WithCard) and not isinstance(move, Lock):
        return without(cards, [move.card] if move.card else []), selected, 1
    return cards, selected, 0
