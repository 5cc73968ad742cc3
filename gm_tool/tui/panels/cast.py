"""The characters on a screen that is turned to tests: counters first, then conditions, then the other stats."""

from collections.abc import Iterator, Sequence
from string import digits
from typing import NamedTuple

from textual.content import Content

from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import shorten
from gm_tool.core.model.hand import PersonId
from gm_tool.core.people.events import tell_stats
from gm_tool.session.views.characters import Character, characters_by_id
from gm_tool.session.views.view import View
from gm_tool.tui.drawing.text import ACCENT, MUTED, STRONG, WARNING, beside, columns, fitted, styled, width_of
from gm_tool.tui.widgets.buttons import clickable

SHORTEST_NAME, LONGEST_NAME = 6, 16
ROOM_FOR_CONDITIONS = 10
MOST_IN_ONE_COLUMN = 10
GAP = 2


class Member(NamedTuple):
    who: PersonId
    character: Character
    is_up: bool
    is_offstage: bool


def members_of(view: View) -> list[Member]:
    order, turn = (view.scene.order, view.scene.turn) if view.scene else ((), None)
    return [
        Member(who, character, who == turn, bool(order) and who not in order)
        for who, character in characters_by_id(view).items()
    ]


def height_for(members: Sequence[Member]) -> int:
    onstage = sum(not member.is_offstage for member in members)
    return max(1, min(len(members), MOST_IN_ONE_COLUMN), min(onstage + 1, 2 * MOST_IN_ONE_COLUMN) // 2)


def member_lines(members: Sequence[Member], width: int, height: int) -> Iterator[Content]:
    """Two columns, where one would hide someone who is in the scene, or where two would show everyone."""
    if not members:
        yield styled(_("No characters yet."), MUTED)
    onstage = sum(not member.is_offstage for member in members)
    if height < 1 or not (onstage > height or height < len(members) <= 2 * height):
        yield from _column(members, width)
        return
    half = (width - GAP) // 2
    for start in range(0, len(members), 2 * height):
        page = members[start : start + 2 * height]
        cells = _column(page, half)
        yield from beside(cells[:height], cells[height:], gap=GAP)


def _column(members: Sequence[Member], width: int) -> list[Content]:
    """As the room shrinks, the counters lose their labels, and then names are cut. The first counter always stays."""
    longest = min(LONGEST_NAME, max((len(member.character.name) for member in members), default=0))
    room = width - 2 * GAP
    counters = _counters(members, is_brief=False)
    if width_of(counters) > room - longest - ROOM_FOR_CONDITIONS:
        counters = _counters(members, is_brief=True)
    longest = max(SHORTEST_NAME, min(longest, room - width_of(counters) - len(" !")))
    leads = columns([_name(member, longest), row] for member, row in zip(members, counters, strict=True))
    return [
        fitted(Content(" ").join([lead, _rest(member.character, width - lead.cell_length - 1)]), width)
        for member, lead in zip(members, leads, strict=True)
    ]


def _counters(members: Sequence[Member], is_brief: bool) -> list[Content]:
    names = list(dict.fromkeys(name for member in members for name in member.character.counters))
    labels = ["", *(name[0] for name in names[1:])] if is_brief else [f"{name} " for name in names]
    rows = (
        [_counter(member.character, name, label) for name, label in zip(names, labels, strict=False)]
        for member in members
    )
    return columns(rows, gap=1 if is_brief else GAP)


def _name(member: Member, longest: int) -> Content:
    character = member.character
    sign = ">" if member.is_up else "✗" if character.is_out else " "
    style = ACCENT if member.is_up else MUTED if character.is_out or member.is_offstage else ""
    name = clickable(styled(_shortened(character.name, longest), style), f"screen.name({member.who})")
    return Content.assemble((sign, ACCENT), " ", name)


def _shortened(name: str, longest: int) -> str:
    """An extra keeps the number that tells it from the others."""
    kind = name.rstrip(digits)
    number = name[len(kind) :][-3:]
    return name if len(name) <= longest else shorten(kind, longest - len(number)) + number


def _counter(character: Character, name: str, label: str) -> Content:
    if name not in character.counters:
        return styled("")
    places = 1 if len(label) == 1 else 2
    full = f"/{character.full[name]}" if name in character.full else ""
    return Content.assemble(
        styled(label, MUTED), styled(f"{character.counters[name]:>{places}}", STRONG), styled(full, MUTED)
    )


def _rest(character: Character, width: int) -> Content:
    """With no room for words, a mark says that there is a condition."""
    if width < ROOM_FOR_CONDITIONS:
        return styled("!" if character.conditions else "", WARNING)
    conditions = styled(", ".join(condition.label for condition in character.conditions), WARNING)
    rest = Content(" " * GAP).join(filter(None, [conditions, styled(tell_stats(character.stats), MUTED)]))
    return rest.pad_left(1)
