"""A player's cards and legal moves, as things to tap. They come from the options alone, so any game has them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.catalogue.games import side_games
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import (
    AUTO,
    DEAL,
    DISCARD,
    DRAW,
    GAIN,
    KEEP,
    LAY,
    LOCK,
    NONE,
    ROLL,
    STAND,
    SUITED,
    SWAP,
    TRADE,
)
from gm_tool.core.language.text import sentence
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model import playing_cards
from gm_tool.core.model.cards import Card
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Face, Row
from gm_tool.core.table.bet_range import ALL_IN, BET, CALL, CHECK, FOLD, SHOW
from gm_tool.core.table.flow import awaited_moves
from gm_tool.session.views.view import View


class Key(Struct, frozen=True):
    """A card on the keypad."""

    code: Card
    face: Face
    copies: int


class Control(Struct, frozen=True, omit_defaults=True):
    kind: Literal["button", "amount", "count", "pick", "name"]
    """`pick` takes some of one's own cards, and `name` takes real ones, which the player taps or spells."""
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
    is_second: bool = False
    """It is drawn less boldly than the move that costs least."""
    is_for_test: bool = False
    skips: bool = False
    """With real cards: it belongs to a later step, and passes over what anyone has yet to do in this one."""
    keypad: tuple[Key, ...] = ()
    hand_names: tuple[tuple[str, str], ...] = ()
    """Each as it is typed, and as it is read."""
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


_LABELS = {ALL_IN: mark("all-in"), GAIN: mark("Take a card")}
_WITH_OWN_CARDS = {
    DRAW: mark("Tick the cards to throw away. You get as many new ones."),
    DISCARD: mark("Tick the cards to throw away."),
    KEEP: mark("Tick the cards to keep. They are set aside."),
    GAIN: mark("Take a card. Tick one first, to throw it away."),
    TRADE: mark("To trade, tick the card to throw away."),
    SWAP: mark("To swap, tick the card to give for the top discard."),
    LOCK: mark("To lock, tick the card to lay face up."),
    LAY: mark("Tick the cards to lay."),
}
_ONE_CHOICE = mark("Make one choice.")
_TASKS = {
    CHECK: mark("Check, or bet."),
    CALL: mark("Call to stay in, or fold."),
    BET: mark("Choose your stake."),
    DRAW: mark("Say how many cards you change."),
    DISCARD: mark("Throw your cards away, and say so."),
    KEEP: mark("Say how many cards you set aside."),
    LAY: mark("Say which cards you lay."),
    SHOW: mark("Say which cards you have."),
    **dict.fromkeys((TRADE, SWAP, LOCK), _ONE_CHOICE),
    GAIN: mark("Take a card, or stand with what you have."),
    STAND: _ONE_CHOICE,
    ROLL: mark("Roll the dice."),
    DEAL: mark("Deal the next hand."),
}
"""Where there are no cards to tick. The first move that is on offer names the task."""


def _label(word: str, *words: object) -> str:
    name = _(_LABELS[word]) if word in _LABELS else local(word)
    return " ".join([sentence(name), *map(str, words)])


class Controls:
    def __init__(self, position: Position, view: View) -> None:
        state, who = position.state, view.viewer
        self._position, self._view = position, view
        self._in_test = [each for game in side_games(state) for each in game.legal(position, who)]
        self._seat = next((seat for seat in view.table.seats if seat.who == who), None)
        if state.hand:
            self._awaited = awaited_moves(position, who) if state.is_playing(who) else []
        else:
            # Anyone may deal for an NPC, but a button for that would give it away.
            self._awaited = [Option(DEAL)] if Option(DEAL) in view.legal and self._seat and self._seat.is_dealer else []

    @property
    def is_turn(self) -> bool:
        return bool(self._in_test or self._awaited) and not self._is_order_open

    @property
    def _is_order_open(self) -> bool:
        """Real cards say who speaks first, and the app has not seen them."""
        hand = self._position.state.hand
        return bool(hand and hand.round.is_order_open and self._awaited and not self._in_test)

    def task(self) -> str:
        """What to do, in plain words."""
        state, options = self._position.state, self._in_test or self._awaited
        if self._is_order_open:
            return _("The cards say who speaks first. If that is you, begin.")
        if any(option.takes == "suited" for option in options):
            return _("The hands are level. Say how many of your cards are of the rolled suit.")
        if state.hand and state.hand.asked == self._view.viewer and not self._in_test:
            return _("The hands are level, so a kicker decides. Show all your cards.")
        if ticks := [_(_WITH_OWN_CARDS[each.move]) for each in options if each.among and each.move in _WITH_OWN_CARDS]:
            return " ".join(ticks)
        moves = [option.move for option in options]
        return next((_(text) for move, text in _TASKS.items() if move in moves), "")

    def _face(self, option: Option) -> Callable[[Card], Face]:
        return playing_cards.face if option in self._in_test else self._position.table_game.face

    def moves(self) -> list[Control]:
        """A test comes before the hand that it interrupts."""
        if self._in_test:
            return [control for option in self._in_test for control in self._of(option)]
        later = [option for option in self._view.legal if option not in self._awaited and option.move != DEAL]
        controls = [control for option in self._awaited for control in self._of(option)]
        for option in later:
            controls += [replace(control, skips=option.move != FOLD) for control in self._of(option)]
        return list(dict.fromkeys(controls))

    def _of(self, option: Option) -> Iterator[Control]:
        move = option.move
        match option.takes:
            case "nothing":
                label = _label(move, option.cost) if option.cost else _label(move)
                yield Control("button", label, move, warning=self._warning(option), is_minor=move in (FOLD, ALL_IN))
            case "amount" if option.least == option.most:
                amount = self._amount(option)
                yield Control(
                    "button",
                    _label(move, option.least),
                    f"{move} {option.least}",
                    warning=amount.warning,
                    is_second=True,
                )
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
            least, most = option.least, option.most
            return Control("pick", _label(move), move, least, most, if_none=if_none, is_for_test=is_for_test)
        position = self._position
        names = {} if is_for_test else position.table_game.hand_names
        if is_for_test:
            deck, hint = playing_cards.full_deck(jokers=2), _("Tap the cards that you lay.")
        else:
            deck = position.table_game.deck(position.table_rules)
            hint = _(position.table_game.phases[-1].card_hint or mark("Tap the cards that you hold."))
        return Control(
            "name",
            _label(move),
            move,
            if_none=if_none if NONE in option.words else "",
            is_for_test=is_for_test,
            keypad=tuple(Key(card, self._face(option)(card), copies) for card, copies in Counter(deck).items()),
            hand_names=tuple((word, sentence(name)) for word, name in names.items()),
            hint=hint,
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
