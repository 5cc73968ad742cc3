"""The games, presets and commands that can be named, whether they ship or are the user's own."""
