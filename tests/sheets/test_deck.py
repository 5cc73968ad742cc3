from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from gm_tool.games.sabacc import GAME
from gm_tool.games.sabacc.rules import SabaccRules
from gm_tool.sheets.export import write_deck
from tests.sheets.pages import pages_of, preset, says, squeezed


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_all_62_cards_and_the_dice_fill_seven_pages(paper):
    assert write_deck(preset("sabacc"), Path("deck.pdf"), paper) == []
    pages = pages_of("deck.pdf")
    text = squeezed("".join(page.extract_text() for page in pages))
    assert len(pages) == 7
    for sign, number, suit in product("+−", range(1, 11), "●▲■"):
        assert text.count(f"{sign}{number}{suit}" * 3) == 1  # Two corners and the middle.
    assert text.count("0●▲■") == 2 * 3
    assert says(pages[-1:], "1–2 0 3 +5 4 −5 5 +10 6 −10")
    assert says(pages[-1:], "1–2 ● circle 3–4 ▲ triangle 5–6 ■ square")


def test_the_cards_are_of_poker_size():
    write_deck(preset("sabacc"), Path("deck.pdf"))
    across, down = [], []

    def note_cut_mark(operator, operands, cm, _tm):
        if operator == b"l":
            x, y = (round(float(each), 2) for each in operands)
            (across if x == 0 else down if y == 0 else []).append(round(cm[4] if x == 0 else cm[5]))

    pages_of("deck.pdf")[0].extract_text(visitor_operand_before=note_cut_mark)
    for places, inches in ((across, 2.5), (down, 3.5)):
        assert any({first + round(72 * inches * cut) for cut in range(4)} <= set(places) for first in places)


@pytest.mark.parametrize(
    "die", [(0, 0, 5, -5, 10, -10), (7,), (1, 2, 3, 4), (0, 5, 0, -5) * 3, tuple(range(7)), tuple(range(-50, 50))]
)
def test_ordinary_dice_give_the_gold_dies_own_chances(die):
    _how, *rows = GAME.printable_deck(SabaccRules(gold_die=die)).aids[0].entries
    runs = [(row.term.split("–")[0], row.term.split("–")[-1], row.text) for row in rows]
    readings = Counter()
    for throw in map("".join, product("123456", repeat=len(runs[0][0]))):
        (reading,) = (text for first, last, text in runs if first <= throw <= last)
        readings[reading] += 1
    del readings["roll again"]
    chances = {int(text): Fraction(count, readings.total()) for text, count in readings.items()}
    assert chances == {target: Fraction(die.count(target), len(die)) for target in die}


def test_a_dice_table_too_long_for_a_card_gets_a_page():
    write_deck(preset("sabacc", gold_die=list(range(1, 41))), Path("deck.pdf"))
    pages = pages_of("deck.pdf")
    assert len(pages) == 8
    assert says(pages[-1:], "+40")


@pytest.mark.parametrize(("name", "pages", "card"), [("poker-54", 6, "10♥"), ("sabacc-classic", 9, "+15▼")])
def test_any_deck_can_be_printed(name, pages, card):
    assert write_deck(preset(name), Path("deck.pdf")) == []
    printed = pages_of("deck.pdf")
    assert len(printed) == pages
    assert squeezed("".join(page.extract_text() for page in printed)).count(card * 3) == 1
