"""The presets that ship with gm-tool."""
