"""A test's verdict with its working."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gm_tool.core.language import _, _n, mark
from gm_tool.core.playing_cards import JOKER, face, spell
from gm_tool.core.report import Face, Row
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
    extras += [f"{_term(each.points)} {each.name}" for each in side.standing]
    if side.helpers:
        extras.append(_("{amount} help ({names})", amount=_term(side.help), names=", ".join(side.helpers)))
    if side.sleeve or side.sleeve_names:
        extras.append(" ".join([_("{amount} sleeve", amount=_term(side.sleeve)), *side.sleeve_names]))
    return extras


def tell_terms(side: Side) -> str:
    return " ".join([_("bonus {bonus}", bonus=tell_bonus(side)), *tell_extras(side)])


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


def beating(contest: Contest, verdict: Verdict) -> str:
    pairs = [
        _("{card} beats {other}", card=spell([own.laid[beater]]), other=spell([other.laid[target]]))
        for own, other, tally in zip(contest.sides, reversed(contest.sides), verdict.tallies, strict=True)
        for beater, target in tally.beats
    ]
    return ", ".join(pairs) + "." if pairs else ""


def headline(contest: Contest, verdict: Verdict) -> str:
    outcome, effect = outcome_name(verdict.outcome), signed(verdict.effect)
    if verdict.effect <= 0:
        return _("{outcome}: effect {effect}.", outcome=outcome, effect=effect)
    need = contest.need if contest.need_given or contest.task else _("{need} by default", need=contest.need)
    return _(
        "{outcome}: {gained}; effect {effect}, need {need}.",
        outcome=outcome,
        gained=_gained(verdict),
        effect=effect,
        need=need,
    )


def brief_headline(verdict: Verdict) -> str:
    """A line in a table of outcomes."""
    parts = [_(NAMES[verdict.outcome]), _gained(verdict) if verdict.gained else ""]
    return f"{', '.join(filter(None, parts))} ({signed(verdict.effect)})."


def _gained(verdict: Verdict) -> str:
    return _n("{count} success gained", "{count} successes gained", verdict.gained)


def meaning(contest: Contest, verdict: Verdict) -> str:
    said = [_(MEANINGS[verdict.outcome])]
    if verdict.effect <= 0 and not (contest.need_given or contest.task):
        said.append(_("The need was 1 by default."))
    if verdict.effect > 0 and contest.all_power:
        said.append(_("Power cards add {count}.", count=contest.all_power))
    if verdict.successes > verdict.gained and verdict.outcome == Outcome.CHECK:
        said.append(_("{count} made, short of the need.", count=verdict.successes))
    elif verdict.successes > verdict.gained:
        said.append(_("The rest of the effect gains nothing."))
    return " ".join(said)


def side_rows(contest: Contest, verdict: Verdict, names: Sequence[str]) -> tuple[Row, ...]:
    return tuple(
        Row(names[number], _faces(side, tally, verdict.beaten(number)), _sum(side, tally))
        for number, (side, tally) in enumerate(zip(contest.sides, verdict.tallies, strict=True))
    )


def working(contest: Contest, verdict: Verdict, rows: Sequence[Row]) -> str:
    """The `side_rows` and the beating, as sentences."""
    laid = [f"{row.label}: {' '.join(card.label for card in row.cards) or _('no cards')}" for row in rows]
    sums = [f"{row.label}: {row.text}." for row in rows]
    return " ".join(filter(None, ["; ".join(laid) + ".", beating(contest, verdict), *sums]))


def verdict_data(contest: Contest, verdict: Verdict, names: Sequence[str]) -> dict[str, Any]:
    def side_data(number: int) -> dict[str, Any]:
        side, tally = contest.sides[number], verdict.tallies[number]
        return {
            "name": names[number],
            "cards": side.laid,
            "beaten": [side.laid[place] for place in verdict.beaten(number)],
            "jokers": tally.stand_ins,
            "bonus": tally.bonus,
            "total": tally.total,
        }

    return {
        "outcome": verdict.outcome.value,
        "effect": verdict.effect,
        "successes": verdict.successes,
        "gained": verdict.gained,
        "need": contest.need,
        "active": side_data(ACTIVE),
        "passive": side_data(PASSIVE),
    }
