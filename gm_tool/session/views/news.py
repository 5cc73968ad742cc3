"""What a phone may hear of the latest lines: the play at its own table, and tests without others' stats.

The log will not do, for it is told to the whole room, and names everyone's stats, things and debts.
"""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.catalogue.games import find_game, side_games
from gm_tool.core.language.catalog import _, current_language
from gm_tool.core.language.text import signed
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import Hand, PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Report, Result
from gm_tool.core.model.state import GM, ONLOOKER, State
from gm_tool.core.people.events import Left
from gm_tool.session.history.correction_events import HandFixed
from gm_tool.session.history.log import retell
from gm_tool.session.history.timeline import Moment, Timeline
from gm_tool.session.reply import Reply
from gm_tool.session.requests import Answered

MOMENTS_KEPT = 600
UNDONE_KEPT = 20
LINES = 8
OLDEST_VERDICT = 40
"""In lines of its own table."""
SIDES = ("active", "passive")
_FOREMOST = ("match", "payout")
"""Who won what comes before why."""


class News(NamedTuple):
    """One saved line as one table heard it."""

    said: str = ""
    results: tuple[Result, ...] = ()
    begins_play: bool = False
    """A hand or a scene has begun."""
    voids_verdict: bool = False
    """The last hand has been corrected."""

    def then(self, later: "News") -> "News":
        return News(
            f"{self.said} {later.said}".strip(),
            self.results + later.results,
            self.begins_play or later.begins_play,
            self.voids_verdict or later.voids_verdict,
        )


class Told(NamedTuple):
    """One saved line as the phones heard it."""

    at_tables: dict[TableId, News]
    tested: dict[PersonId, News]
    """For those who were in a test, wherever they sit."""
    declined: list[PersonId]
    mover: PersonId | None


class Verdict(Struct, frozen=True):
    id: int
    reports: list[Report]
    is_past: bool
    """Play has gone on since, but the viewer may not have seen it yet."""


class Notice(Struct, frozen=True):
    id: int
    text: str


class Heard(NamedTuple):
    """Each list has the latest first. A player has seen whatever came before their own last move."""

    lines: list[str]
    verdicts: list[Verdict]
    notices: list[Notice]


def _sides(result: Result) -> list[str]:
    return [result.data[side]["name"] for side in SIDES] if result.kind == "test" else []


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
    headline = _("Effect {effect}, successes gained: {gained}.", effect=signed(data["effect"]), gained=data["gained"])
    own = tuple(f"{change['stat']} {signed(change['amount'])}" for change in changes)
    report = replace(_with_owner(report), headline=headline, rows=rows, notes=(*own, *report.notes))
    if name == data["passive"]["name"] and data["effect"]:
        # The outcome and its meaning are the other side's, and would read as the defender's own.
        banner = _("You hold them off") if data["effect"] < 0 else _("It goes against you")
        fallen = tuple(note for note in report.notes if note in _out_notes(_sides(result)))
        told = f"{report.banner}. {headline}"
        report = replace(report, banner=banner, headline=told, rows=rows[::-1], notes=(*own, *fallen))
    return replace(result, data={**data, "changes": changes}, report=report)


def _out_notes(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(_("{name} is out.", name=name) for name in names)


def _with_owner(test: Report) -> Report:
    return replace(test, banner=f"{test.rows[0].label}: {test.banner}")


def reply_for_player(reply: Reply, position: Position, who: PersonId) -> Reply:
    if not any(result.kind == "test" for result in reply.results):
        return reply
    results = tuple(test_as_seen_by(result, position.key(who)) for result in reply.results)
    said = " ".join(f"{result.report.banner}. {result.report.headline}" for result in results)
    return replace(reply, say=said, results=results)


def _reports(results: Sequence[Result], viewer: PersonId, name: str) -> list[Report]:
    """The viewer's own test comes first."""
    ranks = {kind: rank for rank, kind in enumerate(_FOREMOST)}
    ordered = sorted(results, key=lambda result: (ranks.get(result.kind, len(ranks)), name not in _sides(result)))
    if viewer == GM:
        reports = [_with_owner(result.report) if _sides(result) else result.report for result in ordered]
    else:
        reports = [test_as_seen_by(result, name).report for result in ordered]
    return [
        report if place == 0 or _sides(result) else replace(report, banner="")
        for place, (result, report) in enumerate(zip(ordered, reports, strict=True))
    ]


def _out(state: State) -> list[str]:
    views = (game.view(Position(state, find_game), ONLOOKER) for game in side_games(state))
    return [name for view in views for name in view.data.get("out", ())]


def _test_news(result: Result, moment: Moment) -> News:
    fallen = [name for name in _sides(result) if name in _out(moment.after) and name not in _out(moment.before)]
    notes = _out_notes(fallen)
    result = replace(result, report=replace(result.report, notes=(*notes, *result.report.notes)))
    pair = " — ".join(row.label for row in result.report.rows)
    return News(" ".join([f"{pair}: {result.report.banner}.", *notes]), (result,))


def _summed_up(result: Result, hand: Hand | None) -> Result:
    """Several pots of chips come to one figure for each winner, and how each pot went is a note."""
    if result.kind != "payout" or len(result.data["pots"]) < 2 or hand is None or hand.has_banker or hand.for_wishes:
        return result
    taken = sum((Counter(pot["paid"]) for pot in result.data["pots"]), Counter[str]())
    headline = " ".join(_("{name} takes {amount}.", name=name, amount=amount) for name, amount in taken.most_common())
    report = result.report
    return replace(result, report=replace(report, headline=headline, notes=(report.headline, *report.notes)))


def _is_public(event: Event, before: State, after: State) -> bool:
    """Whether it was done in the open at its table. The steps of a test name the stats that go into it."""
    old, new = before.tables.get(event.table), after.tables.get(event.table)
    if old is None or new is None or old.side_parts is not new.side_parts:
        return False
    return old is not new or isinstance(event, Left)


def _told(moment: Moment) -> Told:
    told, before = Told({}, {}, [], moment.sender.who if moment.sender else None), moment.before
    tested: dict[PersonId, TableId] = {}
    for event, position, narration in retell(moment):
        result, after, news = narration.result, position.state, None
        if result and result.kind == "test":
            news, people = _test_news(result, moment), after.people.by_name
            tested |= {people[name.casefold()]: event.table for name in _sides(result) if name.casefold() in people}
        elif isinstance(event, Answered) and not event.is_accepted:
            told.declined.append(event.who)
        elif isinstance(event, HandFixed):
            news = News(narration.say, voids_verdict=event.number == after.at(event.table).hands_played)
        elif _is_public(event, before, after) or (result and result.owner is None):
            old, new = before.at(event.table), after.at(event.table)
            results = (_summed_up(result, old.hand),) if result and result.kind != "roll" else ()
            news = News(narration.say, results, bool((new.hand and not old.hand) or (new.scene and not old.scene)))
        if news:
            told.at_tables[event.table] = told.at_tables.get(event.table, News()).then(news)
        before = after
    for who, table in tested.items():
        tests = tuple(result for result in told.at_tables[table].results if _sides(result))
        told.tested[who] = News(results=tests)
    return told


def _kind_of(news: News, name: str) -> str:
    """A verdict gives way only to a later one of its kind, and one's own test not to other people's."""
    sides = [side for result in news.results for side in _sides(result)]
    if name in sides:
        return "own test"
    return "test" if sides else "hand"


def _own_cards(state: State, who: PersonId) -> set[object]:
    if who not in state.people.by_id:
        return set()
    position = Position(state.at(state.table_of(who)), find_game)
    hand = position.state.hand if position.state.virtual else None
    for_tests = (row for game in side_games(state) for row in game.view(position, who).own_cards)
    return {*(hand.piles.held.get(who, ()) if hand else ()), *(card for row in for_tests for card in row.cards)}


def _signature(moment: Moment) -> tuple[int, str]:
    """An undo past other lines writes them anew, under other ids."""
    return moment.entry.at, moment.entry.events


class NewsFeed:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._moments: list[Moment] = []
        self._told: dict[tuple[int, str], Told] = {}
        self._undone: deque[tuple[int, Moment]] = deque(maxlen=UNDONE_KEPT)
        """The lines that the phones heard and that were then taken back, each with the id of its undo."""

    def _follow(self) -> None:
        """The timeline keeps too few lines for a quiet table among busy ones."""
        if self._moments and self._moments[-1] is self._timeline.recent[-1]:
            return
        recent, last = list(self._timeline.recent), self._timeline.last
        parent = recent[0].entry.parent
        earlier = next((n + 1 for n, moment in enumerate(self._moments) if moment.entry.id == parent), 0)
        heard, self._moments = self._moments[earlier:], [*self._moments[:earlier], *recent][-MOMENTS_KEPT:]
        standing = set(map(_signature, recent))
        undone = [(undo, moment) for undo, moment in self._undone if _signature(moment) not in standing]
        undone += [
            (last.id, moment)
            for moment in heard
            if _signature(moment) not in standing and moment.entry.depth >= recent[0].entry.depth
        ]
        self._undone = deque(undone, maxlen=UNDONE_KEPT)
        if len(self._told) > 2 * MOMENTS_KEPT:
            self._told.clear()

    def _told_of(self, moment: Moment, language: str) -> Told:
        key = moment.entry.id, language
        if key not in self._told:
            self._told[key] = _told(moment) if moment.entry.parent is not None else Told({}, {}, [], None)
        return self._told[key]

    def at(self, position: Position, viewer: PersonId) -> Heard:
        """At the table in view. A player who has no seat there, and is not in its scene, hears only their own tests."""
        self._follow()
        state, name, language = position.state, position.key(viewer) if viewer >= 0 else "", current_language()
        is_here = viewer < 0 or viewer in state.seats or bool(state.scene and viewer in state.scene.order)
        heard, kinds = Heard([], [], []), set[str]()
        is_past, own_move, latest = False, 0, 0
        for moment in reversed(self._moments):
            told, step = self._told_of(moment, language), moment.entry.id
            if state.focus not in told.at_tables and told.mover != viewer and not (told.tested or told.declined):
                continue
            if viewer in told.declined and not (own_move or heard.notices):
                heard.notices.append(Notice(step, _("The GM says no.")))
            if news := (told.at_tables.get(state.focus) if is_here else None) or told.tested.get(viewer):
                kind = _kind_of(news, name)
                if news.results and kind not in kinds and not (is_past and own_move):
                    heard.verdicts.append(Verdict(step, _reports(news.results, viewer, name), is_past))
                    kinds |= {kind, kind.removeprefix("own ")}
                if news.voids_verdict:
                    kinds.add("hand")
                if news.said:
                    heard.lines.append(news.said)
                is_past |= news.begins_play or bool(news.results) or bool(news.said and state.hand)
                latest = latest or step
            if told.mover == viewer:
                own_move = own_move or step
            if len(heard.lines) >= (LINES if own_move else OLDEST_VERDICT):
                break
        heard.notices.extend(self._cards_taken_back(viewer, own_move))
        undone = self._undone_at(state.focus, latest) if is_here else []
        return heard._replace(lines=[*undone, *heard.lines][:LINES])

    def _undone_at(self, table: TableId, since: int) -> list[str]:
        told = (self._told_of(moment, current_language()) for undo, moment in reversed(self._undone) if undo > since)
        news = (each.at_tables.get(table) for each in told)
        return [_("Undone: {step}", step=each.said) for each in news if each and each.said]

    def _cards_taken_back(self, viewer: PersonId, since: int) -> Iterator[Notice]:
        for undo, moment in reversed(self._undone) if viewer >= 0 else ():
            if undo > since and _own_cards(moment.after, viewer) - _own_cards(moment.before, viewer):
                yield Notice(undo, _("The GM took a step back, and with it cards that you had been dealt."))
                return
