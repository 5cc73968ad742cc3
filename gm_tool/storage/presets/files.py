"""Finding preset files, and following their `extends`."""

import os
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, OverLimit, Refusal, suggestion
from gm_tool.core.language.text import fold, nearest, shorten
from gm_tool.core.model.rules import Rules
from gm_tool.storage.files import is_file, read_text, user_path
from gm_tool.storage.folders import config_folder, files_in, is_path
from gm_tool.storage.presets.shipped import OLDEST_NAMES, compiled, shipped_folder
from gm_tool.storage.presets.shipped import local_name as local_name
from gm_tool.storage.presets.values import laid_over, plain, schema_of
from gm_tool.storage.presets.yaml_nodes import MOST_PROBLEMS, Node, Values, at_line

SUFFIXES = (".yaml", ".yml")
GAME, EXTENDS, CALLED = "game", "extends", "called"
RulesType = Callable[[str], type[Rules]]
"""Gives the schema of the game with this name, or refuses."""


class _Layer(NamedTuple):
    path: Path
    root: Node

    def get(self, key: str) -> Node | None:
        return self.root.under(key)

    def reach(self, path: str) -> tuple[int, int]:
        """How many parts of a path such as `steps.2` the file has, and the line of the last of them."""
        node, depth = self.root, 0
        for part in path.split("."):
            if (inner := node.under(part)) is None:
                break
            node, depth = inner, depth + 1
        return depth, node.line


def is_preset_path(reference: str) -> bool:
    return is_path(reference, *SUFFIXES)


def _own_named() -> Iterator[Path]:
    yield from files_in(Path("presets"), *SUFFIXES)
    yield from files_in(config_folder() / "presets", *SUFFIXES)


def named_presets() -> dict[str, Path]:
    """Where two folders have the same name, the one that is sought first."""
    shipped = {path.stem: path for path in files_in(shipped_folder(), *SUFFIXES)}
    found: dict[str, Path] = {}
    for path in _sought(Path()):
        if path.parent != Path() or path.stem.casefold() in shipped:
            found.setdefault(path.stem.casefold(), path)
    return dict(sorted(found.items()))


def _sought(folder: Path) -> Iterator[Path]:
    """A file in `folder` wins over a preset that shipped later than the user could have written theirs."""
    shipped = list(files_in(shipped_folder(), *SUFFIXES))
    yield from _own_named()
    yield from (path for path in shipped if path.stem in OLDEST_NAMES)
    yield from files_in(folder, *SUFFIXES)
    yield from (path for path in shipped if path.stem not in OLDEST_NAMES)


def is_own_name(name: str) -> bool:
    """Whether the user has a preset of this very name."""
    return any(fold(path.stem) == fold(name) for path in chain(_own_named(), files_in(Path(), *SUFFIXES)))


def is_shipped(path: Path) -> bool:
    return path.parent == shipped_folder()


def find_preset(reference: str, children: Sequence[Path] = ()) -> Path:
    """The `children` that extend it are passed over if others have the name, so `poker.yaml` can extend `poker`."""
    folder = children[-1].parent if children else Path()
    if is_preset_path(reference):
        return folder / user_path(reference.replace("\\", "/") if children else reference)
    passed = set(map(os.path.realpath, children))
    loop = None
    for path in chain(_sought(folder), filter(is_file, [folder / reference])):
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
    return compiled().presets.get(fingerprint(path)) or parse_preset(path, rules_type_of)


def fingerprint(path: Path) -> str:
    return sha256(read_text(path, limits.PRESET_BYTES).encode()).hexdigest()


def parse_preset(path: Path, rules_type_of: RulesType) -> tuple[str, Values]:
    layers, problems = _layers(path)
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
    from gm_tool.storage.presets.value_reader import ValueReader  # A preset that ships comes ready read.

    values: Values = {}
    problems: list[Refusal] = []
    for layer in reversed(layers):
        reader = ValueReader(str(layer.path))
        changes = reader.read_fields(layer.root, schema_of(rules_type), values, others=(GAME, EXTENDS, CALLED))
        values = laid_over(values, changes)
        problems += map(OverLimit if reader.is_past_a_limit else FileProblem, reader.problems)
    rules = msgspec.convert(values, rules_type)
    unread = {key for layer in layers for key in rules.__struct_fields__ if layer.get(key) and key not in values}
    for path, problem in rules.problems():
        # What follows from a value that could not be read would only mislead.
        if unread.isdisjoint({"steps", "deck", "ranking", path.partition(".")[0]}):
            problems.append(_at_its_line(layers, path, problem))
    return rules, problems


def _at_its_line(layers: list[_Layer], path: str, problem: str | Refusal) -> Refusal:
    layer = max(layers, key=lambda layer: min(layer.reach(path)[0], 1))
    kind = OverLimit if isinstance(problem, OverLimit) else FileProblem
    return kind(at_line(str(layer.path), layer.reach(path)[1], str(problem)))


def _no_game(layer: _Layer) -> Refusal:
    for key, _value in (layer.root.pairs or ())[:MOST_PROBLEMS]:
        if nearest(key.word, [GAME, EXTENDS]):
            problem = _("There is no key {key}.", key=shorten(key.word))
            return FileProblem(at_line(str(layer.path), key.line, problem), suggestion(key.word, [GAME, EXTENDS]))
    problem = _("Say which game this is for, with a line such as `extends: poker` or `game: poker`.")
    return FileProblem(at_line(str(layer.path), layer.root.line, problem))


def _read_layer(path: Path) -> _Layer:
    from gm_tool.storage.presets.yaml_parser import parse_yaml

    root = parse_yaml(read_text(path, limits.PRESET_BYTES), str(path))
    if root.pairs is None:
        problem = _("A preset is a list of `key: value` lines, such as `extends: poker`.")
        cure = _("Put a space after the colon.") if ":" in root.word else ""
        raise FileProblem(at_line(str(path), root.line, problem), cure)
    return _Layer(path, root)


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
