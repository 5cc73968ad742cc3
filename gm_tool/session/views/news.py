"""What a phone may hear of the latest lines: the play at its own table, and tests without others' stats.

The log will not do, for it is told to the whole room, and names everyone's stats, things and debts.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, current_language
from gm_tool.core.language.text import signed
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Report, Result
from gm_tool.core.model.state import GM, State
from gm_tool.core.model.table import FIRST_TABLE
from gm_tool.session.history.log import retell
from gm_tool.session.history.timeline import Moment, Timeline
from gm_tool.session.reply import Reply
from gm_tool.session.requests import Answered

MOMENTS_KEPT = 600
LINES = 8
SIDES = ("active", "passive")


class News(NamedTuple):
    """One saved line as one table heard it."""

    said: str = ""
    results: tuple[Result, ...] = ()
    began_hand: bool = False
    declined: tuple[PersonId, ...] = ()


class Heard(NamedTuple):
    lines: list[str]
    """The latest first."""
    verdict: list[Report]
    """Of the hand that has just ended, or of a test since then."""
    was_declined: bool


def _sides(result: Result) -> list[str]:
    return [result.data[side]["name"] for side in SIDES]


def test_as_seen_by(result: Result, name: str) -> Result:
    """A test with the cards and totals of both sides, but the working and the consequences of `name` alone."""
    if result.kind != "test":
        return result
    data, report = result.data, result.report
    rows = tuple(
        row if data[side]["name"] == name else replace(row, text=_("Total: {total}", total=data[side]["total"]))
        for side, row in zip(SIDES, report.rows, strict=True)
    )
    changes = [change for change in data["changes"] if change["name"] == name]
    headline = _(
        "{outcome}: effect {effect}, successes gained: {gained}.",
        outcome=report.banner,
        effect=signed(data["effect"]),
        gained=data["gained"],
    )
    own = tuple(f"{change['stat']} {signed(change['amount'])}" for change in changes)
    report = replace(report, headline=headline, rows=rows, notes=(*report.notes, *own))
    return replace(result, data={**data, "changes": changes}, report=report)


def reply_for_player(reply: Reply, position: Position, who: PersonId) -> Reply:
    if not any(result.kind == "test" for result in reply.results):
        return reply
    results = tuple(test_as_seen_by(result, position.key(who)) for result in reply.results)
    return replace(reply, say=" ".join(result.report.headline for result in results), results=results)


def _news_by_table(moment: Moment) -> dict[TableId, News]:
    by_table: dict[TableId, News] = {}
    before = moment.before
    for event, position, narration in retell(moment):
        old, new = before.tables.get(event.table), position.state.tables.get(event.table)
        result, news, before = narration.result, by_table.get(event.table, News()), position.state
        if result and result.kind == "test":
            told = test_as_seen_by(result, "").report
            said = f"{' — '.join(row.label for row in told.rows)}. {told.headline}"
            for table in _tables_of_sides(position.state, result):
                news = by_table.get(table, News())
                by_table[table] = news._replace(said=f"{news.said} {said}".strip(), results=(*news.results, result))
        elif isinstance(event, Answered) and not event.is_accepted:
            by_table[event.table] = news._replace(declined=(*news.declined, event.who))
        elif old and new and (old is not new or (result and result.owner is None)):
            by_table[event.table] = news._replace(
                said=f"{news.said} {narration.say}".strip(),
                results=(*news.results, result) if result else news.results,
                began_hand=news.began_hand or (new.hand is not None and old.hand is None),
            )
    return by_table


def _tables_of_sides(state: State, result: Result) -> set[TableId]:
    """The page of someone with no seat looks at the first table."""
    people = (state.people.by_name.get(name.casefold()) for name in _sides(result))
    players = (who for who in people if who is not None and not state.people[who].is_extra)
    return set(map(state.at(FIRST_TABLE).table_of, players)) or {state.focus}


class NewsFeed:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._moments: list[Moment] = []
        self._told: dict[int, dict[str, dict[TableId, News]]] = {}

    def _follow(self) -> None:
        """The timeline keeps too few lines for a quiet table among busy ones."""
        if self._moments and self._moments[-1] is self._timeline.recent[-1]:
            return
        recent = list(self._timeline.recent)
        parent = recent[0].entry.parent
        earlier = next((n + 1 for n, moment in enumerate(self._moments) if moment.entry.id == parent), 0)
        self._moments = [*self._moments[:earlier], *recent][-MOMENTS_KEPT:]
        if len(self._told) > 2 * MOMENTS_KEPT:
            self._told.clear()

    def _latest_first(self, table: TableId) -> Iterator[News]:
        self._follow()
        language = current_language()
        for moment in reversed(self._moments):
            told = self._told.setdefault(moment.entry.id, {})
            if language not in told:
                told[language] = _news_by_table(moment) if moment.entry.parent is not None else {}
            if news := told[language].get(table):
                yield news

    def at(self, position: Position, viewer: PersonId) -> Heard:
        """At the table in view. A player with no seat hears only their own tests."""
        state, name = position.state, position.key(viewer) if viewer >= 0 else ""
        is_here = viewer < 0 or viewer in state.seats
        lines: list[str] = []
        verdict: list[Result] = []
        was_declined = is_past = False
        for age, news in enumerate(self._latest_first(state.focus)):
            was_declined |= viewer in news.declined and not lines and not verdict
            if not (verdict or is_past):
                verdict = [each for each in news.results if is_here or (each.kind == "test" and name in _sides(each))]
            if news.said and is_here:
                lines.append(news.said)
            is_past |= news.began_hand or bool(lines and state.hand)
            if len(lines) == LINES or age > 4 * LINES:
                break
        reports = [result.report if viewer == GM else test_as_seen_by(result, name).report for result in verdict]
        return Heard(lines, reports, was_declined)
