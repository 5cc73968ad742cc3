"""Finding preset files, and following their `extends`."""

import hashlib
import importlib
import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from gm_tool.core import limits
from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem, OverLimit, Refusal, suggestion
from gm_tool.core.rules import Rules
from gm_tool.core.text import fold, nearest, shorten
from gm_tool.core.vocabulary import local_parts
from gm_tool.storage.files import is_file, read_text, user_path
from gm_tool.storage.folders import config_folder, files_in, is_path
from gm_tool.storage.rule_values import ValueReader, Values, merged, plain, schema_of, spelled_key
from gm_tool.storage.yaml_nodes import MOST_PROBLEMS, Node, at_line

SUFFIXES = (".yaml", ".yml")
GAME, EXTENDS = "game", "extends"
COMPILED = "compiled.json"
RulesType = Callable[[str], type[Rules]]
"""Gives the schema of the game with this name, or refuses."""


class _Layer(NamedTuple):
    path: Path
    root: Node
    slips: list[str]
    """What is wrong with the lines that could not be read."""

    def get(self, key: str) -> Node | None:
        return next((value for name, value in self.root.pairs or () if spelled_key(name.word) == key), None)


def is_preset_path(reference: str) -> bool:
    return is_path(reference, *SUFFIXES)


def _shipped_folder() -> Path:
    return Path(importlib.import_module("gm_tool.presets").__path__[0])


def _all_named() -> Iterator[Path]:
    yield from files_in(Path("presets"), *SUFFIXES)
    yield from files_in(config_folder() / "presets", *SUFFIXES)
    yield from files_in(_shipped_folder(), *SUFFIXES)


def named_presets() -> dict[str, Path]:
    """Where two folders have the same name, the one that is sought first."""
    found: dict[str, Path] = {}
    for path in _all_named():
        found.setdefault(path.stem.casefold(), path)
    return dict(sorted(found.items()))


def local_name(name: str) -> str:
    """A shipped preset has a name in each language. The user's own keep theirs."""
    return local_parts(name, "-") if name in _shipped_names() else name


@cache
def _shipped_names() -> set[str]:
    return {path.stem for path in files_in(_shipped_folder(), *SUFFIXES)}


def find_preset(reference: str, children: Sequence[Path] = ()) -> Path:
    """The `children` that extend it are passed over if others have the name, so `poker.yaml` can extend `poker`."""
    folder = children[-1].parent if children else Path()
    if is_preset_path(reference):
        return folder / user_path(reference.replace("\\", "/") if children else reference)
    passed = set(map(os.path.realpath, children))
    loop = None
    for path in chain(_all_named(), files_in(folder, *SUFFIXES), filter(is_file, [folder / reference])):
        if fold(reference) in (fold(path.stem), fold(path.name)):
            if os.path.realpath(path) not in passed:
                return path
            loop = loop or path
    if loop:
        return loop
    raise FileProblem(
        _("There is no preset called {name}.", name=shorten(reference)),
        suggestion(reference, named_presets(), str if children else local_name),
    )


def load_preset(path: Path, rules_type_of: RulesType) -> tuple[str, Values]:
    """The game, and every one of its rules.

    Importing PyYAML takes an eighth of a one-line run, so the shipped presets that extend nothing come ready read.
    They are known by their text: one that was edited is read like any other.
    """
    try:
        ready = msgspec.json.decode((_shipped_folder() / COMPILED).read_bytes(), type=dict[str, tuple[str, Values]])
    except (OSError, msgspec.DecodeError):
        ready = {}
    return ready.get(fingerprint(path)) or parse_preset(path, rules_type_of)


def fingerprint(path: Path) -> str:
    return hashlib.sha256(read_text(path, limits.PRESET_BYTES).encode()).hexdigest()


def parse_preset(path: Path, rules_type_of: RulesType) -> tuple[str, Values]:
    layers, problems = _layers(path)
    problems = [*(FileProblem(slip) for layer in reversed(layers) for slip in layer.slips), *problems]
    named = [(layer.path, node) for layer in reversed(layers) if (node := layer.get(GAME))]
    if not named:
        raise _all_of(problems or [_no_game(layers[-1])])
    game = fold(named[0][1].word)
    try:
        rules_type = rules_type_of(game)
    except Refusal as refusal:
        raise _all_of([*problems, FileProblem(at_line(str(named[0][0]), named[0][1].line, str(refusal)))]) from None
    clash = _("It extends a preset for {game}. Remove `game`.", game=game)
    problems += [FileProblem(at_line(str(file), node.line, clash)) for file, node in named if fold(node.word) != game]
    rules, mistakes = _rules_of(layers, rules_type)
    if problems or mistakes:
        raise _all_of(problems + mistakes)
    return game, plain(rules)


def _all_of(problems: list[Refusal]) -> Refusal:
    kind = OverLimit if any(isinstance(problem, OverLimit) for problem in problems) else FileProblem
    return kind("\n".join(map(str, problems)))


def _rules_of(layers: list[_Layer], rules_type: type[Rules]) -> tuple[Rules, list[Refusal]]:
    values: Values = {}
    problems: list[Refusal] = []
    for layer in reversed(layers):
        reader = ValueReader(str(layer.path))
        values = merged(values, reader.read_fields(layer.root, schema_of(rules_type), others=(GAME, EXTENDS)))
        problems += map(OverLimit if reader.is_past_a_limit else FileProblem, reader.problems)
    rules = msgspec.convert(values, rules_type)
    for key, problem in rules.problems():
        layer = next((layer for layer in layers if layer.get(key)), layers[0])
        problems.append(FileProblem(at_line(str(layer.path), (layer.get(key) or layer.root).line, problem)))
    return rules, problems


def _no_game(layer: _Layer) -> Refusal:
    for key, _value in (layer.root.pairs or ())[:MOST_PROBLEMS]:
        if nearest(key.word, [GAME, EXTENDS]):
            problem = _("There is no key {key}.", key=shorten(key.word))
            return FileProblem(at_line(str(layer.path), key.line, problem), suggestion(key.word, [GAME, EXTENDS]))
    problem = _("Say which game this is for, with a line such as `extends: poker` or `game: poker`.")
    return FileProblem(at_line(str(layer.path), layer.root.line, problem))


def _read_layer(path: Path) -> _Layer:
    from gm_tool.storage.yaml_parser import parse_leniently

    root, slips = parse_leniently(read_text(path, limits.PRESET_BYTES), str(path))
    if root.pairs is None:
        problem = _("A preset is a list of `key: value` lines, such as `extends: poker`.")
        cure = _("Put a space after the colon.") if ":" in root.word else ""
        raise FileProblem(at_line(str(path), root.line, problem), cure)
    return _Layer(path, root, slips)


def _layers(path: Path) -> tuple[list[_Layer], list[Refusal]]:
    """The file, then the one that it extends, and so on; and why the chain breaks off, if it does."""
    layers = [_read_layer(path)]
    while parent := layers[-1].get(EXTENDS):
        try:
            path = _parent_of([layer.path for layer in layers], parent.word)
        except Refusal as refusal:
            return layers, [type(refusal)(at_line(str(layers[-1].path), parent.line, str(refusal)))]
        try:
            layers.append(_read_layer(path))
        except Refusal as refusal:
            return layers, [refusal]
    return layers, []


def _parent_of(children: list[Path], reference: str) -> Path:
    if not reference:
        raise FileProblem(_("Name one preset, as in `extends: poker`."))
    path = find_preset(reference, children)
    if not is_file(path):
        raise FileProblem(_("There is no preset called {name}.", name=shorten(str(path), 200)), _("Check the path."))
    if any(child.samefile(path) for child in children):
        loop = " → ".join(each.name for each in [*children, path])
        raise FileProblem(
            _("`extends` goes round in a loop: {loop}. Let one of them extend a shipped preset.", loop=loop)
        )
    if len(children) >= limits.PRESET_LEVELS:
        raise OverLimit(_("A preset is nested at most {limit} levels deep.", limit=limits.PRESET_LEVELS))
    return path
