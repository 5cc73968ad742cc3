"""The engine of steps and zones, on which every table game that is written in YAML is played."""
