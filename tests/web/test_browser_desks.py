"""The GM's page in a real browser: beside another GM's and the terminal, on a network that delays and loses answers."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from gm_tool.core.model.state import GM
from gm_tool.session.links import Holder, Links
from gm_tool.session.session import Session
from tests.web.laptop import Laptop
from tests.web.serving import Link

FIGHT = """extends: pressure
actions:
  attack: {bonus: might, against: guile, each_success: {life: -1}}
out_at: {life: 0}
"""


def hold_answers(phone):
    """Each move acts, and its answer waits in the list that this gives."""
    held = []
    phone.page.route("**/move?*", lambda route: held.append((route, route.fetch())))
    return held


def lose_answers(phone):
    def lose(route):
        route.fetch()
        route.abort()

    phone.page.route("**/move?*", lose)


def test_two_gms_and_the_terminal_work_together_through_late_and_lost_answers(phones):
    with closing(Laptop()) as laptop:
        laptop.type("add Anna, Boris, Cyril; deal; table bar; add Dana, Ed; table attic; table 1", until="Boris to act")
        laptop.toggle_phones_page(until="cannot connect")
        laptop.toggle_phones_page(until="F1")
        with closing(Session.open("night", read_only=True)) as session:
            links = Links(session.timeline)
            gm, boris = (f"{laptop.origin}/{links.key_of(Holder(who), session.state)}" for who in (GM, 1))
        ola, jan = phones(gm), phones(gm)

        ola.type("fold")
        ola.sees("Boris folds", ".display")
        assert Link(boris).move("fold").status == 200
        ola.enter()
        ola.sees(re.compile("moved on.*Cyril folds", re.DOTALL), ".display")
        assert laptop.state["hand"]["folded"] == ("Boris",)

        ola.type("Dana: deal")
        ola.enter()
        ola.sees("Table bar", ".top")
        ola.sees("Ed to act", ".cue")

        held = hold_answers(ola)
        ola.type("bet 10")
        ola.enter()
        ola.sees("Dana to act", ".cue")
        ola.tap("Tables", re.compile("^attic"))
        ola.sees("Table attic", ".top")
        for route, response in held:
            route.fulfill(response=response)
        ola.page.unroute_all()
        ola.sees("[bar] Ed bets 10.", ".display")
        assert "to call" not in ola.page.locator(".display").inner_text()
        ola.page.get_by_text("Links").tap()
        ola.page.get_by_role("link", name="English").tap()
        ola.sees("Table attic", ".top")

        lose_answers(jan)
        jan.type("chips Boris +50")
        jan.enter()
        jan.sees("No answer", ".display")
        jan.page.unroute_all()
        assert jan.play("Enter")["ok"]
        assert laptop.state["players"][1]["chips"] == 145

        laptop.terminal.wait_for("145")
        laptop.type("bet 5", until="Cyril bets 5")
        jan.type("table attic close")
        jan.enter()
        ola.sees("Your table has closed", ".display")

        ola.tap("Undo")
        ola.sees("Ed bets 10", "dialog")
        assert ola.play("Undo")["said"].endswith("Ed bets 10.")
        assert [table["hand"]["pot"] for table in laptop.state["tables"]] == [20, 10]
        assert ola.play("Redo")["ok"]
        assert [table["hand"]["pot"] for table in laptop.state["tables"]] == [20, 20]


@pytest.fixture
def gm(evening, phones):
    evening.type("add Anna, Boris, Cyril")
    return phones(evening.gm.url, size=(375, 553))


def test_a_doubtful_line_waits_for_a_second_enter_and_an_offer_can_be_tapped(evening, gm):
    evening.type("table bar", "table 1", "deal")
    field = gm.page.get_by_label("Command")
    gm.catch_up()
    field.fill("Boris sighs and bets 10")
    gm.enter()
    expect(field).to_have_value("Boris: bet 10")
    assert evening.state["hand"]["turn"] == "Boris"
    gm.sees("Boris bets 10", ".display")
    assert gm.play("Enter")["ok"]

    gm.type("Cyril flurbs 30")
    gm.page.locator(".choices button").first.tap()
    gm.sees("Cyril", ".display .preview")

    gm.type("table barr")
    gm.enter()
    gm.tap("table bar")
    gm.sees("Table bar:", ".display")
    gm.play("Enter")
    gm.sees("Table bar", ".top")
    assert len(evening.state["tables"]) == 2


def test_results_and_debts_are_booked_by_tap(evening, gm):
    evening.type("owe Cyril Anna 15 chips")
    gm.tap("Debts")
    gm.sees("15 chips")
    gm.play("Book a result", "Anna", "Boris", "3 wishes")
    gm.page.get_by_label("Search").first.fill("boris")
    gm.sees("3 wishes", "main")
    assert "15 chips" not in gm.page.locator("main").inner_text()
    gm.play(re.compile("3 wishes"), "Forgive")
    gm.play(re.compile("2 wishes"), "Settle: it was granted")
    gm.tap(re.compile("1 wish"), "Claim the wish…")
    gm.page.get_by_role("textbox", name="Claim the wish").fill('sing "Mary"')
    gm.play("Claim the wish")
    debts = [(debt["from"], debt["wishes"], debt["described"], debt["chips"]) for debt in evening.state["debts"]]
    assert debts == [("Cyril", 0, (), 15), ("Anna", 0, ("sing 'Mary'",), 0)]


def test_a_fight_is_run_from_the_page_beside_a_card_table(evening, gm, phones, home):
    (home / "fight.yaml").write_text(FIGHT)
    evening.type("deal", "table bar", "add Dana", "game ./fight.yaml", "stat Dana might 9 guile 1 life 8")
    evening.type("extra Orc x2 might 3 guile 1 life 1", "scene Brawl with Dana, Orc1, Orc2", "condition Dana dazed -1")
    evening.type("test Dana: 5h +1 mod -5 vs 2s +1")
    tv, cards_tv = (phones(evening.table(number).url, size=(1024, 768)) for number in (1, 0))
    gm.tap("Tables", re.compile("^bar"))
    gm.sees(re.compile(r"Dana.*dazed.*life 8/8.*Orc1.*life 1/1", re.DOTALL), ".scene")

    gm.tap("Test")
    assert gm.page.get_by_label("Modifier, Active").input_value() == ""
    for label, value in {"Action": "attack", "Name, Passive": "Orc1", "Cards, Active": "KQJh"}.items():
        gm.page.get_by_label(label).fill(value)
    gm.tap("Debts", "Test")
    gm.page.get_by_label("Cards, Passive").fill("none")
    gm.sees("Dana lays", ".test .display")
    assert gm.play("Pressure test")["results"][0]["active"]["total"] == 36 + 9 - 1

    tv.sees("Orc1", ".scene .out")
    tv.sees("Orc1 is out", ".outcome")
    assert not re.search("life|might|dazed", tv.page.content().partition("<body")[2])
    cards_tv.sees("Boris to act", ".cue")
    assert not re.search("Orc|Dana", cards_tv.page.locator(".watching").inner_text())
    gm.page.get_by_label("Command").fill("roster")
    gm.enter()
    gm.sees("might 3", "main")
    evening.type("scene end", "table bar close")
    tv.sees("This table has closed", "#cut-off")
