"""Commands for a character's numbers."""

from collections.abc import Container, Iterable

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import ALL, STAT
from gm_tool.core.language.limits import check_amount, check_name_length
from gm_tool.core.language.refusal import Malformed
from gm_tool.core.language.text import fold, quoted, shorten, signed, typable
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.people.belongings import read_person_or_all
from gm_tool.core.people.events import StatsSet, tell_stats
from gm_tool.core.people.names import read_person

ADJUST = keyword("adjust")


class Adjusted(Event, frozen=True, tag="adjusted"):
    who: PersonId
    amounts: dict[str, int]

    def apply(self, state: State) -> State:
        person = state.people[self.who]
        sums = {stat: person.stats.get(stat, 0) + amount for stat, amount in self.amounts.items()}
        adjusted = tuple(dict.fromkeys([*person.adjusted, *sums]))
        return state.with_person(self.who, stats={**person.stats, **sums}, adjusted=adjusted)

    def tell(self, position: Position) -> str:
        stats = position.state.people[self.who].stats
        told = (tell_change(stat, stats[stat] - amount, stats[stat]) for stat, amount in self.amounts.items())
        return f"{position.name(self.who)}: {', '.join(told)}."


def tell_change(stat: str, before: int, after: int) -> str:
    return f"{stat} {before} → {after}"


def read_stats(words: Words, known: Iterable[str]) -> dict[str, int]:
    """Names and numbers in turn, to the end. A name is spelled as among the `known`, if it is there."""
    spelled = {fold(stat): stat for stat in known}
    stats = {}
    while words:
        word = _take_stat(words, spelled)
        stat = spelled.setdefault(fold(word.text), check_name_length(word.text))
        stats[stat] = words.number(_("a number"))
        words.accept(",")
    return stats


def _take_stat(words: Words, known: Container[str]) -> Word:
    """A new name of several words needs quotes, since `strength agility 6` may as well lack a number."""
    if words.at_number():
        raise Malformed(_("A stat's name comes before its number."))
    count = next((n for n, word in enumerate(words.left) if word.number is not None or word.is_punctuation), 0)
    if count < 2 or words.left[count].is_punctuation:
        return words.take(_("a stat"))
    name = words.joined(count)
    if fold(name.text) not in known:
        said = _("A new stat of several words goes in quotes: {name}.", name=quoted(shorten(name.text)))
        raise Malformed(said).offering(quoted(name.text), span=name.span)
    words.cut(count)
    return name


def _owners_words(words: Words) -> Words:
    """In `stat Darth Nox 6`, Nox is the stat."""
    is_one_word = len(words.left) > 2 and words.left[2].number is not None
    return words.cut(1) if is_one_word else words


def set_stats(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, _owners_words(words))
    known = draft.state.people[who].stats
    if not words:
        draft.answer(f"{draft.name(who)}: {tell_stats(known) or _('no stats yet')}.")
        return
    with_signs = {
        fold(stat.text)
        for stat, number in zip(words.left, words.left[1:], strict=False)
        if number.number is not None and not number.text.isdigit()
    }
    stats = read_stats(words, (*(stat for stat in draft.state.stat_names if " " in stat), *known))
    draft.emit(StatsSet(who, stats))
    if doubtful := {stat: value for stat, value in stats.items() if fold(stat) in with_signs}:
        draft.answer(_not_added(draft.name(who), doubtful, known))


def _not_added(name: str, stats: dict[str, int], before: dict[str, int]) -> str:
    """A number with a sign may have been meant as a change."""
    changes = " ".join(f"{typable(stat)} {signed(value)}" for stat, value in stats.items())
    old = tell_stats({stat: before[stat] for stat in stats if stat in before})
    said = _("Before: {stats}.", stats=old) if old else ""
    cure = _(
        "That sets it. To add instead, `undo` and write `{line}`.", line=f"{local(ADJUST)} {typable(name)} {changes}"
    )
    return f"{said} {cure}".strip()


def adjust(draft: Draft, words: Words) -> None:
    people = read_person_or_all(draft.state, _owners_words(words))
    words.expect(_("a stat"))
    for who in people:
        known = draft.state.people[who].stats
        amounts = read_stats(words.copy(), (*draft.state.stat_names, *known))
        for stat, amount in amounts.items():
            check_amount(known.get(stat, 0) + amount)
        draft.emit(Adjusted(who, amounts))


COMMANDS = (
    Command(
        STAT,
        set_stats,
        Topic.PEOPLE,
        mark("stat NAME [KEY N…]"),
        mark("Set traits, skills, ZSA or PO, or show them. The stat `mod` modifies each test."),
        mark("stat Anna strength 6 climb 3"),
        takes=("name", "stat"),
    ),
    Command(
        ADJUST,
        adjust,
        Topic.SCENES,
        mark("adjust NAME|all KEY ±N"),
        mark("Add to a stat, from 0 if it is new. `Anna life -3` does the same."),
        mark("adjust Anna life -3"),
        keywords=(ALL,),
        takes=("name", "stat"),
    ),
)
