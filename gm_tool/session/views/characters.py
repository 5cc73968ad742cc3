"""The characters as they stand, and the tasks still open: for the ledger, and for cards to print."""

from collections.abc import Collection

from msgspec import Struct

from gm_tool.core.language.catalog import _p
from gm_tool.core.model.scene import Condition
from gm_tool.session.views.view import View


class Character(Struct, frozen=True):
    name: str
    counters: dict[str, int]
    """The stats that the rules change or watch, such as life."""
    stats: dict[str, int]
    """All the others."""
    conditions: tuple[Condition, ...]
    is_extra: bool
    is_out: bool

    @property
    def troubles(self) -> str:
        """Whether they are out, and their conditions."""
        # Translators: said of a character who has lost their turns in a scene.
        out = [_p("character", "out")] if self.is_out else []
        return "; ".join([*out, *(condition.sentence for condition in self.conditions)])


class OpenTask(Struct, frozen=True):
    name: str
    gained: int
    need: int


def characters_of(view: View) -> list[Character]:
    counters, out = view.side_data.get("counters", ()), set(view.side_data.get("out", ()))
    return [
        Character(
            person.name,
            {stat: person.stats[stat] for stat in counters if stat in person.stats},
            {stat: value for stat, value in person.stats.items() if stat not in counters},
            person.conditions,
            person.is_extra,
            person.name in out,
        )
        for person in view.cast.values()
    ]


def characters_in_play(view: View, tested: Collection[str]) -> list[Character]:
    """On a card evening, only those who were `tested` or are under a condition: a cast list alone brings nobody in."""
    is_story = not view.shows_cards or view.scene is not None
    return [
        each
        for each in characters_of(view)
        if is_story or each.conditions or each.is_extra or (each.name in tested and (each.stats or each.counters))
    ]


def open_tasks(view: View) -> list[OpenTask]:
    tasks = view.side_data.get("tasks", ())
    return [OpenTask(task["name"], task["gained"], task["need"]) for task in tasks if not task["done"]]
