"""The half of a ranking that scores hands. Odds, examples and rules of thumb need no more than this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from msgspec import Struct

from gm_tool.core.language.catalog import _, _n
from gm_tool.core.language.refusal import Illegal, Incomplete
from gm_tool.core.model.cards import Card, Cards
from gm_tool.core.model.game import ScoredHand
from gm_tool.games.rankings.decks import Deck

Score = tuple[int, ...]
"""The highest wins."""

MOST_REMEMBERED = 60_000
"""Scores are kept as they are worked out. This many take about 10 MB."""


class Dice(Struct, frozen=True):
    """What a ranking needs to know of a roll."""

    total: int | None = None
    suit: str = ""


class Announced(Struct, frozen=True):
    """A hand told by its total, with no cards."""

    total: int
    suited: int | None = None


class Layout(Struct, frozen=True):
    """What a game's steps bring to the showdown."""

    fewest: int
    most: int
    """A player shows from `fewest` to `most` cards of their own."""
    board: int = 0
    hole_cards: int = 0
    dice: tuple[Dice, ...] = ()
    """Every roll, all equally likely."""
    selects: bool = False
    """Whether a player shows only the cards that they choose."""
    dealt: int = 0
    """How many cards a player holds who takes no more, if not `fewest`."""

    @property
    def usual(self) -> int:
        return self.dealt or self.fewest


class Judge(ABC):
    needs_dice = False
    asks_suited = False
    adds_up = False
    """Whether a hand has a total."""
    can_bust = False
    lowest_standing: Score | None = None
    """Where hands can be bust, a score above theirs and below any other."""

    def __init__(self, deck: Deck, layout: Layout) -> None:
        self.deck, self.layout = deck, layout

    @property
    @abstractmethod
    def ranks(self) -> dict[str, str]:
        """What JSON calls each named hand, with its name in the user's language. The best comes first."""

    @abstractmethod
    def strength(self, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> Score:
        """The score that `read` would give, quickly and with no checks."""

    def strengths(self, known: Cards, deals: Iterable[tuple[Cards, Cards]], dice: Dice | None) -> list[Score]:
        """For each deal of more cards and a board."""
        return [self.strength(known + cards, board, dice) for cards, board in deals]

    @property
    def effort(self) -> int:
        """Roughly the microseconds that a `strength` takes, for choosing how many deals to sample."""
        return 10

    @abstractmethod
    def read(
        self, name: str, cards: Cards, board: Cards = (), dice: Dice | None = None, in_part: bool = False
    ) -> ScoredHand:
        """Score a hand, or refuse it. With `in_part`, the cards that matter most may stand for the whole."""

    @abstractmethod
    def read_announced(self, name: str, announced: Announced, dice: Dice | None = None) -> ScoredHand: ...

    @abstractmethod
    def describe(self, scored: ScoredHand) -> str: ...

    @abstractmethod
    def explain(self, best: ScoredHand, other: ScoredHand) -> str: ...

    @abstractmethod
    def showing(self, cards: Sequence[Card]) -> Score:
        """How good a player's face-up cards look."""

    def door(self, card: Card) -> Score:
        """The card that looks worst brings the betting in. Between equal ranks, the deck's last suit is lowest."""
        letters = [suit.letter for suit in self.deck.suits]
        suit = self.deck.suit_of(card)
        place = letters.index(suit) if suit else -1
        return (*self.showing([card]), place if self.lowest_wins else -place)

    @property
    def lowest_wins(self) -> bool:
        return False

    def caveats(self, scored_hands: Sequence[ScoredHand]) -> list[str]:
        return []

    def total(self, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> int | None:
        return None

    def spell_total(self, total: int) -> str:
        return str(total)

    def targets(self, dice: Dice | None) -> tuple[int, ...]:
        return ()

    @property
    def plain_points(self) -> dict[Card, int] | None:
        """What each card adds, where a total is no more than the sum of those."""
        return None

    def first_points(self, card: Card) -> int:
        return 0

    def is_bust(self, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> bool:
        return False

    def check_shown(self, cards: Cards) -> None:
        """Refuse what no player could show at a real showdown, before the board or the dice are known."""
        self.deck.check(cards)
        check_size(len(cards), self.layout.fewest, self.layout.most)

    def check_board(self, board: Cards) -> None:
        wanted = self.layout.board
        if len(board) != wanted:
            problem = _n(
                "The board has {count} card, not {given}.",
                "The board has {count} cards, not {given}.",
                wanted,
                given=len(board),
            )
            raise Incomplete(problem) if len(board) < wanted else Illegal(problem)


def check_size(size: int, fewest: int, most: int) -> None:
    if fewest <= size <= most:
        return
    if fewest < most:
        raise Illegal(
            _("The number of cards must be {least} to {most}, not {count}.", least=fewest, most=most, count=size)
        )
    problem = _n(
        "A hand has {count} card here, not {given}.", "A hand has {count} cards here, not {given}.", most, given=size
    )
    raise Incomplete(problem) if size < most else Illegal(problem)
