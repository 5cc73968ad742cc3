"""Presets by name or path, and their keys and values as the GM types and reads them."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import Any

import msgspec

from gm_tool.catalogue.games import CUSTOM, displaces_ours, find_game, rules_type_of
from gm_tool.core.language.catalog import _
from gm_tool.core.language.limits import PRESET_BYTES
from gm_tool.core.language.refusal import Illegal, Refusal
from gm_tool.core.language.text import shorten, tidy
from gm_tool.core.language.vocabulary import in_english, local, means
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.position import Position
from gm_tool.core.model.rules import in_language
from gm_tool.core.model.state import TABLE_SLOT, State
from gm_tool.core.model.table import Preset
from gm_tool.storage.files import plain_path, remark_on_encoding
from gm_tool.storage.presets.files import (
    find_preset,
    is_own_name,
    is_preset_path,
    is_shipped,
    load_preset,
    named_presets,
)
from gm_tool.storage.presets.shipped import called_so, local_name, shipped_names
from gm_tool.storage.presets.values import TEXT_KEYS, describe_keys, with_setting
from gm_tool.storage.presets.yaml_nodes import show_value

LONGEST_VALUE = 200


def full_key(slot: str, key: str) -> str:
    return key if slot == TABLE_SLOT else f"{slot}.{key}"


def english_key(typed: str, presets: Iterable[Preset]) -> str:
    """Only the game and the key are words of ours. What follows them may be a name of the user's."""
    keys = {preset.game: rules_type_of(preset.game).__struct_fields__ for preset in presets}
    words = [word for game, values in keys.items() for word in (game, *values)]
    parts = typed.split(".", 2)
    known = 2 if any(means(parts[0], game) for game in keys) else 1
    return ".".join([*(in_english(part, words) for part in parts[:known]), *parts[known:]])


def local_value(preset: Preset, key: str, width: int = LONGEST_VALUE) -> str:
    """Only a choice among our own words is translated."""
    value = preset.values.get(key, "")
    text = tidy(in_language(value) if key in TEXT_KEYS else show_value(value))
    choices = next((values for name, _meaning, values in describe_keys(rules_type_of(preset.game)) if name == key), ())
    return local(text) if text in choices else shorten(text, width)


_last_read: dict[str, Preset] = {}
"""What a preview may use, since it reads no file."""


def preset_name(reference: str) -> str:
    """What a session stores it under."""
    return os.path.normpath(reference) if is_preset_path(reference) else reference.casefold()


def shipped_name(reference: str) -> str:
    """`покер-36` is `poker-36`, unless the user has a preset of that very name."""
    if is_preset_path(reference) or reference.casefold() in shipped_names():
        return reference
    name = called_so(reference)
    return reference if name is None or is_own_name(reference) else name


def _among(presets: Mapping[str, Preset], reference: str) -> Preset | None:
    return presets.get(preset_name(reference)) or presets.get(preset_name(shipped_name(reference)))


def read_preset(reference: str) -> Preset:
    reference = shipped_name(plain_path(reference))
    path = find_preset(reference)
    preset = Preset(preset_name(reference), *load_preset(path, rules_type_of))
    if preset.game == CUSTOM and is_shipped(path) and displaces_ours(CUSTOM):
        problem = _(
            "{name} needs the game `custom`, and your own game of that name stands in its place.", name=reference
        )
        raise Illegal(problem, _("Take your folder `custom` out of `games` to play it."))
    _last_read[preset.name] = preset
    return preset


def encoding_remark(reference: str) -> str:
    """A remark, if the file's encoding had to be guessed."""
    with suppress(Refusal):  # The session may have its own copy under another form of the name.
        return remark_on_encoding(find_preset(shipped_name(reference)), PRESET_BYTES)
    return ""


def read_named_presets() -> None:
    """Get ready for previews. A broken preset is reported when it is chosen."""
    for name in named_presets():
        with suppress(Refusal):
            read_preset(name)


def known_names(state: State) -> list[str]:
    return list(dict.fromkeys([*state.presets, *filterfalse(is_preset_path, _last_read)]))


def find_rules(state: State, reference: str) -> Preset:
    return _among(state.presets, reference) or read_preset(reference)


def as_played(state: State, preset: Preset) -> Preset:
    return find_game(preset.game).as_played(Position(state, find_game), preset)


def preset_for(draft: Draft, reference: str) -> Preset:
    if draft.is_preview and (known := _among(draft.state.presets, reference) or _among(_last_read, reference)):
        return known
    if is_preset_path(reference) and not _among(draft.state.presets, reference):
        draft.before_file()
    # Seeking a name reads no file of the user's, so a preview can tell a wrong one, and show one that ships.
    if draft.is_preview and not is_shipped(find_preset(shipped_name(reference))):
        draft.end_preview(_("The file is read after Enter."))
    return find_rules(draft.state, reference)


def rules_of(preset: Preset) -> Any:
    return msgspec.convert(preset.values, rules_type_of(preset.game))


def title_of(preset: Preset) -> str:
    """A variant with no title of its own is told apart by its name."""
    rules = rules_of(preset)
    title = find_game(preset.game).title_of(rules)
    return (
        title
        if in_language(rules.title) or preset.name == preset.game
        else f"{title} ({local_name(Path(preset.name).stem)})"
    )


def with_settings(preset: Preset, settings: Iterable[tuple[str, str]]) -> Preset:
    """Apply `--set KEY=VALUE`. The key may start with the game's name and a dot."""
    values = preset.values
    for typed, text in settings:
        key = english_key(typed, [preset])
        own_key = key[len(preset.game) + 1 :] if key.casefold().startswith(f"{preset.game}.") else key
        _key, values = with_setting(rules_type_of(preset.game), values, own_key, text)
    return Preset(preset.name, preset.game, values)
