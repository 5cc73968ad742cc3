"""A whole fight on the real screen: in Polish, at 80×24, with real cards."""

import re

from gm_tool.core.language.catalog import use_language
from tests.tui.driver import on_screen, screen

HEROES = {"Łucja": 9, "Bożydar": 11, "Żmij": 7, "Świętosław": 8}
ORCS = {"Ork1": 5, "Ork2": 5, "Ork3": 5}
MOST_KEYS = 24
# The cards that the two sides lay, and the life that the target loses by it.
HARD, GLANCING, PARRIED = ("K94h", "82s", 3), ("9h", "8s", 1), ("53d", "Q87s", 0)
ROUNDS = (
    (
        ("Łucja", "Ork1", HARD),
        ("Ork1", "Świętosław", GLANCING),
        ("Bożydar", "Ork2", GLANCING),
        ("Ork2", "Bożydar", HARD),
        ("Żmij", "Ork3", PARRIED),
        ("Ork3", "Żmij", PARRIED),
        ("Świętosław", "Ork3", GLANCING),
    ),
    (
        ("Łucja", "Ork2", HARD),
        ("Ork1", "Łucja", HARD),
        ("Bożydar", "Ork1", HARD),
        ("Ork2", "Żmij", GLANCING),
        ("Żmij", "Ork2", GLANCING),
        ("Ork3", "Bożydar", GLANCING),
        ("Świętosław", "Ork3", PARRIED),
    ),
    (
        ("Łucja", "Ork3", PARRIED),
        ("Bożydar", "Ork3", HARD),
        ("Żmij", "Ork3", PARRIED),
        ("Ork3", "Łucja", GLANCING),
        ("Świętosław", "Ork3", GLANCING),
    ),
)


def check_lives_in_view(gm, lives):
    for name, life in lives.items():
        assert re.search(rf"{name} +życie +{life}\b", gm.text), f"{name} {life} not in:\n{gm.text}"


@on_screen
async def test_four_heroes_fight_three_extras_for_three_rounds():
    use_language("pl")
    lives, keys = {**HEROES, **ORCS}, []
    async with screen(language="pl") as gm:
        await gm.enter("gra pressure-fight", f"dodaj {', '.join(HEROES)}")
        await gm.enter(*(f"cecha {name} siła 6 zręczność 5 życie {life}" for name, life in HEROES.items()))
        await gm.enter("statysta Ork x3 siła 6 zręczność 5 życie 5")
        await gm.enter(f"scena Zasadzka z {', '.join(actor for actor, _target, _blow in ROUNDS[0])}")
        for number, blows in enumerate(ROUNDS, 1):
            for actor, target, (own, other, wound) in blows:
                await gm.sees(f"Runda {number}: działa {actor}.")
                assert not re.search("żeton|rozda|pula", gm.text, re.IGNORECASE), gm.text
                gm.keys_pressed = 0
                await gm.enter(f"\t{target[:4]}", own)
                check_lives_in_view(gm, lives)
                await gm.enter(other)
                lives[target] -= wound
                check_lives_in_view(gm, lives)
                await gm.enter("n")
                keys.append(gm.keys_pressed)
        assert {person.name: person.stats["życie"] for person in gm.session.state.people} == lives
    assert [name for name, life in lives.items() if life <= 0] == list(ORCS)
    assert max(keys) <= MOST_KEYS
