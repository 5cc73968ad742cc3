"""What a kind of ranking must provide, beyond the judging of hands."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple, Self

from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.guide import Entry, Section
from gm_tool.core.model.rules import Problems
from gm_tool.games.rankings.decks import deck_of
from gm_tool.games.rankings.heuristic import Heuristic
from gm_tool.games.rankings.judge import Dice, Judge, Layout
from gm_tool.games.rankings.keys import DeckKey, RankingKey

Verdict = Callable[[Sequence[ScoredHand]], str]


class RankingKeys(NamedTuple):
    """The keys of a preset from which a ranking is made."""

    deck: DeckKey
    ranking: RankingKey
    flush_beats_full_house: bool = False


class GuideTerms(NamedTuple):
    """What the rest of a game adds to its ranking's part of the rule sheet."""

    verdict: Verdict
    equal_hands: Entry
    """What becomes of a tie."""
    assumed: tuple[str, ...]
    """The preset's keys that the sheet marks as choices of ours."""
    improves: bool
    """Whether a selection may be added to later."""


class Ranking(Judge):
    """The smallest subclass has `words`, `strength` and `describe`, and is listed in `kinds.py`."""

    words: ClassVar[tuple[str, ...]] = ()
    """What a preset writes after `ranking:` to ask for it."""

    @classmethod
    def is_named_by(cls, key: RankingKey) -> bool:
        """Override it for a ranking that is written as keys with values."""
        return key in cls.words

    @classmethod
    def from_keys(cls, keys: RankingKeys, layout: Layout) -> Self:
        """Make it from a preset's keys, once `problems` has found none in them."""
        return cls(deck_of(keys.deck), layout)

    @classmethod
    def problems(cls, deck: DeckKey, key: RankingKey, layout: Layout) -> Problems:
        """Why it cannot be played with that deck and those steps, with the cure."""
        return iter(())

    def guide(self, terms: GuideTerms) -> Iterable[Section]:
        """Its part of the rule sheet, which says what beats what."""
        return ()

    @property
    def aim(self) -> str:
        """The game in one sentence, for a preset that gives none."""
        return ""

    @property
    def selection_advice(self) -> str:
        """What the sheet tells a player who sets cards aside to aim for."""
        return ""

    def heuristic(self, dice: Dice | None) -> Heuristic:
        """The rules of thumb by which NPCs draw, trade and take cards. Their bets come from `strength` alone.

        The default never gives a card up unless it must, and takes every card on offer. That will do for a game in
        which nobody chooses cards; otherwise subclass `Heuristic`, with its `spare` and `wants_another`.
        """
        return Heuristic(self, dice)


@lru_cache(maxsize=256)
def heuristic_of(ranking: Ranking, dice: Dice | None) -> Heuristic:
    return ranking.heuristic(dice)
