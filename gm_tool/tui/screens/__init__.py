"""The table screen, and the pages that open over it."""
