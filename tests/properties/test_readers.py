"""Whatever is typed gets a result or a refusal, never a fault, when it is run and when it is previewed."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import CONTROLS
from tests.cases.runner import cases_in
from tests.properties.support import answer, scaled

PEOPLE = 'add Anna 40; add Boris, "Lord Vex"; stat Anna strength 6 mod -1; give Anna "ring"; task vault 7'
MOMENTS = {
    "between hands": 'owe Anna Boris 2; deal; Anna: put "pistol"; win 2, 3; test Kh X vs Q7s +5 need 2 for vault',
    "facing a bet": "set min_raise last-raise; set blinds [1, 2]; deal; raise 10",
    "after a ruling": "deal; allin; call all; win Anna; test Anna: +12 vs +20; lay X=Ah",
    "the virtual draw": "game poker-54; cards virtual; deal; check all; test Anna: +12 vs +20",
    "real sabacc": "game sabacc; deal; roll; keep 2",
    "the virtual shift": "game sabacc; cards virtual; deal; roll; keep auto; keep auto; keep auto; check all",
}
# The others read files, or take long enough to crowd out the rest. They are tried where they are built.
LEFT_OUT = {"import", "game", "odds", "undo", "redo"}
GOOD_LINES = sorted(
    {
        line.text.removeprefix("! ")
        for path in (Path(__file__).parent.parent / "cases").glob("*.txt")
        for lines in cases_in(path).values()
        for line in lines
        if not re.match(r"[=~$]|!~|hides|file|restart", line.text) and not LEFT_OUT & set(line.text.split())
    }
)
WORDS = sorted({word for line in GOOD_LINES for word in line.split()})
ODD_WORDS = [*'":;,/=*+-#«„”{²٣\x00\u202e\ud800', '""', "{name}", "9" * 30, "-0", "X=", "\ufe0f", "\u0301", "İ", "ß"]

card_text = st.text("23456789TJQKADWXdhscтТКДВпчб♠♥♦♣*=/+-01 ,●▲\ufe0f", max_size=14)
words = st.sampled_from(WORDS) | st.sampled_from(ODD_WORDS) | card_text | st.text(max_size=4)


@st.composite
def slips(draw):
    """A line from the cases, with words dropped, added or replaced, and perhaps only half typed."""
    parts = draw(st.sampled_from(GOOD_LINES)).split()
    for _slip in range(draw(st.integers(0, 3))):
        place = draw(st.integers(0, len(parts)))
        parts[place : place + draw(st.integers(0, 1))] = draw(st.lists(words, max_size=2))
    line = " ".join(parts)
    return line[: draw(st.just(len(line)) | st.integers(0, len(line)))]


CARD_LINES = [
    *(
        "judge poker-54 {}",
        "judge sabacc roll 0 circle {}",
        "test {} vs auto",
        "test X 9 +5 vs {}",
        "test 9h +{} vs +2",
    ),
    *("show {}", "draw {}", "keep {}", "lay {}", "rig {}", "beat {}", "roll {}"),
]
lines = st.one_of(
    slips(),
    slips(),
    st.builds(str.format, st.sampled_from(CARD_LINES), card_text),
    st.lists(words, max_size=6).map(" ".join),
)


def check_line(session, line):
    before, head = session.state, session.timeline.last.head
    preview = answer(session.preview, line)
    assert session.state is before
    reply = answer(session.run, line)
    if isinstance(preview, Refusal):
        assert str(reply) == str(preview)
    elif any(person.npc for person in session.state.people):
        assert preview.stop or reply.say.startswith(preview.reply.say)  # An NPC's answer is never previewed.
    elif not preview.stop:
        assert reply.say == preview.reply.say
    if isinstance(reply, Refusal):
        assert session.state is before
        assert str(reply)
        assert not CONTROLS.search(str(reply))
    elif session.timeline.last.head != head:
        session.view()
        session.state_json()
        session.run("undo")
        assert session.state == before


@pytest.mark.parametrize("moment", MOMENTS.values(), ids=MOMENTS)
@settings(max_examples=scaled(150))
@given(line=lines.filter(lambda line: line.strip(" ;").lower() not in ("u", "undo", "redo")))
def test_no_line_is_a_fault(table, moment, line):
    if not table.session.state.people:
        table.run(PEOPLE, moment)
    check_line(table.session, line)


@pytest.mark.parametrize("moment", MOMENTS.values(), ids=MOMENTS)
def test_no_beginning_of_a_commands_example_is_a_fault(table, moment):
    table.run(PEOPLE, moment)
    for command in table.session.commands():
        for length in range(len(command.name), len(command.example) + 1):
            answer(table.session.preview, command.example[:length])
        if command.name not in LEFT_OUT:
            check_line(table.session, command.example)


def test_a_line_past_the_limit_is_refused_with_the_limit(table):
    table.run("note " + "a" * 3_995)
    refusal = table.refused("note " + "a" * 3_996)
    assert (refusal.code, "4000" in str(refusal)) == ("limit", True)


def test_the_roster_has_a_limit(table):
    for block in range(10):
        table.run("add " + ",".join(f"P{block * 500 + number}" for number in range(500)))
    refusal = table.refused("add Anna")
    assert (refusal.code, "5000" in str(refusal)) == ("limit", True)
