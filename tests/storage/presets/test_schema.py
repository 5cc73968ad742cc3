import json

import jsonschema
import pytest
import yaml

from gm_tool.catalogue.presets import read_preset
from gm_tool.storage.presets.files import fingerprint
from tools.schema import COMPILED_FILE, PRESETS, SCHEMA_FILE, compiled_presets, preset_schema

SCHEMA = json.loads(SCHEMA_FILE.read_text(encoding="utf-8"))


def is_valid(text):
    return jsonschema.Draft7Validator(SCHEMA).is_valid(yaml.safe_load(text))


def test_it_is_current_and_well_formed():
    assert preset_schema() == SCHEMA, "run: python -m tools.schema"
    jsonschema.Draft7Validator.check_schema(SCHEMA)


def test_the_compiled_presets_are_current_and_extend_nothing():
    compiled = json.loads(COMPILED_FILE.read_text(encoding="utf-8"))
    assert compiled_presets() == compiled, "run: python -m tools.schema"
    for path in PRESETS.glob("*.yaml"):
        assert (fingerprint(path) in compiled["presets"]) == ("extends" not in yaml.safe_load(path.read_bytes()))


def test_an_edited_copy_of_a_compiled_preset_is_read_anew(tmp_path):
    (tmp_path / "poker.yaml").write_bytes((PRESETS / "poker.yaml").read_bytes().replace(b"ante: 5", b"ante: 6"))
    assert read_preset("poker.yaml").values["ante"] == 6


@pytest.mark.parametrize("path", sorted(PRESETS.glob("*.yaml")), ids=lambda path: path.name)
def test_it_accepts_the_shipped_presets(path):
    assert is_valid(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "text",
    [
        "{extends: poker, title: no}",
        "{extends: base.yaml, gold_die: [1]}",
        "{game: pressure, values: {A: 11}, sleeves: {devil: {power: 2}}}",
    ],
)
def test_it_accepts_house_rules(text):
    assert is_valid(text)


@pytest.mark.parametrize(
    "text",
    [
        "{ante: 5}",
        "{game: chess}",
        "{game: sabacc, extends: poker}",
        "{extends: poker, min_riase: any}",
        "{extends: poker-36, deck: 40}",
        "{extends: poker, gold_die: [1]}",
        "{extends: sabacc, gold_die: []}",
        "{extends: base.yaml, ante: -1}",
        "{game: pressure, sleeves: {devil: {powr: 2}}}",
    ],
)
def test_it_rejects_mistakes(text):
    assert not is_valid(text)
