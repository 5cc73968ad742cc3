"""What a kind of ranking must provide, beyond the judging of hands."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.guide import Entry, Section
from gm_tool.core.model.rules import Problems
from gm_tool.games.rankings.heuristic import Heuristic
from gm_tool.games.rankings.judge import Dice, Judge, Layout
from gm_tool.games.rankings.keys import DeckKey, RankingKey

Verdict = Callable[[Sequence[ScoredHand]], str]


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
    """A subclass is made from the keys of a preset, once `problems` has found none in them."""

    @classmethod
    @abstractmethod
    def is_named_by(cls, key: RankingKey) -> bool:
        """Whether this value of a preset's `ranking` asks for this class."""

    @classmethod
    @abstractmethod
    def from_keys(cls, deck: DeckKey, key: RankingKey, layout: Layout, flush_beats_full_house: bool) -> Self: ...

    @classmethod
    def problems(cls, deck: DeckKey, key: RankingKey, layout: Layout) -> Problems:
        """Why it cannot be played with that deck and those steps, with the cure."""
        return iter(())

    @abstractmethod
    def guide(self, terms: GuideTerms) -> Iterable[Section]:
        """Its part of the rule sheet."""

    @property
    def aim(self) -> str:
        """The game in one sentence, for a preset that gives none."""
        return ""

    @property
    def selection_advice(self) -> str:
        """What the sheet tells a player who sets cards aside to aim for."""
        return ""

    def heuristic(self, dice: Dice | None) -> Heuristic:
        """How an NPC chooses its cards. The plain one keeps whatever it is dealt."""
        return Heuristic(self, dice)


@lru_cache(maxsize=256)
def heuristic_of(ranking: Ranking, dice: Dice | None) -> Heuristic:
    return ranking.heuristic(dice)
