"""A poker hand as it is called out: its name, and perhaps the ranks that decide within it."""

from collections import Counter
from collections.abc import Sequence

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.model.cards import HAND_SIZE
from gm_tool.games.rankings.poker.scores import Rank

# Translators: the names of hands. Write hyphens between words; they may be typed with spaces.
HAND_WORDS = {
    Rank.ROYAL_FLUSH: keyword("royal-flush, royal"),
    Rank.STRAIGHT_FLUSH: keyword("straight-flush"),
    Rank.FOUR_OF_A_KIND: keyword("four-of-a-kind, quads"),
    Rank.FULL_HOUSE: keyword("full-house, boat"),
    Rank.FLUSH: keyword("flush"),
    Rank.STRAIGHT: keyword("straight"),
    Rank.THREE_OF_A_KIND: keyword("three-of-a-kind, trips, set"),
    Rank.TWO_PAIR: keyword("two-pair, two-pairs"),
    Rank.PAIR: keyword("pair, one-pair"),
    Rank.HIGH_CARD: keyword("high-card, no-pair"),
}
HIGH = "-high"
"""English alone puts the top card before the name, as in `king-high flush`."""
TOP_CARDS = dict(
    zip("two three four five six seven eight nine ten jack queen king ace".split(), "23456789TJQKA", strict=True)  # noqa: SIM905
)

SHAPES = {
    Rank.ROYAL_FLUSH: (1,),
    Rank.STRAIGHT_FLUSH: (1,),
    Rank.FOUR_OF_A_KIND: (4, 1),
    Rank.FULL_HOUSE: (3, 2),
    Rank.FLUSH: (1,) * HAND_SIZE,
    Rank.STRAIGHT: (1,),
    Rank.THREE_OF_A_KIND: (3, 1, 1),
    Rank.TWO_PAIR: (2, 2, 1),
    Rank.PAIR: (2, 1, 1, 1),
    Rank.HIGH_CARD: (1,) * HAND_SIZE,
}
"""How many cards there are of each rank that decides, in the order in which they are compared."""
RUNS = (Rank.STRAIGHT, Rank.STRAIGHT_FLUSH, Rank.ROYAL_FLUSH)


def deciders_of(rank: Rank, told: Sequence[int]) -> list[int]:
    """The places as a score has them. A set may be told by one of its cards or by all of them."""
    shape, counts = SHAPES[rank], Counter(told).most_common()
    if len(counts) > len(shape) or any(count > size for (_place, count), size in zip(counts, shape, strict=False)):
        raise Illegal(_("Those cards do not fit that hand. Give the ranks that decide, as in `show two pair K 9`."))
    groups = sorted(zip(shape, (place for place, _count in counts), strict=False), reverse=True)
    return [place for _size, place in groups]
