"""Reading YAML into nodes. No scalar is given a type here, and no object is built."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.refusal import FileProblem, OverLimit
from gm_tool.core.language.text import CONTROLS, INVISIBLE, shorten
from gm_tool.storage.presets.yaml_nodes import Node, at_line

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_PLAIN_TAGS = re.compile(r"!|tag:yaml\.org,2002:(str|int|bool|null|seq|map)")
_SLIPS = (
    (re.compile(r" *\t\s*\S"), mark("A tab cannot indent YAML. Use spaces.")),
    (re.compile(r"\s*\w+:[^\s/]"), mark("Put a space after the colon.")),
    (re.compile(r"\s*\w+\s*="), mark("Write `key: value`, with a colon.")),
)
"""The commonest mistakes, by the look of their lines."""
_CURES = (
    ("escape", mark("A backslash has a meaning in double quotes. Put this text in single quotes.")),
    ("quoted", mark("A quotation mark is not closed.")),
    ("flow", mark("A bracket is not closed, or a comma is missing. Check the brackets.")),
    ("mapping values", mark("Put text that has a colon in quotes, or check this line's indent.")),
    ("simple key", mark("Write `key: value`, with a colon.")),
    ("any token", mark("Put text that begins with a sign in quotes.")),
)
"""The others, by a phrase of PyYAML's message, which is English and meant for programmers."""


def parse_yaml(text: str, source: str) -> Node:
    text = INVISIBLE.sub("", text).replace("\xa0", " ")
    if control := CONTROLS.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise FileProblem(at_line(source, line, _("Remove the control character.")))
    try:
        return _Composer(source).document(_with_spaces(text))
    except yaml.YAMLError as error:
        raise FileProblem(at_line(source, *_explain(error, text.split("\n")))) from None


def _with_spaces(text: str) -> str:
    """YAML forbids tabs, but a file that is indented with nothing else can mean only one thing."""
    if re.search(r"^ +[^\s#]", text, re.MULTILINE):
        return text
    return re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), text, flags=re.MULTILINE)


def _explain(error: yaml.YAMLError, lines: list[str]) -> tuple[int, str]:
    """The line of a mistake, and its cure."""
    opened, noticed = getattr(error, "context_mark", None), getattr(error, "problem_mark", None)
    # An unclosed bracket or quote is noticed only at the end, far from where it was opened.
    is_unclosed = opened and re.search("flow|quoted|simple key", str(getattr(error, "context", "")))
    place = opened if is_unclosed else noticed
    line = min(place.line + 1 if place else 1, len(lines))
    # A line that lacks its colon or space is taken for the start of a text, so the next one gets the blame.
    earlier = [number for number in range(1, line) if lines[number - 1].partition("#")[0].strip()]
    for number in (line, *earlier[-1:]):
        for slip, cure in _SLIPS:
            if slip.match(lines[number - 1]):
                return number, _(cure)
    message = f"{getattr(error, 'context', '')} {getattr(error, 'problem', '')}"
    cure = next((_(cure) for phrase, cure in _CURES if phrase in message), _("Check the indents, brackets and quotes."))
    return line, f"{_('This cannot be read: {text}.', text=shorten(lines[line - 1].strip()))} {cure}"


class _Size(NamedTuple):
    values: int
    characters: int
    levels: int


class _Composer:
    """Builds nodes from the parser's events, and measures them as if every alias were written out."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.events: Iterator[yaml.Event] = iter(())
        self.anchors: dict[str | None, tuple[Node, _Size]] = {}
        self.values = self.characters = 0

    def document(self, text: str) -> Node:
        self.events = yaml.parse(text, _LOADER)
        try:
            roots = [self._node(event, 1)[0] for event in self.events if isinstance(event, yaml.NodeEvent)]
        except yaml.MarkedYAMLError as error:
            # libyaml looks ahead, and may meet its own, far higher limit before we meet ours.
            if error.problem_mark and "nesting depth" in str(error.problem):
                self._count(_Size(0, 0, limits.PRESET_LEVELS + 1), error.problem_mark.line + 1)
            raise
        roots = [root for root in roots if root.text != ""]
        if len(roots) > 1:
            raise self._unfit(roots[1].line, _("A preset is one document. Remove the `---`."))
        return roots[0] if roots else Node(1, "")

    def _node(self, event: yaml.Event, level: int, is_key: bool = False) -> tuple[Node, int]:
        """The node that starts with this event, and how many levels it has."""
        assert isinstance(event, yaml.NodeEvent)
        line = event.start_mark.line + 1 if event.start_mark else 1
        values, characters = self.values, self.characters
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                name = shorten(str(event.anchor))
                raise self._unfit(line, _("*{name} refers to nothing. If it is text, put it in quotes.", name=name))
            node, size = self.anchors[event.anchor]
            self._count(size._replace(levels=level + size.levels - 1), line)
            return node, size.levels
        if (tag := getattr(event, "tag", None)) and not _PLAIN_TAGS.fullmatch(tag):
            raise self._unfit(line, _("A preset holds plain values. Remove the tag {tag}.", tag=shorten(tag, 80)))
        if isinstance(event, yaml.ScalarEvent):
            self._count(_Size(not is_key, len(event.value), 0), line)
            node, levels = Node(line, event.value), 0
        else:
            self._count(_Size(1, 0, level), line)
            node, levels = self._collection(event, line, level)
        self.anchors[event.anchor] = (node, _Size(max(self.values - values, 1), self.characters - characters, levels))
        return node, levels

    def _collection(self, start: yaml.Event, line: int, level: int) -> tuple[Node, int]:
        children, deepest, is_map = list[Node](), 0, isinstance(start, yaml.MappingStartEvent)
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            child, levels = self._node(event, level + 1, is_key=is_map and len(children) % 2 == 0)
            children.append(child)
            deepest = max(deepest, levels)
        if is_map:
            return Node(line, pairs=tuple(zip(children[::2], children[1::2], strict=True))), deepest + 1
        return Node(line, items=tuple(children)), deepest + 1

    def _unfit(self, line: int, problem: str) -> FileProblem:
        """For valid YAML that a preset may not hold."""
        return FileProblem(at_line(self.source, line, problem))

    def _count(self, size: _Size, line: int) -> None:
        self.values += size.values
        self.characters += size.characters
        if self.values > limits.PRESET_VALUES:
            problem = _("A preset has at most {limit} values, with its aliases expanded.", limit=limits.PRESET_VALUES)
        elif self.characters > limits.PRESET_BYTES:
            kilobytes = limits.PRESET_BYTES // 1024
            problem = _("A preset has at most {limit} KB of text, with its aliases expanded.", limit=kilobytes)
        elif size.levels > limits.PRESET_LEVELS:
            problem = _("A preset is nested at most {limit} levels deep.", limit=limits.PRESET_LEVELS)
        else:
            return
        raise OverLimit(at_line(self.source, line, problem))
