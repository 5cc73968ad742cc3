from gm_tool.session.saves.summary import summary_of


def test_a_session_is_described_by_the_game_that_its_screen_shows(table):
    table.run("add Anna", "game pressure")
    assert "Pressure test · Anna" in summary_of(table.session.path).description
    table.run("game poker")
    assert "Five-card draw · Anna" in summary_of(table.session.path).description
