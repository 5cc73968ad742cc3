"""A player's cards and legal moves, as things to tap. They come from the options alone, so any game has them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from gm_tool.catalogue.games import side_games
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import AUTO, KEEP, NONE, SUITED
from gm_tool.core.language.text import sentence
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model import playing_cards
from gm_tool.core.model.cards import Card, Cards
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Face, Row
from gm_tool.core.table.bet_range import ALL_IN, CALL, FOLD
from gm_tool.session.views.view import View


class Control(Struct, frozen=True, omit_defaults=True):
    kind: Literal["button", "amount", "count", "pick", "name"]
    """`pick` takes some of one's own cards, and `name` takes real ones, which the player spells."""
    label: str
    line: str
    """The whole line, or its beginning."""
    least: int = 0
    most: int | None = None
    warning: str = ""
    """A question to answer first, for a move that must not be one stray tap."""
    marks: tuple[int, ...] = ()
    """Amounts to offer at a tap. The highest is all-in if there is a `warning`."""
    if_none: str = ""
    """The line for no cards at all."""
    is_minor: bool = False
    is_for_test: bool = False
    keypad: tuple[tuple[Card, Face], ...] = ()
    hint: str = ""


class OwnCard(Struct, frozen=True, omit_defaults=True):
    face: Face
    code: Card = ""
    """Only a card that can be picked just now has one."""
    value: int | None = None


class OwnRow(Struct, omit_defaults=True):
    label: str
    cards: list[OwnCard]
    text: str = ""
    is_for_test: bool = False
    base: int | None = None
    """If the picked cards make a total, what they are added to."""
    target: int | None = None


def _label(word: str, *words: object) -> str:
    name = _("all-in") if word == ALL_IN else local(word)
    return " ".join([sentence(name), *map(str, words)])


class Controls:
    def __init__(self, position: Position, view: View) -> None:
        self._position, self._view = position, view
        self._in_test = [each for game in side_games(position.state) for each in game.legal(position, view.viewer)]
        self._seat = next((seat for seat in view.table.seats if seat.who == view.viewer), None)

    def _face(self, option: Option) -> Callable[[Card], Face]:
        return playing_cards.face if option in self._in_test else self._position.table_game.face

    def moves(self) -> list[Control]:
        """With real cards a step may be passed over, so the same move can be offered twice."""
        return list(dict.fromkeys(control for option in self._view.legal for control in self._of(option)))

    def _of(self, option: Option) -> Iterator[Control]:
        move = option.move
        match option.takes:
            case "nothing":
                label = _label(move, option.cost) if option.cost else _label(move)
                yield Control("button", label, move, warning=self._warning(option), is_minor=move in (FOLD, ALL_IN))
            case "amount":
                yield self._amount(option)
            case "count":
                yield Control("count", _label(move), move, option.least, option.most)
            case "suited":
                yield Control("count", _("Cards of the rolled suit"), f"{move} {SUITED}", option.least, option.most)
            case "cards":
                yield self._cards(option)
                if AUTO in option.words and option.among:
                    line, is_for_test = f"{move} {AUTO}", option in self._in_test
                    yield Control("button", _("Choose for me"), line, is_minor=True, is_for_test=is_for_test)

    def _warning(self, option: Option) -> str:
        chips = self._seat.chips if self._seat else 0
        if option.move == FOLD:
            return _("Give up this hand?")
        if option.move == ALL_IN or (option.move == CALL and option.cost >= chips and not self._view.table.for_wishes):
            return _("Put in all your chips ({amount})?", amount=chips)
        return ""

    def _amount(self, option: Option) -> Control:
        table, least, most = self._view.table, option.least, option.most
        high = max(seat.bet for seat in table.seats)
        after_call = table.pot + high - (self._seat.bet if self._seat else 0)
        marks = (least + 1, least + 2) if table.for_wishes else (high + after_call // 2, high + after_call)
        within = {least, *(mark for mark in marks if mark > least and (most is None or mark < most)), most or least}
        is_everything = self._seat and not table.for_wishes and most == self._seat.bet + self._seat.chips
        warning = self._warning(Option(ALL_IN)) if is_everything else ""
        return Control("amount", _label(option.move), option.move, least, most, warning, tuple(sorted(within)))

    def _cards(self, option: Option) -> Control:
        move, is_for_test = option.move, option in self._in_test
        if_none = f"{move} {NONE}" if NONE in option.words else move
        if option.among:
            return Control("pick", _label(move), move, option.least, option.most, "", (), if_none, False, is_for_test)
        game = self._position.table_game
        deck: Cards = playing_cards.full_deck(jokers=1) if is_for_test else game.deck(self._position.table_rules)
        return Control(
            "name",
            _label(move),
            move,
            if_none=if_none if NONE in option.words else "",
            is_for_test=is_for_test,
            keypad=tuple((card, self._face(option)(card)) for card in dict.fromkeys(deck)),
            hint=_("Tap the cards that you hold, or type them."),
        )

    def rows(self) -> list[OwnRow]:
        """The cards for tests are put away while a hand is played, unless a test calls for them."""
        view = self._view
        at_table = _without_repeats(view.table.own_cards)
        for_tests = _without_repeats(view.own_cards[len(view.table.own_cards) :])
        for row in for_tests:
            row.is_for_test = True
        for option in view.legal:
            rows = for_tests if option in self._in_test else at_table
            if option.among and rows:
                _make_pickable(rows[0], option, self._face(option))
        if self._in_test:
            return for_tests
        return at_table if at_table and self._seat and not self._seat.folded else for_tests


def _without_repeats(rows: Sequence[Row]) -> list[OwnRow]:
    """Cards that a later row holds, as those set aside, leave the hand's own row. Words alone join the row above."""
    own: list[OwnRow] = []
    for row in rows:
        cards = [OwnCard(face) for face in row.cards]
        if own and not cards:
            own[-1].text = sentence(row.text)
            continue
        for card in cards:
            if own and card in own[0].cards:
                own[0].cards.remove(card)
        own.append(OwnRow(row.label, cards, sentence(row.text)))
    return [row for row in own if row.cards]


def _make_pickable(row: OwnRow, option: Option, face: Callable[[Card], Face]) -> None:
    if any(card.code for card in row.cards):
        return
    adds_up = option.move == KEEP and option.values
    for place, code in enumerate(option.among):
        card = OwnCard(face(code), code, option.values[place] if adds_up else None)
        if (plain := OwnCard(card.face)) in row.cards:
            row.cards[row.cards.index(plain)] = card
    if adds_up:
        row.base, row.target = option.base, option.target
