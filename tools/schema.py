"""Write what is derived from the games' rules and the shipped presets: `python -m tools.schema`.

That is the JSON Schema for editors, and the games' own presets ready read, for a quick start.
"""

import json
from pathlib import Path
from typing import Any

import yaml
from msgspec import inspect

from gm_tool.catalogue.games import rules_type_of, shipped_games
from gm_tool.core.model.rules import Rules
from gm_tool.storage.presets.files import CALLED, EXTENDS, GAME, SUFFIXES, fingerprint, parse_preset
from gm_tool.storage.presets.shipped import COMPILED, Compiled
from gm_tool.storage.presets.values import plain, schema_of

PRESETS = Path(__file__).parent.parent / "presets"
SCHEMA_FILE = PRESETS / "preset.schema.json"
COMPILED_FILE = PRESETS / COMPILED
Schema = dict[str, Any]


def _given(**keywords: object) -> Schema:
    return {keyword: value for keyword, value in keywords.items() if value is not None}


def _schema(kind: inspect.Type, shared: dict[str, Schema]) -> Schema:
    """A key with nothing after it is null to an editor, and an empty text, list or map to gm-tool.

    Each struct is defined once, in `shared`, since steps hold steps.
    """
    match kind:
        case inspect.Metadata():
            inner = _schema(kind.type, shared)
            # Whatever stands beside a reference is ignored.
            return {**(kind.extra_json_schema or {}), **({"allOf": [inner]} if "$ref" in inner else inner)}
        case inspect.UnionType():
            return {"anyOf": [_schema(each, shared) for each in kind.types]}
        case inspect.StructType():
            name = kind.cls.__name__
            if name not in shared:
                shared[name] = {"type": ["object", "null"], "additionalProperties": False}
                shared[name]["properties"] = _keys(kind, shared)
            return {"$ref": f"#/definitions/{name}"}
        case inspect.DictType():
            return {"type": ["object", "null"], "additionalProperties": _schema(kind.value_type, shared)}
        case inspect.VarTupleType():
            types = "array" if kind.min_length else ["array", "null"]
            items = _schema(kind.item_type, shared)
            return _given(type=types, items=items, minItems=kind.min_length, maxItems=kind.max_length)
    return _scalar_schema(kind)


def _scalar_schema(kind: inspect.Type) -> Schema:
    match kind:
        case inspect.NoneType():
            return {"type": "null"}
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


def _keys(kind: inspect.StructType, shared: dict[str, Schema]) -> Schema:
    return {field.name: _schema(field.type, shared) for field in kind.fields}


def _game_schema(game: str, rules_type: type[Rules], shared: dict[str, Schema]) -> Schema:
    keys = _keys(schema_of(rules_type), shared)
    for key, default in plain(rules_type()).items():
        keys[key]["default"] = default
    own = {GAME: {"const": game}, EXTENDS: {"type": "string"}, CALLED: {"type": "object"}}
    return {"properties": own | keys, "additionalProperties": False}


def _is_for(game: str, presets: list[str]) -> Schema:
    named = ((GAME, [game]), (EXTENDS, presets))
    return {"anyOf": [{"required": [key], "properties": {key: {"enum": names}}} for key, names in named]}


def preset_schema() -> Schema:
    games = shipped_games()
    shipped = {path.stem: parse_preset(path, rules_type_of)[0] for path in sorted(PRESETS.glob(f"*{SUFFIXES[0]}"))}
    rules = {game: {"$ref": f"#/definitions/{game}"} for game in games}
    tests = {game: _is_for(game, sorted(name for name in shipped if shipped[name] == game)) for game in games}
    shared: dict[str, Schema] = {}
    definitions = {game: _game_schema(game, rules_type_of(game), shared) for game in games}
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
        "definitions": definitions | shared,
    }


def compiled_presets() -> dict[str, Any]:
    """Only those that extend nothing, since what another extends may be the user's own file."""
    written = {path: yaml.safe_load(path.read_bytes()) for path in sorted(PRESETS.glob(f"*{SUFFIXES[0]}"))}
    ready = {fingerprint(path): parse_preset(path, rules_type_of) for path in written if EXTENDS not in written[path]}
    called = {path.stem: keys[CALLED] for path, keys in written.items() if CALLED in keys}
    compiled: dict[str, Any] = plain(Compiled(ready, called))
    return compiled


if __name__ == "__main__":
    for file, data in ((SCHEMA_FILE, preset_schema()), (COMPILED_FILE, compiled_presets())):
        file.write_text(json.dumps(data, indent=2, ensure_ascii=False) + "\n", encoding="utf-8", newline="\n")
