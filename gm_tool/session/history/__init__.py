"""The saved lines of an evening: replaying them, telling them as a log, and taking them back."""
