"""Reading a value as its key's type. Preset files, `set` and `--set` all come through here."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from gm_tool.core import limits
from gm_tool.core.language import _, or_list
from gm_tool.core.refusal import FileProblem, Illegal, OverLimit, Refusal, Unreadable, suggestion
from gm_tool.core.rules import Rules
from gm_tool.core.text import CONTROLS, fold, shorten, tidy, whole_number
from gm_tool.core.vocabulary import NONE, keyword, local, means
from gm_tool.storage.yaml_nodes import MOST_PROBLEMS, Node, at_line

Values = dict[str, Any]
TRUE = keyword("true")
FALSE = keyword("false")
MERGE_KEY = "<<"


@cache
def schema_of(rules_type: type[Rules]) -> inspect.StructType:
    schema = inspect.type_info(rules_type)
    assert isinstance(schema, inspect.StructType)
    return schema


def _bare(kind: inspect.Type) -> inspect.Type:
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def describe_keys(rules_type: type[Rules]) -> Iterator[tuple[str, str, list[str]]]:
    """Each key, what it means, and its values where they can be listed."""
    for field in schema_of(rules_type).fields:
        extra = (field.type.extra_json_schema or {}) if isinstance(field.type, inspect.Metadata) else {}
        kind = _bare(field.type)
        choices = (
            kind.values if isinstance(kind, inspect.LiteralType) else (TRUE, FALSE) * isinstance(kind, inspect.BoolType)
        )
        yield field.name, _(extra["description"]) if "description" in extra else "", list(map(str, choices))


def spelled_key(text: str) -> str:
    return re.sub("[- ]", "_", fold(tidy(text)))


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


def show_value(value: object) -> str:
    """As it would be written in a preset."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {show_value(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(show_value, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def with_setting(rules_type: type[Rules], values: Values, key: str, text: str) -> tuple[str, Values]:
    """The rules after `set KEY TEXT`, and the key as the preset spells it. `values.K` reaches into a map."""
    from gm_tool.storage.yaml_parser import parse_yaml  # PyYAML is slow to import.

    top, *inner = key.split(".")
    try:
        is_text = spelled_key(top) in ("title", "notes", MERGE_KEY) or not text.startswith(("[", "{"))
        node = Node(1, text) if is_text else parse_yaml(re.sub(r":(?=\S)", ": ", text), "")
    except FileProblem as refusal:
        raise Unreadable(str(refusal)) from None
    for part in reversed([top, *inner[: limits.PRESET_LEVELS]]):
        node = Node(1, pairs=((Node(1, part), node),))
    reader = ValueReader("")
    change = reader.read_fields(node, schema_of(rules_type))
    if reader.problems:
        raise (OverLimit if reader.is_past_a_limit else Illegal)(*reader.problems)
    rules = msgspec.convert(merged(values, change), rules_type)
    for _key, problem in rules.problems():
        raise Illegal(problem)
    return next(iter(change)), plain(rules)


class ValueReader:
    """Collects every mistake instead of stopping at the first."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._shown: Callable[[str], str] = str if source else local
        """A file's keys are English; `set` takes the user's own words."""
        self.problems: list[str] = []
        self.is_past_a_limit = False

    def complain(self, node: Node, *sentences: str) -> None:
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(at_line(self.source, node.line, " ".join(filter(None, sentences))))

    def entries(self, node: Node) -> Iterator[tuple[str, Node, Node]]:
        """A map's keys with their nodes and their values' nodes, each key once."""
        lines: dict[str, int] = {}
        for key, value in _with_merged(node):
            name = key.word
            if not name or CONTROLS.search(name) or len(name) > limits.NAME:
                self.complain(key, _("A key is a word of at most {limit} characters.", limit=limits.NAME))
            elif spelled_key(name) in lines:
                self.complain(
                    key,
                    _(
                        "{key} is given twice; see line {line}. Keep one.",
                        key=name,
                        line=lines[spelled_key(name)],
                    ),
                )
            else:
                lines[spelled_key(name)] = key.line
                yield name, key, value

    def read_fields(self, node: Node, kind: inspect.StructType, others: Collection[str] = ()) -> Values:
        """`others` are keys that the caller reads itself."""
        fields = {spelled_key(field.name): field for field in kind.fields}
        values = {}
        for name, key, value in self.entries(node):
            if field := fields.get(spelled_key(name)):
                if (read := self._read(value, field.type, self._shown(field.name))) is not None:
                    values[field.name] = read
            elif spelled_key(name) not in others and len(self.problems) < MOST_PROBLEMS:
                known = [*(field.name for field in kind.fields), *others]
                cure = _("Put a space after the colon.") if ":" in name else suggestion(name, known, self._shown)
                self.complain(key, _("There is no key {key}.", key=name), cure)
        return values

    def _read(self, node: Node, kind: inspect.Type, key: str) -> object:
        """None if it cannot be read."""
        try:
            return self._read_as(node, _bare(kind), key)
        except Refusal as wanted:
            found = shorten(node.text) if node.text is not None else "[…]" if node.pairs is None else "{…}"
            self.is_past_a_limit |= isinstance(wanted, OverLimit)
            self.complain(node, _("{key} must be {wanted}, not {found}.", key=key, wanted=wanted, found=found or '""'))
            return None

    def _read_as(self, node: Node, kind: inspect.Type, key: str) -> object:
        """Raises a refusal that says what was wanted."""
        match kind:
            case inspect.StructType() | inspect.DictType():
                return self._read_map(node, kind, key)
            case inspect.VarTupleType():
                return self._read_list(node, kind, key)
            case inspect.StrType():
                return _read_text(node, kind)
        return _read_scalar(node.word, kind, self._shown)

    def _read_map(self, node: Node, kind: inspect.StructType | inspect.DictType, key: str) -> Values:
        if node.pairs is None and node.text != "":
            raise Illegal(_("keys with values, as in {example}", example="{key: value}"))
        if isinstance(kind, inspect.StructType):
            return self.read_fields(node, kind)
        read = {name: self._read(value, kind.value_type, name) for name, _key, value in self.entries(node)}
        return {name: value for name, value in read.items() if value is not None}

    def _read_list(self, node: Node, kind: inspect.VarTupleType, key: str) -> list[object] | None:
        items = node.items
        if node.text is not None:
            words = [] if means(node.word, NONE) else re.findall(r"[^\s,;/]+", node.text)
            items = tuple(Node(node.line, word) for word in words)
        least, most = kind.min_length or 0, kind.max_length or limits.PRESET_VALUES
        if items is None or not least <= len(items) <= most:
            raise Illegal(_("a list of {least} to {most} values, as in [5, 10]", least=least, most=most))
        values = [self._read(item, kind.item_type, key) for item in items]
        return None if None in values else values


def _with_merged(node: Node) -> Iterator[tuple[Node, Node]]:
    """A map's own pairs, then those that YAML's `<<: *other` adds."""
    lent, spelled = list[Node](), set[str]()
    for key, value in node.pairs or ():
        others = value.items or [value]
        if key.text == MERGE_KEY and all(other.pairs is not None for other in others):
            lent += others
        else:
            spelled.add(spelled_key(key.word))
            yield key, value
    for other in lent:
        added = [(key, value) for key, value in _with_merged(other) if spelled_key(key.word) not in spelled]
        spelled.update(spelled_key(key.word) for key, _value in added)
        yield from added


def _read_text(node: Node, kind: inspect.StrType) -> str:
    if node.text is None or CONTROLS.search(node.text):
        raise Illegal(_("plain text (put it in quotes)"))
    if kind.max_length and len(node.text) > kind.max_length:
        raise OverLimit(_("at most {limit} characters long", limit=kind.max_length))
    return tidy(node.text) if kind.max_length else node.text.strip()


def _read_scalar(text: str, kind: inspect.Type, shown: Callable[[str], str]) -> object:
    number = whole_number(re.sub(r"(?<=\d)[ _](?=\d{3}(?!\d))|[.,]00?$", "", text))
    match kind:
        case inspect.BoolType():
            for value, words in ((True, (TRUE, "yes", "on", "1")), (False, (FALSE, "no", "off", "0"))):
                if fold(text) in words or means(text, words[0]):
                    return value
            raise Illegal(or_list(map(shown, (TRUE, FALSE))))
        case inspect.LiteralType():
            for choice in kind.values:
                if choice == number or spelled_key(str(choice)) == spelled_key(text) or means(text, str(choice)):
                    return choice
            raise Illegal(or_list(shown(str(choice)) for choice in kind.values))
        case inspect.IntType():
            least = -limits.AMOUNT if kind.ge is None else kind.ge
            most = limits.AMOUNT if kind.le is None else kind.le
            if number is None or not least <= number <= most:
                refusal = OverLimit if abs(number or 0) > limits.AMOUNT else Illegal
                raise refusal(_("a whole number from {least} to {most}", least=least, most=most))
            return number
    raise TypeError(f"a preset key cannot be of type {kind}")
