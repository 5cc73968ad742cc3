"""Phones, as the GM's screen sees them. Only `command` is imported before they are asked for."""
