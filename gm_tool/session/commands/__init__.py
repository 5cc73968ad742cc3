"""The command language: running a line, and the commands that need the session or its files."""
