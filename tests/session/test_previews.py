"""A line does what its preview showed, or nothing."""

import pytest

from gm_tool.core.language.refusal import Stale
from gm_tool.core.model.draft import Actor

GM_AT_KEYBOARD, SECOND = Actor(), Actor(desk="second")


def by_phone(table, who, line):
    table.session.submit(Actor(who, is_remote=True), line)


@pytest.mark.parametrize(("setup", "line"), [("deal", "fold"), ("cards virtual; deal; check all", "draw auto")])
def test_a_bare_move_does_not_pass_to_the_next_player(table, setup, line):
    table.run("add Anna, Boris, Cyril", setup)
    token = table.session.preview(line).token
    by_phone(table, 1, line)
    before = table.state()
    with pytest.raises(Stale):
        table.session.submit(GM_AT_KEYBOARD, line, previewed=token)
    assert table.state() == before
    table.session.submit(GM_AT_KEYBOARD, line, previewed=table.session.preview(line).token)
    assert table.state() != before


def test_play_at_another_table_does_not_hold_a_line_up(table):
    table.run("add Anna, Boris, Cyril; deal", "table bar; add Dasha, Emil; deal", "table 1")
    token = table.session.preview("fold").token
    by_phone(table, 4, "bet 5")
    assert table.session.submit(GM_AT_KEYBOARD, "fold", previewed=token).say == "Boris folds."


def test_an_undo_takes_back_the_line_that_it_named(table):
    table.run("add Anna, Boris, Cyril; deal", "bet 10")
    preview = table.session.preview("undo")
    assert preview.undoes == "Boris bets 10."
    by_phone(table, 2, "call")
    with pytest.raises(Stale):
        table.session.submit(GM_AT_KEYBOARD, "undo", previewed=preview.token)


def test_a_line_that_was_shown_as_refused_does_not_run_unseen(table):
    table.run("add Anna, Boris")
    token = table.session.blank_token()
    table.session.submit(SECOND, "deal")
    with pytest.raises(Stale):
        table.session.submit(GM_AT_KEYBOARD, "fold", previewed=token)


def test_a_reply_says_where_the_line_acted_and_a_script_stays_where_it_is(table):
    table.run("add Anna, Boris", "table bar; add Cyril, Dasha; deal", "table 1")
    reply = table.session.run("Dasha: bet 5")
    assert (reply.acted_at, reply.table, reply.cue) == (1, 0, "Cyril to act: 5 to call.")
