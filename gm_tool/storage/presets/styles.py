"""Reading an NPC's style from its file."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import inspect

from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, Refusal
from gm_tool.core.model.person import Style
from gm_tool.storage.files import read_text
from gm_tool.storage.presets.files import EXTENDS
from gm_tool.storage.presets.value_reader import ValueReader
from gm_tool.storage.presets.yaml_nodes import at_line
from gm_tool.storage.presets.yaml_parser import parse_yaml


def read_style(path: Path, base_of: Callable[[str], Style]) -> Style:
    """`base_of` gives the style that `extends` names, or for an empty name the usual one, or refuses."""
    root = parse_yaml(read_text(path, limits.PRESET_BYTES), str(path))
    if root.pairs is None:
        problem = _("A style is a list of `key: value` lines, such as `bluffs: 30`.")
        raise FileProblem(at_line(str(path), root.line, problem))
    reader, kind, parent = ValueReader(str(path)), inspect.type_info(Style), root.under(EXTENDS)
    assert isinstance(kind, inspect.StructType)
    base = Style()
    try:
        base = base_of(parent.word if parent else "")
    except Refusal as refusal:
        reader.complain(parent or root, str(refusal))
    changes = reader.read_fields(root, kind, others=(EXTENDS,))
    if reader.problems:
        raise FileProblem("\n".join(reader.problems))
    return msgspec.structs.replace(base, **changes)
