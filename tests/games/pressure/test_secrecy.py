"""With many against one, nobody learns a card that another holds or has laid face down."""

import random

import msgspec
import pytest

from gm_tool.core.model.playing_cards import JOKER, face
from gm_tool.core.model.state import ONLOOKER
from gm_tool.session.history.log import log_entry
from gm_tool.session.views.builder import view_of
from tests.support import as_json

NAMES = ("Orc1", "Orc2", "Orc3", "Orc4")


def shown_to(table, viewer):
    """As text, with each card in every form in which it could get out."""
    session = table.session
    told = log_entry(session.timeline.recent[-1], viewer).told
    return msgspec.json.encode([table.state(viewer), view_of(session.position, viewer), told.as_json()]).decode()


def forms(card):
    shown = face(card)
    return f'"{card}"', shown.label, f'"rank":"{shown.rank}","suit":"{shown.suit}"'


@pytest.mark.parametrize("seed", range(4))
def test_hands_and_lays_stay_hidden_until_the_reveal(table, seed):
    chance = random.Random(seed)
    table.run("game pressure-fight", "cards virtual", "extra Orc x4 strength 5 agility 5 life 99")
    for _blow in range(4):
        one, *many = chance.sample(NAMES, chance.randint(3, 4))
        actors, targets = chance.sample([one, ", ".join(many)], 2)
        table.run(f"act {actors} attack {targets}")
        hands = as_json(table.state()["test_cards"])
        for layer in chance.sample([one, *many], len(many) + 1):
            for viewer, name in [*enumerate(NAMES), (ONLOOKER, None)]:
                text = shown_to(table, viewer)
                hidden = [card for owner, cards in hands.items() if owner != name for card in cards if card != JOKER]
                assert not [form for card in hidden for form in forms(card) if form in text]
                assert all(f'"{card}"' in text for card in hands.get(name, ()))
            table.run(f"{layer}: lay {' '.join(chance.sample(hands[layer], 2))}")


def test_cards_seen_before_an_undo_go_to_nobody_else(table):
    table.run("cards virtual", "extra Orc x2", "test Orc1: +1 vs Orc2: +1")
    seen = table.state()["test_cards"]
    assert "new shuffle" in table.run("undo", "test Orc2: +1 vs Orc1: +1")["say"]
    fresh = table.state()["test_cards"]
    assert not {*fresh["Orc1"], *fresh["Orc2"]} & {*seen["Orc1"], *seen["Orc2"]}
    table.run("undo", "test Orc2: +1 vs Orc1: +1")
    assert table.state()["test_cards"] == fresh
    assert "new shuffle" not in table.run("undo", "test Orc1: +5 vs Orc2: +5")["say"]
    assert table.state()["test_cards"] == seen


def test_a_new_test_is_a_new_choice_and_another_sides_lay_is_not(table):
    def choice(*lines):
        table.run(*lines)
        return view_of(table.session.position, 1).legal

    first = choice("extra Orc x2", "test Orc1: +1 vs Orc2: +1")
    assert choice("lay Kh sleeve +3 power 1") == first
    assert choice("test Orc1: +1 vs Orc2: +1") != first
    assert choice("undo", "undo", "undo", "test Orc1: +2 vs Orc2: +1") != first
