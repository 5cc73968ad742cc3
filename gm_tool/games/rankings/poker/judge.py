"""Poker's rankings: the best five cards, high or low."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from math import comb
from typing import Any

from gm_tool.core.language.catalog import _, and_list
from gm_tool.core.language.refusal import Illegal, Incomplete
from gm_tool.core.language.vocabulary import means
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import HAND_SIZE, Card, Cards
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.hand import Announcement
from gm_tool.core.table.verdict import UNTOLD
from gm_tool.games.rankings.decks import Deck
from gm_tool.games.rankings.judge import Dice, Judge, Layout, Score, check_size
from gm_tool.games.rankings.poker.names import HAND_WORDS, HIGH, RUNS, SHAPES, TOP_CARDS, deciders_of
from gm_tool.games.rankings.poker.scores import FLUSH_HIGHER, START, USUAL_ORDER, Made, PokerKind, Rank, Scorer
from gm_tool.games.rankings.poker.text import RANK_NAMES, PokerWording

_UNCOUNTED_IN_ACE_TO_FIVE = (Rank.STRAIGHT, Rank.FLUSH, Rank.STRAIGHT_FLUSH, Rank.ROYAL_FLUSH)


class PokerJudge(Judge):
    def __init__(self, deck: Deck, kind: PokerKind, layout: Layout, flush_beats_full_house: bool = False) -> None:
        super().__init__(deck, layout)
        self.kind = kind
        self.order = FLUSH_HIGHER if flush_beats_full_house else USUAL_ORDER
        """From the lowest up."""

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.deck, self.kind, self.order)

    @cached_property
    def wording(self) -> PokerWording:
        return PokerWording(self.deck, self.scorer.places, self.lowest_wins)

    @property
    def lowest_wins(self) -> bool:
        return self.kind != "poker"

    @property
    def ranks(self) -> dict[str, str]:
        counted = [rank for rank in self.order if self.kind != "ace-to-five" or rank not in _UNCOUNTED_IN_ACE_TO_FIVE]
        return {rank.value: _(RANK_NAMES[rank]) for rank in (counted if self.lowest_wins else reversed(counted))}

    def strength(self, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> Score:
        code = self.scorer.codes.__getitem__
        if 0 < self.layout.hole_cards <= len(cards) and len(board) >= HAND_SIZE - self.layout.hole_cards:
            return self.scorer.best_with(self.layout.hole_cards, [*map(code, cards)], [*map(code, board)])
        return self.scorer.best([*map(code, cards), *map(code, board)])

    def strengths(self, known: Cards, deals: Iterable[tuple[Cards, Cards]], dice: Dice | None) -> list[Score]:
        if self._fives > 1:
            return super().strengths(known, deals, dice)
        code, of_sum = self.scorer.codes.__getitem__, self.scorer.of_sum
        start = sum(map(code, known), START)
        return [of_sum(sum(map(code, cards + board), start)) for cards, board in deals]

    @property
    def _fives(self) -> int:
        """How many choices of five cards must be tried for one hand."""
        own, most, board = self.layout.hole_cards, self.layout.most, self.layout.board
        if own:
            return max(comb(most, own) * comb(board, HAND_SIZE - own), 2)
        return comb(most + board, HAND_SIZE) if self.kind == "deuce-to-seven" else 1

    @property
    def effort(self) -> int:
        has_jokers = len(self.deck.ranks) > len(self.scorer.places)
        return (5 + self._fives * 2 // 3) * (10 if has_jokers else 1)

    def face_up_strength(self, cards: Sequence[Card]) -> Score:
        """Only pairs, sets and high cards count, unless there are five."""
        if len(cards) >= HAND_SIZE:
            return self.strength(cards)
        return self.scorer.showing([self.scorer.codes[card] for card in cards])

    def _natural_ranks(self, cards: Sequence[Card]) -> list[str]:
        return [rank for rank in map(self.deck.rank_of, cards) if rank in self.scorer.places]

    def read(
        self, name: str, cards: Cards, board: Cards = (), dice: Dice | None = None, in_part: bool = False
    ) -> ScoredHand:
        self.deck.check(cards + board)
        self.check_board(board)
        self._check_size(len(cards), in_part)
        if len(cards + board) < HAND_SIZE:
            return self._read_in_part(name, cards)
        score = self.strength(cards, board)
        facts: dict[str, Any] = {"rank": self._rank(score)}
        if len(cards + board) > HAND_SIZE:
            facts["five"] = self._five(cards, board, score)
        if board:
            facts["board"] = board
        return ScoredHand(name, cards, score, facts)

    def check_shown(self, cards: Cards) -> None:
        self.deck.check(cards)
        self._check_size(len(cards), in_part=True)

    def _check_size(self, size: int, in_part: bool) -> None:
        layout = self.layout
        if in_part and size and (size == layout.hole_cards or (size < HAND_SIZE and self._can_be_announced)):
            return
        if layout.board:
            check_size(size, max(layout.fewest, HAND_SIZE - layout.board), layout.most)
        elif layout.most > HAND_SIZE:
            check_size(size, HAND_SIZE, layout.most)  # The best five are all that need be shown.
        elif size != HAND_SIZE:
            problem = _("A poker hand has 5 cards, not {count}.", count=size)
            raise Incomplete(problem) if size < HAND_SIZE else Illegal(problem, _("Put `vs` between hands."))

    @property
    def _can_be_announced(self) -> bool:
        """The cards that matter most come first only in a high hand that is all one's own."""
        return not self.layout.board and not self.layout.hole_cards and not self.lowest_wins

    def _read_in_part(self, name: str, cards: Cards) -> ScoredHand:
        if not self._natural_ranks(cards):
            raise Incomplete(_("Give the cards that go with the joker, as in `X J`."))
        score = self.face_up_strength(cards)
        if self._rank(score) == Rank.HIGH_CARD and score[1] < self._lowest_high_card:
            card = self.deck.spell([max(cards, key=lambda card: self.face_up_strength([card]))])
            raise Incomplete(_("No hand has {card} as its highest card. Give more of the hand.", card=card))
        return ScoredHand(name, cards, score, {"rank": self._rank(score), UNTOLD: True})

    @property
    def _lowest_high_card(self) -> int:
        """The five lowest ranks make a straight."""
        return min(self.scorer.places.values()) + HAND_SIZE

    def hand_called(self, name: str) -> str | None:
        return next((rank.value for rank, word in HAND_WORDS.items() if means(name, word)), None)

    def read_name(self, words: Words) -> Announcement | None:
        """`flush`, `flush K 9` or `king-high flush`"""
        rest, first = words.copy(), words.left[0].text.lower()
        top = [rest.left.pop(0).text[: -len(HIGH)]] if first.endswith(HIGH) else []
        if (named := super().read_name(rest)) is None:
            return None
        words.left = rest.left
        told = [TOP_CARDS.get(word.lower(), word) for word in top] + words.card_words()
        return Announcement(rank=named.rank, deciders=self.deck.read(told) if told else ())

    def read_announced(self, name: str, announced: Announcement, dice: Dice | None = None) -> ScoredHand:
        if not announced.rank:
            return super().read_announced(name, announced, dice)
        rank, places = self._made_as_told(announced)
        facts: dict[str, Any] = {"rank": rank.value}
        if len(places) < len(SHAPES[rank]):
            facts[UNTOLD] = True
        return ScoredHand(name, self._cards_told(rank, places), self.scorer.score((rank, places)), facts)

    def _made_as_told(self, announced: Announcement) -> Made:
        rank, scorer = Rank(announced.rank), self.scorer
        if rank not in self.ranks:
            raise Illegal(_("Straights and flushes do not count in this game."))
        self.deck.check(announced.deciders)
        if any(card not in scorer.places for card in announced.deciders):
            raise Illegal(_("After a hand's name, give ranks alone, with no suits or jokers."))
        places = deciders_of(rank, [scorer.place_in_score(card) for card in announced.deciders])
        if rank in RUNS and places and places[0] < scorer.lowest_straight:
            raise Illegal(_("A straight is told by its top card, and none is that low."))
        if rank == Rank.ROYAL_FLUSH or (rank == Rank.STRAIGHT_FLUSH and places == [scorer.top]):
            return Rank.ROYAL_FLUSH, [scorer.top]
        return rank, places

    def _cards_told(self, rank: Rank, places: Sequence[int]) -> Cards:
        """`two pair K 9` says just what `KK99` does. A name that leaves a set untold has no cards."""
        shape, ranks = SHAPES[rank], {place: card for card, place in self.scorer.places.items()}
        if not self._can_be_announced or rank in (*RUNS, Rank.FLUSH) or max(shape[len(places) :], default=1) > 1:
            return ()
        return tuple(ranks[place] for place, size in zip(places, shape, strict=False) for _card in range(size))

    def _rank(self, score: Score) -> str:
        return self.order[abs(score[0])].value

    def _five(self, cards: Cards, board: Cards, score: Score) -> Cards:
        """The cards that make the hand."""
        if own := self.layout.hole_cards:
            fives = (a + b for a in combinations(cards, own) for b in combinations(board, HAND_SIZE - own))
        else:
            fives = (five for five in combinations(cards + board, HAND_SIZE))
        return next(five for five in fives if self.strength(five) == score)

    def describe(self, scored: ScoredHand) -> str:
        return self.wording.describe(_made(scored))

    def explain(self, best: ScoredHand, other: ScoredHand) -> str:
        return self.wording.explain(_made(best), _made(other))

    def caveats(self, scored_hands: Sequence[ScoredHand]) -> list[str]:
        if self.kind == "ace-to-five":
            return []
        doubtful = filter(self._leaves_room_for_a_flush, scored_hands)
        groups = (cards for each in doubtful for cards in (each.cards, tuple(each.facts.get("board", ()))))
        bare = [self.deck.spell(cards) for cards in dict.fromkeys(groups) if any(map(self.deck.lacks_suit, cards))]
        return [_("No suits were given for {cards}, so no flush is counted.", cards=and_list(bare))] if bare else []

    def _leaves_room_for_a_flush(self, scored: ScoredHand) -> bool:
        cards = (*scored.cards, *scored.facts.get("board", ()))
        bare = set(filter(self.deck.lacks_suit, cards))
        suited = Counter(filter(None, map(self.deck.suit_of, cards)))
        jokers = len(cards) - len(self._natural_ranks(cards))
        return bool(bare) and len(bare) + jokers + max(suited.values(), default=0) >= HAND_SIZE


def _made(scored: ScoredHand) -> Made:
    return Rank(scored.facts["rank"]), [abs(each) for each in scored.score[1:]]
