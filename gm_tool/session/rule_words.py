"""A rule's key and value as the GM types and reads them. Presets and saves hold the English ones."""

from collections.abc import Iterable

from gm_tool.core.rules import in_language
from gm_tool.core.state import TABLE_SLOT, Preset
from gm_tool.core.text import shorten, tidy
from gm_tool.core.vocabulary import in_english, local, means
from gm_tool.session.catalogue import rules_type_of
from gm_tool.storage.rule_values import TEXT_KEYS, describe_keys
from gm_tool.storage.yaml_nodes import show_value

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
