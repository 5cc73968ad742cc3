"""Reading and wording a STAKE: `N chips`, `N wishes`, `"item"` or `wish "text"`, or several of them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from gm_tool.core.language.catalog import _, _n, and_list
from gm_tool.core.language.keywords import AND, WISH
from gm_tool.core.language.refusal import Ambiguous
from gm_tool.core.language.text import quoted
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.language.words import Words
from gm_tool.core.model.debt import Due
from gm_tool.core.model.hand import Thing
from gm_tool.core.model.position import chips, wishes
from gm_tool.core.people.names import at_thing, read_thing

# Translators: every form that may follow a number, as in `owe Anna Boris 5 chips`.
OF_CHIPS = keyword("chips, chip")
# Translators: every form that may follow a number, as in `owe Anna Boris 2 wishes`.
OF_WISHES = keyword("wishes, wish")
DUE_WORDS = (OF_CHIPS, WISH)
"""For completion. `wish` is also a form of OF_WISHES, so it does for a count as well as for a text."""


def read_due(words: Words, bare_is_wishes: bool = True) -> Due:
    """It leaves whatever follows. A number with no unit is refused as ambiguous, unless `bare_is_wishes`."""
    due = _read_one(words, bare_is_wishes)
    while _goes_on(words):
        words.accept(",", AND)
        due += _read_one(words, bare_is_wishes)
    return due


def _goes_on(words: Words) -> bool:
    rest = words.copy()
    if not rest.accept(",", AND):
        return False
    if rest.at_number():
        rest.cut(1)
        return rest.at(OF_CHIPS, OF_WISHES) is not None
    return at_thing(rest)


def _read_one(words: Words, bare_is_wishes: bool) -> Due:
    if at_thing(words):
        return Due.of(read_thing(words))
    span = words.left[0].span if words else None
    count = words.amount(_("a number of chips or wishes, or a thing in quotes"))
    if words.accept(OF_CHIPS):
        return Due(chips=count)
    if words.accept(OF_WISHES) or bare_is_wishes:
        return Due(wishes=count)
    said = _("Say which: `{chips}` or `{wishes}`.", chips=chips(count), wishes=wishes(count))
    raise Ambiguous(said).offering(chips(count), wishes(count), span=span)


def due_parts(due: Due) -> list[str]:
    """In words, with one part for each count, described wish and item."""
    return [
        *([wishes(due.wishes)] if due.wishes else []),
        *(Thing(text, wish=True).label for text in due.described),
        *([chips(due.chips)] if due.chips else []),
        *map(quoted, due.things),
    ]


def tell_due(due: Due) -> str:
    return and_list(due_parts(due))


def tell_total(dues: Iterable[Due]) -> str:
    """Counts alone, as in `3 wishes, 20 chips, 1 thing`."""
    total = sum(dues, Due())
    counts = [
        *([wishes(total.wishes_in_all)] if total.wishes_in_all else []),
        *([chips(total.chips)] if total.chips else []),
        *([_n("{count} thing", "{count} things", len(total.things))] if total.things else []),
    ]
    return ", ".join(counts)


def tell_items(items: Iterable[str], worth: Mapping[str, int]) -> list[str]:
    """For a list of belongings, as in `rope ×2` and `pistol (worth 20)`."""
    told = []
    for item, count in Counter(items).items():
        counted = item if count == 1 else f"{item} ×{count}"
        told.append(_("{thing} (worth {worth})", thing=counted, worth=worth[item]) if item in worth else counted)
    return told


def typed_due(due: Due) -> str:
    """As `read_due` reads it, in the user's language."""
    described = (f"{local(WISH)} {quoted(text)}" for text in due.described)
    return ", ".join([*due_parts(Due(due.wishes, chips=due.chips, things=due.things)), *described])
