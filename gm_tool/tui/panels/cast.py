"""The characters on a screen that is turned to tests: counters first, then conditions, then the other stats."""

from collections.abc import Iterator, Sequence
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

LONGEST_NAME = 16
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
    """Two columns, where one would hide someone who is in the scene."""
    if not members:
        yield styled(_("No characters yet."), MUTED)
    if sum(not member.is_offstage for member in members) <= height or height < 1:
        yield from _column(members, width)
        return
    half = (width - GAP) // 2
    for start in range(0, len(members), 2 * height):
        page = members[start : start + 2 * height]
        yield from beside(_column(page[:height], half), _column(page[height:], half), gap=GAP)


def _column(members: Sequence[Member], width: int) -> list[Content]:
    """Counters are never cut: names give way first."""
    names = list(dict.fromkeys(name for member in members for name in member.character.counters))
    counters = columns([_counter(member.character, name) for name in names] for member in members)
    longest = max(4, min(LONGEST_NAME, width - width_of(counters) - 2 * GAP))
    leads = columns([_name(member, longest), row] for member, row in zip(members, counters, strict=True))
    return [
        Content.assemble(lead, " " * GAP, fitted(_rest(member.character), width - lead.cell_length - GAP))
        for member, lead in zip(members, leads, strict=True)
    ]


def _name(member: Member, longest: int) -> Content:
    character = member.character
    sign = ">" if member.is_up else "✗" if character.is_out else " "
    style = ACCENT if member.is_up else MUTED if character.is_out or member.is_offstage else ""
    name = clickable(styled(shorten(character.name, longest), style), f"screen.name({member.who})")
    return Content.assemble((sign, ACCENT), " ", name)


def _counter(character: Character, name: str) -> Content:
    if name not in character.counters:
        return styled("")
    full = f"/{character.full[name]}" if name in character.full else ""
    return Content.assemble(
        styled(f"{name} ", MUTED), styled(f"{character.counters[name]:>2}", STRONG), styled(full, MUTED)
    )


def _rest(character: Character) -> Content:
    conditions = styled(", ".join(condition.label for condition in character.conditions), WARNING)
    return Content(" " * GAP).join(filter(None, [conditions, styled(tell_stats(character.stats), MUTED)]))
