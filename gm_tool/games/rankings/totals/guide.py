"""A ranking by totals, for players. Its examples are dealt from the game's own deck, and scored by the judge."""

from collections.abc import Iterator
from itertools import combinations, islice

from gm_tool.core.language.catalog import _, _p, mark, or_list
from gm_tool.core.language.text import sentence
from gm_tool.core.model.cards import Cards, without
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.guide import Entry, Section
from gm_tool.core.model.report import Face
from gm_tool.games.rankings.decks import SabaccCards
from gm_tool.games.rankings.judge import Dice, Layout
from gm_tool.games.rankings.keys import listed
from gm_tool.games.rankings.named.guide import MOST_PICTURED, within_a_name
from gm_tool.games.rankings.printable_deck import dice_names, fewest_faces
from gm_tool.games.rankings.samples import faces, shuffles
from gm_tool.games.rankings.totals.judge import BUST_SCORE, TotalsJudge
from gm_tool.games.rankings.totals.shifts import selections

FAVOURITE_TARGET = 5
MOST_NAMED_BESIDE_PICTURES = 5
"""With more named hands than this, the page has no room to picture the tie-breaks too."""
_BY_TOTAL, _BY_TIES = ("ranking.target",), ("ranking.ties",)
_HANDS, _NEIGHBOURS, _PAIRS, _MICROSECONDS = 500, 200, 40, 100_000
_TIES = {
    "plus": mark("plus before minus"),
    "suit": mark("most of the suit"),
    "more-cards": mark("more cards"),
    "fewer-cards": mark("fewer cards"),
    "plus-total": mark("the higher sum of plus cards"),
    "highest-card": mark("the highest card"),
}
_SUMS = {
    "suit": mark("Only the cards of one suit add up: whichever is best."),
    "rank": mark("Only the cards of one rank add up: whichever is best."),
    "suit-or-rank": mark("Only the cards of one suit, or of one rank, add up: whichever is best."),
}


def counting(ranking: TotalsJudge) -> Iterator[Entry]:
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


def dice_entries(ranking: TotalsJudge) -> Iterator[Entry]:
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


def example_roll(ranking: TotalsJudge) -> Dice | None:
    rolls = ranking.layout.dice if ranking.needs_dice else ()
    return min(rolls, key=lambda roll: abs((roll.total or 0) - FAVOURITE_TARGET), default=None)


def _roll_label(ranking: TotalsJudge, dice: Dice) -> str:
    number = "" if dice.total is None else ranking.wording.number(dice.total)
    suit = f"{ranking.deck.sign_of(dice.suit)} {ranking.deck.suit_label(dice.suit)}" if dice.suit else ""
    return f"{number} {suit}".strip()


def who_wins(ranking: TotalsJudge, dice: Dice | None, last: Entry) -> Section:
    """`last` says what becomes of equal hands."""
    title = _("Who wins, at {roll}", roll=_roll_label(ranking, dice)) if dice else _("Who wins")
    ties = [_tie_name(ranking, tie) for tie in ranking.key.ties]
    entries = list(within_a_name(ranking))
    if len(ranking.patterns) > MOST_NAMED_BESIDE_PICTURES:
        entries.append(_by_total(ranking))
        if ties:
            entries.append(Entry(_("Then"), sentence(", ".join(ties)) + ".", keys=_BY_TIES))
        return Section(title, (*entries, last, *_bust(ranking, ())))
    hands = _dealt(ranking, dice)
    steps = [_by_total(ranking), *(Entry(sentence(tie), _("If equally close."), keys=_BY_TIES) for tie in ties), last]
    steps[2:-1] = [Entry(entry.term, _("If still equal."), keys=_BY_TIES) for entry in steps[2:-1]]
    entries += [_pictured(ranking, entry, hands, place) for place, entry in enumerate(steps, 1)]
    return Section(title, (*entries, *_bust(ranking, hands)), "ranks")


def _tie_name(ranking: TotalsJudge, tie: str) -> str:
    return _("the higher total") if tie == "plus" and not ranking.wording.is_signed else _(_TIES[tie])


def _by_total(ranking: TotalsJudge) -> Entry:
    target = ranking.key.target
    is_second = any(
        pattern.hand.counts is None and (pattern.looks_at_cards or pattern.totals) for pattern in ranking.patterns
    )
    after = _("After the named hands.") if is_second else ""
    if is_second and any(pattern.hand.counts is not None for pattern in ranking.patterns):
        after = _("After the named hands, but for those that count as a total.")
    if target in ("highest", "lowest"):
        return Entry(_("Highest total") if target == "highest" else _("Lowest total"), after, keys=_BY_TOTAL)
    side = "" if "over" in listed(ranking.key.bust) else _("Above or below.")
    term = _("Closest total")
    if not isinstance(target, str):
        term = _("Closest to {target}", target=or_list(map(ranking.wording.number, listed(target))))
    return Entry(term, f"{after} {side}".strip(), keys=_BY_TOTAL)


def _sizes(layout: Layout) -> range:
    """Small hands, which are quick to add up."""
    fewest = max(layout.fewest, min(2, layout.most))
    return range(fewest, min(fewest + 1, layout.most) + 1)


def _dealt(ranking: TotalsJudge, dice: Dice | None) -> list[ScoredHand]:
    """Hands with no name on one board, the best first."""
    sizes, deck = _sizes(ranking.layout), ranking.deck
    board = next(shuffles(deck, 1))[: ranking.layout.board]
    piles = enumerate(without(pile, board) for pile in shuffles(deck, min(_HANDS, _MICROSECONDS // ranking.effort + 1)))
    hands = dict.fromkeys(
        tuple(sorted(pile[: sizes[n % len(sizes)]], key=deck.place_of, reverse=True)) for n, pile in piles
    )
    plain = (cards for cards in hands if not _is_named(ranking, cards + board, dice))
    return sorted((ranking.read("", cards, board, dice) for cards in plain), key=lambda each: each.score, reverse=True)


def _is_named(ranking: TotalsJudge, cards: Cards, dice: Dice | None) -> bool:
    pattern = ranking.value(cards, dice).pattern
    return pattern is not None and (pattern.looks_at_cards or bool(pattern.totals))


def _pictured(ranking: TotalsJudge, entry: Entry, hands: list[ScoredHand], place: int) -> Entry:
    """With two hands whose scores first differ at this place."""
    deck = ranking.deck

    def fits(best: ScoredHand, other: ScoredHand) -> bool:
        if best.score[:place] != other.score[:place]:
            return False
        is_decided = place == len(best.score) or best.score[place] > other.score[place]
        return is_decided and not without(best.cards + other.cards, deck.cards)

    def clarity(pair: tuple[ScoredHand, ScoredHand]) -> tuple[int, bool]:
        ranks = [sorted(map(deck.rank_of, each.cards)) for each in pair]
        return -len(pair[0].cards + pair[1].cards), ranks[0] != ranks[1]

    standing = [hand for hand in hands if hand.score != BUST_SCORE][:_NEIGHBOURS]
    standing.sort(key=lambda hand: len(hand.cards))
    pairs = islice((pair for pair in combinations(standing, 2) if fits(*pair)), _PAIRS)
    pair = max(pairs, key=clarity, default=None)
    if pair is None:
        return entry
    best, other = pair
    board = best.facts.get("board")
    reason = sentence(ranking.explain(best, other)) + (f" ({_('Board')}: {deck.spell(board)})" if board else "")
    against = faces(deck, other.cards)
    return Entry(entry.term, entry.text, faces(deck, best.cards), against=against, caption=reason, keys=entry.keys)


def _bust(ranking: TotalsJudge, hands: list[ScoredHand] | tuple[()]) -> Iterator[Entry]:
    busts, number = listed(ranking.key.bust), ranking.wording.number
    targets = or_list(map(number, ranking.targets(None))) if ranking.targets(None) else _("the target")
    ways = [number(each) if isinstance(each, int) else _("beyond {target}", target=targets) for each in busts]
    if ways:
        bust = [hand for hand in hands if hand.score == BUST_SCORE and not ranking.layout.board]
        hand = min(bust, key=lambda each: (each.facts.get("distance", 0), len(each.cards)), default=None)
        cards, caption = (faces(ranking.deck, hand.cards), sentence(ranking.describe(hand))) if hand else ((), "")
        text = _("These totals cannot win: {totals}.", totals="; ".join(ways))
        yield Entry(_p("guide", "Bust"), text, cards, caption=caption, keys=("ranking.bust",))


def selecting_example(ranking: TotalsJudge, dice: Dice | None, improves: bool) -> Section:
    layout, deck = ranking.layout, ranking.deck

    def best(kept: Cards, cards: Cards, fewest: int) -> Cards:
        return max(selections(cards, fewest), key=lambda more: ranking.strength(kept + more, board, dice))

    def played(pile: Cards) -> tuple[Cards, Cards, Cards, Cards]:
        dealt = pile[: layout.usual]
        kept = best((), dealt, max(layout.fewest, 1))
        new = pile[layout.usual :][: layout.usual - len(kept)] if improves else ()
        return dealt, kept, new, best(kept, new, 0)

    def stage(name: str, cards: Cards, rest: Cards) -> Entry:
        total = ranking.wording.number(ranking.total(cards, board, dice))
        return Entry(name, _("Total {total}", total=total), faces(deck, cards), faces(deck, rest))

    board = deck.cards[: layout.board]
    plays = (
        played(without(pile, board))
        for pile in shuffles(deck, min(30, _MICROSECONDS // (ranking.effort << layout.usual) + 1))
    )
    dealt, kept, new, added = max(
        plays, key=lambda play: (bool(play[3]), ranking.strength(play[1] + play[3], board, dice))
    )
    entries = [Entry(_("Board"), cards=faces(deck, board))] if board else []
    entries.append(stage(_p("step", "Select"), kept, without(dealt, kept)))
    if new:
        entries.append(stage(_p("step", "Improve"), kept + added, without(new, added)))
    entries.append(
        Entry(text=sentence(ranking.describe(ranking.read("", kept + added, board, dice))) + ".", strong=True)
    )
    title = _("Example, at {roll}", roll=_roll_label(ranking, dice)) if dice else _("Example")
    return Section(title, tuple(entries), "example")
