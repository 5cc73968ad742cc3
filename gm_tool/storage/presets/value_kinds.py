"""The types that a preset's values may have, and reading one word or text as such a type."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import inspect

from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _, or_list
from gm_tool.core.language.refusal import Illegal, OverLimit
from gm_tool.core.language.text import CONTROLS, fold, tidy, whole_number
from gm_tool.core.language.vocabulary import keyword, means
from gm_tool.storage.presets.yaml_nodes import Node, spelled_key

TRUE = keyword("true")
FALSE = keyword("false")
MAPS = (inspect.StructType, inspect.DictType)


def alternatives(kind: inspect.Type) -> Iterator[inspect.Type]:
    """The plain types that a value may have. Being left out is not one of them."""
    match kind:
        case inspect.Metadata():
            yield from alternatives(kind.type)
        case inspect.UnionType():
            for each in kind.types:
                yield from alternatives(each)
        case inspect.NoneType():
            pass
        case _:
            yield kind


def hint(kind: inspect.Type, name: str) -> Any:
    """What a type's `Meta` says under this name, if anything."""
    match kind:
        case inspect.Metadata():
            return {**(kind.extra_json_schema or {}), **(kind.extra or {})}.get(name) or hint(kind.type, name)
        case inspect.UnionType():
            return next(filter(None, (hint(each, name) for each in kind.types)), None)
    return None


def read_text(node: Node, kind: inspect.StrType) -> str:
    """Like `read_word`, it raises a refusal that says what was wanted."""
    if node.text is None or CONTROLS.search(node.text) or (kind.min_length and not node.word):
        raise Illegal(_("plain text (put it in quotes)"))
    if kind.max_length and len(node.text) > kind.max_length:
        raise OverLimit(_("at most {limit} characters long", limit=kind.max_length))
    return tidy(node.text) if kind.max_length else node.text.strip()


def read_word(text: str, kind: inspect.Type, shown: Callable[[str], str], is_limit: bool = False) -> object:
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
                is_past = abs(number or 0) > (most if is_limit else limits.AMOUNT)
                refusal = OverLimit if is_past else Illegal
                raise refusal(_("a whole number from {least} to {most}", least=least, most=most))
            return number
    raise TypeError(f"a preset key cannot be of type {kind}")
