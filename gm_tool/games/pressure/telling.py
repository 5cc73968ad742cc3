"""A test as the table hears it: who tries what, how it ends, and what that changes."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gm_tool.core.event import Telling
from gm_tool.core.language import _, and_list
from gm_tool.core.people.stats import tell_change
from gm_tool.core.position import Position
from gm_tool.core.report import Report, Result, Row
from gm_tool.core.text import sentence
from gm_tool.games.pressure.consequences import value_of, with_changes
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Change, Contest, Side
from gm_tool.games.pressure.modifiers import is_out
from gm_tool.games.pressure.preset_words import shown
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Judged, Tests
from gm_tool.games.pressure.wording import (
    NAMES,
    beating,
    brief_headline,
    headline,
    meaning,
    side_rows,
    tell_task,
    tell_terms,
    verdict_data,
    working,
)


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


def tell_verdict(position: Position, judged: Judged, effects: str = "", progress: str = "") -> Telling:
    """For one pair. `effects` is what it changed, and `progress` how its task stands."""
    contest, verdict = judged.contest, judged.verdict
    rows = _rows(position, judged)
    top = _joined(headline(contest, verdict), effects)
    about = _("About: {text}.", text=contest.about) if contest.about else ""
    notes = _joined(meaning(contest, verdict), progress, about)
    report = Report(
        top, rows, (_joined(beating(contest, verdict), notes),), _(NAMES[verdict.outcome]), subject=subject(contest)
    )
    return Telling(_joined(top, notes, working(contest, verdict, rows)), result=_result(position, judged, report))


def tell_judged(position: Position, place: int, pairs: int, withdrawn: Sequence[Change] | None) -> Telling:
    """A pair of the latest test. Only a correction has changes that are `withdrawn`, if perhaps none."""
    tests = position.state.part(Tests)
    assert tests.latest is not None
    judged = tests.latest.pairs[place]
    task = tests.tasks.get(judged.contest.task)
    effects, progress = _tell_changes(position, judged.changes, withdrawn or ()), tell_task(task) if task else ""
    if pairs == 1:
        told = tell_verdict(position, judged, effects, progress)
    elif withdrawn is not None:
        told = _tell_one_of_many(position, judged, effects, [judged], progress)
    elif place == pairs - 1:
        told = _tell_one_of_many(position, judged, effects, tests.latest.pairs, progress)
    else:
        told = _tell_one_of_many(position, judged, effects, (), "")
    return told if withdrawn is None else replace(told, say=_("Corrected: {verdict}", verdict=told.say))


def _tell_one_of_many(
    position: Position, judged: Judged, effects: str, worked: Sequence[Judged], progress: str
) -> Telling:
    """The outcomes are said one after another, as a table, and only then the cards of the pairs `worked`."""
    contest, verdict = judged.contest, judged.verdict
    label = f"{name_of(position, contest.sides[contest.crowd])}: "
    top = _joined(label + brief_headline(verdict), sentence(effects.removeprefix(label)))
    about = _("About: {text}.", text=contest.about) if contest.about and worked else ""
    sums = [working(each.contest, each.verdict, _rows(position, each)) for each in worked]
    notes = tuple(filter(None, [_joined(beating(contest, verdict), progress, about)]))
    report = Report(top, _rows(position, judged), notes, _(NAMES[verdict.outcome]), subject=subject(contest))
    return Telling(_joined(top, progress, about, *sums), result=_result(position, judged, report))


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
