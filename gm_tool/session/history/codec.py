"""Events and snapshots as JSON."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from gm_tool.catalogue.games import find_game
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, Refusal
from gm_tool.core.model.event import Event
from gm_tool.core.model.state import Part, State
from gm_tool.session.history.migrations import migrate

S = TypeVar("S", bound=msgspec.Struct)


def kinds_of(base: type[S]) -> Iterator[type[S]]:
    """Every tagged kind of event or part that has been loaded."""
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)


@cache
def _tagged(base: type[S], tag: str) -> type[S]:
    if base is Part or "." in tag:
        find_game(tag.partition(".")[0])  # Importing a game makes its kinds of event known.
    for kind in kinds_of(base):
        if kind.__struct_config__.tag == tag:
            return kind
    raise msgspec.ValidationError(tag)


def _convert(stored: dict[str, Any], base: type[S]) -> S:
    converted: S = msgspec.convert(stored, _tagged(base, str(stored.get("type"))), str_keys=True)
    return converted


def encode_events(events: Sequence[Event]) -> str:
    return msgspec.json.encode(events).decode()


def stored_events(events: Sequence[Event]) -> list[dict[str, Any]]:
    """As plain values, for an event that holds others."""
    return msgspec.json.decode(encode_events(events), type=list[dict[str, Any]])


def events_from(stored: list[dict[str, Any]]) -> list[Event]:
    return [_convert(migrate(each), Event) for each in stored]


def decode_events(text: str) -> list[Event]:
    try:
        return events_from(msgspec.json.decode(text, type=list[dict[str, Any]]))
    except (msgspec.DecodeError, Refusal) as error:
        problem = _("This save needs a newer gm-tool, or a game that is not installed ({detail}).", detail=error)
        raise FileProblem(problem) from error


def encode_state(state: State) -> bytes:
    return msgspec.json.encode(state)


def _parts(stored: dict[str, Any]) -> dict[str, Part]:
    return {tag: _convert(part, Part) for tag, part in stored.items()}


def decode_state(snapshot: bytes) -> State | None:
    """None unless it reads back exactly, as it will not if another version gave the state another shape."""
    try:
        state = msgspec.json.decode(snapshot, type=State)
        tables = {
            number: replace(table, parts=_parts(table.parts), side_parts=_parts(table.side_parts))
            for number, table in state.tables.items()
        }
        state = replace(state, tables=tables, side_parts=_parts(state.side_parts))
    except (msgspec.DecodeError, Refusal):
        return None
    return state if encode_state(state) == snapshot else None
