"""Whose link is whose, and for how long."""

import re
from base64 import urlsafe_b64decode
from contextlib import closing

import pytest

from gm_tool.core.language.refusal import Illegal
from gm_tool.session.host import Host
from gm_tool.session.links import Holder, Links
from gm_tool.session.session import Session
from gm_tool.web.pleas import pleas_of
from tests.support import gm_tool
from tests.web.conftest import Evening


def test_keys_are_128_bits_that_no_seed_gives_and_no_export_holds(evening):
    with closing(Evening("twin")) as twin:
        for each in (evening, twin):
            each.type("add Anna, Boris", "deal")
        keys = [link.key for each in (evening, twin) for link in (each.gm, each.table(), each.player("Anna"))]
    assert len(set(keys)) == 6
    assert {len(urlsafe_b64decode(f"{key}==")) for key in keys} == {16}
    evening.player("Boris").move("bet 5")
    evening.gm.move("phones revoke Boris")
    exports = "".join(gm_tool(command, "evening", "--json").stdout for command in ("log", "state", "ledger"))
    written = exports.encode() + evening.host.session.path.read_bytes()
    assert b"Boris bets 5" in written
    assert not any(key.encode() in written for key in (*keys, evening.player("Boris").key))


def test_a_link_follows_its_person_through_renames_undo_and_a_restart(evening):
    evening.type("add Anna, Boris")
    anna, table = evening.player("Anna"), evening.table()
    evening.type("rename Anna Ann", "rename Boris Anna", "table 1 rename bar", "stat Ann wits 3")
    evening.restart()
    assert (evening.player("Ann").url, evening.table().url) == (anna.url, table.url)
    assert [player["stats"] for player in anna.state()["players"]] == [{"wits": 3}, {}]
    evening.type(*["undo"] * 4)
    assert evening.player("Anna").url == anna.url


def test_a_link_never_passes_to_the_next_person_with_the_same_id(evening):
    evening.type("add Anna")
    anna = evening.player("Anna")
    with closing(anna.events()) as events:
        events.next()
        evening.type("undo", "add Boris", "rename Boris Anna")
        assert events.next() is None
    assert [anna.ask(path).status for path in ("", "/state", "/events")] == [404, 404, 404]
    assert evening.player("Anna").ask("/state").status == 200


def test_newcomers_and_new_tables_get_links_that_only_the_gm_can_list(evening):
    evening.type("table bar", "add Cyril")
    links = evening.gm.ask("/links").json
    assert (list(links["tables"]), list(links["players"])) == (["1", "bar"], ["Cyril"])
    assert evening.table(1).state()["table"] == evening.player("Cyril").state()["table"] == "bar"
    for link in (evening.table(1), evening.player("Cyril")):
        assert [link.ask(path).status for path in ("/links", "/code?of=0", "/code?of=-1", "/form")] == [403] * 4


@pytest.mark.parametrize("whose", ["Dark Nox", "table", "table 1", "gm"])
def test_revoking_replaces_one_link_for_good(evening, whose):
    def links():
        return {"Dark": evening.player("Dark Nox"), "table": evening.table(), "gm": evening.gm}

    evening.type('add "Dark Nox"', "note something to undo")
    old = links()
    evening.type(f"phones revoke {whose}", "undo")
    evening.restart()
    dead = [name for name, link in old.items() if link.ask("/state").status == 404]
    assert dead == [whose.split()[0]]
    assert {link.ask("/state").status for link in links().values()} == {200}


def test_neither_a_preview_nor_a_refused_line_revokes(evening):
    evening.type("add Anna")
    anna = evening.player("Anna")
    evening.host.session.preview("phones revoke Anna")
    with pytest.raises(Illegal, match="stands alone"):
        evening.type("phones revoke Anna; nonsense")
    assert anna.ask("/state").status == 200


def test_a_rescued_save_keeps_its_links_and_a_new_evening_of_the_same_name_does_not(evening, home):
    evening.type("add Anna")
    key, path = evening.player("Anna").key, evening.host.session.path
    rescued = evening.host.guard.save_as(home / "elsewhere" / "evening-rescued.gm")

    def key_in(session):
        with closing(Host(session)) as host:
            return Links(host.session.timeline).key_of(Holder(0), host.session.state)

    assert key_in(Session(rescued)) == key
    (home / "other").mkdir()
    (home / "other" / ".evening.phones").write_bytes(path.with_name(".evening.phones").read_bytes())
    other = Session.open(str(home / "other" / "evening.gm"), create=True)
    other.run("add Anna")
    assert key_in(other) != key


def knock(evening, name):
    return evening.table().ask("/join", {"name": name}).json


def test_joining_gives_a_link_only_to_the_phone_that_the_gm_confirmed(evening):
    evening.type("add Anna, Boris")
    table, impostor, anna = evening.table(), knock(evening, "Anna"), knock(evening, "Anna")
    assert "path" not in anna
    for link in (table, evening.player("Boris")):
        assert link.ask("/admit", {"knock": impostor["number"], "yes": True}).status == 403
    evening.gm.ask("/admit", {"knock": anna["number"], "yes": True})
    assert table.ask("/join", {"ticket": impostor["ticket"]}).json["answer"] == "waiting"
    evening.gm.ask("/admit", {"knock": impostor["number"], "yes": False})
    assert "path" not in table.ask("/join", {"ticket": impostor["ticket"]}).json
    assert table.ask("/join", {"ticket": anna["ticket"]}).json["path"] == evening.player("Anna").parts.path
    evening.type("phones revoke Anna")
    assert table.ask("/join", {"ticket": anna["ticket"]}).json == {"ok": True, "answer": "forgotten"}


def test_a_phone_cannot_ask_for_a_seat_at_another_table_nor_bury_the_gm_in_knocks(evening):
    evening.type("add Anna", "table bar", "add Cyril")
    assert "Nobody of that name" in knock(evening, "Cyril")["error"]
    assert [knock(evening, "Anna").get("code") for _ in range(13)] == [None] * 12 + ["limit"]


def test_whoever_is_let_in_gets_a_seat_and_the_gm_is_warned_of_a_name_that_is_played(evening):
    evening.type("add Anna, Boris, Cyril, Dana", "npc Boris novice", "leave Dana")
    evening.player("Anna").events().close()
    evening.player("Cyril").state()
    tickets = {name: knock(evening, name) for name in ("Anna", "Boris", "Cyril", "Dana", "Ed")}
    warnings = [bool(re.search("Careful|already has", plea.text)) for plea in pleas_of(evening.server.lobby)]
    assert warnings == [True, True, False, False, False]
    for name in ("Dana", "Ed"):
        assert evening.gm.ask("/admit", {"knock": tickets[name]["number"], "yes": True}).status == 200
        answer = evening.table().ask("/join", {"ticket": tickets[name]["ticket"]}).json
        assert answer["path"] == evening.player(name).parts.path
    assert evening.state["tables"][0]["seats"] == ["Anna", "Boris", "Cyril", "Dana", "Ed"]


@pytest.mark.parametrize("name", ["", "x" * 200, 'Ed"; chips Anna +500; add "“«„”»'])
def test_a_newcomers_name_is_only_a_name(evening, name):
    evening.type("add Anna")
    assert not knock(evening, name)["ok"]
    assert pleas_of(evening.server.lobby) == []
