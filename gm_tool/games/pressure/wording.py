"""A test's verdict with its working."""

from typing import Any

from msgspec.structs import replace

from gm_tool.core.event import Telling
from gm_tool.core.language import _, _n, mark
from gm_tool.core.playing_cards import JOKER, face, spell
from gm_tool.core.report import Face, Report, Result, Row
from gm_tool.core.text import signed
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, BonusFate, Contest, Outcome, Side, Tally, Verdict
from gm_tool.games.pressure.state import Task

POLISH_NAMES = {
    Outcome.BAD_LUCK: "Pech",
    Outcome.FAILURE: "Porażka",
    Outcome.STALEMATE: "Pat",
    Outcome.CHECK: "Szach",
    Outcome.CHECKMATE: "Szach Mat",
    Outcome.GOOD_LUCK: "Fart",
}
NAMES = {
    Outcome.BAD_LUCK: mark("Bad luck"),
    Outcome.FAILURE: mark("Failure"),
    Outcome.STALEMATE: mark("Stalemate"),
    Outcome.CHECK: mark("Check"),
    Outcome.CHECKMATE: mark("Checkmate"),
    Outcome.GOOD_LUCK: mark("Good luck"),
}
MEANINGS = {
    Outcome.BAD_LUCK: mark("The action fails, and something goes badly wrong."),
    Outcome.FAILURE: mark("The action fails."),
    Outcome.STALEMATE: mark("Nothing is decided: play a new round."),
    Outcome.CHECK: mark("One marginal success; the GM may set an extra KPN."),
    Outcome.CHECKMATE: mark("The action succeeds."),
    Outcome.GOOD_LUCK: mark("The action succeeds, with a stroke of luck."),
}
_BONUSES = {
    BonusFate.ONE_COLOUR: mark("+ bonus {bonus} (one colour)"),
    BonusFate.NO_CARDS: mark("+ bonus {bonus} (no cards laid)"),
    BonusFate.ANY_COLOUR: mark("+ bonus {bonus} (any colour)"),
    BonusFate.MIXED: mark("(bonus {bonus} lost: mixed colours)"),
    BonusFate.DESTINY: mark("(bonus {bonus} lost: Force of Destiny)"),
}


def outcome_name(outcome: Outcome) -> str:
    """With its Polish name, unless that is the name."""
    name, polish = _(NAMES[outcome]), POLISH_NAMES[outcome]
    return name if name == polish else f"{name} ({polish})"


def successes(count: int) -> str:
    return _n("{count} success", "{count} successes", count)


def tell_bonus(side: Side) -> str:
    return f"{side.bonus} [{side.working}]" if side.working else str(side.bonus)


def tell_extras(side: Side) -> list[str]:
    """What counts whatever cards are laid."""
    modifier = side.modifier + side.wound
    extras = [_("{amount} modifier", amount=_term(modifier))] if modifier else []
    if side.sleeve or side.sleeve_names:
        extras.append(" ".join([_("{amount} sleeve", amount=_term(side.sleeve)), *side.sleeve_names]))
    return extras


def tell_task(task: Task) -> str:
    if task.done:
        return _("{task}: done, {gained} of {need}.", task=task.name, gained=task.gained, need=task.need)
    return _("{task}: {gained} of {need}.", task=task.name, gained=task.gained, need=task.need)


def _term(amount: int) -> str:
    return f"{'-' if amount < 0 else '+'} {abs(amount)}"


def _faces(side: Side, tally: Tally, beaten: list[int]) -> tuple[Face, ...]:
    stand_ins = map(face, tally.stand_ins)
    faces = []
    for place, card in enumerate(side.laid):
        shown = next(stand_ins) if card == JOKER else face(card)
        faces.append(
            replace(shown, rank=f"{JOKER}={shown.rank}" if card == JOKER else shown.rank, struck=place in beaten)
        )
    return tuple(faces)


def _sum(side: Side, tally: Tally) -> str:
    bonus = [_(_BONUSES[tally.fate], bonus=tell_bonus(side))] if side.bonus or side.working else []
    terms = [*bonus, *tell_extras(side)]
    return " ".join([str(tally.points), *terms, "=", str(tally.total)]) if terms else str(tally.total)


def _beating(contest: Contest, verdict: Verdict) -> str:
    pairs = [
        _("{card} beats {other}", card=spell([own.laid[beater]]), other=spell([other.laid[target]]))
        for own, other, tally in zip(contest.sides, reversed(contest.sides), verdict.tallies, strict=True)
        for beater, target in tally.beats
    ]
    return ", ".join(pairs) + "." if pairs else ""


def _headline(contest: Contest, verdict: Verdict) -> str:
    outcome, effect = outcome_name(verdict.outcome), signed(verdict.effect)
    if verdict.effect <= 0:
        return _("{outcome}: effect {effect}.", outcome=outcome, effect=effect)
    count = successes(verdict.successes)
    if contest.all_power:
        count = _("{successes} ({power} from power cards)", successes=count, power=contest.all_power)
    need = contest.need if contest.need_given or contest.task else _("{need} by default", need=contest.need)
    return _(
        "{outcome}: effect {effect}, {successes}; need {need}.",
        outcome=outcome,
        effect=effect,
        successes=count,
        need=need,
    )


def _meaning(contest: Contest, verdict: Verdict) -> str:
    meaning = _(MEANINGS[verdict.outcome])
    if verdict.effect <= 0 and not (contest.need_given or contest.task):
        return f"{meaning} {_('The need was 1 by default.')}"
    if verdict.gained > 1 or (verdict.outcome != Outcome.CHECK and verdict.gained != verdict.successes):
        return f"{meaning} {_('Gained: {count}.', count=verdict.gained)}"
    return meaning


def _side_data(side: Side, tally: Tally, beaten: list[int]) -> dict[str, Any]:
    return {
        "cards": side.laid,
        "beaten": [side.laid[place] for place in beaten],
        "jokers": tally.stand_ins,
        "bonus": tally.bonus,
        "total": tally.total,
    }


def tell_verdict(contest: Contest, verdict: Verdict, names: tuple[str, str], task: Task | None = None) -> Telling:
    sides = [(contest.sides[n], verdict.tallies[n], verdict.beaten(n)) for n in (ACTIVE, PASSIVE)]
    rows = tuple(
        Row(name, _faces(side, tally, beaten), _sum(side, tally))
        for name, (side, tally, beaten) in zip(names, sides, strict=True)
    )
    beating, headline = _beating(contest, verdict), _headline(contest, verdict)
    meaning = " ".join([_meaning(contest, verdict), *([tell_task(task)] if task else [])])
    laid = [f"{row.label}: {' '.join(card.label for card in row.cards) or _('no cards')}" for row in rows]
    sums = [f"{row.label}: {row.text}." for row in rows]
    say = " ".join(filter(None, [headline, meaning, "; ".join(laid) + ".", beating, *sums]))
    data = {
        "outcome": verdict.outcome.value,
        "effect": verdict.effect,
        "successes": verdict.successes,
        "gained": verdict.gained,
        "need": contest.need,
        "active": _side_data(*sides[ACTIVE]),
        "passive": _side_data(*sides[PASSIVE]),
    }
    report = Report(headline, rows, (" ".join(filter(None, [beating, meaning])),), banner=_(NAMES[verdict.outcome]))
    return Telling(say, result=Result("test", data, report))
