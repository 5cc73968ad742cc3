"""A preset's values: describing, merging and showing them, and changing one with `set` or `--set`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, Illegal, OverLimit, Refusal, Unreadable
from gm_tool.core.model.rules import Rules
from gm_tool.storage.presets.value_kinds import FALSE, TRUE, alternatives, hint
from gm_tool.storage.presets.yaml_nodes import MERGE_KEY, Node, Values, spelled_key

TEXT_KEYS = ("title", "notes", "aim")
_KEY = re.compile(r"([{\[,][^{}\[\],:]*:)(?=\S)")
"""A key that was typed with no space after its colon. A colon in a value, as in `pays: 3:2`, is left alone."""


@cache
def schema_of(rules_type: type[Rules]) -> inspect.StructType:
    schema = inspect.type_info(rules_type)
    assert isinstance(schema, inspect.StructType)
    return schema


def _choices(kind: inspect.Type) -> Iterator[str]:
    for each in alternatives(kind):
        if isinstance(each, inspect.LiteralType):
            yield from map(str, each.values)
        elif isinstance(each, inspect.BoolType):
            yield from (TRUE, FALSE)


def describe_keys(rules_type: type[Rules]) -> Iterator[tuple[str, str, list[str]]]:
    """Each key that a GM might `set`, what it means, and its values where they can be listed."""
    for field in schema_of(rules_type).fields:
        if field.name not in rules_type.authors_keys:
            yield field.name, _(hint(field.type, "description") or ""), list(_choices(field.type))


def plain(value: object) -> Any:
    """As it will be after a trip through a save."""
    return msgspec.json.decode(msgspec.json.encode(value))


def merged(base: Values, changes: Values) -> Values:
    """Maps merge, whatever their keys' letter case. Anything else is replaced."""
    result, spellings = dict(base), {key.casefold(): key for key in base}
    for typed, new in changes.items():
        key = spellings.get(typed.casefold(), typed)
        old = result.get(key)
        result[key] = merged(old, new) if isinstance(old, dict) and isinstance(new, dict) else new
    return result


def laid_over(base: Values, changes: Values) -> Values:
    """A text is replaced in all its languages, or a new title would keep the old one's translations."""
    return merged(base, changes) | {key: changes[key] for key in TEXT_KEYS if key in changes}


def with_setting(rules_type: type[Rules], values: Values, key: str, text: str) -> tuple[str, Values]:
    """The rules after `set KEY TEXT`, and the key as the preset spells it. `values.K` reaches into a map."""
    from gm_tool.storage.presets.value_reader import ValueReader
    from gm_tool.storage.presets.yaml_parser import parse_yaml  # PyYAML is slow to import.

    top, *inner = key.split(".")
    try:
        is_text = spelled_key(top) in (*TEXT_KEYS, MERGE_KEY) or not text.startswith(("[", "{"))
        node = Node(1, text) if is_text else parse_yaml(_KEY.sub(r"\1 ", text), "")
    except FileProblem as refusal:
        raise Unreadable(str(refusal)) from None
    for part in reversed([top, *inner[: limits.PRESET_LEVELS]]):
        node = Node(1, pairs=((Node(1, part), node),))
    reader = ValueReader("")
    change = reader.read_fields(node, schema_of(rules_type), values)
    if reader.problems:
        raise (OverLimit if reader.is_past_a_limit else Illegal)(*reader.problems)
    rules = msgspec.convert(merged(values, change), rules_type)
    for _key, problem in rules.problems():
        raise problem if isinstance(problem, Refusal) else Illegal(problem)
    return next(iter(change)), plain(rules)
