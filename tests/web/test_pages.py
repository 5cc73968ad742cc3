"""What the pages are told. Every game must be playable from that alone."""

import random
from contextlib import closing

import pytest
from msgspec import to_builtins

from gm_tool.core.model.draft import Actor
from gm_tool.core.model.state import GM, ONLOOKER
from gm_tool.session.links import Holder
from gm_tool.session.views.builder import view_of
from gm_tool.session.views.phones import PublicTables
from gm_tool.session.views.view import Reach
from gm_tool.web import npc_dealer
from gm_tool.web.pages import Pages
from gm_tool.web.streams import Viewpoint

GAMES = ("poker", "poker-54", "sabacc", "holdem", "omaha", "stud", "spike", "sabacc-classic", "twenty-one", "blackjack")
ANNA, BORIS, CYRIL, DANA = range(4)


@pytest.fixture
def page_of(evening):
    evening.type("add Anna, Boris, Cyril")
    pages = Pages(evening.server.lobby, PublicTables())
    return lambda *holder: to_builtins(pages.of(Viewpoint("", Holder(*holder), "en")))


def line_for(control, page, chance):
    """As the page's script builds it."""
    least = control.get("least", 0)
    match control["kind"]:
        case "amount":
            return f"{control['line']} {chance.choice(control['marks'][:2])}"
        case "count":
            return f"{control['line']} {chance.randint(least, control['most'])}"
        case "pick":
            codes = [card["code"] for row in page["hand"] for card in row["cards"] if "code" in card]
            picked = chance.sample(codes, chance.randint(least, min(control["most"], len(codes))))
            return " ".join([control["line"], *picked]) if picked else control["if_none"]
    return control["line"]


@pytest.mark.parametrize("cards", ["virtual", "physical"])
@pytest.mark.parametrize("game", GAMES)
def test_all_that_a_page_offers_is_accepted_and_brings_a_hand_to_its_end(evening, page_of, game, cards):
    chance, public = random.Random(game), PublicTables()
    evening.type(f"game {game}", f"cards {cards}", "deal")
    for _move in range(300):
        pages = {who: page_of(who) for who in (ANNA, BORIS, CYRIL)}
        position = evening.host.session.position
        assert all(public.view_for(position, who) == view_of(position, who, Reach.OWN) for who in (*pages, ONLOOKER))
        offered = [
            (who, control)
            for who, page in pages.items()
            for control in page["moves"]
            if control["kind"] != "name" and control["line"] not in ("fold", "allin")
        ]
        if not offered:
            break
        who, control = chance.choice(offered)
        evening.server.lobby.move(Actor(who), line_for(control, pages[who], chance), pages[who]["seen"])
    if cards == "virtual":
        assert evening.state["hand"] is None
        assert all(page["verdicts"] for page in pages.values())
    else:
        assert evening.state["hand"]["phase"] == "showdown" or "show" in evening.state["hand"]["legal"]


def verdicts_on(page):
    return [(verdict["reports"][0]["banner"], verdict["is_past"]) for verdict in page["verdicts"]]


def test_a_quiet_table_keeps_its_verdict_among_busy_ones_until_the_players_own_next_move(evening, page_of):
    evening.type("deal", "win Anna", "table bar", "add Dana, Ed")
    assert verdicts_on(page_of(BORIS)) == [("Anna", False)]
    for _hand in range(60):
        evening.type("deal", "win Dana, Ed")
        page_of(DANA)
    assert verdicts_on(page_of(BORIS)) == [("Anna", False)]
    assert "Dana" not in str(page_of(BORIS))
    evening.type("table 1", "deal")
    assert verdicts_on(page_of(BORIS)) == [("Anna", True)]
    evening.type("undo")
    assert verdicts_on(page_of(BORIS)) == [("Anna", False)]
    evening.type("deal")
    evening.player("Cyril").move("check")
    assert [verdicts_on(page_of(who)) for who in (BORIS, CYRIL)] == [[("Anna", True)], []]


def test_a_test_is_told_with_ones_own_working_and_consequences_alone(evening, page_of, home):
    (home / "fight.yaml").write_text(
        "extends: pressure\nactions:\n  attack: {bonus: might, against: guile, each_success: {blood: -1}}\n"
    )
    evening.type("game ./fight.yaml", "stat Anna might 9", "stat Boris guile 1 blood 30", "act Anna attack Boris")
    evening.type("Boris: lay none")
    reply = evening.player("Anna").move("lay K94h")
    told = {who: str(page_of(who)) for who in (ANNA, BORIS, CYRIL)} | {"table": str(page_of(ONLOOKER, 0))}
    told["reply"] = reply.body.decode()
    assert all("Total: " in text or "total" in text for text in told.values())
    assert {whose: [stat for stat in ("might", "guile", "blood") if stat in text] for whose, text in told.items()} == {
        ANNA: ["might"],
        BORIS: ["guile", "blood"],
        CYRIL: [],
        "table": [],
        "reply": [],
    }


def test_with_real_cards_only_the_player_who_is_awaited_has_the_turn(evening, page_of):
    evening.type("game sabacc", "deal")
    pages = [page_of(who) for who in (ANNA, BORIS, CYRIL)]
    assert [page["is_my_turn"] for page in pages] == [True, False, False]
    assert [move["line"] for move in pages[BORIS]["moves"] if not move.get("skips")] == ["fold"]
    evening.type("roll", "Anna: show +5c")
    assert page_of(ANNA)["waits_for"] == "Boris to show."
    assert page_of(BORIS)["moves"][0]["hint"] == "Tap the cards that you set aside."


def test_a_level_hand_is_asked_for_its_kicker_and_a_refusal_has_no_syntax(evening, page_of):
    evening.type("deal", "Cyril: fold", "Anna: show JJ", "Boris: show JJ")
    asked = next(who for who in (ANNA, BORIS) if page_of(who)["is_my_turn"])
    assert "kicker" in page_of(asked)["task"]
    body = {"line": "check", "seen": page_of(BORIS)["seen"]}
    errors = [evening.player("Boris").ask(path, body).json["error"] for path in ("/move", "/move?plain")]
    assert ["`" in error for error in errors] == [True, False]
    assert errors[1].startswith("Boris cannot do that just now.")


def test_a_stalemate_stays_beside_the_test_that_is_played_again(evening, page_of):
    evening.type("test Anna: +1 vs Boris: +1", "lay none", "lay none")
    assert evening.state["test"]
    assert [verdicts_on(page_of(*holder)) for holder in ([BORIS], [ONLOOKER, 0])] == [[("Anna: Stalemate", False)]] * 2


def test_a_test_and_a_scene_stay_at_their_table_and_follow_those_who_are_in_them(evening, page_of):
    evening.type("leave Cyril", "deal", "table bar", "extra Orc", "scene Brawl with Cyril, Anna, Orc")
    evening.type("test Cyril: K94h +5 vs Orc: 2s +1")
    assert "Orc" not in str([page_of(BORIS), page_of(ONLOOKER, 0)])
    assert [bool(page_of(who)["scene"]) for who in (ANNA, BORIS, CYRIL)] == [True, False, True]
    assert (page_of(CYRIL)["is_my_turn"], bool(page_of(CYRIL)["verdicts"])) == (True, True)
    assert page_of(ANNA)["table"]["pots"] == [("Pot", "10")]


def test_a_match_shows_its_scores_and_one_who_leaves_gets_a_line(evening, page_of):
    evening.type("out Cyril")
    assert page_of(ONLOOKER, 0)["lines"][0] == "Cyril leaves the table."
    evening.type("match 1 hands", "deal")
    assert (page_of(ANNA)["chips"], "Match: 1 hand left" in page_of(ANNA)["heading"]["stage"]) == ("Score: 95", True)
    evening.type("win Boris")
    assert page_of(ANNA)["verdicts"][0]["reports"][0]["headline"] == "Boris wins the match."


def test_an_npc_deals_by_itself_and_no_phone_is_offered_its_deal(evening, page_of, monkeypatch):
    monkeypatch.setattr(npc_dealer, "PAUSE_SECONDS", 0)
    evening.type("cards virtual", "phones deal")
    as_a_human = page_of(BORIS)
    evening.type("npc Anna novice")
    assert page_of(BORIS) | {"seen": ""} == as_a_human | {"seen": ""}
    with closing(evening.player("Boris").events()) as events:
        assert events.until(lambda state: state["hand"])["hand"]["dealer"] == "Anna"


def test_a_request_names_its_table_and_what_it_would_do(evening, page_of):
    evening.type("deal", "bet 10", "table bar")
    evening.player("Cyril").move('call "pistol"')
    assert page_of(GM)["pleas"][0]["text"] == '[1] Cyril asks: call "pistol" → Cyril calls 10 with "pistol".'


def test_a_corrected_hand_no_longer_shows_its_old_winner(evening, page_of):
    evening.type("deal", "win Anna", "fix 1 win Boris")
    page = page_of(ONLOOKER, 0)
    assert (page["verdicts"], page["lines"][0].startswith("Hand 1 is corrected")) == ([], True)
