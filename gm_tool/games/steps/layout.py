"""What the steps give the ranking to judge."""

from itertools import product

from gm_tool.games.rankings import Dice, Layout
from gm_tool.games.steps.plan import Plan, board_size, first_of_kind, held_after


def layout_of(plan: Plan, hole_cards: int, suits: tuple[str, ...]) -> Layout:
    fewest, most = held_after(plan)
    select = first_of_kind(plan, "select")
    return Layout(
        fewest=select.count if select else fewest,
        most=most,
        board=board_size(plan),
        hole_cards=hole_cards,
        dice=_every_roll(plan, suits),
        selects=select is not None,
        dealt=fewest,
    )


def _every_roll(plan: Plan, suits: tuple[str, ...]) -> tuple[Dice, ...]:
    if not (roll := first_of_kind(plan, "roll")):
        return ()
    totals = roll.throw.faces or (None,)
    return tuple(Dice(total, suit) for total, suit in product(totals, suits if roll.throw.suit else ("",)))
