"""Finding preset files, and following their `extends`."""

import importlib
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from gm_tool.core import limits
from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem, OverLimit, Refusal, suggestion
from gm_tool.core.rules import Rules
from gm_tool.core.text import fold, shorten, tidy
from gm_tool.storage.files import is_file, read_text, user_path
from gm_tool.storage.folders import config_folder, is_path
from gm_tool.storage.rule_values import ValueReader, Values, merged, plain, schema_of, spelled_key
from gm_tool.storage.yaml_nodes import Node, at_line, parse_yaml

SUFFIXES = (".yaml", ".yml")
GAME, EXTENDS = "game", "extends"
RulesType = Callable[[str], type[Rules]]
"""Gives the schema of the game with this name, or refuses."""


class _Layer(NamedTuple):
    path: Path
    root: Node

    def get(self, key: str) -> Node | None:
        return next((value for name, value in self.root.pairs or () if spelled_key(name.text or "") == key), None)


def is_preset_path(reference: str) -> bool:
    return is_path(reference, *SUFFIXES)


def _files_in(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES)
    except OSError:
        return []


def _all_named() -> Iterator[Path]:
    yield from _files_in(Path("presets"))
    yield from _files_in(config_folder() / "presets")
    yield from _files_in(Path(importlib.import_module("gm_tool.presets").__path__[0]))


def named_presets() -> dict[str, Path]:
    """Where two folders have the same name, the one that is sought first."""
    found: dict[str, Path] = {}
    for path in _all_named():
        found.setdefault(path.stem.casefold(), path)
    return dict(sorted(found.items()))


def find_preset(reference: str, child: Path | None = None) -> Path:
    """A `child` that extends its own name gets the next preset of that name, so `poker.yaml` can extend `poker`."""
    folder = child.parent if child else Path()
    if is_preset_path(reference):
        return folder / user_path(reference.replace("\\", "/") if child else reference)
    everywhere = chain(_all_named(), _files_in(folder), filter(is_file, [folder / reference]))
    is_own_name = False
    for path in everywhere:
        if fold(reference) in (fold(path.stem), fold(path.name)):
            is_own_name = child is not None and path.resolve() == child.resolve()
            if not is_own_name:
                return path
    if child and is_own_name:
        return child
    raise FileProblem(
        _("There is no preset called {name}.", name=shorten(reference)),
        suggestion(reference, named_presets()),
    )


def load_preset(path: Path, rules_type_of: RulesType) -> tuple[str, Values]:
    """The game, and every one of its rules."""
    layers = _layers(path)
    game, rules_type = _game_of(layers, rules_type_of)
    values: Values = {}
    problems, is_past_a_limit = [], False
    for layer in reversed(layers):
        reader = ValueReader(str(layer.path))
        values = merged(values, reader.read_fields(layer.root, schema_of(rules_type), others=(GAME, EXTENDS)))
        problems += reader.problems
        is_past_a_limit |= reader.is_past_a_limit
    rules = msgspec.convert(values, rules_type)
    for key, problem in rules.problems():
        layer = next((layer for layer in layers if layer.get(key)), layers[0])
        problems.append(at_line(str(layer.path), (layer.get(key) or layer.root).line, problem))
    if problems:
        raise (OverLimit if is_past_a_limit else FileProblem)("\n".join(problems))
    return game, plain(rules)


def _read_layer(path: Path) -> _Layer:
    root = parse_yaml(read_text(path, limits.PRESET_BYTES), str(path))
    if root.pairs is None:
        problem = _("A preset is a list of `key: value` lines, such as `extends: poker`.")
        raise FileProblem(at_line(str(path), root.line, f"{problem} {_('Put a space after the colon.')}"))
    return _Layer(path, root)


def _layers(path: Path) -> list[_Layer]:
    """The file, then the one that it extends, and so on."""
    layers = [_read_layer(path)]
    while parent := layers[-1].get(EXTENDS):
        child = layers[-1].path
        try:
            path = _parent_of(layers, tidy(parent.text or ""))
        except Refusal as refusal:
            raise type(refusal)(at_line(str(child), parent.line, str(refusal))) from None
        layers.append(_read_layer(path))
    return layers


def _parent_of(layers: list[_Layer], reference: str) -> Path:
    path = find_preset(reference, layers[-1].path)
    if not is_file(path):
        raise FileProblem(_("There is no preset called {name}.", name=shorten(str(path), 200)), _("Check the path."))
    if any(layer.path.resolve() == path.resolve() for layer in layers):
        loop = " → ".join(each.name for each in [*(layer.path for layer in layers), path])
        raise FileProblem(
            _("`extends` goes round in a loop: {loop}. Let one of them extend a shipped preset.", loop=loop)
        )
    if len(layers) >= limits.PRESET_LEVELS:
        raise OverLimit(_("A preset is nested at most {limit} levels deep.", limit=limits.PRESET_LEVELS))
    return path


def _game_of(layers: list[_Layer], rules_type_of: RulesType) -> tuple[str, type[Rules]]:
    named = [(layer.path, node) for layer in reversed(layers) if (node := layer.get(GAME))]
    if not named:
        problem = _("Say which game this is for, with a line such as `extends: poker` or `game: poker`.")
        raise FileProblem(at_line(str(layers[-1].path), layers[-1].root.line, problem))
    game = fold(tidy(named[0][1].text or ""))
    for path, node in named:
        if fold(tidy(node.text or "")) != game:
            raise FileProblem(
                at_line(str(path), node.line, _("It extends a preset for {game}. Remove `game`.", game=game))
            )
    try:
        return game, rules_type_of(game)
    except Refusal as refusal:
        raise FileProblem(at_line(str(named[0][0]), named[0][1].line, str(refusal))) from None
