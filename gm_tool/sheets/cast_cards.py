"""A card for each character, with their stats and room for wounds."""

from collections.abc import Callable, Iterator, Sequence

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import WOUNDS
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.vocabulary import means
from gm_tool.core.people.events import tell_stats
from gm_tool.session.views.characters import Character, characters_of
from gm_tool.session.views.view import View
from gm_tool.sheets import markdown
from gm_tool.sheets.pdf import Document, Paper

WOUND_BOXES = 10
MOST_BOXES = 30
"""A larger counter gets a line to write on."""


def cast_of(view: View) -> list[Character]:
    if not view.cast:
        raise Illegal(_("This session has no characters yet. Bring them in with `add`, `extra` or `import`."))
    return characters_of(view)


def cast_document(cast: Sequence[Character], paper: Paper = "a4") -> Document:
    cards = [
        {
            "name": each.name,
            "stats": [[stat, str(value)] for stat, value in each.stats.items() if not _is_boxed(stat, value)],
            "wounds": _wounds(each),
            "counters": [
                {"name": stat, "value": str(value), "boxes": value if 0 < value <= MOST_BOXES else 0}
                for stat, value in each.counters.items()
                if not _is_boxed(stat, value)
            ],
            "conditions": "; ".join(condition.sentence for condition in each.conditions),
        }
        for each in cast
    ]
    labels = {"wounds": _("Wounds"), "conditions": _("Conditions")}
    return Document("cast", paper, title=_("Characters"), cards=cards, labels=labels, wound_boxes=WOUND_BOXES)


def _is_boxed(stat: str, value: int) -> bool:
    """Wounds taken so far are crossed off in the boxes."""
    return means(stat, WOUNDS) and 0 <= value <= WOUND_BOXES


def _wounds(character: Character) -> int:
    stats = {**character.counters, **character.stats}
    return next((value for stat, value in stats.items() if _is_boxed(stat, value)), 0)


def cast_text(cast: Sequence[Character]) -> str:
    return "\n\n".join("\n".join([each.name, *(f"  {line}" for line in _lines(each, str))]) for each in cast) + "\n"


def cast_markdown(cast: Sequence[Character]) -> str:
    blocks = [f"# {_('Characters')}"]
    for each in cast:
        blocks += [f"## {markdown.escape(each.name)}", "\n".join(f"- {line}" for line in _lines(each, markdown.escape))]
    return markdown.document(blocks)


def _lines(character: Character, escape: Callable[[str], str]) -> Iterator[str]:
    if stats := tell_stats({**character.counters, **character.stats}):
        yield escape(stats)
    taken = _wounds(character)
    yield f"{_('Wounds')}: {' '.join('☒' * taken + '☐' * (WOUND_BOXES - taken))}"
    yield f"{_('Conditions')}: {escape('; '.join(each.sentence for each in character.conditions))}".rstrip()
