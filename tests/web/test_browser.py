"""Whole hands in a real browser: three phones of 320 pixels, and the GM's screen in a real terminal."""

import re
from contextlib import ExitStack, closing

import pytest

from tests.web.laptop import Laptop
from tests.web.scanning import scan_terminal

NAMES = ("Anna", "Boris", "Cyril")
SMALLEST_TARGET = 44


def take_turn(laptop, seats, *taps):
    """Whoever's turn it is taps the first of these that they are offered, with a card picked if need be."""
    phone = seats[laptop.state["hand"]["turn"]]
    phone.sees("YOUR TURN", ".dock")
    phone.settle()
    name = next(each for each in map(re.compile, taps) if phone.button(each).count())
    if phone.button(name).is_disabled():
        phone.pick(0)
    assert phone.play(name)["ok"]
    assert phone.layout_faults((320, 568)) == []


def play_out(laptop, seats, *taps):
    while laptop.state["hand"]:
        take_turn(laptop, seats, *taps)
    for phone in seats.values():
        phone.sees(re.compile("wins|share"), ".outcome")
    state = laptop.state
    for player in state["players"] if state["preset"] != "sabacc" else ():
        seats[player["name"]].sees(f"{player['chips']} chip", ".top")


def join(laptop, phones):
    laptop.toggle_phones_page(until="cannot connect")
    laptop.terminal.settle(0.3)
    link, seats = scan_terminal(laptop.terminal.screen), {}
    for name in NAMES:
        seats[name] = phone = phones(link)
        phone.tap(name)
        laptop.terminal.wait_for(f"says it is {name}")
        laptop.type("", until=f"✓ {name}")
        phone.sees(name, ".seat.me")
    laptop.toggle_phones_page(until="F1")
    return seats


def play_poker_through_a_reload_and_a_kill(laptop, seats):
    anna, boris, cyril = seats.values()
    assert anna.play("Deal")["ok"]
    boris.tap("Bet…", "More", "More")
    assert boris.play("Bet 10")["ok"]
    laptop.terminal.wait_for("Boris bets 10")
    cyril.sees("Call 10")
    held = cyril.cards
    cyril.page.reload()
    cyril.sees("Call 10")
    assert cyril.cards == held
    assert len(set(held + anna.cards + boris.cards)) == 15
    assert cyril.play("Call 10")["ok"]

    laptop.close()
    anna.sees("Cut off", "#cut-off")
    laptop.start()
    laptop.toggle_phones_page(until="cannot connect")
    laptop.terminal.wait_for("✓ Anna, ✓ Boris, ✓ Cyril")
    laptop.toggle_phones_page(until="F1")
    assert anna.play("Call 10")["ok"]

    boris.sees("Draw · 0")
    held = boris.cards
    boris.pick(1, 3)
    assert boris.play("Draw · 2")["ok"]
    laptop.terminal.wait_for("Cyril to draw")
    laptop.type("draw none", until="Anna to draw")
    anna.sees("Draw · 0")
    boris.sees("drew 2", ".seat.me")
    assert [card in boris.cards for card in held] == [True, False, True, False, True]
    play_out(laptop, seats, "Choose for me", "Check")


def play_coruscant_shift(laptop, seats):
    laptop.type("game sabacc; deal; roll", until="to select")
    anna = seats["Anna"]
    anna.sees("Keep · 0")
    anna.pick(0, 1)
    total = sum(int(card.split()[0]) for card in anna.cards[:2])
    anna.sees(f"Total {total:+}".replace("+0", "0").replace("-", "−"), ".held")
    assert anna.play("Keep · 2")["ok"]
    anna.sees("Set aside", ".held")
    play_out(laptop, seats, "Choose for me", "Check")


def play_a_test(laptop, seats):
    laptop.type("test Anna: +12 vs Boris: +3", until="Anna to lay")
    anna, boris, cyril = seats.values()
    boris.sees("Lay · 0")
    boris.pick(0)
    assert boris.play("Lay · 1")["ok"]
    anna.page.get_by_label("Ace up the sleeve").select_option(label="Extra points")
    anna.pick(0, 2)
    laid = anna.cards[0]
    assert anna.play("Lay · 2")["ok"]
    anna.sees("You asked the GM", ".notice")
    laptop.toggle_phones_page(until="Anna asks: lay … sleeve +1")
    laptop.terminal.send("\r")
    for phone in (anna, boris, cyril):
        phone.sees("Effect +1", ".outcome")
        assert phone.page.locator(".outcome").get_by_label(laid).count() == 1


def test_an_evening_of_every_game_with_three_phones_and_the_terminal(phones):
    with ExitStack() as stack:
        laptop = stack.enter_context(closing(Laptop()))
        laptop.type("add Anna, Boris, Cyril; cards virtual; phones deal", until="Anna to deal")
        seats = join(laptop, phones)
        play_poker_through_a_reload_and_a_kill(laptop, seats)
        play_coruscant_shift(laptop, seats)
        laptop.type("game holdem; deal", until="to call")
        play_out(laptop, seats, "^Call", "Check")
        laptop.type("game spike; deal", until="to choose")
        play_out(laptop, seats, "Swap", "Check", "Roll")
        play_a_test(laptop, seats)


def test_real_cards_are_bet_on_and_announced(evening, phones):
    evening.type("add Anna, Boris", "deal", "check all", "draw 2")
    anna, boris = (phones(evening.player(name).url) for name in NAMES[:2])
    assert anna.play("3")["say"].startswith("Anna swaps 3")
    evening.type("check all")
    boris.tap("Show…", "jack spades", "jack hearts", "ace clubs", "Erase", "10 spades")
    assert [card.inner_text().split()[0] for card in boris.page.locator(".chosen .card").all()] == ["J", "J", "10"]
    assert boris.page.locator(".keypad [aria-pressed=true]").count() == 3
    assert boris.play("Show")["ok"]
    anna.tap("Show…", "In words…")
    field = anna.page.get_by_label("Cards", exact=True)
    assert field.get_attribute("autocorrect") == "off"
    field.fill("Jh Jh")
    assert not anna.play("Show")["ok"]
    anna.sees("J♥", "dialog .refusal")
    field.fill("QQ")
    field.press("Enter")
    boris.sees("Anna wins: a pair of queens beats a pair of jacks", ".outcome")


def test_folding_and_all_in_take_two_taps_and_cards_can_be_covered(evening, phones):
    evening.type("add Anna, Boris", "cards virtual", "deal")
    boris, before = phones(evening.player("Boris").url), evening.state
    boris.tap("Fold", "No", "All-in", "No", "Bet…", "95", "Bet 95", "No", "Cover my cards")
    boris.page.reload()
    boris.sees("Covered")
    assert (boris.cards, evening.state) == (["face down"] * 5, before)
    boxes = [each.bounding_box() for each in boris.page.get_by_role("button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= SMALLEST_TARGET
    assert boris.play("Fold", "Fold")["say"].startswith("Boris folds")


def test_a_lost_network_is_told_and_mended_and_a_revoked_link_goes_blank(evening, phones):
    evening.type("add Anna, Boris", "cards virtual")
    boris = phones(evening.player("Boris").url)
    boris.context.set_offline(True)
    boris.sees("Cut off", "#cut-off")
    evening.type("deal")
    boris.context.set_offline(False)
    assert boris.play("Check")["ok"]
    assert boris.page.locator("#cut-off").is_hidden()
    boris.open(evening.table().url)
    boris.tap("Back to your seat: Boris")
    boris.sees("Boris", ".seat.me")
    evening.type("phones revoke Boris")
    boris.sees("no longer does", "#cut-off")
    assert boris.page.locator(".held").is_hidden()


def test_the_gms_page_runs_the_evening_and_names_stay_text(evening, phones):
    name, thing = "<img src=x onerror=alert(1)>", "</script><b>ring"
    evening.type(
        f'add Anna, "{name}"', f'give 2 "{thing}"', "cards virtual", "table bar", "add Dana", "owe Dana Anna 2"
    )
    gm, player = phones(evening.gm.url), phones(evening.player(name).url)
    gm.page.get_by_label("Command").fill("deal; bet 10")
    gm.sees("after Enter", ".console")
    gm.page.get_by_label("Command").fill("deal")
    gm.play("Enter")
    player.tap("Stake a thing")
    player.play("Bet it, worth")
    gm.sees(f'{name} asks: bet "{thing}" worth 1', ".pleas")
    gm.play("No")
    player.sees("The GM says no.")
    player.play("Stake a thing", "Add it to the pot")
    gm.play("Yes")
    player.sees(f'"{thing}" ({name})', ".felt")
    assert gm.page.locator(".seat .card:not(.down)").count() == 0
    gm.tap("Show hidden cards")
    gm.page.locator(".seats").get_by_label(player.cards[0]).wait_for()

    gm.tap("Tables", re.compile("^bar"))
    gm.sees("Table bar", ".top")
    gm.tap("Test")
    for label, value in {"Cards, Active": "auto", "Cards, Passive": "none", "Need": "4"}.items():
        gm.page.get_by_label(label).fill(value)
    assert gm.play("Pressure test")["results"][0]["need"] == 4
    assert [each.page.locator("img, body script").count() for each in (gm, player)] == [0, 0]


@pytest.mark.parametrize(
    ("language", "words"), [("ru-RU", ("Кто вы?", "ВАШ ХОД")), ("pl", ("Kim jesteś?", "TWÓJ RUCH"))]
)
def test_every_page_follows_the_phones_language_and_fits_its_width(evening, phones, language, words):
    long_name = "Вильгельмина-Конкордия фон Штауффенберг"
    evening.type(f'add Anna, "{long_name}"', "cards virtual", "game stud", "deal")
    phone = phones(evening.table().url, language=language)
    phone.sees(words[0])
    assert phone.layout_faults((320, 568)) == []
    for link in (evening.gm, evening.player(evening.state["hand"]["turn"])):
        phone.open(link.url)
        for tab in phone.page.locator(".tab").all():
            tab.tap()
            phone.page.wait_for_selector("main > :not([hidden]) > *:not(:empty)")
            assert phone.layout_faults((320, 568)) == []
    phone.sees(words[1])
    phone.sees(re.compile("Стрит|Strit", re.IGNORECASE), ".guide[open]")
