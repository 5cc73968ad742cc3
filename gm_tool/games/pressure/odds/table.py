"""The difficulty table, for setting KPN."""

from functools import lru_cache
from typing import Any

from gm_tool.core.language import _
from gm_tool.core.report import Grid, Report
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest, Outcome, Side
from gm_tool.games.pressure.odds.estimate import MARGIN, SAMPLES, Sample
from gm_tool.games.pressure.odds.quick_judge import rules_from, rules_key
from gm_tool.games.pressure.resolution import grade
from gm_tool.games.pressure.rules import PressureRules

ACTIVE_BONUSES = (4, 6, 8, 10, 12, 14, 16, 20, 24)
PASSIVE_BONUSES = (4, 8, 12, 16, 20, 24, 28, 32)
MOST_NEEDS = 5
SEED = b"difficulty table"
"""Always the same deals, so that the screen and every printed copy agree."""

Cells = tuple[tuple[int, ...], ...]


def checkmates(rules: PressureRules) -> tuple[Cells, ...]:
    """By need, active bonus and passive bonus: the deals that end in at least Checkmate."""
    return _checkmates(rules_key(rules))


@lru_cache(maxsize=8)
def _checkmates(key: bytes) -> tuple[Cells, ...]:
    rules = rules_from(key)
    sample = Sample(rules, SEED)
    rows = [sample.lay(ACTIVE, Side(bonus=bonus)) for bonus in ACTIVE_BONUSES]
    columns = [sample.lay(PASSIVE, Side(bonus=bonus)) for bonus in PASSIVE_BONUSES]
    table = [[sample.effects(active, passive) for passive in columns] for active in rows]
    effects = {margin[0] for row in table for cell in row for margin in cell}

    def cells(need: int) -> Cells:
        contest = Contest((Side(), Side()), need)
        enough = {effect for effect in effects if grade(effect, contest, rules, False, False)[0] == Outcome.CHECKMATE}
        return tuple(
            tuple(sum(deals for margin, deals in cell.items() if margin[0] in enough) for cell in row) for row in table
        )

    return tuple(cells(need) for need in range(1, min(rules.max_successes, MOST_NEEDS) + 1))


def difficulty_table(rules: PressureRules) -> Report:
    grids = tuple(
        Grid(
            _("Need {need}", need=need),
            # Translators: the corner of a table. Its rows are the active side's bonus, and its columns the KPN.
            _("bonus \\ KPN"),
            tuple(map(str, PASSIVE_BONUSES)),
            tuple(
                (str(bonus), tuple(count / SAMPLES for count in row))
                for bonus, row in zip(ACTIVE_BONUSES, cells, strict=True)
            ),
        )
        for need, cells in enumerate(checkmates(rules), 1)
    )
    notes = (
        _("Rows: the active side's bonus. Columns: the passive side's bonus (KPN)."),
        _("Both sides draw five cards and lay them as `auto` does."),
        _("Each figure is an estimate, within ±1 point 19 times in 20."),
    )
    return Report(_("Difficulty: the chance of at least Checkmate"), notes=notes, grids=grids)


def table_data(rules: PressureRules) -> dict[str, Any]:
    cells = [
        {"need": need, "active": active, "passive": passive, "checkmate_or_better": count}
        for need, grid in enumerate(checkmates(rules), 1)
        for active, row in zip(ACTIVE_BONUSES, grid, strict=True)
        for passive, count in zip(PASSIVE_BONUSES, row, strict=True)
    ]
    return {"exact": False, "total": SAMPLES, "margin": MARGIN, "table": cells}
