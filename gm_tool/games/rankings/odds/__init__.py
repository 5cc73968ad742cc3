"""The chances of hands, in any ranking."""
