"""Commands for a character's numbers."""

from gm_tool.core.command import Command, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.language import _, mark
from gm_tool.core.limits import check_name_length
from gm_tool.core.people.events import StatsSet, tell_stats
from gm_tool.core.people.names import read_person
from gm_tool.core.refusal import Malformed
from gm_tool.core.text import fold
from gm_tool.core.vocabulary import keyword
from gm_tool.core.words import Words


def set_stats(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words)
    known = draft.state.people[who].stats
    if not words:
        draft.answer(f"{draft.name(who)}: {tell_stats(known) or _('no stats yet')}.")
        return
    spelled = {fold(stat): stat for stat in known}
    stats = {}
    while words:
        word = words.take(_("a stat"))
        if word.number is not None:
            raise Malformed(_("A stat's name comes before its number."))
        stat = spelled.setdefault(fold(word.text), check_name_length(word.text))
        stats[stat] = words.number(_("a number"))
        words.accept(",")
    draft.emit(StatsSet(who, stats))


COMMANDS = (
    Command(
        keyword("stat"),
        set_stats,
        Topic.PEOPLE,
        mark("stat NAME [KEY N…]"),
        mark("Set traits, skills, ZSA or PO, or show them. The stat `mod` modifies each test."),
        mark("stat Anna strength 6 climb 3"),
    ),
)
