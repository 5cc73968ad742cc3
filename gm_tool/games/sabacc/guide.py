"""Sabacc's rules for players. The examples are fitted to the preset's die, and scored by the judge."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.guide import Entry, Guide, Section, house_keys
from gm_tool.core.language import _, _n, _p
from gm_tool.core.report import Face
from gm_tool.core.table.guide import betting_steps, moves, opening_steps, pot_rules, table_facts
from gm_tool.core.text import sentence, signed
from gm_tool.games.sabacc import GAME
from gm_tool.games.sabacc.cards import DECK, HIGHEST, SYMBOLS, ZERO, face
from gm_tool.games.sabacc.dice import SUITS, Roll
from gm_tool.games.sabacc.rules import SabaccRules
from gm_tool.games.sabacc.scoring import describe, read_hand, score_of, selections, total_of

FAVOURITE_TARGET = 5
NUMBERS = (2, 3, 7, -1, 9, -4, 6, -3, 4, 1, -2, 8, -5, 5, -6, 10, -7, -8, -9, -10)
"""Every number on a card, in the order in which examples try them."""
DEALT: Cards = ("+7c", "-3c", "-9t", "-10s", "-6t")
SHIFTED: Cards = ("+1t", "+8s", "-5s", "+4t", "-2c")
MOST_FACES_PICTURED = 6


def build_guide(rules: SabaccRules) -> Guide:
    roll = Roll(min(rules.gold_die, key=lambda target: abs(target - FAVOURITE_TARGET)), SUITS[0])
    return Guide(
        GAME.title_of(rules),
        _("Set aside the cards whose total comes closest to the gold die."),
        table_facts(GAME.usual_players, Entry(_p("guide", "Deck"), str(len(DECK))), rules),
        (
            Section(_("Order of play"), tuple(_steps(rules)), "steps"),
            moves(rules),
            pot_rules(rules),
            Section(_("Cards and dice"), tuple(_pieces(rules))),
            Section(_("Who wins, at {roll}", roll=roll.label), tuple(_tie_breaks(roll, rules)), "ranks"),
            Section(_("Example, at {roll}", roll=roll.label), tuple(_example(roll, rules)), "example"),
        ),
        rules.notes,
        house_keys(rules),
    )


def _faces(cards: Cards) -> tuple[Face, ...]:
    return tuple(map(face, cards))


def _steps(rules: SabaccRules) -> Iterator[Entry]:
    first, second = betting_steps(rules)
    yield from opening_steps(rules)
    yield Entry(_p("step", "Roll"), _("The dealer rolls both dice."))
    yield Entry(_p("step", "Select"), _selecting(rules.min_selection), assumed=True, keys=("min_selection",))
    yield first
    yield Entry(_p("step", "Shift"), _("Swap all your other cards for new ones."))
    yield Entry(_p("step", "Improve"), _("Add any new cards to your selection. Take none out."))
    yield second
    yield Entry(_p("step", "Reveal"), _("The best selection takes the pot. The deal passes to the left."))


def _selecting(fewest: int) -> str:
    if fewest == HAND_SIZE:
        return _("Set all five cards aside, face down.")
    aside = _n("Set aside {count} card or more, face down.", "Set aside {count} cards or more, face down.", fewest)
    return f"{aside if fewest else _('Set aside any cards, face down.')} {_('Aim for the target, then for the suit.')}"


def _pieces(rules: SabaccRules) -> Iterator[Entry]:
    yield Entry(_("Three suits"), _("1 to 10, plus and minus."), _faces(("+4c", "-7t", "+10s")))
    yield Entry(_("Two zeros"), _("They count as every suit."), _faces((ZERO, ZERO)), assumed=True)
    if len(rules.gold_die) <= MOST_FACES_PICTURED:
        dice = tuple(Face(signed(target)) for target in rules.gold_die)
        yield Entry(_("Gold die"), _("The target."), dice=dice, keys=("gold_die",))
    else:
        text = _("The target: {faces}.", faces=", ".join(map(signed, rules.gold_die)))
        yield Entry(_("Gold die"), text, keys=("gold_die",))
    yield Entry(_("Silver die"), _("The suit."), dice=tuple(Face("", symbol) for symbol in SYMBOLS.values()))


def _hand(total: int, suits: str, numbers: Sequence[int] = NUMBERS) -> Cards:
    """One card of each of `suits`, all of different numbers that add up to `total`."""
    chosen = next(each for each in combinations(numbers, len(suits)) if sum(each) == total)
    return tuple(f"{number:+}{suit}" for number, suit in zip(chosen, suits, strict=True))


def _tie_breaks(roll: Roll, rules: SabaccRules) -> Iterator[Entry]:
    size = max(rules.min_selection, 2)
    # A house die may ask for more than the cards can make. Leave room to miss it on either side.
    reach = sum(range(HIGHEST, HIGHEST - size, -1)) - 2
    aim = max(-reach, min(roll.target, reach))
    miss = int(aim == roll.target)

    def versus(term: str, text: str, total: int, suits: str, other_total: int) -> Entry:
        # Only the second hand has squares, so the two share no card.
        hands = _hand(total, suits.ljust(size, "t")), _hand(other_total, "s" * size, NUMBERS[3:] + NUMBERS[:3])
        best, other = sorted(hands, key=lambda cards: score_of(cards, roll), reverse=True)
        reason = GAME.explain(read_hand("", best, roll, rules), read_hand("", other, roll, rules))
        return Entry(term, text, _faces(best), against=_faces(other), caption=sentence(reason))

    yield versus(_("Closest total"), _("Above or below."), aim + 1, "", aim - 2)
    yield versus(_("Most of the suit"), _("If equally close."), aim, "cc", aim)
    yield versus(_("Shared pot"), _("If still equal."), aim + miss, "", aim - miss)


def _example(roll: Roll, rules: SabaccRules) -> Iterator[Entry]:
    kept = max(selections(DEALT, max(rules.min_selection, 1)), key=lambda cards: score_of(cards, roll))
    new = SHIFTED[: HAND_SIZE - len(kept)]
    added = max(selections(new), key=lambda cards: score_of(kept + cards, roll))

    def stage(name: str, cards: Cards, rest: Cards) -> Entry:
        return Entry(name, _("Total {total}", total=signed(total_of(cards))), _faces(cards), _faces(rest))

    yield stage(_p("step", "Select"), kept, without(DEALT, kept))
    if new:
        yield stage(_p("step", "Improve"), kept + added, without(new, added))
    yield Entry(text=sentence(describe(read_hand("", kept + added, roll, rules))) + ".", strong=True)
