"""Reading YAML into nodes. No scalar is given a type here, and no object is built."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import yaml

from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, OverLimit
from gm_tool.core.language.text import CONTROLS, INVISIBLE, shorten
from gm_tool.storage.presets.yaml_nodes import MOST_PROBLEMS, Node, at_line

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_PLAIN_TAGS = re.compile(r"!|tag:yaml\.org,2002:(str|int|bool|null|seq|map)")


def parse_yaml(text: str, source: str) -> Node:
    root, problems = parse_leniently(text, source)
    if problems:
        raise FileProblem("\n".join(problems))
    return root


def parse_leniently(text: str, source: str) -> tuple[Node, list[str]]:
    """What can be read, and what is wrong with the rest."""
    text = INVISIBLE.sub("", text).replace("\xa0", " ")
    if control := CONTROLS.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise FileProblem(at_line(source, line, _("Remove the control character.")))
    try:
        return _Composer(source).document(text), []
    except (yaml.YAMLError, _Unfit) as error:
        root, problems = _parse_by_entries(text, source)
        return root, problems or [at_line(source, *_explain(error, text.split("\n"))[0])]


def _parse_by_entries(text: str, source: str) -> tuple[Node, list[str]]:
    """Each unindented key on its own, so that one slip hides no other mistake."""
    composer, problems = _Composer(source), list[str]()
    pairs: list[tuple[Node, Node]] = []
    for entry in re.split(r"(?<=\n)(?=\w)", text):
        lines = entry.split("\n")
        try:
            root = composer.document(entry)
            mistakes = [] if root.pairs is not None or root.text == "" else _explain(None, lines)
        except (yaml.YAMLError, _Unfit) as error:
            mistakes, root = _explain(error, lines), Node(1)
            with suppress(yaml.YAMLError, _Unfit):
                root = composer.document("\n".join(lines[: mistakes[0][0] - 1]))
        pairs += root.pairs or ()
        problems += [at_line(source, composer.lines_before + line, cure) for line, cure in mistakes[:MOST_PROBLEMS]]
        if len(problems) >= MOST_PROBLEMS:
            break
        composer.lines_before += len(lines) - 1
    return Node(1, pairs=tuple(pairs)), problems


def _explain(error: Exception | None, lines: list[str]) -> list[tuple[int, str]]:
    """Each mistake in these lines, with its number among them."""
    if isinstance(error, _Unfit):
        return [(error.line, error.problem)]
    slips = (
        (re.compile(r" *\t\s*\S"), _("A tab cannot indent YAML. Use spaces.")),
        (re.compile(r"\s*\w+:[^\s/]"), _("Put a space after the colon.")),
        (re.compile(r"\s*\w+\s*="), _("Write `key: value`, with a colon.")),
    )
    if found := [(n, cure) for n, line in enumerate(lines, 1) for slip, cure in slips if slip.match(line)]:
        return found
    if error is None:
        return [(1, _("Write `key: value`, with a colon."))]
    opened, noticed = getattr(error, "context_mark", None), getattr(error, "problem_mark", None)
    # An unclosed bracket or quote is noticed only at the end, far from where it was opened.
    mark = opened if opened and re.search("flow|quoted|simple key", str(getattr(error, "context", ""))) else noticed
    problem = _("This is not valid YAML ({detail}).", detail=getattr(error, "problem", None) or error)
    cure = _("Check the indents, brackets and quotes, and put text that has a colon in quotes.")
    return [(min(mark.line + 1 if mark else 1, len(lines)), f"{problem} {cure}")]


class _Unfit(Exception):
    """Valid YAML that a preset may not hold."""

    def __init__(self, line: int, problem: str) -> None:
        self.line, self.problem = line, problem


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
        self.lines_before = self.values = self.characters = 0

    def document(self, text: str) -> Node:
        self.events = yaml.parse(text, _LOADER)
        try:
            roots = [self._node(event, 1)[0] for event in self.events if isinstance(event, yaml.NodeEvent)]
        except yaml.MarkedYAMLError as error:
            # libyaml looks ahead, and may meet its own, far higher limit before we meet ours.
            if error.problem_mark and "nesting depth" in str(error.problem):
                self._count(_Size(0, 0, limits.PRESET_LEVELS + 1), self.lines_before + error.problem_mark.line + 1)
            raise
        roots = [root for root in roots if root.text != ""]
        if len(roots) > 1:
            raise _Unfit(roots[1].line - self.lines_before, _("A preset is one document. Remove the `---`."))
        return roots[0] if roots else Node(1, "")

    def _node(self, event: yaml.Event, level: int, is_key: bool = False) -> tuple[Node, int]:
        """The node that starts with this event, and how many levels it has."""
        assert isinstance(event, yaml.NodeEvent)
        own_line = event.start_mark.line + 1 if event.start_mark else 1
        line, values, characters = self.lines_before + own_line, self.values, self.characters
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                name = shorten(str(event.anchor))
                raise _Unfit(own_line, _("*{name} refers to nothing. If it is text, put it in quotes.", name=name))
            node, size = self.anchors[event.anchor]
            self._count(size._replace(levels=level + size.levels - 1), line)
            return node, size.levels
        if (tag := getattr(event, "tag", None)) and not _PLAIN_TAGS.fullmatch(tag):
            raise _Unfit(own_line, _("A preset holds plain values. Remove the tag {tag}.", tag=shorten(tag, 80)))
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
