from itertools import pairwise
from pathlib import Path

import pytest

from tests.cases.runner import Line, Player, cases_in

CASES = {
    f"{path.stem}: {title}": lines
    for path in sorted(Path(__file__).parent.glob("*.txt"))
    for title, lines in cases_in(path).items()
}


@pytest.mark.parametrize("lines", CASES.values(), ids=CASES)
def test_case(lines):
    Player().play(lines)


def test_every_refusal_is_held_to_its_cause():
    """A line can be refused for the wrong reason."""
    unexplained = [
        line.place
        for lines in CASES.values()
        for line, after in pairwise([*lines, Line("", "")])
        if line.text.startswith(("! ", "$! ")) and not after.text.startswith(("~ ", "= code", "= readings"))
    ]
    assert unexplained == []


@pytest.mark.parametrize(
    "wrong",
    [
        "! add Cyril",
        "= chips Anna=99",
        '= state.players [{"name":"Boris"},{"name":"Anna"}]',
        '= state.players [{"name":"Anna"}]',
        '= state.players.Anna {"seated":1}',
        '= state.players.Anna {"wings":null}',
        "~ Cyril",
        "!~ Boris",
        "hides Anna",
        "$! state s",
    ],
)
def test_a_wrong_expectation_fails_its_case(wrong):
    with pytest.raises((AssertionError, pytest.fail.Exception)):
        Player().play([Line("", "add Anna, Boris"), Line("", wrong)])
