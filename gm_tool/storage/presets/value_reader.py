"""Reading YAML nodes as their keys' types. Preset files, `set` and `--set` all come through here."""

import re
from collections.abc import Callable, Collection, Iterator

from msgspec import inspect

from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _, or_list
from gm_tool.core.language.keywords import NONE
from gm_tool.core.language.refusal import Illegal, OverLimit, Refusal, suggestion
from gm_tool.core.language.text import CONTROLS, nearest, shorten
from gm_tool.core.language.vocabulary import local, means
from gm_tool.storage.presets.value_kinds import MAPS, alternatives, hint, read_text, read_word
from gm_tool.storage.presets.yaml_nodes import MERGE_KEY, MOST_PROBLEMS, Node, Values, at_line, show_value, spelled_key

_NULLS = ("null", "~")
_MOST_EXPLAINED = 10
"""With more keys than this, a list of their meanings would bury the mistake."""
_LANGUAGE = re.compile("[a-z]{2}")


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

    def read_fields(
        self, node: Node, kind: inspect.StructType, base: object = None, others: Collection[str] = ()
    ) -> Values:
        """`base` is the value that these will be merged into. `others` are keys that the caller reads itself."""
        fields = {spelled_key(field.encode_name): field for field in kind.fields}
        inherited = base if isinstance(base, dict) else {}
        values = {}
        for name, key, value in self.entries(node):
            if field := fields.get(spelled_key(name)):
                if field.default is None and value.word in _NULLS:
                    continue
                read = self._read(value, field.type, self._shown(field.name), inherited.get(field.name))
                if read is not None:
                    values[field.name] = read
            elif spelled_key(name) not in others and len(self.problems) < MOST_PROBLEMS:
                self.complain(key, _("There is no key {key}.", key=name), self._cure_for_key(name, kind, others))
        return values

    def _cure_for_key(self, name: str, kind: inspect.StructType, others: Collection[str]) -> str:
        known = [*(field.name for field in kind.fields), *others]
        if ":" in name:
            return _("Put a space after the colon.")
        if self.source and (cure := _english_for(name, known)):
            return cure
        if nearest(name, known) or len(known) > _MOST_EXPLAINED:
            return suggestion(name, known, self._shown)
        return _glossary(kind)

    def _read(self, node: Node, kind: inspect.Type, key: str, base: object = None) -> object:
        """None if it cannot be read."""
        if hint(kind, "is_step") and (mistake := _mistake_in_step(node, kind)):
            self.complain(node, *mistake)
            return None
        wanted: list[Refusal] = []
        for each in _likeliest_first(node, kind):
            try:
                return self._read_as(node, each, kind, key, base)
            except Refusal as refusal:
                wanted.append(refusal)
        self.is_past_a_limit |= any(isinstance(each, OverLimit) for each in wanted)
        found = shorten(node.text) if node.text is not None else "[…]" if node.pairs is None else "{…}"
        choices, cure = _words_of(kind), ""
        first, *others = alternatives(kind)
        if nearest(node.word, choices):
            cure = suggestion(node.word, choices, self._shown)
        elif isinstance(first, inspect.StructType) and not others:
            cure = _glossary(first)
        self.complain(
            node,
            _("{key} must be {wanted}, not {found}.", key=key, wanted=_one_of(wanted), found=found or '""'),
            cure,
        )
        return None

    def _read_as(self, node: Node, kind: inspect.Type, whole: inspect.Type, key: str, base: object) -> object:
        """`kind` is one alternative of `whole`. Raises a refusal that says what was wanted."""
        if isinstance(kind, MAPS) and node.pairs is None and not (node.text == "" and _may_be_blank(whole)):
            raise Illegal(_wanted_map(kind, whole))
        match kind:
            case inspect.StructType():
                return self._read_struct(node, kind, key, base)
            case inspect.DictType():
                return self._read_dict(node, kind, is_by_language=_takes_text(whole))
            case inspect.VarTupleType():
                return self._read_list(node, kind, whole, key)
            case inspect.StrType():
                return read_text(node, kind)
        return read_word(node.word, kind, self._shown, bool(hint(whole, "is_limit")))

    def _read_struct(self, node: Node, kind: inspect.StructType, key: str, base: object) -> Values | None:
        earlier = len(self.problems)
        values = self.read_fields(node, kind, base)
        if len(self.problems) > earlier or len(self.problems) == MOST_PROBLEMS:
            return None
        given = {*values, *(base if isinstance(base, dict) else ())}
        for field in kind.fields:
            if field.required and field.name not in given:
                self.complain(node, _("{key} lacks `{missing}`. Add it.", key=key, missing=field.name))
                return None
        return values

    def _read_dict(self, node: Node, kind: inspect.DictType, is_by_language: bool) -> Values:
        values = {}
        for name, key, value in self.entries(node):
            if is_by_language and not _LANGUAGE.fullmatch(name.lower()):
                cure = _("Write en, ru or pl, or put the whole text in quotes.")
                self.complain(key, _("{key} is no language.", key=name), cure)
            elif (read := self._read(value, kind.value_type, name)) is not None:
                values[name.lower() if is_by_language else name] = read
        return values

    def _read_list(self, node: Node, kind: inspect.VarTupleType, whole: inspect.Type, key: str) -> list[object] | None:
        items = node.items
        if node.text is not None:
            words = [] if means(node.word, NONE) else re.findall(r"[^\s,;/]+", node.text)
            # One word that no other alternative could read is no better as a list of one.
            is_retry = len(words) == 1 and len(list(alternatives(whole))) > 1
            items = None if is_retry else tuple(Node(node.line, word) for word in words)
        least, most = kind.min_length or 0, kind.max_length or limits.PRESET_VALUES
        if items is None or not least <= len(items) <= most:
            refusal = OverLimit if hint(whole, "is_limit") and len(items or ()) > most else Illegal
            example = show_value(next(iter(hint(whole, "examples") or ()), [5, 10]))
            raise refusal(
                _("a list of {least} to {most} values, as in {example}", least=least, most=most, example=example)
            )
        values = [self._read(item, kind.item_type, key) for item in items]
        return None if None in values else values


def _wanted_map(kind: inspect.Type, whole: inspect.Type) -> str:
    if examples := hint(whole, "examples"):
        return _("keys with values, as in {example}", example=show_value(examples[0]))
    if isinstance(kind, inspect.StructType):
        return _("keys with values")
    return _("names with a colon and a value, each on an indented line of its own")


def _glossary(kind: inspect.StructType) -> str:
    """A file's keys are English, so each is given with its meaning in the user's language."""
    meanings = ((field.name, hint(field.type, "description")) for field in kind.fields)
    keys = [f"{name} ({_(meaning)})" if meaning else name for name, meaning in meanings]
    return _("The keys here: {keys}.", keys="; ".join(keys))


def _english_for(typed: str, known: Collection[str]) -> str:
    """The cure for a key or a step that is written as its command word in another language."""
    meant = next((word for word in known if means(typed, word)), None)
    return _("In a file it is written `{word}`.", word=meant) if meant else ""


def _likeliest_first(node: Node, kind: inspect.Type) -> list[inspect.Type]:
    """Any word is a text, and any text can be cut into a list, so those come last."""
    kinds = list(alternatives(kind))
    if node.text is None and (fitting := [each for each in kinds if _has_shape_of(node, each)]):
        return fitting
    last = (inspect.StrType, inspect.VarTupleType, *MAPS)
    return sorted(kinds, key=lambda each: last.index(type(each)) if type(each) in last else -1)


def _has_shape_of(node: Node, kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.VarTupleType if node.pairs is None else MAPS)


def _one_of(wanted: list[Refusal]) -> str:
    return str(next((each for each in wanted if isinstance(each, OverLimit)), "")) or or_list(wanted)


def _takes_text(kind: inspect.Type) -> bool:
    return any(isinstance(each, inspect.StrType) for each in alternatives(kind))


def _may_be_blank(kind: inspect.Type) -> bool:
    return all(isinstance(each, MAPS) for each in alternatives(kind))


def _words_of(kind: inspect.Type) -> list[str]:
    literals = [each for each in alternatives(kind) if isinstance(each, inspect.LiteralType)]
    return [value for each in literals for value in each.values if isinstance(value, str)]


def _mistake_in_step(node: Node, kind: inspect.Type) -> tuple[str, ...]:
    """A step is one word, or one key with its value."""
    bare = _words_of(kind)
    (written,) = (each for each in alternatives(kind) if isinstance(each, inspect.StructType))
    fields = {field.name: field.type for field in written.fields}
    if node.items is not None or (node.pairs is not None and len(node.pairs) != 1):
        return _("Each item of `steps` is one step."), _("Give each its own dash, and indent its options under it.")
    typed = node.pairs[0][0].word if node.pairs else node.word
    name = spelled_key(typed)
    if node.pairs and name in fields and node.pairs[0][1].word not in _NULLS:
        return ()
    if not node.pairs and name in bare:
        return ()
    if node.pairs and name in bare and name not in fields:
        return (_("The step {step} takes no value. Write it alone, with no colon.", step=name),)
    if (name := re.sub(r"[:_]*\d*$", "", name)) in fields:
        example = show_value(hint(fields[name], "examples")[0])
        return (_("Write this step with a colon and its value, as in `{step}: {value}`.", step=name, value=example),)
    known = sorted({*bare, *fields})
    return _("There is no step {step}.", step=shorten(typed) or '""'), _english_for(typed, known) or suggestion(
        typed, known
    )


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
