import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_tool.session.commands.completion import complete


@pytest.fixture
def session(table):
    table.run('add Anna, Boris, "Lord Vex"; stat Anna Siła 6 climb 3; give Anna "old pistol"; task vault 7')
    table.run("deal; bet 10; fold")
    return table.session


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("mis", ["misdeal"]),
        ("call; mis", ["misdeal"]),
        ("Anna: fo", ["fold", "forgive"]),
        ("lor", ['"Lord Vex":']),
        ("win ", ["Anna", "Boris"]),
        ("raise ", ["11", "15", "20", "30", "60", "pot", "half", "min", "to", "by", "wish", '"old pistol"']),
        ('call "ol', ['"old pistol"']),
        ("test Anna: 9h +2*si", ["Siła"]),
        ("test Anna: 9h +climb+", ["Siła", "climb"]),
        ("test 9h vs 8s need 2 for va", ["vault"]),
        ("set pressure.col", ["pressure.colour"]),
        ("set pressure.colour ", ["red-black", "suit"]),
        ("call; show fu", ["full-house"]),
        ("note A", []),
    ],
)
def test_only_what_would_do_is_offered(session, line, words):
    assert sorted(complete(session, line).words) == sorted(words)


@given(st.lists(st.sampled_from([*'"«;:,+* ', "test", "Anna", "set", "win", "b", "9h", "\x1b"]), max_size=8))
def test_an_ending_keeps_what_was_typed_before_it(session, pieces):
    line = "".join(pieces)
    assert line.startswith(complete(session, line).before)
