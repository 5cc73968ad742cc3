"""Odds, `auto` and the sheet in games that nobody has written yet."""

import pytest

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.guide import guide_text
from gm_tool.games.rankings.odds import winning as winning_odds
from gm_tool.sheets.export import sheet_contents
from tests.properties.games import reference_to
from tests.sheets.pages import preset

MOVES = ("check", "call", "bet 2", "stand", "draw auto", "discard auto", "keep auto", "roll", "gain", "fold")


def answer(table, line):
    """None if it is refused for a reason, and not by a fault."""
    try:
        return table.run(line)
    except Refusal as refusal:
        if type(refusal).__name__ == "Fault":
            raise
        return None


@pytest.mark.parametrize("seed", range(15))
def test_an_invented_game_has_a_sheet_and_odds_at_every_step(table, monkeypatch, seed):
    monkeypatch.setattr(winning_odds, "WITHIN_A_POINT", 40)
    monkeypatch.setattr(winning_odds, "MOST_COUNTED", 40)
    game = reference_to(seed)
    assert "ORDER OF PLAY" in guide_text(sheet_contents(preset(game))[0])
    table.run(f"game {game}; cards virtual; add Anna, Boris; deal")
    while hand := table.hand:
        reply = answer(table, f"{hand['turn']}: odds")
        if reply and "hands" in reply["result"]:
            hands, deals = reply["result"]["hands"], reply["result"]["total"]
            assert all(each["wins"] + each["ties"] <= deals for each in hands)
            assert sum(each["share"] for each in hands) <= 1.001
            assert reply["say"] == f"{hand['turn']} looks at the odds."
        if not any(answer(table, move) for move in MOVES):
            break
