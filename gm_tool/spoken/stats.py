"""Which stat a word names."""

from collections.abc import Collection
from functools import lru_cache

from gm_tool.core.language.declension import plain_forms
from gm_tool.core.language.refusal import choose
from gm_tool.core.language.text import fold, matching
from gm_tool.spoken.lexicon import as_written, lexicon
from gm_tool.spoken.line import Line


@lru_cache(maxsize=1024)
def usual_stat(typed: str) -> str | None:
    """A stat that many games have, undeclined."""
    if lexicon().is_listed(typed, "usual_stats"):
        return typed
    forms = plain_forms(fold(typed))
    return next((name for name in as_written("usual_stats") if fold(name) in forms), None)


def is_stat(line: Line, place: int) -> bool:
    forms = plain_forms(line.keys[place])
    return any(fold(name) in forms for name in line.stat_names) or usual_stat(line.words[place].text) is not None


def life_among(stats: Collection[str]) -> str | None:
    """The one stat that counts someone's life."""
    lives = [stat for stat in stats if lexicon().is_listed(stat, "life")]
    return lives[0] if len(lives) == 1 else None


def known_stat(line: Line, own: Collection[str], typed: str, is_change: bool, by_beginning: bool = False) -> str | None:
    """Their own come first, and a stat in full before a beginning. Lost `hp` come off a `life` that they have."""
    for stats in (own, line.stat_names):
        if found := [stat for stat in stats if fold(stat) == fold(typed)]:
            return found[0]
    for stats in (own, line.stat_names):
        if by_beginning and matching(typed, stats):
            return choose(typed, stats, "")
        if found := [stat for stat in stats if fold(stat) in plain_forms(fold(typed))]:
            return found[0]
    usual = usual_stat(typed)
    return (is_change and usual and lexicon().is_listed(usual, "life") and life_among(own)) or usual
