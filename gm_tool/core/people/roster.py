"""Commands for who is on the roster and where they sit."""

from collections.abc import Sequence
from string import capwords

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.declension import with_plain_ending
from gm_tool.core.language.keywords import ADD, AND, IN, RENAME
from gm_tool.core.language.limits import check_roster_size
from gm_tool.core.language.refusal import Ambiguous, Illegal, Malformed
from gm_tool.core.language.text import quoted, typable
from gm_tool.core.language.vocabulary import keyword, local, spellings
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import State
from gm_tool.core.people.events import Joined, Renamed, Seated
from gm_tool.core.people.names import check_new_name, read_people, read_person

# Translators: pairs of endings: one that shows a name to be declined, as it would be after `add`, and its plain one.
DECLINED_NAMES = keyword("'s-")


def add(draft: Draft, words: Words) -> None:
    stack = draft.table_rules.stack
    if len(words.left) > 1 and words.left[-1].number is not None:
        amount, words = words, words.cut(len(words.left) - 1)
        stack = amount.amount(_("an amount"), least=0)
        if words.left[-1].means(","):
            words.left.pop()
    parts = words.split(",")
    names = [_read_new_name(part, is_listed=len(parts) > 1) for part in parts]
    check_newcomers(draft.state, names)
    draft.emit(Joined(tuple(names), stack, draft.state.people.next_id))
    _remark_on_declined(draft, names)
    _offer_capitals(draft, names)


def _offer_capitals(draft: Draft, names: Sequence[str]) -> None:
    small = [name for name in names if name.islower()]
    if small:
        draft.offers.append("; ".join(f"{local(RENAME)} {typable(name)} {typable(capwords(name))}" for name in small))


def _remark_on_declined(draft: Draft, names: Sequence[str]) -> None:
    """Invented names may end in anything, so none is changed unasked."""
    for name in names:
        if (plain := with_plain_ending(name, spellings(DECLINED_NAMES))) != name:
            said = _(
                "Names are kept as typed. To change one: `rename {old} {new}`.", old=typable(name), new=typable(plain)
            )
            draft.answer(Narration(aside=said))
            return


def check_newcomers(state: State, names: Sequence[str]) -> None:
    new: set[str] = set()
    for name in names:
        check_new_name(name, state.people.by_name)
        check_new_name(name, new)
        new.add(name.casefold())
    check_roster_size(len(state.people) + len(new))


def _read_new_name(words: Words, is_listed: bool) -> str:
    """Where commas part the names, the words between two of them are one name."""
    if len(words.left) < 2:
        return words.take(_("a name")).text
    if (
        is_listed
        and words.index(AND) is None
        and all(word.text[:1].isalpha() and not word.quoted for word in words.left)
    ):
        return words.rest()
    span = words.joined(len(words.left)).span
    several = ", ".join(word.text for word in words.left)
    if words.left[-1].number is not None:
        raise Malformed(_("The chips come once, after the last name. For different stacks, use one `add` each."))
    one = quoted(words.rest())
    said = _("Is that one name or several? Write `add {one}` or `add {several}`.", one=one, several=several)
    raise Ambiguous(said).offering(one, several, span=span)


def sit_down(draft: Draft, words: Words) -> None:
    for who in read_people(draft.state, words):
        check_free_to_move(draft, who)
        if draft.state.is_present(who):
            raise Illegal(_("{name} is at the table already.", name=draft.name(who)))
        seats = draft.state.seats
        draft.emit(Seated(who, (seats.index(who) if who in seats else len(seats)) + 1))


def check_free_to_move(draft: Draft, who: PersonId) -> None:
    table = draft.state.playing_at(who)
    if table is not None and table != draft.state.focus:
        raise Illegal(
            _(
                "{name} is still in a hand at table {table}. They can come over once it ends or they fold.",
                name=draft.name(who),
                table=draft.state.tables[table].name,
            )
        )


def rename(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words, spare=1)
    name = words.take(_("the new name")).text
    words.finish()
    others = {person.name.casefold() for other, person in draft.state.people.items() if other != who}
    check_new_name(name, others)
    draft.emit(Renamed(who, draft.name(who), name))


def move_seat(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words, spare=1)
    seat = words.number(_("a seat number"))
    words.finish()
    check_between_hands(draft)
    check_free_to_move(draft, who)
    person = draft.state.people[who]
    if person.table == draft.state.focus and not person.seated:
        raise Illegal(_("{name} is away from the table. Seat them with `in` first.", name=person.name))
    seats = len({*draft.state.seats, who})
    if not 1 <= seat <= seats:
        raise Illegal(_("There is no seat {seat}. Seats in use: {count}.", seat=seat, count=seats))
    draft.emit(Seated(who, seat))


def check_between_hands(draft: Draft) -> None:
    if draft.state.hand:
        raise Illegal(_("That must wait until the hand is over. Play on, or end it with `win` or `misdeal`."))


COMMANDS = (
    Command(
        ADD,
        add,
        Topic.PEOPLE,
        mark("add NAME[, NAME…] [CHIPS]"),
        mark("Seat new players. They play from the next hand."),
        mark('add Egor, "Lord Vex" 200'),
    ),
    Command(
        IN,
        sit_down,
        Topic.PEOPLE,
        mark("in NAME[, NAME…]"),
        mark("Seat someone here: back in their own seat, from another table, or an imported character."),
        mark("in Anna"),
        takes=("name",),
    ),
    Command(
        RENAME,
        rename,
        Topic.PEOPLE,
        mark("rename OLD NEW"),
        mark("Change a name."),
        mark("rename Anna Anka"),
        takes=("name",),
    ),
    Command(
        keyword("seat"),
        move_seat,
        Topic.PEOPLE,
        mark("seat NAME N"),
        mark("Move a player to seat N and shift the rest, between hands."),
        mark("seat Boris 1"),
        takes=("name",),
    ),
)
