"""How the app plays a seat. It is the GM's secret."""

from msgspec import Struct


class Persona(Struct, frozen=True, omit_defaults=True):
    style: str
    limit: int | None = None
