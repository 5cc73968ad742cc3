"""Stored events of older formats, brought to today's shape as they are read. No other module knows those shapes.

A field that an old event lacks takes its default, so an event with no `at` is the first table's.
"""

from collections.abc import Callable
from typing import Any

Stored = dict[str, Any]


def _imported(event: Stored) -> Stored:
    """In format 1 a flag said that imported people had no seat. Now they have no table."""
    added = [{key: value for key, value in person.items() if key != "has_seat"} for person in event["added"]]
    return {**event, "added": added}


_BY_TAG: dict[str, Callable[[Stored], Stored]] = {"imported": _imported}


def _with_table(event: Stored) -> Stored:
    """Format 2 had `table` for `at`, and one test and one scene for the whole event. Those go to the first table."""
    rest = {key: value for key, value in event.items() if key != "table"}
    return rest if str(event.get("type")).startswith("pressure.") else {**rest, "at": event["table"]}


def migrate(event: Stored) -> Stored:
    if "table" in event:
        event = _with_table(event)
    convert = _BY_TAG.get(str(event.get("type")))
    return convert(event) if convert else event
