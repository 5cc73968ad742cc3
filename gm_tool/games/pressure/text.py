"""A test in words: who tries what, the verdict with its working, and what that changes."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _n, and_list, mark
from gm_tool.core.language.text import sentence, signed
from gm_tool.core.model.event import Narration
from gm_tool.core.model.playing_cards import JOKER, face, spell
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Face, Report, Result, Row
from gm_tool.core.model.state import HERO
from gm_tool.core.people.stats import tell_change
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, BonusFate, Change, Contest, Outcome, Side, Tally, Verdict
from gm_tool.games.pressure.modifiers import is_out, value_of, with_changes
from gm_tool.games.pressure.preset_words import shown
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Judged, Task, Tests, tasks_of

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


def name_of(position: Position, side: Side) -> str:
    return side.label or position.name(side.who)


def subject(contest: Contest) -> str:
    """What the test is for."""
    action = shown(contest.deed.name) if contest.deed else ""
    return ", ".join(filter(None, [action, contest.about or contest.task]))


def tell_declared(position: Position, contest: Contest, is_replay: bool) -> str:
    active, passive = (
        and_list(f"{name_of(position, side)} ({tell_terms(side)})" for side in contest.members(number))
        for number in (ACTIVE, PASSIVE)
    )
    terms = {"active": active, "passive": passive, "need": contest.need}
    if is_replay:
        return _("The test is played again: {active} vs {passive}; need {need}.", **terms)
    if contest.deed or contest.about:
        return _("A test, {subject}: {active} vs {passive}; need {need}.", subject=subject(contest), **terms)
    return _("A test: {active} vs {passive}; need {need}.", **terms)


def tell_verdict(position: Position, judged: Judged, effects: str = "", progress: str = "") -> Narration:
    """For one pair. `effects` is what it changed, and `progress` how its task stands."""
    contest, verdict = judged.contest, judged.verdict
    rows = _rows(position, judged)
    active = contest.sides[ACTIVE]
    # An outcome is the active side's, and a defender must not take it for their own.
    whose = f"{name_of(position, active)} —" if active.who != HERO or active.label else ""
    top = _joined(whose, headline(contest, verdict), effects)
    about = _("About: {text}.", text=contest.about) if contest.about else ""
    notes = _joined(meaning(contest, verdict), progress, about)
    report = Report(
        top, rows, (_joined(beating(contest, verdict), notes),), _(NAMES[verdict.outcome]), subject=subject(contest)
    )
    return Narration(_joined(top, notes, working(contest, verdict, rows)), result=_result(position, judged, report))


def tell_judged(position: Position, place: int, pairs: int, withdrawn: Sequence[Change] | None) -> Narration:
    """A pair of the latest test. Only a correction has changes that are `withdrawn`, if perhaps none."""
    tests = position.state.part(Tests)
    assert tests.latest is not None
    judged = tests.latest.pairs[place]
    task = tasks_of(position.state).get(judged.contest.task)
    effects, progress = _tell_changes(position, judged.changes, withdrawn or ()), tell_task(task) if task else ""
    if pairs == 1:
        told = tell_verdict(position, judged, effects, progress)
    elif withdrawn is not None:
        told = _tell_one_of_many(position, judged, effects, [judged], progress)
    elif place == pairs - 1:
        told = _tell_one_of_many(position, judged, effects, tests.latest.pairs, progress)
    else:
        told = _tell_one_of_many(position, judged, effects, (), "")
    if withdrawn is None:
        return told
    result = told.result and replace(told.result, is_correction=True)
    return replace(told, say=_("Corrected: {verdict}", verdict=told.say), result=result)


def _tell_one_of_many(
    position: Position, judged: Judged, effects: str, worked: Sequence[Judged], progress: str
) -> Narration:
    """The outcomes are said one after another, as a table, and only then the cards of the pairs `worked`."""
    contest, verdict = judged.contest, judged.verdict
    label = f"{name_of(position, contest.sides[contest.crowd])}: "
    whose = _("{name} vs", name=name_of(position, contest.sides[ACTIVE])) if contest.crowd == PASSIVE else ""
    top = _joined(whose, label + brief_headline(verdict), sentence(effects.removeprefix(label)))
    about = _("About: {text}.", text=contest.about) if contest.about and worked else ""
    sums = [working(each.contest, each.verdict, _rows(position, each)) for each in worked]
    notes = tuple(filter(None, [_joined(beating(contest, verdict), progress, about)]))
    report = Report(top, _rows(position, judged), notes, _(NAMES[verdict.outcome]), subject=subject(contest))
    return Narration(_joined(top, progress, about, *sums), result=_result(position, judged, report))


def _rows(position: Position, judged: Judged) -> tuple[Row, ...]:
    return side_rows(judged.contest, judged.verdict, [name_of(position, side) for side in judged.contest.sides])


def _tell_changes(position: Position, changes: Sequence[Change], withdrawn: Sequence[Change]) -> str:
    """A correction tells each stat from where the first verdict left it."""
    state, said = position.state, []
    earlier = with_changes(with_changes(state, changes, -1), withdrawn)
    touched = {(change.who, change.stat): change for change in (*withdrawn, *changes)}
    for who in dict.fromkeys(who for who, _stat in touched):
        own = (each for each in touched.values() if each.who == who)
        values = [(each.stat, value_of(earlier, each), value_of(state, each)) for each in own]
        stats = [f"{stat} {now}" if old == now else tell_change(stat, old, now) for stat, old, now in values]
        said.append(f"{position.name(who)}: {', '.join(stats)}.")
        if is_out(state.people[who], position.rules(PressureRules, NAME)):
            said.append(_("{name} is out.", name=position.name(who)))
    return _joined(*said)


def _result(position: Position, judged: Judged, report: Report) -> Result:
    contest = judged.contest
    changes = [{"name": position.key(each.who), "stat": each.stat, "amount": each.amount} for each in judged.changes]
    data: dict[str, Any] = {
        **verdict_data(contest, judged.verdict, [side.label or position.key(side.who) for side in contest.sides]),
        "about": contest.about or None,
        "action": contest.deed.name if contest.deed else None,
        "changes": changes,
    }
    return Result("test", data, report)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
