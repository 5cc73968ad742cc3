"""The characters as they stand, and the tasks still open: for the ledger, and for cards to print."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _p
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Person
from gm_tool.core.model.scene import Condition
from gm_tool.session.views.view import View


class Character(Struct, frozen=True):
    name: str
    counters: dict[str, int]
    """The stats that the rules change or watch, such as life, and then those that the GM has adjusted."""
    full: dict[str, int]
    """What those counters were last set to, where that is above 0."""
    stats: dict[str, int]
    """All the others."""
    conditions: tuple[Condition, ...]
    is_extra: bool
    is_out: bool

    def reading(self, counter: str) -> str:
        """`5/8`, for a counter that has a full value."""
        value = self.counters[counter]
        return f"{value}/{self.full[counter]}" if counter in self.full else str(value)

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


def characters_by_id(view: View) -> dict[PersonId, Character]:
    """The scene's come first, in the order of their turns; then heroes, then extras. The out go last in each part."""
    adjusted = (stat for person in view.cast.values() for stat in person.adjusted)
    counters, out = dict.fromkeys([*view.side_data.get("counters", ()), *adjusted]), set(view.side_data.get("out", ()))
    cast = {who: _character(person, counters, person.name in out) for who, person in view.cast.items()}
    order = sorted(view.scene.order if view.scene else (), key=lambda who: cast[who].is_out)
    others = sorted(cast, key=lambda who: (cast[who].is_out, _rank(view.cast[who])))
    return {who: cast[who] for who in (*order, *others)}


def characters_of(view: View) -> list[Character]:
    """Heroes, extras, and last those who are out."""
    return list(characters_by_id(replace(view, scene=None)).values())


def _rank(person: Person) -> int:
    """An imported cast may be long, so those of it who are not at a table follow the extras."""
    return 1 if person.is_extra else 0 if person.seated else 2


def _character(person: Person, counters: Collection[str], is_out: bool) -> Character:
    return Character(
        person.name,
        {stat: person.stats[stat] for stat in counters if stat in person.stats},
        {stat: value for stat, value in person.full_stats.items() if stat in counters and value > 0},
        {stat: value for stat, value in person.stats.items() if stat not in counters},
        person.conditions,
        person.is_extra,
        is_out,
    )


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
