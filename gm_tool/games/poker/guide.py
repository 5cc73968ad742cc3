"""Poker's rules for players. The judge names and orders every hand shown, under the preset in force."""

from collections.abc import Iterator

from gm_tool.core.cards import HAND_SIZE, Cards
from gm_tool.core.guide import Entry, Guide, Section, house_keys
from gm_tool.core.language import _, _n, _p, mark
from gm_tool.core.playing_cards import ACE, RANKS, SUITS, face, rank_letter
from gm_tool.core.report import Face
from gm_tool.core.table.guide import betting_steps, moves, opening_steps, pot_rules, table_facts
from gm_tool.core.table.verdict import judgement
from gm_tool.core.text import sentence
from gm_tool.games.poker import GAME
from gm_tool.games.poker.game import read_hand
from gm_tool.games.poker.ranking import Rank, value_of
from gm_tool.games.poker.rules import PokerRules
from gm_tool.games.poker.wording import RANK_NAMES

# The cards that make each rank, then its kickers. None is below a seven, so every deck has them.
SAMPLES = (
    ("As Ks Qs Js Ts", ""),
    ("Jh Th 9h 8h 7h", ""),
    ("9s 9h 9d 9c", "Kd"),
    ("Qs Qh Qc 8d 8s", ""),
    ("Ad Qd Td 8d 7d", ""),
    ("Qc Jh Ts 9d 8c", ""),
    ("7s 7h 7c", "Kd Ts"),
    ("Kh Kc 8s 8d", "Jc"),
    ("Ts Th", "Ac 9d 7s"),
    ("Ah", "Qc 9s 8d 7c"),
)
MAKINGS = {
    Rank.ROYAL_FLUSH: mark("10 to ace, one suit"),
    Rank.STRAIGHT_FLUSH: mark("A run in one suit"),
    Rank.FOUR_OF_A_KIND: mark("Four of one rank"),
    Rank.FULL_HOUSE: mark("Three and a pair"),
    Rank.FLUSH: mark("Five of one suit"),
    Rank.STRAIGHT: mark("A run of five"),
    Rank.THREE_OF_A_KIND: mark("Three of one rank"),
    Rank.TWO_PAIR: mark("Two different pairs"),
    Rank.PAIR: mark("Two of one rank"),
    Rank.HIGH_CARD: mark("None of the above"),
}


def build_guide(rules: PokerRules) -> Guide:
    most_players = min(GAME.usual_players[-1], len(rules.cards) // HAND_SIZE)
    return Guide(
        GAME.title_of(rules),
        _("Hold the best five cards, or bet until everyone else folds."),
        table_facts(range(GAME.usual_players[0], most_players + 1), _deck(rules), rules),
        (
            Section(_("Order of play"), tuple(_steps(rules)), "steps"),
            moves(rules),
            pot_rules(rules),
            _example(rules),
            Section(_("Hands, best first"), tuple(_ranks(rules)), "ranks"),
            Section(_("Close calls"), tuple(_close_calls(rules))),
        ),
        rules.notes,
        house_keys(rules),
    )


def _cards(spelled: str) -> Cards:
    return tuple(spelled.split())


def _faces(spelled: str) -> tuple[Face, ...]:
    return tuple(map(face, _cards(spelled)))


def _deck(rules: PokerRules) -> Entry:
    if rules.jokers:
        text = _n("52 + {count} joker", "52 + {count} jokers", rules.jokers)
    else:
        text = f"{rules.deck} ({rules.lowest_rank}–{rank_letter(ACE)})"
    return Entry(_p("guide", "Deck"), text, keys=("deck",))


def _steps(rules: PokerRules) -> Iterator[Entry]:
    first, second = betting_steps(rules)
    swapping = _n("Swap up to {count} card.", "Swap up to {count} cards.", rules.max_draw)
    yield from opening_steps(rules)
    yield first
    yield Entry(_p("step", "Draw"), swapping if rules.max_draw else _("No cards are swapped."), keys=("max_draw",))
    yield second
    yield Entry(_p("step", "Showdown"), _("The best hand takes the pot. The deal passes to the left."))


def _ranks(rules: PokerRules) -> Iterator[Entry]:
    judged = ((value_of(_cards(f"{making} {kickers}"), rules), making, kickers) for making, kickers in SAMPLES)
    for value, making, kickers in sorted(judged, reverse=True):
        keys = ("flush_beats_full_house",) if value.rank in (Rank.FLUSH, Rank.FULL_HOUSE) else ()
        name = sentence(_(RANK_NAMES[value.rank]))
        yield Entry(name, _(MAKINGS[value.rank]), _faces(making), _faces(kickers), keys=keys)


def _close_calls(rules: PokerRules) -> Iterator[Entry]:
    yield Entry(_("Same rank"), _("The higher cards that make it win, then the kickers. Suits are equal."))
    lowest = RANKS[rules.lowest_rank - 2 :]
    straight = ("Ac", *(rank + suit for rank, suit in zip(lowest, SUITS, strict=False)))
    text = _("The lowest straight is {ranks}.", ranks="-".join(face(card).rank for card in straight))
    yield Entry(_("Low ace"), text, tuple(map(face, straight)), assumed=True, keys=("deck",))
    if rules.jokers:
        hand = "Ks Kh Kd 8c X"
        made = sentence(GAME.describe(read_hand("", _cards(hand), rules)))
        text = _("The best card that is not already in your hand.")
        yield Entry(_p("guide", "Joker"), text, _faces(hand), caption=made, assumed=True, keys=("deck",))


def _example(rules: PokerRules) -> Section:
    # Translators: two short first names, for an example.
    hands = {_p("example", "Anna"): ("Js Jh", "Ad 9c 7s"), _p("example", "Boris"): ("Jd Jc", "As 8h 7d")}
    readings = [read_hand(name, _cards(" ".join(parts)), rules) for name, parts in hands.items()]
    entries = [Entry(name, cards=_faces(pair), spare=_faces(kickers)) for name, (pair, kickers) in hands.items()]
    return Section(_("Example"), (*entries, Entry(text=judgement(GAME, readings).say, strong=True)), "example")
