"""A card for each character, with their stats and things, and room for wounds."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.keywords import WOUNDS
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.vocabulary import means
from gm_tool.core.people.dues import tell_items
from gm_tool.core.people.events import tell_stats
from gm_tool.session.views.characters import Character, characters_of
from gm_tool.session.views.view import View
from gm_tool.sheets import markdown
from gm_tool.sheets.pdf import Document, Paper

WOUND_BOXES = 10
MOST_BOXES = 30
"""A larger counter gets a line to write on."""


class Card(Struct, frozen=True):
    character: Character
    items: tuple[str, ...]
    worth: dict[str, int]
    details: dict[str, str]

    @property
    def things(self) -> str:
        return ", ".join(tell_items(self.items, self.worth))


def cast_of(view: View, with_details: bool = False) -> list[Card]:
    if not view.cast:
        raise Illegal(_("This session has no characters yet. Bring them in with `add`, `extra` or `import`."))
    people = {person.name: person for person in view.cast.values()}
    cards = []
    for character in characters_of(view):
        person = people[character.name]
        cards.append(Card(character, person.items, person.worth_held, person.details if with_details else {}))
    return cards


def cast_document(cast: Sequence[Card], paper: Paper = "a4") -> Document:
    labels = {"wounds": _("Wounds"), "conditions": _("Conditions"), "things": _p("ledger", "Things")}
    cards = list(map(_printed, cast))
    return Document("cast", paper, title=_("Characters"), cards=cards, labels=labels, wound_boxes=WOUND_BOXES)


def _printed(card: Card) -> dict[str, object]:
    character = card.character
    return {
        "name": character.name,
        "stats": [[stat, str(value)] for stat, value in character.stats.items() if not _is_boxed(stat, value)],
        "wounds": _wounds(character),
        "counters": [
            {"name": stat, "value": str(value), "boxes": value if 0 < value <= MOST_BOXES else 0}
            for stat, value in character.counters.items()
            if not _is_boxed(stat, value)
        ],
        "conditions": "; ".join(condition.sentence for condition in character.conditions),
        "things": card.things,
        "details": list(card.details.items()),
    }


def _is_boxed(stat: str, value: int) -> bool:
    """Wounds taken so far are crossed off in the boxes."""
    return means(stat, WOUNDS) and 0 <= value <= WOUND_BOXES


def _wounds(character: Character) -> int:
    stats = {**character.counters, **character.stats}
    return next((value for stat, value in stats.items() if _is_boxed(stat, value)), 0)


def cast_text(cast: Sequence[Card]) -> str:
    return "\n\n".join(map(_card_text, cast)) + "\n"


def _card_text(card: Card) -> str:
    return "\n".join([card.character.name, *(f"  {line}" for line in _lines(card, str))])


def cast_markdown(cast: Sequence[Card]) -> str:
    blocks = [f"# {_('Characters')}"]
    for each in cast:
        blocks.append(f"## {markdown.escape(each.character.name)}")
        blocks.append("\n".join(f"- {line}" for line in _lines(each, markdown.escape)))
    return markdown.document(blocks)


def _lines(card: Card, escape: Callable[[str], str]) -> Iterator[str]:
    character = card.character
    if stats := tell_stats({**character.counters, **character.stats}):
        yield escape(stats)
    taken = _wounds(character)
    yield f"{_('Wounds')}: {' '.join('☒' * taken + '☐' * (WOUND_BOXES - taken))}"
    yield f"{_('Conditions')}: {escape('; '.join(each.sentence for each in character.conditions))}".rstrip()
    if card.things:
        yield f"{_p('ledger', 'Things')}: {escape(card.things)}"
    yield from (escape(f"{key}: {text}") for key, text in card.details.items())
