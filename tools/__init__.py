"""Scripts for developers. Run them as `python -m tools.NAME`."""
