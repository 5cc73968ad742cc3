"""A test's chances, for people and for scripts."""

from typing import Any

from gm_tool.core.cards import Cards
from gm_tool.core.language import _, _n
from gm_tool.core.playing_cards import face, spell
from gm_tool.core.report import Report, Result, Row, percent
from gm_tool.games.pressure.contest import Contest, Outcome
from gm_tool.games.pressure.odds.chances import Chances
from gm_tool.games.pressure.odds.estimate import MARGIN
from gm_tool.games.pressure.wording import outcome_name


def tell_chances(chances: Chances, contest: Contest, remarks: tuple[str, ...] = ()) -> Result:
    values = {"need": contest.need, "chance": percent(chances.success)}
    if chances.is_exact:
        headline = _("At least Checkmate, need {need}: {chance}.", **values)
    else:
        headline = _("At least Checkmate, need {need}: {chance} (an estimate, ±1 point).", **values)
    rows = tuple(Row(outcome_name(outcome), share=chances.share(outcome)) for outcome in reversed(Outcome))
    return Result("odds", _data(chances), Report(headline, rows, (*remarks, _basis(chances))))


def tell_ways(ways: list[tuple[Cards, Chances]], contest: Contest, remarks: tuple[str, ...] = ()) -> Result:
    best, chances = ways[0]
    values = {"need": contest.need, "chance": percent(chances.success)}
    if best:
        headline = _("Best: lay {cards}. At least Checkmate, need {need}: {chance}.", cards=spell(best), **values)
    else:
        headline = _("Best: lay no cards. At least Checkmate, need {need}: {chance}.", **values)
    rows = tuple(
        Row("" if cards else _("no cards"), tuple(map(face, cards)), _risks(each), each.success, strong=cards == best)
        for cards, each in ways
    )
    options = [{"lay": cards, "outcomes": _data(each)["outcomes"]} for cards, each in ways]
    notes = (*remarks, _("Each bar is the active side's chance of at least Checkmate."), _basis(chances))
    return Result("odds", {**_data(chances), "options": options}, Report(headline, rows, notes))


def _risks(chances: Chances) -> str:
    bad_luck = chances.share(Outcome.BAD_LUCK)
    return _("Bad luck {chance}", chance=percent(bad_luck)) if bad_luck else ""


def _basis(chances: Chances) -> str:
    if not chances.is_exact:
        return _n(
            "From {count} deal, with both sides laying as `auto` does; the margin holds 19 times in 20.",
            "From {count} deals, with both sides laying as `auto` does; the margin holds 19 times in 20.",
            chances.total,
        )
    if chances.total == 1:
        return _("Both sides' cards are known, so nothing is left to chance.")
    return _n(
        "Exact, over the {count} hand that `auto` may hold.",
        "Exact, over the {count} hands that `auto` may hold.",
        chances.total,
    )


def _data(chances: Chances) -> dict[str, Any]:
    return {
        "exact": chances.is_exact,
        "total": chances.total,
        "outcomes": {outcome.value: count for outcome, count in chances.outcomes.items()},
        **({} if chances.is_exact else {"margin": MARGIN}),
    }
