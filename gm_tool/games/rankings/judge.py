"""The half of a ranking that scores hands. Odds, examples and rules of thumb need no more than this."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from msgspec import Struct

from gm_tool.core.language.catalog import _, _n
from gm_tool.core.language.refusal import Illegal, Incomplete
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import Card, Cards
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.hand import Announcement
from gm_tool.core.model.rules import Payoff
from gm_tool.games.rankings.decks import Deck

Score = tuple[int, ...]
"""The highest wins."""

MOST_REMEMBERED = 60_000
"""Scores are kept as they are worked out. This many take about 10 MB."""
_LONGEST_NAME = 8
"""In words."""


def hyphenated(name: str) -> str:
    """In small letters, with hyphens between its words and no other punctuation."""
    name = re.sub("['’]", "", name.lower())
    return "-".join(re.findall(r"[^\W_]+", name)) or name


class Dice(Struct, frozen=True):
    """What a ranking needs to know of a roll."""

    total: int | None = None
    suit: str = ""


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
    """A subclass must give `strength` and `describe`. The defaults are those of a game with no totals and no dice."""

    needs_dice = False
    """Whether a hand cannot be scored until the dice are rolled."""
    asks_suited = False
    """Whether the number of cards of the rolled suit breaks ties."""
    adds_up = False
    """Whether a hand has a total."""
    can_bust = False
    lowest_standing: Score | None = None
    """Where hands can be bust, a score above theirs and below any other."""

    def __init__(self, deck: Deck, layout: Layout) -> None:
        self.deck, self.layout = deck, layout

    @abstractmethod
    def strength(self, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> Score:
        """Score any number of cards, with no checks. Odds and NPCs call it thousands of times, so it must be quick."""

    @abstractmethod
    def describe(self, scored: ScoredHand) -> str:
        """The hand in a few words, such as "a pair of jacks"."""

    def explain(self, best: ScoredHand, other: ScoredHand) -> str:
        """Why `best` beats `other`, or ties with it, as a clause to read aloud."""
        if best.score == other.score:
            return _("both have {hand}", hand=self.describe(best))
        return _("{hand} ranks above {other}", hand=self.describe(best), other=self.describe(other))

    @property
    def ranks(self) -> dict[str, str]:
        """The named hands, best first: the fact `rank` of each, with its name in the user's language."""
        return {}

    @property
    def payoffs(self) -> dict[str, Payoff]:
        """Those of `ranks` for which a banker pays odds of their own."""
        return {}

    def most_cards_in(self, rank: str) -> int:
        """The most cards of their own that a player with one of `ranks` can hold."""
        return self.layout.most

    def read(
        self, name: str, cards: Cards, board: Cards = (), dice: Dice | None = None, may_be_partial: bool = False
    ) -> ScoredHand:
        """Check and score a hand that is shown. Override it to give the hand `facts`, which go into JSON.

        `may_be_partial` is set at a showdown with real cards, where poker accepts `JJ` for a pair of jacks.
        Other rankings ignore it.
        """
        self.deck.check(cards + board)
        self.check_board(board)
        check_size(len(cards), self.layout.fewest, self.layout.most)
        return ScoredHand(name, cards, self.strength(cards, board, dice), {"board": board} if board else {})

    def hand_called(self, name: str) -> str | None:
        """The key in `ranks` of a hand that may be shown by this name, whose words are joined by hyphens."""
        return None

    def read_name(self, words: Words) -> Announcement | None:
        """Take the longest name of a hand that the words begin with."""
        for count in range(min(len(words.left), _LONGEST_NAME), 0, -1):
            if rank := self.hand_called(hyphenated(words.joined(count).text)):
                words.cut(count)
                return Announcement(rank=rank)
        return None

    def read_announced(self, name: str, announced: Announcement, dice: Dice | None = None) -> ScoredHand:
        """Score a hand that is told by its total, as in `show =19`, or by a name that `hand_called` knows."""
        raise Illegal(_("Totals do not count in this game. Show the cards."))

    def strengths(self, known: Cards, deals: Iterable[tuple[Cards, Cards]], dice: Dice | None) -> list[Score]:
        """The strength of `known` with each deal of more cards and a board. Override it only for speed."""
        return [self.strength(known + cards, board, dice) for cards, board in deals]

    @property
    def effort(self) -> int:
        """Roughly the microseconds that a `strength` takes, for choosing how many deals to sample."""
        return 10

    def face_up_strength(self, cards: Sequence[Card]) -> Score:
        """Score the few cards that a player has face up, as stud does to decide who speaks first."""
        return self.strength(cards)

    def bring_in_order(self, card: Card) -> Score:
        """The face-up card that sorts first by this makes the forced opening bet. Suits part equal ranks."""
        letters = [suit.letter for suit in self.deck.suits]
        suit = self.deck.suit_of(card)
        place = letters.index(suit) if suit else -1
        return (*self.face_up_strength([card]), place if self.lowest_wins else -place)

    @property
    def lowest_wins(self) -> bool:
        """Whether low cards are the good ones. The highest score wins even so."""
        return False

    @property
    def suits_matter(self) -> bool:
        """If they never do, a bare rank may stand for any card of that rank."""
        return True

    def caveats(self, scored_hands: Sequence[ScoredHand]) -> list[str]:
        """What a verdict on these hands had to assume, such as that cards with no suit make no flush."""
        return []

    # Only a ranking that adds cards up overrides the next six.

    def total(self, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> int | None:
        """The best total that the hand can be said to have."""
        return None

    def spell_total(self, total: int) -> str:
        return str(total)

    def targets(self, dice: Dice | None) -> tuple[int, ...]:
        """The totals that a hand should come near to."""
        return ()

    @property
    def plain_points(self) -> dict[Card, int] | None:
        """What each card adds, where a total is no more than the sum of those."""
        return None

    def first_points(self, card: Card) -> int:
        """The first of the values that the preset gives a card, such as 1 for an ace that is 1 or 11."""
        return 0

    def is_bust(self, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> bool:
        return False

    def is_below(self, total: int, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> bool:
        """Whether a banker who stands on this total must take another card."""
        own = self.total(cards, board, dice)
        return own is not None and own < total and not self.is_bust(cards, board, dice)

    def check_shown(self, cards: Cards) -> None:
        """Refuse what no player could show at a real showdown, before the board or the dice are known."""
        self.deck.check(cards)
        check_size(len(cards), self.layout.fewest, self.layout.most)

    def check_board(self, board: Cards) -> None:
        """Refuse a board that is not whole."""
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
