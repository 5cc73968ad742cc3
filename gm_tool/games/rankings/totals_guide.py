"""A ranking by totals, for players. Its examples are dealt from the game's own deck, and scored by the judge."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gm_tool.core.cards import Cards, without
from gm_tool.core.guide import Entry, Section
from gm_tool.core.language import _, _n, _p, and_list, mark, or_list
from gm_tool.core.report import Face
from gm_tool.core.rules import in_language
from gm_tool.core.text import sentence
from gm_tool.games.rankings.decks import PlayingCards
from gm_tool.games.rankings.examples import Search, SearchTooLong
from gm_tool.games.rankings.keys import listed
from gm_tool.games.rankings.own_decks import SabaccCards
from gm_tool.games.rankings.patterns import Pattern
from gm_tool.games.rankings.printable_deck import dice_names, fewest_faces
from gm_tool.games.rankings.sampling import faces, shuffles
from gm_tool.games.rankings.totals import TotalsRanking

MOST_PICTURED = 6
_SUMS = {
    "suit": mark("Only the cards of one suit add up: whichever is best."),
    "rank": mark("Only the cards of one rank add up: whichever is best."),
    "suit-or-rank": mark("Only the cards of one suit, or of one rank, add up: whichever is best."),
}


def pieces(ranking: TotalsRanking) -> Section:
    title = _("Cards and dice") if ranking.layout.dice else _p("guide", "Cards")
    return Section(title, (*_cards(ranking), *_counting(ranking), *dice_entries(ranking)))


def _cards(ranking: TotalsRanking) -> Iterator[Entry]:
    deck = ranking.deck
    if isinstance(deck, SabaccCards):
        yield Entry(
            _("Three suits"), _("1 to 10, plus and minus."), faces(deck, ("+4c", "-7t", "+10s")), keys=("deck",)
        )
        zeros = _("They count as every suit.") if deck.needs_suits else _("Suits never matter.")
        yield Entry(_("Two zeros"), zeros, faces(deck, (deck.ZERO, deck.ZERO)))
    elif not isinstance(deck, PlayingCards):
        yield from _invented_cards(ranking)


def _invented_cards(ranking: TotalsRanking) -> Iterator[Entry]:
    deck = ranking.deck
    suited = [card for card in deck.cards if deck.suit_of(card)]
    if suited:
        ranks = list(dict.fromkeys(map(deck.rank_of, suited)))
        names = sentence(and_list(map(deck.suit_label, deck.suit_names)))
        text = _("{suits}, from {lowest} to {highest}.", suits=names, lowest=ranks[0], highest=ranks[-1])
        samples = tuple(
            [card for card in suited if deck.suit_of(card) == suit.letter][(3 * place + 2) % len(ranks)]
            for place, suit in enumerate(deck.suits[:MOST_PICTURED])
        )
        yield Entry(_("Suits"), text, faces(deck, samples), keys=("deck",))
    by_copies = defaultdict(list)
    for rank in dict.fromkeys(card for card in deck.cards if not deck.suit_of(card)):
        by_copies[deck.copies_of_rank[rank]].append(rank)
    if by_copies:
        text = "; ".join(
            _("{count} each of {cards}", count=n, cards=", ".join(ranks)) for n, ranks in by_copies.items()
        )
        every = _("They count as every suit.") if suited and deck.needs_suits else ""
        yield Entry(_("No suit"), f"{text}. {every}".strip(), keys=("deck",))


def _counting(ranking: TotalsRanking) -> Iterator[Entry]:
    deck, number = ranking.deck, ranking.wording.number
    scale = [
        (deck.spell([card]), "/".join(map(number, values)))
        for card, values in ranking.points.items()
        if (card in deck.ranks and not deck.face(card).rank.lstrip("+-").isdigit())
        or (card in deck.ranks and values != (deck.ranks[card].points,))
        or values != ranking.points[deck.rank_of(card)]
    ]
    others = _("A number counts itself.") if len(scale) < len(deck.ranks) else ""
    if len(scale) > 2 * MOST_PICTURED:
        yield Entry(_("Values"), f"{', '.join(map(' = '.join, scale))}. {others}".strip(), keys=("ranking.values",))
    elif scale:
        yield Entry(_("Values"), others, scale=tuple(scale), keys=("ranking.values",))
    if ranking.key.sum_of in _SUMS:
        yield Entry(_p("guide", "Total"), _(_SUMS[ranking.key.sum_of]), keys=("ranking.sum_of",))
    if ranking.layout.board:
        yield Entry(_("Board"), _("Its cards are part of every hand."))
    if ranking.any_suit:
        wild = tuple(sorted(ranking.any_suit))[:MOST_PICTURED]
        yield Entry(_("Any suit"), _("They count as every suit."), faces(deck, wild), keys=("ranking.any_suit",))


def dice_entries(ranking: TotalsRanking) -> Iterator[Entry]:
    rolls, (numbers, suits) = ranking.layout.dice, dice_names(ranking)
    keys = ("gold_die",) if isinstance(ranking.deck, SabaccCards) else ()
    first_suit = [roll.total for roll in rolls if roll.suit == rolls[0].suit and roll.total is not None]
    targets = list(
        map(ranking.wording.number, first_suit if len(first_suit) <= MOST_PICTURED else fewest_faces(first_suit))
    )
    if len(targets) > MOST_PICTURED:
        yield Entry(numbers, _("The target: {faces}.", faces=", ".join(targets)), keys=keys)
    elif targets:
        yield Entry(numbers, _("The target."), dice=tuple(map(Face, targets)), keys=keys)
    if any(roll.suit for roll in rolls):
        yield Entry(suits, _("The suit."), dice=tuple(Face("", suit.sign) for suit in ranking.deck.suits))


def named_hands(ranking: TotalsRanking) -> Section:
    entries = []
    for pattern in ranking.patterns:
        cards: Cards = ()
        with suppress(SearchTooLong):
            cards = _best_dealt(ranking, pattern) or Search(ranking, pattern).example() or ()
        making = _making(pattern, cards)
        shown, spare = faces(ranking.deck, making), faces(ranking.deck, without(cards, making))
        entries.append(Entry(in_language(pattern.hand.name), _conditions(ranking, pattern), shown, spare))
    return Section(_("Named hands, best first") if len(entries) > 1 else _("A named hand"), tuple(entries), "ranks")


def _best_dealt(ranking: TotalsRanking, pattern: Pattern) -> Cards:
    """For a name that any hand may have, a good one says more than the first that is found."""
    if pattern.looks_at_cards or pattern.totals:
        return ()
    hands = (pile[: ranking.layout.usual + ranking.layout.board] for pile in shuffles(ranking.deck, 40))
    return max(
        (cards for cards in hands if ranking.value(cards, None).pattern is pattern), key=ranking.strength, default=()
    )


def _making(pattern: Pattern, cards: Cards) -> Cards:
    """The cards without which it would not be this hand, its total aside."""
    if pattern.exactly or not (pattern.sets or pattern.hand.run or pattern.holds):
        return cards
    for card in reversed(cards):
        if pattern.match(without(cards, [card])) is not None:
            cards = without(cards, [card])
    return cards


def _conditions(ranking: TotalsRanking, pattern: Pattern) -> str:
    hand, deck, number = pattern.hand, ranking.deck, ranking.wording.number
    parts = list(_sets(pattern.sets))
    if len(pattern.exactly) == 1:
        parts.append(_("exactly these"))
    elif pattern.exactly:
        parts.append(_("these, or {cards}", cards=or_list(map(deck.spell, pattern.exactly[1:]))))
    if hand.run:
        parts.append(_("a run of {count}", count=hand.run))
    if hand.same_sign:
        parts.append(_("each of one sign"))
    if pattern.holds:
        parts.append(_("holding {cards}", cards=or_list(map(deck.spell, pattern.holds))))
    if hand.size:
        parts.append(_n("{count} card or more", "{count} cards or more", hand.size))
    if hand.same_suit:
        parts.append(_("all of one suit"))
    if hand.counts is not None:
        parts.append(_("counted as {total}", total=number(hand.counts)))
    total = _("total {total}", total=or_list(map(number, listed(hand.total)))) if pattern.totals else ""
    return sentence(": ".join(filter(None, [total, ", ".join(parts)])) or _("any other hand"))


def _sets(sizes: Sequence[int]) -> Iterator[str]:
    sets = [_n("{count} equal card", "{count} equal cards", size) for size in sizes if size > 2]
    if pairs := sizes.count(2):
        sets.append(_("a pair") if pairs == 1 else _n("{count} pair", "{count} pairs", pairs))
    if sets:
        yield and_list(sets)
