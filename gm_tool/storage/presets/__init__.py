"""Presets and NPCs' styles as YAML files."""
