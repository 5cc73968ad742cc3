"""YAML as plain nodes that remember their lines."""

import re
from typing import Any, NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import fold, tidy

Values = dict[str, Any]
MERGE_KEY = "<<"
MOST_PROBLEMS = 50
# No key, name or number is this long, so the rest of such a scalar is never looked at.
KEPT_OF_A_WORD = 500


class Node(NamedTuple):
    """A scalar has `text`, a list has `items`, and a map has `pairs`, repeated keys and all."""

    line: int
    text: str | None = None
    items: tuple["Node", ...] | None = None
    pairs: tuple[tuple["Node", "Node"], ...] | None = None

    @property
    def word(self) -> str:
        """Its text as a key, a name or a number. Empty if it is no scalar."""
        return tidy((self.text or "").strip()[:KEPT_OF_A_WORD])

    def under(self, part: str) -> "Node | None":
        """A map's value by its key, or a list's item by its place."""
        if self.items is not None and part.isdigit():
            return next(iter(self.items[int(part) :]), None)
        return next((value for key, value in self.pairs or () if spelled_key(key.word) == spelled_key(part)), None)


def spelled_key(text: str) -> str:
    return re.sub("[- ]", "_", fold(tidy(text)))


def show_value(value: object) -> str:
    """As it would be written in a preset."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {show_value(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(show_value, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def at_line(source: str, line: int, problem: str) -> str:
    """A typed value has no `source`, and needs no place."""
    return _("{file}, line {line}: {problem}", file=source, line=line, problem=problem) if source else problem
