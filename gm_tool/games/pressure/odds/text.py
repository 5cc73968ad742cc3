"""A test's chances, for people and for scripts."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _n
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.playing_cards import face, spell
from gm_tool.core.model.report import Report, Result, Row, percent
from gm_tool.games.pressure.contest import Contest, Outcome
from gm_tool.games.pressure.odds.chances import Chances
from gm_tool.games.pressure.odds.estimate import MARGIN
from gm_tool.games.pressure.text import outcome_name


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


def tell_pairs(chances: Mapping[str, Chances], contest: Contest) -> Result:
    """Many against one. The keys that a single test has are the first pair's."""
    first = next(iter(chances.values()))
    listed = ", ".join(f"{name} {percent(each.success)}" for name, each in chances.items())
    headline = _("At least Checkmate, need {need}: {chance}.", need=contest.need, chance=listed)
    rows = tuple(Row(name, text=_risks(each), share=each.success) for name, each in chances.items())
    data = {**_data(first), "pairs": [{"name": name, **_data(each)} for name, each in chances.items()]}
    return Result("odds", data, Report(headline, rows, (_basis(first),)))


def tell_difficulty(bonus: int, chances: Chances, contest: Contest, wanted: float, remarks: tuple[str, ...]) -> Result:
    if bonus == 0 and chances.success < wanted - MARGIN:
        remarks += (_("No passive bonus makes it easier than that. Lower the need, or add `mod`."),)
    told = tell_chances(chances, contest, remarks)
    headline = _("Difficulty +{bonus}. {chance}", bonus=bonus, chance=told.report.headline)
    data = {**told.data, "difficulty": bonus, "chance": chances.success}
    return Result("odds", data, replace(told.report, headline=headline))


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
