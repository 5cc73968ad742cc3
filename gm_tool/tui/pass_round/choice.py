"""What one player is choosing. It comes from their legal options alone, so every game has it."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_tool.catalogue.games import side_games
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import AUTO, KEEP, NONE
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model import playing_cards
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Face
from gm_tool.core.table.bet_range import CALL, CHECK, FOLD
from gm_tool.session.views.prompts import legal_moves

MOST_DIGITS = 9


class Act(NamedTuple):
    """With no option, the player only looks."""

    option: Option | None = None
    is_auto: bool = False

    @property
    def picks(self) -> bool:
        return bool(self.option and self.option.among) and not self.is_auto


class Choosing:
    def __init__(self, position: Position, who: PersonId) -> None:
        in_test = [each for game in side_games(position.state) for each in game.legal(position, who) if each.among]
        options = in_test or [each for each in legal_moves(position, who) if _can_be_chosen(each)]
        self.is_for_test = bool(in_test)
        self.is_betting = any(option.move in (CALL, CHECK) for option in options)
        acts = list(_acts([each for each in options if self.is_betting or each.move != FOLD]))
        # Bets may as well be said aloud, so none is made by a hasty Enter.
        self.acts = [Act(), *acts] if self.is_betting else [*acts, Act()]
        self.cards = next((option.among for option in options if option.among), ())
        self.faces: tuple[Face, ...] = tuple(
            map(playing_cards.face if in_test else position.table_game.face, self.cards)
        )
        self.place = 0
        self.ticked: set[int] = set()
        self.amount = ""

    @property
    def has_moves(self) -> bool:
        return len(self.acts) > 1

    @property
    def act(self) -> Act:
        return self.acts[self.place]

    def select(self, place: int) -> None:
        self.place, self.amount = place % len(self.acts), ""
        if not self.act.picks:
            self.ticked.clear()

    def tick(self, card: int) -> None:
        """A tick chooses a move that needs a card, unless one that takes cards is chosen already."""
        if card >= len(self.cards):
            return
        if not self.act.picks:
            picking = [(not act.option.least, place) for place, act in enumerate(self.acts) if act.option and act.picks]
            self.select(min(picking)[1])
        if self.act.option and self.act.option.most == 1:
            self.ticked &= {card}
        self.ticked ^= {card}

    def take_digit(self, digit: str) -> None:
        if self.cards:
            self.tick((int(digit) - 1) % 10)
            return
        amounts = (place for place, act in enumerate(self.acts) if act.option and act.option.takes == "amount")
        if (place := next(amounts, None)) is not None:
            self.place, self.amount = place, (self.amount + digit)[:MOST_DIGITS]

    def total(self) -> int | None:
        """Of the ticked cards with those that they join, where that decides."""
        option = self.act.option
        if not (option and self.act.picks and option.move == KEEP and option.values):
            return None
        return option.base + sum(option.values[card] for card in self.ticked)

    def line(self) -> str:
        """Empty for a look."""
        option = self.act.option
        if option is None:
            return ""
        words = [self.cards[card] for card in sorted(self.ticked)]
        if self.act.is_auto:
            words = [local(AUTO)]
        elif option.takes == "amount":
            words = [self.amount or str(option.least)]
        elif not words and NONE in option.words:
            words = [local(NONE)]
        return " ".join([local(option.move), *words])

    def label(self, act: Act) -> str:
        option = act.option
        if option is None:
            return _("only look")
        if act.is_auto:
            return _("choose for me")
        if option.takes == "amount":
            return f"{local(option.move)} {self.amount or option.least}"
        if act.picks and act == self.act:
            return f"{local(option.move)}: {len(self.ticked)}"
        return f"{local(option.move)} {option.cost}" if option.cost else local(option.move)


def _can_be_chosen(option: Option) -> bool:
    """Real cards are named aloud, and so are not for this page."""
    return not option.is_for_gm and (option.takes in ("nothing", "amount") or bool(option.among))


def _acts(options: list[Option]) -> Iterator[Act]:
    for option in options:
        yield Act(option)
        if AUTO in option.words:
            yield Act(option, is_auto=True)
