"""What the command line needs for the files that a user names. Every command loads it, so it loads little."""

from pathlib import Path

from gm_tool.storage.files import cause_of, read_lines, reading, user_path

__all__ = ["cause_of", "preset_files", "read_lines", "reading", "user_path"]


def preset_files() -> dict[str, Path]:
    """By the presets' names."""
    from gm_tool.storage.preset_files import named_presets

    return named_presets()
