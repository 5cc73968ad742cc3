"""YAML as plain nodes that remember their lines."""

from typing import NamedTuple

from gm_tool.core.language import _
from gm_tool.core.text import tidy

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


def at_line(source: str, line: int, problem: str) -> str:
    """A typed value has no `source`, and needs no place."""
    return _("{file}, line {line}: {problem}", file=source, line=line, problem=problem) if source else problem
