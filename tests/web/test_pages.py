"""What the pages are told. Every game must be playable from that alone."""

import random

import pytest
from msgspec import to_builtins

from gm_tool.core.model.draft import Actor
from gm_tool.core.model.state import ONLOOKER
from gm_tool.session.links import Holder
from gm_tool.session.views.builder import view_of
from gm_tool.session.views.phones import PublicTables
from gm_tool.session.views.view import Reach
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
