"""The panels of the table screen, one a file."""
