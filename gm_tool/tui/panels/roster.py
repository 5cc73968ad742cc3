"""Who sits where, with what; or on request the whole cast with its stats."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from textual.content import Content

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.text import fold, quoted, shorten
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Person
from gm_tool.core.people.events import tell_stats
from gm_tool.core.table.match_events import tell_progress
from gm_tool.session.views.view import SeatView, TableView, View
from gm_tool.tui.drawing.cards import inline
from gm_tool.tui.drawing.text import (
    ACCENT,
    BLANK,
    MUTED,
    SPACE,
    beside,
    columns,
    fitted,
    prose,
    styled,
    width_of,
    wrapped,
)
from gm_tool.tui.panels.cast import height_for, member_lines, members_of
from gm_tool.tui.welcome import Question, choosing
from gm_tool.tui.widgets.buttons import clickable
from gm_tool.tui.widgets.panel import Panel

MOST_SEATS_WITH_THE_ABSENT = 10
FEWEST_LINES = 4
SHORTEST_NAME = 8
LONGEST_CAST_NAME = 16
ROOM_FOR_STATUS = 8


def _listed(view: View) -> list[SeatView]:
    if len(view.table.seats) <= MOST_SEATS_WITH_THE_ABSENT:
        return list(view.table.seats)
    return [seat for seat in view.table.seats if seat.seated or seat.is_dealt_in]


class RosterPanel(Panel):
    cast_filter: str | None = None
    """While it is not None, the panel lists the characters whose names hold it."""
    wanted_height = 0
    _is_idle = False

    @property
    def least_height(self) -> int:
        """Between hands the seats give way to a verdict, which names them all."""
        return min(self.wanted_height, FEWEST_LINES) if self._is_idle else self.wanted_height

    def show_view(self, view: View) -> None:
        self._is_idle = self.cast_filter is None and view.shows_cards and not view.table.hand
        if self.cast_filter is not None:
            cast = [person for person in view.cast.values() if fold(self.cast_filter) in fold(person.name)]
            self.wanted_height = 2 * len(cast)
            self.show(_("Characters: {count}", count=len(cast)), partial(_cast_lines, cast), cast)
            return
        if not view.shows_cards:
            self._show_characters(view)
            return
        seats = _listed(view)
        self.wanted_height = len(seats) + 1
        others = len(view.cast) - len(seats)
        title = _("Players (F7: {count} more)", count=others) if others else _("Players")
        if view.table.match:
            title = tell_progress(view.table.match)
        styles = {seat.who: npc.style for seat in seats if (npc := view.cast[seat.who].npc)}
        stacks = stacks_heading(view.table)
        self.show(title, partial(seat_lines, seats, styles, stacks), (seats, styles, stacks))
        turn = next((line for line, seat in enumerate(seats, 1) if seat.has_turn), 0)
        if turn >= self.scrolled + self.size.height > 0:
            self.scroll_by(turn + 1 - self.scrolled - self.size.height)

    def _show_characters(self, view: View) -> None:
        members = members_of(view)
        self.wanted_height = height_for(members)
        self.show(_p("key", "Characters"), partial(member_lines, members), members)

    def show_question(self, question: Question, width: int) -> None:
        lines = list(_question_lines(question, width))
        self.wanted_height, self._is_idle = len(lines), True
        self.show(question.title, lambda _width, _height: lines, (question, width))


def _question_lines(question: Question, width: int) -> Iterator[Content]:
    games = [
        clickable(Content.assemble((f"{number:>2} ", ACCENT), styled(game.title)), f"screen.offer({choosing(game)!r})")
        for number, game in enumerate(question.games, 1)
    ]
    half = (len(games) + 1) // 2
    yield BLANK
    if question.has_more:
        more = Content.assemble((f"{len(games) + 1:>2} ", ACCENT), styled(_("More games…")))
        yield from (*games, clickable(more, "screen.list_all_games"), BLANK)
    elif games:
        yield from beside(*([fitted(game, width // 2 - 1) for game in part] for part in (games[:half], games[half:])))
        yield BLANK
    for place, advice in enumerate(question.advice):
        yield from wrapped(prose(advice, MUTED if place or games else ""), width)


def _cast_lines(cast: Sequence[Person], width: int, height: int) -> Iterator[Content]:
    names = min(LONGEST_CAST_NAME, max((len(person.name) for person in cast), default=0))
    for person in sorted(cast, key=lambda person: not person.seated):
        details = (f"{key}: {text}" for key, text in person.details.items())
        facts = "; ".join(filter(None, [tell_stats(person.stats), _items(person), *details]))
        name = fitted(styled(person.name, ACCENT if person.seated else ""), names).pad_right(2)
        yield from wrapped(facts or styled(_("no stats yet"), MUTED), width, name)


def _items(person: Person) -> str:
    worth = person.worth
    return ", ".join(f"{quoted(item)} ({worth[item]})" if item in worth else quoted(item) for item in person.items)


def _standing(seat: SeatView) -> Content:
    return SPACE.join(filter(None, [inline(seat.cards), styled(seat.status)]))


def _rest(seat: SeatView, style: str, width: int) -> Content:
    npc = styled(local(style) if style else "", "italic $typed")
    rest = SPACE.join(filter(None, [_standing(seat), npc, styled(", ".join(map(quoted, seat.items)), MUTED)]))
    cards = inline(seat.cards)
    return cards if cards.cell_length + 2 > width else fitted(rest, width)


def stacks_heading(table: TableView) -> str:
    """A game for wishes has no such column."""
    if table.match:
        return _p("column", "Score")
    return "" if table.for_wishes else _p("column", "Chips")


def seat_lines(
    seats: Sequence[SeatView], styles: Mapping[PersonId, str], stacks: str, width: int, height: int
) -> Iterator[Content]:
    """Figures and cards are never cut: names give way first. `styles` are those of the NPCs."""
    if not seats:
        yield styled(_("Nobody is seated yet."), MUTED)
        return
    heading = [styled(stacks, MUTED), styled(_p("column", "Bet"), MUTED)]
    rows = ([str(seat.chips) if stacks else "", str(seat.bet or "")] for seat in seats)
    figures = columns([heading, *rows], {0, 1}, 1)
    digits = len(str(seats[-1].number))
    room = width - digits - width_of(figures) - 6
    needed = max(width_of(map(_standing, seats)), ROOM_FOR_STATUS)
    names = max(SHORTEST_NAME, min(max(styled(seat.name).cell_length for seat in seats), room - needed))
    yield Content.assemble(" " * (digits + names + 5), figures[0])
    for seat, figure in zip(seats, figures[1:], strict=True):
        style = ACCENT if seat.has_turn else MUTED if seat.folded or not seat.seated else ""
        name = clickable(fitted(styled(shorten(seat.name, names), style), names), f"screen.name({seat.who})")
        number = styled(f"{seat.number:>{digits}}", MUTED)
        yield SPACE.join(
            [number, styled(seat.badge, ACCENT), name, figure, _rest(seat, styles.get(seat.who, ""), room - names)]
        )
