"""Write what is derived from the games' rules and the shipped presets: `python -m tools.schema`.

That is the JSON Schema for editors, and the games' own presets ready read, for a quick start.
"""

import json
from pathlib import Path
from typing import Any

from msgspec import inspect

from gm_tool.core.rules import Rules
from gm_tool.session.catalogue import rules_type_of, shipped_games
from gm_tool.storage.preset_files import COMPILED, EXTENDS, GAME, SUFFIXES, fingerprint, parse_preset
from gm_tool.storage.rule_values import plain, schema_of

PRESETS = Path(__file__).parent.parent / "presets"
SCHEMA_FILE = PRESETS / "preset.schema.json"
COMPILED_FILE = PRESETS / COMPILED
Schema = dict[str, Any]


def _given(**keywords: object) -> Schema:
    return {keyword: value for keyword, value in keywords.items() if value is not None}


def _schema(kind: inspect.Type) -> Schema:
    """A key with nothing after it is null to an editor, and an empty text, list or map to gm-tool."""
    match kind:
        case inspect.Metadata():
            return {**(kind.extra_json_schema or {}), **_schema(kind.type)}
        case inspect.StructType():
            keys = {field.name: _schema(field.type) for field in kind.fields}
            return {"type": ["object", "null"], "properties": keys, "additionalProperties": False}
        case inspect.DictType():
            return {"type": ["object", "null"], "additionalProperties": _schema(kind.value_type)}
        case inspect.VarTupleType():
            types = "array" if kind.min_length else ["array", "null"]
            return _given(type=types, items=_schema(kind.item_type), minItems=kind.min_length, maxItems=kind.max_length)
        case inspect.StrType():
            # `title: no` and `title: 1984` are text too.
            return _given(type=["string", "number", "boolean", "null"], maxLength=kind.max_length)
        case inspect.LiteralType():
            return {"enum": list(kind.values)}
        case inspect.IntType():
            return _given(type="integer", minimum=kind.ge, maximum=kind.le)
        case inspect.BoolType():
            return {"type": "boolean"}
    raise TypeError(f"a preset key cannot be of type {kind}")


def _game_schema(game: str, rules_type: type[Rules]) -> Schema:
    keys = _schema(schema_of(rules_type))["properties"]
    for key, default in plain(rules_type()).items():
        keys[key]["default"] = default
    own = {GAME: {"const": game}, EXTENDS: {"type": "string"}}
    return {"properties": own | keys, "additionalProperties": False}


def _is_for(game: str, presets: list[str]) -> Schema:
    named = ((GAME, [game]), (EXTENDS, presets))
    return {"anyOf": [{"required": [key], "properties": {key: {"enum": names}}} for key, names in named]}


def preset_schema() -> Schema:
    games = shipped_games()
    shipped = {path.stem: parse_preset(path, rules_type_of)[0] for path in sorted(PRESETS.glob(f"*{SUFFIXES[0]}"))}
    rules = {game: {"$ref": f"#/definitions/{game}"} for game in games}
    tests = {game: _is_for(game, sorted(name for name in shipped if shipped[name] == game)) for game in games}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "gm-tool preset",
        "type": "object",
        "properties": {
            GAME: {"description": "The game that these rules are for", "enum": games},
            EXTENDS: {
                "description": "The preset to start from: a name, or a path from this file's folder",
                "type": "string",
                "examples": sorted(shipped),
            },
        },
        "allOf": [
            {"anyOf": [{"required": [GAME]}, {"required": [EXTENDS]}]},
            *({"if": tests[game], "then": rules[game]} for game in games),
            # What extends a file of the user's own may be for any game.
            {"if": {"not": {"anyOf": list(tests.values())}}, "then": {"anyOf": list(rules.values())}},
        ],
        "definitions": {game: _game_schema(game, rules_type_of(game)) for game in games},
    }


def compiled_presets() -> dict[str, Any]:
    """Only those that extend nothing, since what another extends may be the user's own file."""
    paths = (PRESETS / f"{game}{SUFFIXES[0]}" for game in shipped_games())
    return {fingerprint(path): list(parse_preset(path, rules_type_of)) for path in paths}


if __name__ == "__main__":
    for file, data in ((SCHEMA_FILE, preset_schema()), (COMPILED_FILE, compiled_presets())):
        file.write_text(json.dumps(data, indent=2, ensure_ascii=False) + "\n", encoding="utf-8", newline="\n")
