"""A fight, and two evenings of a campaign, on the real screen: in Polish, at 80×24, with real cards."""

import re

from gm_tool.core.language.catalog import use_language
from tests.tui.driver import on_screen, screen

HEROES = {"Łucja": 9, "Bożydar": 11, "Żmij": 7, "Świętosław": 8}
ORCS = {"Ork1": 5, "Ork2": 5, "Ork3": 5}
MOST_KEYS = 17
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
        assert re.search(rf"{name} +(życie +)?{life}/", gm.text), f"{name} {life} not in:\n{gm.text}"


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


async def blow(gm, target, cards, lives):
    own, other, wound = cards
    await gm.enter(f"\t{target}", own)
    check_lives_in_view(gm, lives)
    await gm.enter(other)
    lives[target] -= wound
    check_lives_in_view(gm, lives)
    await gm.enter("n")


async def chase(gm):
    await gm.enter("scena Pościg", "zadanie pościg 4", "test Żmij: podwojona zręczność, KPN 10 zadanie pościg")
    await gm.sees("Ilu sukcesów wymaga ten test?")
    await gm.enter("2", "K94h", "3s")
    await gm.sees("Żmij — Fart", "2/4")
    await gm.enter("postęp pościg -1", "jeszcze raz", "K94h", "3s", "postęp pościg +1")
    await gm.sees("[zadanie pościg koniec]")
    await gm.enter("\t", "scena koniec")
    assert "Zadania" not in gm.text


async def fight(gm, lives):
    await gm.enter("statysta Ork x3 siła 6 zręczność 5 życie 5")
    await gm.enter("inicjatywa Łucja 15, Ork1 14, Bożydar 12, Ork2 11, Żmij 9, Ork3 5, Świętosław 3")
    lives |= ORCS
    await blow(gm, "Ork1", HARD, lives)
    await blow(gm, "Żmij", HARD, lives)

    await gm.enter(
        "statysta Ork x3", "\t", "statysta Herszt siła 9 zręczność 5 życie 12", "scena dodaj Herszt po Żmiju"
    )
    lives |= {"Ork4": 5, "Ork5": 5, "Ork6": 5, "Herszt": 12}
    await gm.enter("zdefiniuj kopniak siła + zręczność kontra zręczność potrzeba 2 życie -1", "Żmij rany +1")
    await gm.enter("działanie kopniak Ork1", "K94h", "82s", "stan Ork2 ogłuszony -3 na 1 turę", "n")
    lives["Ork1"] = 0
    await gm.sees("✗ Ork1", "działa Ork2")
    await gm.enter("\tŁucja")
    await gm.sees("- 3 ogłuszony")
    await gm.enter("K94h", "82s", "n")
    lives["Łucja"] -= 3
    await gm.sees("ogłuszony", "działa Żmij")
    await blow(gm, "Herszt", GLANCING, lives)
    assert not any(person.conditions for person in gm.session.state.people)


@on_screen
async def test_a_campaign_goes_from_one_week_to_the_next():
    use_language("pl")
    async with screen(language="pl") as gm:
        await gm.enter("gra walka", f"dodaj {', '.join(HEROES)}")
        await gm.enter(*(f"cecha {name} siła 6 zręczność 5 życie {life}" for name, life in HEROES.items()))
        await chase(gm)
        await gm.enter("zadanie rytuał 12", "test Bożydar: K94h +2*siła kontra 3s +10 potrzeba 3 o rytuale", "\t")
        await fight(gm, dict(HEROES))
        await gm.enter("scena koniec")
        await gm.sees("[odpraw statystów]")
        await gm.enter("\t", "odnów Łucję", "Żmij życie +1")

    async with screen(language="pl") as gm:
        await gm.sees("rytuał", "3/12", "Żmij życie 5/7 rany 1")
        assert [person.name for person in gm.session.state.people] == list(HEROES)
        await gm.enter("odnów wszystkich", "statysta Ork x2 siła 6 zręczność 5 życie 5", "inicjatywa Żmij 9, Ork1 2")
        await gm.enter("działanie kopniak Ork1", "K94h", "82s")
        check_lives_in_view(gm, {**HEROES, "Ork1": 3, "Ork2": 5})
        await gm.enter("test Bożydar: K94h +2*siła kontra 3s +10 potrzeba 4 zadanie rytuał")
        await gm.sees("7/12")
