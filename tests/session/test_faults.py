"""A bug in one command."""

from pathlib import Path

import pytest

from gm_tool.core.people.events import Banked
from gm_tool.session.faults import REPORT_NAME, Fault, contained
from gm_tool.storage.folders import data_folder
from gm_tool.storage.saves.save_file import SaveFile
from tests.storage.support import COUNT, count_up, counted


@pytest.mark.parametrize(("owner", "method"), [(Banked, "apply"), (Banked, "tell"), (SaveFile, "append")])
def test_the_step_is_refused_the_details_are_filed_and_play_goes_on(table, monkeypatch, owner, method):
    count_up(table, 2)
    with monkeypatch.context() as patch:
        patch.setattr(owner, method, lambda *_arguments: 1 / 0)
        with pytest.raises(Fault, match=REPORT_NAME):
            table.run(f"add Zoe; {COUNT}")
    assert table.chips == {"Anna": 2, "Boris": 0}
    details = (table.session.path.parent / REPORT_NAME).read_text()
    assert "add Zoe" in details
    assert "ZeroDivisionError" in details
    table.run(COUNT)
    assert counted(table.session.path) == 3


def test_the_details_go_to_the_data_folder_if_the_saves_takes_none():
    Path("blocked").write_text("")
    with pytest.raises(Fault), contained("line", Path("blocked")):
        raise KeyError("oops")
    assert "oops" in (data_folder() / REPORT_NAME).read_text()
