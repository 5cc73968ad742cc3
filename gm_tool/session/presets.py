"""Presets by name or path: the session's own copy where it has one, and else the file."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import Any

import msgspec

from gm_tool.core.draft import Draft
from gm_tool.core.language import _
from gm_tool.core.limits import PRESET_BYTES
from gm_tool.core.refusal import Illegal, Refusal
from gm_tool.core.rules import in_language
from gm_tool.core.state import Preset, State
from gm_tool.session.catalogue import CUSTOM, displaces_ours, find_game, rules_type_of
from gm_tool.session.rule_words import english_key
from gm_tool.storage.files import doubt_about, plain_path
from gm_tool.storage.preset_files import (
    find_preset,
    is_own_name,
    is_preset_path,
    is_shipped,
    load_preset,
    named_presets,
)
from gm_tool.storage.rule_values import with_setting
from gm_tool.storage.shipped_presets import called_so, local_name, shipped_names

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


def encoding_doubt(reference: str) -> str:
    """A remark, if the file's encoding had to be guessed."""
    with suppress(Refusal):  # The session may have its own copy under another form of the name.
        return doubt_about(find_preset(shipped_name(reference)), PRESET_BYTES)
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


def preset_for(draft: Draft, reference: str) -> Preset:
    if draft.is_preview and (known := _among(draft.state.presets, reference) or _among(_last_read, reference)):
        return known
    if is_preset_path(reference) and not _among(draft.state.presets, reference):
        draft.before_file()
    # Seeking a name reads no file of the user's, so a preview can tell a wrong one, and show one that ships.
    if draft.is_preview and not is_shipped(find_preset(shipped_name(reference))):
        draft.curtain(_("The file is read after Enter."))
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
