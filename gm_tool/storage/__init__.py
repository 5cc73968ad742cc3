"""Files: saves, presets and cast lists. Knows their form, and nothing of the games."""
