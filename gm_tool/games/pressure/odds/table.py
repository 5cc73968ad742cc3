"""The difficulty table, for setting KPN."""

from bisect import bisect_left
from functools import lru_cache
from typing import Any, NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.model.report import Grid, Report
from gm_tool.games.pressure.contest import Contest, Outcome, Side
from gm_tool.games.pressure.odds.chances import Chances, Forecaster
from gm_tool.games.pressure.odds.estimate import MARGIN
from gm_tool.games.pressure.odds.support import Keyed, without_bookkeeping
from gm_tool.games.pressure.rules import PressureRules

USUAL_KPN = 20
"""The source's only figure."""
ROWS, COLUMNS, STEP = 9, 8, 4
MOST_NEEDS = 5
NOTICEABLE = 0.02
"""The gain in chance from which a bonus is said to matter."""
SEED = b"difficulty table"
"""Always the same deals, so that the screen and every printed copy agree."""


class DifficultyTable(NamedTuple):
    matters_from: int
    actives: range
    passives: range
    cells: dict[tuple[int, int, int], Chances]
    """By need, active bonus and passive bonus."""


def _worked_out(rules: PressureRules) -> DifficultyTable:
    return _table(Keyed(without_bookkeeping(rules)))


@lru_cache(maxsize=8)
def _table(rules: Keyed[PressureRules]) -> DifficultyTable:
    forecaster = Forecaster(rules.value, SEED)

    def chances(need: int, active: int, passive: int) -> Chances:
        return forecaster.chances(Contest((Side(auto=True, bonus=active), Side(auto=True, bonus=passive)), need))

    noticed = chances(1, 0, USUAL_KPN).success + NOTICEABLE
    matters_from = bisect_left(
        range(ROWS * STEP), True, key=lambda each: chances(1, each, USUAL_KPN).success >= noticed
    )
    # The first row is the last in which a bonus hardly matters.
    first = min(max(matters_from - 1, 0) // STEP * STEP, USUAL_KPN)
    actives, passives = (range(first, first + count * STEP, STEP) for count in (ROWS, COLUMNS))
    needs = range(1, min(rules.value.max_successes, MOST_NEEDS) + 1)
    cells = {
        (need, row, column): chances(need, row, column) for need in needs for row in actives for column in passives
    }
    return DifficultyTable(matters_from, actives, passives, cells)


def difficulty_table(rules: PressureRules) -> Report:
    table = _worked_out(rules)
    grids = tuple(
        Grid(
            _("Need {need}", need=need),
            # Translators: the corner of a table. Its rows are the active side's bonus, and its columns the KPN.
            _("bonus \\ KPN"),
            tuple(map(str, table.passives)),
            tuple(
                (str(active), tuple(table.cells[need, active, passive].success for passive in table.passives))
                for active in table.actives
            ),
        )
        for need in dict.fromkeys(need for need, _active, _passive in table.cells)
    )
    notes = (
        _("Rows: the active side's bonus. Columns: the passive side's bonus (KPN)."),
        _("Below {bonus} a bonus hardly matters: five mixed cards then total more.", bonus=table.matters_from),
        _("Both sides draw five cards and lay them as `auto` does."),
        _("Each figure is an estimate, within ±1 point 19 times in 20."),
    )
    return Report(_("Difficulty: the chance of at least Checkmate"), notes=notes, grids=grids)


def table_data(rules: PressureRules) -> dict[str, Any]:
    table = _worked_out(rules)
    cells = [
        {
            "need": need,
            "active": active,
            "passive": passive,
            "checkmate_or_better": chances.outcomes[Outcome.CHECKMATE] + chances.outcomes[Outcome.GOOD_LUCK],
        }
        for (need, active, passive), chances in table.cells.items()
    ]
    total = next(iter(table.cells.values())).total
    return {"exact": False, "total": total, "margin": MARGIN, "matters_from": table.matters_from, "table": cells}
