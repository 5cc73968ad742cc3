"""Input at and past the limits. `benchmarks/oversized.py` times the same shapes."""

import tracemalloc
from pathlib import Path

import pytest

from benchmarks.oversized import SHAPES, write_script
from gm_tool.catalogue.presets import read_preset
from gm_tool.core.language.refusal import OverLimit, Refusal
from gm_tool.session.session import Session
from gm_tool.storage.files import read_lines

MOST_ALLOCATED = 150 * 2**20


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_it_is_refused_by_the_limits_name_in_bounded_memory(table, tmp_path, shape):
    with write_script(shape, tmp_path).open("rb") as script:
        tracemalloc.start()
        try:
            refusal = table.refused(next(read_lines(script, "script")))
            _now, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert refusal.code == "limit"
    assert shape.limit in str(refusal)
    assert peak < MOST_ALLOCATED


def test_a_cast_at_the_limit_is_read_and_takes_nobody_more(table):
    Path("cast.csv").write_text("name,chips\n" + "".join(f"P{n},1000000000\n" for n in range(5000)) + "total,1\n")
    table.run("import cast.csv", "import cast.csv")
    assert len(table.session.state.people) == 5000
    Path("cast.csv").write_text("name\nZoe")
    assert table.refused("import cast.csv").code == "limit"


def test_a_preset_at_the_limit_is_read():
    sleeves = "".join(f"  s{number}: {{points: 1}}\n" for number in range(4998))
    Path("p.yaml").write_text(f"game: pressure\njokers: 1\nsleeves:\n{sleeves}")
    assert len(read_preset("p.yaml").values["sleeves"]) == 4998
    Path("p.yaml").write_text(f"game: pressure\njokers: 1\ntitle: one more\nsleeves:\n{sleeves}")
    with pytest.raises(OverLimit):
        read_preset("p.yaml")


def test_a_chain_of_extends_has_an_end():
    for number in range(30):
        Path(f"{number}.yaml").write_text(f"extends: {number + 1}.yaml")
    with pytest.raises(OverLimit, match="20 levels"):
        read_preset("0.yaml")


@pytest.mark.parametrize(
    "name",
    ["..", ".", "", "../out", "..\\out", "a/../../out", "C:out", "nul", "COM1.x", "a\x1bb", "a\0", "a" * 61, "a."],
)
def test_a_sessions_name_cannot_lead_out_of_the_folder(tmp_path, name):
    with pytest.raises(Refusal):
        Session.open(name, create=True)
    assert list(tmp_path.iterdir()) == []
