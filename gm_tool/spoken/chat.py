"""A player's own words, pasted from a chat or passed on by a bot. The name must be given in full."""

import re
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.limits import NAME
from gm_tool.core.language.refusal import Forbidden
from gm_tool.core.language.text import QUOTES, fold, matching, shorten, tidy
from gm_tool.core.language.vocabulary import keyword, means
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import State

SAYS = keyword("says, said, shouts, whispers, yells, exclaims, asks, replies, answers, mutters, declares, announces")
_OPENING, _CLOSING = "".join(QUOTES), "".join(QUOTES.values())
# The words reach to the last quotation mark, so that nothing inside them can pass for a command of the GM's.
_PASTED = (
    rf"(?:\[[^\]]{{1,24}}\] ?)?(?P<name>[^;{_OPENING}]{{1,{NAME}}}?) (?P<verb>\w+) ?[,:]? ?"
    rf"[{_OPENING}](?P<words>.*)[{_CLOSING}][.!]?"
)


class Said(NamedTuple):
    name: str
    words: str


def pasted(line: str) -> Said | None:
    """`Anna says, "call"`, perhaps after the time in square brackets."""
    found = re.fullmatch(_PASTED, tidy(line))
    return Said(found["name"], found["words"]) if found and means(found["verb"], SAYS) else None


def relayed(state: State, line: str) -> Said:
    """`Anna: call`. A name may hold a colon itself."""
    line = tidy(line)
    colons = [place for place, letter in enumerate(line[: NAME + 4]) if letter == ":"]
    if not colons:
        raise Forbidden(_("Each line is a player's own move, written `NAME: MOVE`."))
    splits = [Said(line[:place].strip(), line[place + 1 :]) for place in colons]
    splits += [Said(name[1:-1], words) for name, words in splits if name[:1] in QUOTES and name[-1] in _CLOSING]
    return next((said for said in splits if called(state, said.name) is not None), splits[0])


def called(state: State, name: str) -> PersonId | None:
    ids = {person.name: who for who, person in state.people.items()}
    found = [each for each in matching(name, ids) if fold(each) == fold(name)]
    return ids[found[0]] if len(found) == 1 else None


def speaker(state: State, said: Said) -> PersonId:
    if (who := called(state, said.name)) is None:
        raise Forbidden(
            _("No player is called {name}. In a chat, a name counts only in full.", name=shorten(said.name))
        )
    return who
