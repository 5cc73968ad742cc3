"""A form that stands for one command line."""

from collections.abc import Callable, Mapping

from msgspec import Struct


class Field(Struct, frozen=True):
    key: str
    value: str = ""
    hint: str = ""
    choices: tuple[str, ...] = ()
    """Values to complete."""
    switch: bool = False
    """A switch's value is empty while it is off."""


class FormRow(Struct, frozen=True):
    label: str
    fields: tuple[Field, ...]


class Form(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]
    rows: tuple[FormRow, ...]
    """Each has a field for every column, or a single one. Tab goes through them row by row."""
    line: Callable[[Mapping[str, str]], str]
    """The command for these values, by key."""
