"""What a player may do, and what they do. The keyboard, a chat, a phone and an NPC all end in these values."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal

from msgspec import Struct

from gm_tool.core.language.keywords import ALL, AUTO, NONE, SUITED
from gm_tool.core.language.text import typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.cards import UNSEEN, Cards
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.report import Offer


class Move(Struct, frozen=True):
    """It is made by `draft.mover`, or if nobody was named, by whoever's turn it is."""

    word: ClassVar[str]

    def play(self, draft: Draft) -> None:
        """Emit its events, or refuse it."""
        raise NotImplementedError

    def arguments(self) -> Iterable[object]:
        return ()

    def line(self) -> str:
        """As it could be typed, in the user's language."""
        return " ".join([local(self.word), *map(str, self.arguments())])

    @property
    def is_for_gm(self) -> bool:
        """Whether no player may make it in this form, as with dice that are named and not thrown."""
        return False

    @property
    def needs_leave(self) -> bool:
        """Whether a player who makes it is only asking the GM, as when staking a thing."""
        return False


class Option(Struct, frozen=True):
    """A move that is legal now, with the range of what it takes."""

    move: str
    takes: Literal["nothing", "amount", "count", "cards", "dice", "everyone", "winner", "suited"] = "nothing"
    least: int = 0
    most: int | None = None
    """With `least`, the range of the amount, or of the number of cards."""
    cost: int = 0
    among: Cards = ()
    """The player's own hidden cards, to choose from. With real cards it is empty, and they are typed."""
    words: tuple[str, ...] = ()
    """What may stand for the cards, such as `auto`; or the names that may be given."""
    is_for_gm: bool = False
    values: tuple[int, ...] = ()
    """In a game of totals, what each card of `among` adds."""
    base: int = 0
    """The total that the chosen cards are added to."""
    target: int | None = None
    occasion: str = ""
    """Tells this choice from an earlier one that offered the same, such as the test before. It holds no secret."""


def offer(move: str, *words: object) -> Offer:
    """A move to make at a click."""
    line = " ".join([local(move), *map(str, words)])
    return Offer(move, line, line)


def opening(move: str, hint: str = "") -> Offer:
    """A move whose first word is put into the command bar, for the GM to finish."""
    return Offer(move, f"{local(move)} {hint}" if hint else f"{local(move)}…", f"{local(move)} ")


def offers_for(options: Iterable[Option]) -> tuple[Offer, ...]:
    """Buttons, which name no card."""
    return tuple(each for option in options for each in _offers(option))


def _offers(option: Option) -> Iterator[Offer]:
    move = option.move
    match option.takes:
        case "nothing":
            yield Offer(move, f"{local(move)} {option.cost}", local(move)) if option.cost else offer(move)
        case "amount":
            yield opening(move, _span(option.least, option.most))
        case "count":
            yield from (offer(move, count) for count in range(option.least, (option.most or 0) + 1))
        case "cards" | "dice":
            if option.among and not option.least and not option.words:
                yield offer(move)
            yield opening(move)
            yield from (offer(move, local(word)) for word in option.words)
        case "suited":
            line = f"{local(move)} {local(SUITED)}"
            yield Offer(move, f"{line}…", f"{line} ")
        case "everyone":
            line = f"{local(move)} {local(ALL)}"
            yield Offer(move, line, line, for_everyone=True)
        case "winner":
            yield from (offer(move, typable(name)) for name in option.words)


def _span(least: int, most: int | None) -> str:
    if most is None:
        return f"{least}+"
    return f"{least}–{most}" if most > least else str(most)


class Pick(Move, frozen=True):
    cards: Cards | None
    """Real cards are unseen ones. With None the app chooses."""

    def arguments(self) -> Iterable[object]:
        if self.cards is None:
            return [local(AUTO)]
        if UNSEEN in self.cards:
            return [len(self.cards)]
        return self.cards or [local(NONE)]
