"""The presets that ship: where they are, their rules ready read, and their names in each language."""

from functools import cache
from itertools import product
from pathlib import Path

import msgspec

from gm_tool.core.language.catalog import current_language
from gm_tool.core.language.text import fold
from gm_tool.core.language.vocabulary import folded_spellings, local_parts
from gm_tool.storage.presets.yaml_nodes import Values

COMPILED = "compiled.json"
OLDEST_NAMES = ("poker", "poker-32", "poker-36", "poker-54", "pressure", "sabacc", "sabacc-chips")
"""Those of version 1.0."""


class Compiled(msgspec.Struct, frozen=True):
    presets: dict[str, tuple[str, Values]] = {}
    """The game and its rules, by the fingerprint of the file's text."""
    called: dict[str, dict[str, list[str]]] = {}
    """A preset's other names by language, the one to show first. If it has none, its words are in the catalogs."""


def shipped_folder() -> Path:
    """Inside the package once it is installed, and beside it in a checkout."""
    package = Path(__file__).parents[2]
    return package / "presets" if (package / "presets").is_dir() else package.parent / "presets"


@cache
def compiled() -> Compiled:
    try:
        return msgspec.json.decode((shipped_folder() / COMPILED).read_bytes(), type=Compiled)
    except (OSError, msgspec.DecodeError):
        return Compiled()


@cache
def shipped_names() -> set[str]:
    return {path.stem for path in shipped_folder().glob("*.yaml")}


def local_name(name: str) -> str:
    """A shipped preset has a name in each language. The user's own keep theirs."""
    if name in compiled().called:
        return compiled().called[name].get(current_language(), [name])[0]
    return local_parts(name, "-") if name in shipped_names() else name


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


@cache
def _by_other_name() -> dict[str, str]:
    called = compiled().called
    return {_letters(form): name for name in called for forms in ([name], *called[name].values()) for form in forms}


@cache
def _by_parts() -> dict[tuple[str, ...], str]:
    spelled = ((name, [folded_spellings(part).split() for part in name.split("-")]) for name in shipped_names())
    return {parts: name for name, forms in spelled for parts in product(*forms)}


def called_so(typed: str) -> str | None:
    """The shipped preset that goes by this name in any language, whatever its spaces, hyphens and apostrophes."""
    return _by_parts().get(tuple(fold(typed).replace(" ", "-").split("-"))) or _by_other_name().get(_letters(typed))
