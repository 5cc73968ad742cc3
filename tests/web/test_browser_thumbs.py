"""A player's page and the way in, in a real browser, as thumbs use them."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def boris(evening, phones):
    evening.type("add Anna, Boris, Cyril")
    return phones(evening.player("Boris").url)


def test_no_double_tap_acts_twice(evening, boris, phones):
    evening.type("game blackjack", "cards virtual", "rig 2h 2s 2d 2c 3h 3s 3d 3c 4h 4s", "deal", "bet 5", "bet 5")
    for held, gap_ms in enumerate((60, 280), 3):
        boris.catch_up()
        boris.double_tap(boris.button("Take a card"), gap_ms)
        boris.catch_up()
        assert len(evening.state["hand"]["cards"]["Boris"]) == held
    boris.double_tap(boris.button("Fold"), 150)
    boris.sees("Give up this hand?", "dialog")

    evening.type("misdeal", "game poker", "deal")
    gm, rows = phones(evening.gm.url), evening.host.session.timeline.last.id
    gm.double_tap(gm.button("check"), 250)
    gm.catch_up()
    assert evening.host.session.timeline.last.id == rows + 1


def test_a_verdict_a_no_and_lost_cards_stay_until_they_are_read(evening, boris):
    evening.type("cards virtual", "deal", "test Anna: +1 vs Boris: +30 need 2 about lockpicking")
    boris.sees(re.compile("Lockpicking · need 2.*Mixed suits lose the bonus.*For tests", re.DOTALL), ".dock")
    evening.type("Anna: lay none", "Boris: lay none")
    boris.sees("You hold them off", ".outcome")
    evening.type("check", "check")
    boris.page.reload()
    boris.sees("You hold them off", ".past")
    boris.tap("OK")
    expect(boris.page.locator(".verdict")).to_have_count(0)

    evening.player("Boris").move('put "ring"')
    evening.type("decline", "check")
    boris.sees("The GM says no.", ".pleas")
    boris.tap("OK")
    evening.type("draw auto")
    boris.catch_up()
    evening.type("undo")
    boris.sees("cards that you had been dealt", ".pleas")


def test_enter_sends_an_amount_and_the_rules_follow_the_game(evening, boris):
    boris.tap("Rules")
    boris.sees("Five-card draw", ".guide[open]")
    evening.type("game omaha")
    boris.sees("Omaha", ".guide[open]")
    evening.type("game poker", "deal")
    boris.tap("Bet…")
    boris.page.get_by_role("spinbutton").fill("12")
    boris.page.keyboard.press("Enter")
    boris.sees("Boris bets 12", ".latest")


def test_a_creditor_claims_a_wish_and_a_hand_is_shown_by_its_name(evening, boris):
    evening.type("owe Anna Boris 2")
    boris.play("Mine", re.compile("2 wishes"), "Forgive")
    boris.tap(re.compile("1 wish"), "Claim the wish…")
    boris.page.get_by_role("textbox").fill("a song")
    assert boris.play("Claim the wish")["ok"]
    evening.type("accept", "deal", "Anna: show JJ", "Cyril: fold")
    assert boris.play("Show…", "In words…", "Flush")["ok"]
    boris.sees("Boris takes 15", ".outcome")
    assert evening.state["debts"][0]["described"] == ("a song",)


def test_the_newest_of_many_tabs_works_and_the_oldest_still_follows(evening, boris):
    evening.type("deal")
    oldest = boris.page
    for _tab in range(7):
        boris.page = boris.context.new_page()
        boris.open(evening.player("Boris").url)
    assert not oldest.evaluate("document.hidden")
    assert boris.play("Check")["ok"]
    expect(oldest.locator(".cue")).to_contain_text("Cyril to act")


def test_a_newcomer_gives_a_name_and_no_request_waits_for_ever(evening, phones):
    evening.type("add Anna, Boris")
    gm, phone = phones(evening.gm.url), phones(evening.table().url)
    phone.tap("Boris")
    gm.sees("Phone 1 says it is Boris", ".pleas")
    evening.type("table bar", "in Boris")
    phone.sees("Nobody of that name sits at this table", "dialog")
    phone.tap("OK")

    phone.page.get_by_label("Your name").fill("Łucja")
    phone.tap("Join")
    phone.sees("2", ".knock")
    phone.page.reload()
    phone.sees("2", ".knock")
    gm.sees("[1] Phone 2 says it is Łucja. That is a new name", ".pleas")
    gm.tap("Yes")
    phone.sees("Łucja", ".seat.me")
