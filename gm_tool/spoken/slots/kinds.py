"""The kinds of slot, by the names that the templates give them."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from gm_tool.spoken.line import Line
from gm_tool.spoken.matcher import Fill, Filler, Kind
from gm_tool.spoken.order import Keyword

KINDS: dict[str, Kind] = {}
F = TypeVar("F", bound=Filler)


def slot(sign: str | None = None) -> Callable[[F], F]:
    """Name a kind of slot after its function. With a `sign`, it is only tried in a line that holds that."""

    def register(filler: F) -> F:
        KINDS[filler.__name__] = Kind(filler, sign)
        return filler

    return register


def _listed(name: str, make: Callable[[str], object]) -> Kind:
    """For a list whose phrases each stand for something."""

    def filler(line: Line, start: int) -> Iterator[Fill]:
        return (Fill(end, make(value)) for end, value in line.values_at(start, name))

    return Kind(filler, None)


@slot()
def auto(line: Line, start: int) -> Iterator[Fill]:
    if end := line.end_of(start, "AUTO"):
        yield Fill(end, Keyword("auto"))


KINDS["size"] = _listed("sizes", Keyword)
KINDS["style"] = _listed("styles", Keyword)
KINDS["sheet"] = _listed("sheets", Keyword)
KINDS["kind_of_cards"] = _listed("kinds_of_cards", Keyword)
KINDS["stakes"] = _listed("stakes", str)
KINDS["listing"] = _listed("listings", str)
