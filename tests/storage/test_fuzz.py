"""Any file gives a result or a refusal."""

import io
import re
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from gm_tool.catalogue.presets import read_preset, rules_of, title_of, with_settings
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import CONTROLS
from gm_tool.storage.casts.cast import read_cast
from gm_tool.storage.files import read_lines

KEYS = [
    "extends",
    "game",
    "title",
    "notes",
    "ante",
    "blinds",
    "deck",
    "gold_die",
    "values",
    "sleeves",
    "A",
    "power",
    "<<",
]
VALUES = ["poker", "sabacc", "house.yaml", "5", "-5", "010", "no", "[]", "{}", "&a", "*a", "!!str", "!!binary"]
VALUES += ['"\\0"', '"\\ud800"', *".~|>?'\""]
YAML_MARKS = [": ", "\n", "\n  ", "\n- ", "\t", ", ", "[", "]", "{", "}", "---", "#", " "]
CSV_PIECES = ["name", "chips", "Siła", "Anna", "total", "1", "1 500", "1,5", "1.0e1", "-", "٣", *',;\t|"\n\n\r =']


def soup(pieces, most=12):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=most).map("".join)


def files(starts, bodies):
    texts = st.builds(str.__add__, st.sampled_from(starts), bodies)
    encodings = st.sampled_from(["utf-8", "utf-8", "utf-16", "cp1250"])
    return st.builds(str.encode, texts, encodings, st.just("replace")) | st.binary(max_size=60)


nested = st.recursive(
    st.sampled_from(VALUES),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.builds("{{{}: {}}}".format, st.sampled_from(KEYS) | inner, inner)
    ),
    max_leaves=5,
)
values = nested | soup(VALUES + KEYS + YAML_MARKS)
entries = st.lists(st.builds("{}: {}\n".format, st.sampled_from(KEYS), values), max_size=3).map("".join)


@settings(max_examples=250)
@given(files(["", "game: poker\n", "game: sabacc\n", "game: pressure\n"], entries))
def test_presets(data):
    Path("house.yaml").write_bytes(data)
    try:
        shown = title_of(read_preset("house.yaml"))
    except Refusal as refusal:
        shown = str(refusal)
        assert ".yaml" in shown
    assert not CONTROLS.search(shown)


@settings(max_examples=150)
@given(st.sampled_from(["sabacc", "pressure"]), soup([*KEYS, "."], most=3), values)
def test_settings(game, key, text):
    preset = read_preset(game)
    with suppress(Refusal):
        assert rules_of(with_settings(preset, [(key, text)])).__struct_fields__ == tuple(preset.values)


@settings(max_examples=250)
@given(files(["", "name\n", "name,chips,luck\n", "luck;name\n"], soup(CSV_PIECES, most=20)))
def test_cast_lists(data):
    Path("cast.csv").write_bytes(data)
    with suppress(Refusal):
        for member in read_cast(Path("cast.csv")).members:
            assert member.name
            assert not CONTROLS.search("".join([member.name, *member.stats]))
            assert all(abs(number) <= 10**9 for number in [member.chips or 0, *member.stats.values()])


class Trickle(io.BytesIO):
    def __init__(self, data, size):
        super().__init__(data)
        self.size = size

    def read1(self, _most):
        return super().read1(self.size)


@given(st.text("aЖ♥ \r\n", max_size=30), st.sampled_from(["utf-8", "utf-16"]), st.integers(1, 7))
def test_a_script_gives_the_same_lines_however_it_arrives(text, encoding, size):
    lines = read_lines(Trickle(f"{text}.".encode(encoding), size), "pipe")
    assert list(lines) == re.split("\r\n|\r|\n", f"{text}.")
