"""The names that a preset gives to stats, actions and difficulties, beside those that the table uses.

The shipped example is written in English. Its words have a form in each language, so that `life` is also `życie`.
"""

from collections.abc import Collection, Iterable
from functools import cache

from gm_tool.core.language.catalog import languages, speaking
from gm_tool.core.language.keywords import WOUNDS
from gm_tool.core.language.text import fold, matching
from gm_tool.core.language.vocabulary import forms_in, keyword, local, spellings

STATS = (keyword("life"), WOUNDS, keyword("strength"), keyword("agility"))
ACTIONS = (keyword("attack"), keyword("shoot"), keyword("climb"))
TRANSLATED = (*STATS, *ACTIONS, keyword("easy"), keyword("normal"), keyword("hard"))


def shown(name: str) -> str:
    return local(name) if name in TRANSLATED else name


def forms(name: str) -> tuple[str, ...]:
    """A GM who calls an action `atak` also gets `atakuje`."""
    if name in TRANSLATED:
        return spellings(name)
    return (name, *spellings(english)) if (english := _actions_by_name().get(fold(name))) else (name,)


@cache
def _actions_by_name() -> dict[str, str]:
    return {fold(forms_in(action, language)[0]): action for action in ACTIONS for language in languages()}


def spelled(name: str, stats: Collection[str]) -> str | None:
    """The one of a character's stats that a preset means by this name."""
    if name in stats:
        return name
    by_fold = {fold(stat): stat for stat in stats}
    return next((by_fold[fold(form)] for form in forms(name) if fold(form) in by_fold), None)


def spelled_anew(name: str, stats: Collection[str]) -> str:
    """The same for a stat that may be new: it then takes the language of the others."""
    if known := spelled(name, stats):
        return known
    folded = set(map(fold, stats))
    for language in languages():
        with speaking(language):
            if any(fold(local(stat)) in folded for stat in STATS):
                return shown(name)
    return name


def meant(typed: str, names: Iterable[str], in_full: bool = False) -> list[str]:
    """The preset's names that `typed` spells, or else begins, in any language."""
    names = list(names)
    by_form = {form: name for name in names for form in forms(name)} | {name: name for name in names}
    found = (form for form in matching(typed, by_form) if not in_full or fold(form) == fold(typed))
    return list(dict.fromkeys(by_form[form] for form in found))
