"""The GM's details about people, and finding a person, a thing or a detail."""

from collections.abc import Iterator

from gm_tool.core.language.catalog import _, _n, mark
from gm_tool.core.language.declension import plain_forms, words_of
from gm_tool.core.language.refusal import Illegal, OverLimit, suggestion
from gm_tool.core.language.text import fold, quoted
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.people.events import DetailSet, tell_debt
from gm_tool.core.people.names import LONGEST_THING, read_person, same_text

DETAIL = keyword("detail")
FIND = keyword("find")
MOST_FOUND = 12


def detail(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words, spare=2 if len(words.left) > 2 else 0)
    key = _read_key(draft, words)
    words.accept(":", "=")
    words.expect(_("the text"))
    text = words.rest()
    if not text and key not in draft.state.people[who].details:
        raise Illegal(_("{name} has no detail called {key}.", name=draft.name(who), key=quoted(key)))
    draft.emit(DetailSet(who, key, text))


def _read_key(draft: Draft, words: Words) -> str:
    """A key that is in use keeps its spelling, and needs no quotes even if it is several words."""
    known = dict.fromkeys(key for person in draft.state.people for key in person.details)
    longest = max((len(key.split()) for key in known), default=1)
    for count in range(min(longest, len(words.left) - 1), 1, -1):
        if key := same_text(words.joined(count).text, known):
            words.cut(count)
            return key
    typed = words.take(_("what the detail is called, such as `faction`")).text
    if len(typed) > LONGEST_THING:
        raise OverLimit(_("A detail's name has at most {limit} characters.", limit=LONGEST_THING))
    return same_text(typed, known) or typed


def find(draft: Draft, words: Words) -> None:
    sought = words.text(_("a name, a thing or a detail"))
    found = [*_found_among_people(draft, sought), *map(Narration, _found_elsewhere(draft, sought))]
    if not found:
        known = [text for person in draft.state.people for text in (person.name, *person.items)]
        raise Illegal(_("No person, thing or detail fits {text}.", text=quoted(sought)), suggestion(sought, known))
    for each in found[:MOST_FOUND]:
        draft.answer(each)
    if (more := len(found) - MOST_FOUND) > 0:
        draft.answer(_n("{count} more fits. Type more of it.", "{count} more fit. Type more of it.", more))


def _fits(sought: str, text: str) -> bool:
    """Whether each word that is sought begins a word of the text, or is a declined form of one."""
    wanted, own = words_of(sought), words_of(text)
    if not wanted:
        return fold(sought) == fold(text)
    return all(any(each.startswith(word) or each in plain_forms(word) for each in own) for word in wanted)


def _found_among_people(position: Position, sought: str) -> Iterator[Narration]:
    """Those who are called so come first. What a detail says is for the GM alone."""
    people = position.state.people
    for who, person in sorted(people.items(), key=lambda each: not _fits(sought, each[1].name)):
        things = [quoted(item) for item in dict.fromkeys(person.items) if _fits(sought, item)]
        details = [f"{key}: {text}" for key, text in person.details.items() if _fits(sought, f"{key} {text}")]
        if things or details or _fits(sought, person.name):
            has = _("{name} has {things}.", name=person.name, things=", ".join(things)) if things else ""
            aside = f"{person.name} · {'; '.join(details)}" if details else ""
            yield Narration(f"{has} {_whereabouts(position, who)}".strip(), aside=aside)


def _whereabouts(position: Position, who: PersonId) -> str:
    state, person = position.state, position.state.people[who]
    if person.table is None:
        return _("{name} has no seat.", name=person.name)
    table = state.tables[person.table]
    seat = table.seats.index(who) + 1
    if len(state.tables) > 1:
        said = _("{name} has seat {seat} at table {table}.", name=person.name, seat=seat, table=table.name)
    else:
        said = _("{name} has seat {seat}.", name=person.name, seat=seat)
    return said if person.seated else f"{said} {_('They are away from the table.')}"


def _found_elsewhere(position: Position, sought: str) -> Iterator[str]:
    """Things that are on nobody's list just now, and those that are owed."""
    state = position.state
    for table in state.tables.values():
        for owner, thing in table.hand.things if table.hand else ():
            if _fits(sought, thing.text):
                said = _("{name} has {thing} in the pot.", name=position.name(owner), thing=thing.label)
                yield f"[{table.name}] {said}" if len(state.tables) > 1 else said
    for each in state.unawarded:
        if _fits(sought, each.thing.text):
            yield _("The GM must award {thing}, which cannot be split.", thing=each.thing.label)
    for debt in state.debts:
        if any(_fits(sought, text) for text in (*debt.things, *debt.described)):
            yield tell_debt(position, debt)


COMMANDS = (
    Command(
        DETAIL,
        detail,
        Topic.PEOPLE,
        mark("detail NAME KEY TEXT"),
        mark('Note something about a character, for the GM\'s eyes only. `""` for the text removes it.'),
        mark("detail Anna faction smugglers"),
        takes=("name",),
    ),
    Command(
        FIND,
        find,
        Topic.PEOPLE,
        mark("find TEXT"),
        mark("Where that person is, or who has that thing or detail."),
        mark("find Anna"),
        takes=("name", "thing"),
    ),
)
