"""A poker ranking for players. The judge names and orders every hand that is shown."""

from collections.abc import Iterator

from gm_tool.core.language.catalog import _, _p, mark
from gm_tool.core.language.text import sentence
from gm_tool.core.model.cards import HAND_SIZE, Cards, without
from gm_tool.core.model.guide import Entry, Section
from gm_tool.core.model.playing_cards import JOKER, RANKS, SUITS
from gm_tool.games.rankings.decks import PlayingCards
from gm_tool.games.rankings.judge import Layout
from gm_tool.games.rankings.poker.judge import PokerJudge
from gm_tool.games.rankings.poker.scores import FLUSH_HIGHER, Rank
from gm_tool.games.rankings.poker.text import RANK_NAMES
from gm_tool.games.rankings.ranking import Verdict
from gm_tool.games.rankings.samples import faces, shuffles

# What makes each rank, and a sample with its kickers. None is below a seven, so every deck of playing cards has them.
SAMPLES = {
    Rank.ROYAL_FLUSH: (mark("10 to ace, one suit"), "As Ks Qs Js Ts", ""),
    Rank.STRAIGHT_FLUSH: (mark("A run in one suit"), "Jh Th 9h 8h 7h", ""),
    Rank.FOUR_OF_A_KIND: (mark("Four of one rank"), "9s 9h 9d 9c", "Kd"),
    Rank.FULL_HOUSE: (mark("Three and a pair"), "Qs Qh Qc 8d 8s", ""),
    Rank.FLUSH: (mark("Five of one suit"), "Ad Qd Td 8d 7d", ""),
    Rank.STRAIGHT: (mark("A run of five"), "Qc Jh Ts 9d 8c", ""),
    Rank.THREE_OF_A_KIND: (mark("Three of one rank"), "7s 7h 7c", "Kd Ts"),
    Rank.TWO_PAIR: (mark("Two different pairs"), "Kh Kc 8s 8d", "Jc"),
    Rank.PAIR: (mark("Two of one rank"), "Ts Th", "Ac 9d 7s"),
    Rank.HIGH_CARD: (mark("None of the above"), "Ah", "Qc 9s 8d 7c"),
}
# Places from the lowest rank up, and whether the five are of one suit.
LOW_SAMPLES = (
    ((4, 3, 2, 1, 0), False),
    ((5, 3, 2, 1, 0), False),
    ((5, 4, 3, 2, 0), False),
    ((6, 3, 2, 1, 0), True),
    ((-1, 4, 2, 1, 0), False),
    ((0, 0, 3, 2, 1), False),
    ((1, 1, 0, 0, 2), False),
)
_GOOD_LOW = 10
FIVE_CARD_EXAMPLE = ("Js Jh Ad 9c 7s", "Jd Jc As 8h 7d")


def poker_sections(ranking: PokerJudge, verdict: Verdict) -> tuple[Section, ...]:
    five = PokerJudge(ranking.deck, ranking.kind, Layout(HAND_SIZE, HAND_SIZE), ranking.order == FLUSH_HIGHER)
    hands = _low_hands(five) if ranking.lowest_wins else _high_hands(five)
    return (
        Section(_("Example"), tuple(_example(ranking, verdict)), "example"),
        Section(_("Hands, best first"), tuple(hands), "ranks"),
        Section(_("Close calls"), (*_choice_of_five(ranking), *_close_calls(five))),
    )


def _in_deck(ranking: PokerJudge, spelled: str) -> Cards:
    """The same cards of this deck, counting ranks from the top. Those that it lacks are left out."""
    deck, ranks = ranking.deck, dict(zip(reversed(RANKS), reversed(ranking.scorer.ranks), strict=False))
    suits = dict(zip(SUITS, (suit.letter for suit in deck.suits), strict=False))
    cards = {(deck.rank_of(card), deck.suit_of(card)): card for card in deck.cards}
    wanted = ((ranks.get(card[0], ""), suits.get(card[1], "")) for card in spelled.split())
    return tuple(cards[each] for each in wanted if each in cards)


def _high_hands(ranking: PokerJudge) -> Iterator[Entry]:
    deck = ranking.deck
    for rank in reversed(ranking.order):
        text, *parts = SAMPLES[rank]
        making, kickers = (_in_deck(ranking, part) for part in parts)
        if rank == Rank.ROYAL_FLUSH and not isinstance(deck, PlayingCards):
            text = mark("The five highest of a suit")
        keys = ("flush_beats_full_house",) if rank in (Rank.FLUSH, Rank.FULL_HOUSE) else ()
        if len(making + kickers) < HAND_SIZE or ranking.read("", making + kickers).facts["rank"] != rank:
            making = kickers = ()
        yield Entry(sentence(_(RANK_NAMES[rank])), _(text), faces(deck, making), faces(deck, kickers), keys=keys)


def _low_hands(ranking: PokerJudge) -> Iterator[Entry]:
    deck = ranking.deck
    ladder = sorted(ranking.scorer.ranks, key=lambda rank: ranking.face_up_strength([rank]), reverse=True)
    of_rank = [[card for card in deck.cards if deck.rank_of(card) == rank] for rank in ladder]
    readings = [
        ranking.read("", tuple(of_rank[place][0 if suited else n % len(deck.suits)] for n, place in enumerate(places)))
        for places, suited in LOW_SAMPLES
        if max(places) < len(ladder)
    ]
    different = {reading.score: reading for reading in readings}
    for place, score in enumerate(sorted(different, reverse=True)):
        reading = different[score]
        text = "" if place else _("The best of all")
        yield Entry(sentence(ranking.describe(reading)), text, faces(deck, reading.cards), keys=("ranking",))


def _choice_of_five(ranking: PokerJudge) -> Iterator[Entry]:
    layout, term = ranking.layout, _("Your hand")
    if layout.hole_cards:
        shared = HAND_SIZE - layout.hole_cards
        text = _("Exactly {own} of your own cards and {shared} of the board.", own=layout.hole_cards, shared=shared)
        yield Entry(term, text, keys=("hole_cards",))
    elif layout.board:
        yield Entry(term, _("The best five of your own cards and the board, in any mix."), keys=("hole_cards",))
    elif layout.most > HAND_SIZE:
        yield Entry(term, _("The best five of your cards. The others never count."))


def _close_calls(ranking: PokerJudge) -> Iterator[Entry]:
    deck, has_ace = ranking.deck, ranking.scorer.ranks[-1] == "A"
    if ranking.lowest_wins:
        yield Entry(_("Lowest wins"), _("Compare the highest cards, then the next. Any pair is worse than none."))
        counted = _("They do not count.") if ranking.kind == "ace-to-five" else _("They count against you.")
        yield Entry(_("Straights and flushes"), counted, keys=("ranking",))
        if has_ace:
            yield Entry(_("Ace"), _("Always low.") if ranking.kind == "ace-to-five" else _("Always high."))
    else:
        yield Entry(_("Same rank"), _("The higher cards that make it win, then the kickers. Suits are equal."))
    if not ranking.lowest_wins and has_ace and len(ranking.scorer.ranks) > HAND_SIZE:
        of_rank = [[card for card in deck.cards if deck.rank_of(card) == rank] for rank in ranking.scorer.ranks]
        low = (of_rank[-1][-1], *(cards[n % len(cards)] for n, cards in enumerate(of_rank[: HAND_SIZE - 1])))
        text = _("The lowest straight is {ranks}.", ranks="-".join(deck.face(card).rank for card in low))
        # The sources give A-2-3-4-5, but say nothing of short decks.
        yield Entry(_("Low ace"), text, faces(deck, low), assumed="2" not in deck.ranks, keys=("deck",))
    if isinstance(deck, PlayingCards) and JOKER in deck.cards:
        hand = ("7s", "5h", "3d", "2c", JOKER) if ranking.lowest_wins else ("Ks", "Kh", "Kd", "8c", JOKER)
        made = sentence(ranking.describe(ranking.read("", hand)))
        text = _("The best card that is not already in your hand.")
        yield Entry(_p("guide", "Joker"), text, faces(deck, hand), caption=made, assumed=True, keys=("deck",))


def example_names() -> tuple[str, str]:
    # Translators: two short first names, for an example.
    return _p("example", "Anna"), _p("example", "Boris")


def _example(ranking: PokerJudge, verdict: Verdict) -> Iterator[Entry]:
    deck, (board, *hands) = ranking.deck, _example_deal(ranking)
    readings = [ranking.read(name, cards, board) for name, cards in zip(example_names(), hands, strict=True)]
    if board:
        yield Entry(_("Board"), cards=faces(deck, board))
    for reading in readings:
        used = [card for card in reading.cards if card in reading.facts.get("five", reading.cards)]
        ranks = list(map(deck.rank_of, used))
        used.sort(
            key=lambda card: (ranks.count(deck.rank_of(card)), abs(ranking.face_up_strength([card])[1])), reverse=True
        )
        yield Entry(reading.name, cards=faces(deck, tuple(used)), spare=faces(deck, without(reading.cards, used)))
    yield Entry(text=verdict(readings), strong=True)


def _example_deal(ranking: PokerJudge) -> tuple[Cards, Cards, Cards]:
    """A board and two hands that have something to teach."""
    layout, size = ranking.layout, ranking.layout.usual
    first, second = (_in_deck(ranking, spelled) for spelled in FIVE_CARD_EXAMPLE)
    if size == len(first) == len(second) and not layout.board and not ranking.lowest_wins:
        return (), first, second
    size = max(size, HAND_SIZE - layout.board)

    def lesson(deal: tuple[Cards, Cards, Cards]) -> tuple[bool, ...]:
        board, *hands = deal
        best, other = sorted((ranking.strength(cards, board) for cards in hands), reverse=True)
        if ranking.lowest_wins:
            return other[0] == 0, best[:2] == other[:2], best != other, abs(other[1]) < _GOOD_LOW
        is_held_back = any(ranking.strength(cards + board) > best for cards in hands)
        return best[0] > other[0], other[0] >= ranking.order.index(Rank.TWO_PAIR), is_held_back

    cut = layout.board + size
    piles = (pile + pile for pile in shuffles(ranking.deck, 200))
    return max(((pile[: layout.board], pile[layout.board : cut], pile[cut : cut + size]) for pile in piles), key=lesson)
