"""YAML as plain nodes that remember their lines. No scalar is given a type here, and no object is built."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from gm_tool.core import limits
from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem, OverLimit
from gm_tool.core.text import CONTROLS, shorten

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_PLAIN_TAGS = re.compile(r"!|tag:yaml\.org,2002:(str|int|bool|null|seq|map)")


class Node(NamedTuple):
    """A scalar has `text`, a list has `items`, and a map has `pairs`, repeated keys and all."""

    line: int
    text: str | None = None
    items: tuple["Node", ...] | None = None
    pairs: tuple[tuple["Node", "Node"], ...] | None = None


def at_line(source: str, line: int, problem: str) -> str:
    """A typed value has no `source`, and needs no place."""
    return _("{file}, line {line}: {problem}", file=source, line=line, problem=problem) if source else problem


def parse_yaml(text: str, source: str) -> Node:
    text = text.replace("\xa0", " ")
    if control := CONTROLS.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise FileProblem(at_line(source, line, _("Remove the control character.")))
    try:
        return _Composer(text, source).document()
    except yaml.YAMLError as error:
        raise FileProblem("\n".join(_explain(error, text, source))) from None


def _explain(error: yaml.YAMLError, text: str, source: str) -> Iterator[str]:
    lines = text.split("\n")
    slips = (
        (r" *\t\s*\S", _("A tab cannot indent YAML. Use spaces.")),
        (r"\s*\w+:[^\s/]", _("Put a space after the colon.")),
        (r"\s*\w+\s*=", _("Write `key: value`, with a colon.")),
    )
    found = [(n, cure) for n, line in enumerate(lines, 1) for pattern, cure in slips if re.match(pattern, line)]
    for number, cure in found[:20]:
        yield at_line(source, number, cure)
    if not found:
        opened, noticed = getattr(error, "context_mark", None), getattr(error, "problem_mark", None)
        # An unclosed bracket or quote is noticed only at the end, far from where it was opened.
        mark = opened if opened and re.search("flow|quoted|simple key", str(getattr(error, "context", ""))) else noticed
        problem = _("This is not valid YAML ({detail}).", detail=getattr(error, "problem", None) or error)
        cure = _("Check the indents, brackets and quotes, and put text that has a colon in quotes.")
        yield at_line(source, min(mark.line + 1 if mark else 1, len(lines)), f"{problem} {cure}")


class _Composer:
    """Builds nodes from the parser's events, and counts them as if every alias were written out."""

    def __init__(self, text: str, source: str) -> None:
        self.events: Iterator[yaml.Event] = yaml.parse(text, _LOADER)
        self.source = source
        self.anchors: dict[str | None, tuple[Node, int, int]] = {}
        self.values = 0

    def document(self) -> Node:
        roots = [self._node(event, 1)[0] for event in self.events if isinstance(event, yaml.NodeEvent)]
        roots = [root for root in roots if root.text != ""]
        if len(roots) > 1:
            raise FileProblem(at_line(self.source, roots[1].line, _("A preset is one document. Remove the `---`.")))
        return roots[0] if roots else Node(1, "")

    def _node(self, event: yaml.Event, level: int) -> tuple[Node, int]:
        """The node that starts with this event, and how many levels it has."""
        assert isinstance(event, yaml.NodeEvent)
        line, before = event.start_mark.line + 1 if event.start_mark else 1, self.values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                problem = _(
                    "*{name} refers to nothing. If it is text, put it in quotes.",
                    name=shorten(str(event.anchor)),
                )
                raise FileProblem(at_line(self.source, line, problem))
            node, values, levels = self.anchors[event.anchor]
            self._count(values, level + levels - 1, line)
            return node, levels
        self._count(1, level, line)
        if (tag := getattr(event, "tag", None)) and not _PLAIN_TAGS.fullmatch(tag):
            raise FileProblem(
                at_line(
                    self.source,
                    line,
                    _("A preset holds plain values. Remove the tag {tag}.", tag=shorten(tag, 80)),
                )
            )
        node, levels = (
            (Node(line, event.value), 1)
            if isinstance(event, yaml.ScalarEvent)
            else self._collection(event, line, level)
        )
        self.anchors[event.anchor] = (node, self.values - before, levels)
        return node, levels

    def _collection(self, start: yaml.Event, line: int, level: int) -> tuple[Node, int]:
        children, deepest = [], 0
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            child, levels = self._node(event, level + 1)
            children.append(child)
            deepest = max(deepest, levels)
        if isinstance(start, yaml.SequenceStartEvent):
            return Node(line, items=tuple(children)), deepest + 1
        return Node(line, pairs=tuple(zip(children[::2], children[1::2], strict=True))), deepest + 1

    def _count(self, values: int, level: int, line: int) -> None:
        self.values += values
        if self.values > limits.PRESET_VALUES:
            problem = _("A preset has at most {limit} values, with its aliases expanded.", limit=limits.PRESET_VALUES)
            raise OverLimit(at_line(self.source, line, problem))
        if level > limits.PRESET_LEVELS:
            problem = _("A preset is nested at most {limit} levels deep.", limit=limits.PRESET_LEVELS)
            raise OverLimit(at_line(self.source, line, problem))
