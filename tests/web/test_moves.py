"""What each link may do, and the token that ties a move to the choice that it answers."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from gm_tool.core.table.betting import Check
from tests.support import gm_tool

SEATED = "add Anna, Boris, Cyril"


def test_a_move_is_on_the_disk_when_it_is_answered(evening):
    evening.type(SEATED, "deal")
    reply = evening.player("Boris").move("bet 10")
    assert (reply.status, reply.json["say"]) == (200, "Boris bets 10. Cyril to act: 10 to call.")
    assert "Boris bets 10" in gm_tool("log", "evening").stdout


@pytest.mark.parametrize(
    "line",
    [
        *("Cyril: fold", "check all", "check; check", "deal", "undo", "win Boris", "chips Boris +100", "note hello"),
        *("odds", "copy Anna", "ledger Anna", "accept", "phones revoke Anna", "phones deal", "import cast.csv"),
    ],
)
def test_a_player_may_only_make_their_own_moves(evening, line):
    evening.type(SEATED, "cards virtual", "deal")
    before = evening.state
    reply = evening.player("Boris").move(line)
    assert (reply.status, reply.json["code"], evening.state) == (403, "forbidden", before)
    assert evening.player("Boris").move(line, seen="long ago").status == 403


def test_a_phone_is_not_told_the_laptops_paths(evening, home, monkeypatch):
    evening.type(SEATED, "deal")
    monkeypatch.setattr(Check, "play", lambda *_arguments: 1 / 0)
    reply = evening.player("Boris").move("check")
    assert (reply.status, "Tell the GM" in reply.json["error"], str(home) in reply.json["error"]) == (422, True, False)


def test_a_player_throws_the_dice_but_does_not_name_them(evening):
    evening.type(SEATED, "game sabacc", "deal")
    anna = evening.player("Anna")
    assert [anna.move(line).status for line in ("roll +10 circle", "roll")] == [403, 200]


@pytest.mark.parametrize(("name", "line"), [("Cyril", "check"), ("Boris", "bet 1000"), ("Boris", "dance")])
def test_other_refusals_are_422(evening, name, line):
    evening.type(SEATED, "deal")
    assert evening.player(name).move(line).status == 422


def test_a_tables_link_only_watches_and_the_gms_touches_no_file(evening, home):
    evening.type(SEATED, "deal")
    (home / "cast.csv").write_text("name\nDana\n")
    (home / "own.yaml").write_text("extends: poker\n")
    assert evening.table().move("check").status == 403
    assert evening.gm.move("win Anna").status == 200
    assert [evening.gm.move(line).status for line in ("import cast.csv", "game ./own.yaml", "phones badges")] == [
        403
    ] * 3


@pytest.mark.parametrize(
    ("before", "meanwhile", "line"),
    [
        (["deal", "bet 10"], ["undo", "bet 50"], "call"),
        (["deal", "bet 10"], ["undo", 'bet "ring" worth 10'], "call"),
        (["deal", "check"], ["check all", "draw 0", "draw 0", "draw 0", "check"], "check"),
        (["deal", "check"], ["win Anna", "deal"], "check"),
        (["test Cyril: +1 vs +2"], ["cancel", "test Cyril: +1 vs +2"], "lay K94h"),
        (["test Cyril: +1 vs +2"], ["undo", "test Cyril: +1 vs +20"], "lay K94h"),
    ],
)
def test_a_choice_that_has_changed_is_not_answered(evening, before, meanwhile, line):
    evening.type(SEATED, *before)
    cyril = evening.player("Cyril")
    seen = cyril.state()["seen"]
    evening.type(*meanwhile)
    assert cyril.move(line, seen).status == 409
    assert cyril.ask("/move", {"line": line}).status == 409
    assert cyril.move(line).status == 200


@pytest.mark.parametrize(
    ("before", "meanwhile", "line"),
    [
        (["deal"], ["table bar", "add Dana, Ed", "deal", "bet 5", "note hm", "table 1"], "check"),
        (["leave Boris", "test Boris: +1 vs +2"], ["deal"], "lay K94h"),
        (["test Anna: +1 vs Boris: +2"], ["Anna: lay Q7s"], "lay K94h"),
        (["game sabacc", "cards virtual", "deal", "roll", "Boris: keep auto", "undo"], ["Cyril: fold"], "keep auto"),
    ],
)
def test_what_others_do_elsewhere_leaves_a_choice_as_it_was(evening, before, meanwhile, line):
    evening.type(SEATED, *before)
    boris = evening.player("Boris")
    seen = boris.state()["seen"]
    evening.type(*meanwhile)
    assert boris.move(line, seen).status == 200


@pytest.mark.parametrize(("who", "line"), [("Boris", "bet 10"), (None, "pay Dana Ed 1"), (None, "undo")])
def test_a_repeated_request_acts_once(evening, who, line):
    evening.type(SEATED, "deal", "table bar", "add Dana, Ed", "note one", "note two")
    link, rows = evening.player(who) if who else evening.gm, evening.host.session.timeline.last.id
    seen = link.state()["seen"]
    with ThreadPoolExecutor(4) as pool:
        statuses = sorted(pool.map(lambda _n: link.move(line, seen).status, range(4)))
    evening.restart()
    assert [*statuses, link.move(line, seen).status] == [200, 409, 409, 409, 409]
    assert evening.host.session.timeline.last.id == rows + 1


def test_two_gms_share_a_link_and_neither_turns_the_laptop(evening):
    evening.type(SEATED, "deal")
    gm = evening.gm
    seen = gm.state()["seen"]
    assert [gm.move(line, seen).status for line in ("note one", "check", "fold")] == [200, 200, 409]
    assert gm.move("table bar").status == 200
    assert (gm.state()["table"], gm.ask("/state?table=0").json["table"], evening.state["table"]) == ("bar", "1", "1")
    for body in ({"line": "add Dana", "table": "1"}, {"line": "add Ed", "desk": "Ola"}, {"line": "add Fay"}):
        assert gm.ask("/move", body).status == 200
    assert [player["table"] for player in evening.state["players"][3:]] == ["1", "1", "bar"]


def test_a_gms_line_acts_at_the_table_that_it_names_or_else_at_the_first(evening):
    evening.type(SEATED, "table bar", "add Dana, Ed", "table attic")
    gm = evening.gm
    assert gm.ask("/move", {"line": "deal", "table": "Bar", "seen": gm.state()["seen"]}).status == 200
    assert gm.ask("/move", {"line": "add Fay"}).status == 200
    evening.type("table attic close")
    closed = [gm.ask("/move", {"line": "add Gus", "table": "attic"}), gm.ask("/move?table=2", {"line": "add Gus"})]
    assert [answer.status for answer in closed] == [409, 409]
    assert [(len(table["seats"]), bool(table["hand"])) for table in evening.state["tables"]] == [(4, False), (2, True)]


def test_each_desk_takes_back_its_own_lines(evening):
    evening.type(SEATED)
    gm = evening.gm
    for desk, line in (("Ola", "owe Anna Boris 1"), ("Jan", "stat Cyril wits 2"), ("", "note hello")):
        assert gm.ask("/move", {"line": line, "desk": desk}).status == 200
    assert "Anna" in gm.ask("/move", {"line": "undo", "desk": "Ola"}).json["say"]
    assert (evening.state["debts"], evening.state["players"][2]["stats"]) == ([], {"wits": 2})
    assert gm.ask("/move", {"line": "redo", "desk": "Jan"}).status == 422


@pytest.mark.parametrize(("who", "line"), [("Boris", "bet 10"), (None, "chips Dana +50"), (None, "undo")])
def test_a_request_with_an_id_gets_its_first_answer_again_even_after_a_restart(evening, who, line):
    evening.type(SEATED, "deal", "table bar", "add Dana, Ed", "note one", "note two")
    link, rows = evening.player(who) if who else evening.gm, evening.host.session.timeline.last.id
    body = {"line": line, "id": "a1", "seen": link.state()["seen"] if who else None}
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _n: link.ask("/move", body), range(4)))
    assert {(answer.status, answer.body) for answer in answers} == {(200, answers[0].body)}
    evening.restart()
    again = link.ask("/move", body)
    assert again.status == 200
    assert line == "undo" or again.json == answers[0].json
    assert evening.host.session.timeline.last.id == rows + 1


def test_an_id_belongs_to_its_link_and_desk_and_is_not_used_up_by_a_refusal(evening):
    evening.type(SEATED)
    gm, boris = evening.gm, evening.player("Boris")
    assert gm.ask("/move", {"line": "check", "id": "1"}).status == 422
    assert gm.ask("/move", {"line": "deal", "id": "1"}).status == 200
    assert boris.ask("/move", {"line": "bet 5", "id": "1", "seen": boris.state()["seen"]}).json["say"][:5] == "Boris"
    assert gm.ask("/move", {"line": "call", "id": "1", "desk": "Ola"}).json["say"].startswith("Cyril calls")


@pytest.mark.parametrize(("line", "meanwhile", "status"), [("fold", "fold", 409), ("owe Anna Cyril 1", "fold", 200)])
def test_a_line_does_what_its_preview_showed_or_nothing(evening, line, meanwhile, status):
    evening.type(SEATED, "deal")
    token = evening.gm.ask("/preview", {"line": line}).json["token"]
    evening.player("Boris").move(meanwhile)
    assert evening.gm.ask("/move", {"line": line, "previewed": token}).status == status
    assert evening.state["hand"]["folded"] == ("Boris",)


def test_events_come_at_once_and_only_with_news_for_that_viewer(evening):
    evening.type(SEATED)
    anna = evening.player("Anna")
    with closing(anna.events()) as events:
        assert events.next() == anna.state()
        evening.type("note a secret", "stat Boris wits 3", 'give Boris "ring"', "deal")
        assert events.next() == anna.state()
        evening.type("table bar")
        assert len(events.next()["tables"]) == 2


def test_each_phone_is_answered_in_its_own_language(evening):
    evening.type(SEATED, "deal")
    link = evening.player("Cyril")
    body = {"line": "check", "seen": link.state()["seen"]}
    wanted = ("de, ru-RU;q=0.9", "pl", "fr")
    errors = [link.ask("/move", body, {"Accept-Language": each}).json["error"] for each in wanted]
    assert [("ход" in each, "Możliwe" in each, "Possible" in each).index(True) for each in errors] == [0, 1, 2]


def test_a_test_elsewhere_does_not_hide_whose_turn_it_is(evening):
    evening.type(SEATED, "deal", "table bar", "add Dana", "test Dana: +1 vs +2")
    assert "Boris to act" in evening.player("Cyril").move("check").json["error"]
    assert evening.player("Boris").move("check").json["say"] == "Boris checks. Cyril to act."


def test_with_leave_the_dealer_alone_deals(evening):
    evening.type(SEATED, "phones deal")
    assert [evening.player(name).move("deal").status for name in ("Boris", "Anna")] == [403, 200]
    evening.type("win Anna", "phones deal off")
    assert evening.player("Boris").move("deal").status == 403
