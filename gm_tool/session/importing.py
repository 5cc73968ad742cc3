"""`import`: a cast list becomes people."""

from pathlib import Path

from gm_tool.core.command import Command, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.language import _, mark
from gm_tool.core.limits import check_roster_size
from gm_tool.core.people.belongings import check_not_playing
from gm_tool.core.people.events import Imported, Update
from gm_tool.core.people.names import check_new_name
from gm_tool.core.person import Person
from gm_tool.core.refusal import FileProblem, Illegal, OverLimit, Refusal
from gm_tool.core.text import first_of, fold
from gm_tool.core.vocabulary import keyword
from gm_tool.core.words import Words
from gm_tool.storage.cast_file import Member, read_cast
from gm_tool.storage.csv_rows import at_row
from gm_tool.storage.files import user_path

MOST_LISTED = 12


def import_cast(draft: Draft, words: Words) -> None:
    path = user_path(words.text(_("a CSV file")))
    draft.before_file()
    cast = read_cast(path)
    draft.emit(_imported(draft, path, cast.members))
    draft.answer(_("Names read: {names}.", names=first_of([member.name for member in cast.members], MOST_LISTED)))
    if cast.stats:
        draft.answer(_("Stats read: {stats}.", stats=first_of(cast.stats, MOST_LISTED)))
    if cast.skipped:
        draft.answer(_("Skipped, as they hold no stats: {columns}.", columns=first_of(cast.skipped, MOST_LISTED)))
    if cast.sum_row:
        draft.answer(_("Row {row} is skipped as a row of sums.", row=cast.sum_row))
    if not all(person.table is not None for person in draft.state.people):
        draft.answer(_("Seat people with `in NAME`."))


def _imported(draft: Draft, path: Path, members: list[Member]) -> Imported:
    ids = draft.state.people.by_name
    rows: dict[str, int] = {}
    added, updated, stack = [], [], draft.table_rules.stack
    for member in members:
        key = member.name.casefold()
        try:
            if rows.setdefault(key, member.row) != member.row:
                raise Illegal(_("{name} is in row {row} too. Keep one of the rows.", name=member.name, row=rows[key]))
            if key in ids:
                updated.append(_update(draft, ids[key], member))
                continue
            check_new_name(member.name, ())
        except Refusal as refusal:
            kind = OverLimit if isinstance(refusal, OverLimit) else FileProblem
            raise kind(at_row(path, member.row, str(refusal))) from None
        chips = stack if member.chips is None else member.chips
        added.append(Person(member.name, chips, seated=False, stats=member.stats))
    check_roster_size(len(ids) + len(added))
    return Imported(tuple(added), tuple(updated), draft.state.people.next_id)


def _update(draft: Draft, who: int, member: Member) -> Update:
    person = draft.state.people[who]
    chips = person.chips if member.chips is None else member.chips
    if chips != person.chips:
        check_not_playing(draft, who)
    spelled = {fold(stat): stat for stat in person.stats}
    stats = {spelled.get(fold(stat), stat): value for stat, value in member.stats.items()}
    return Update(who, chips, {**person.stats, **stats})


COMMANDS = (
    Command(
        keyword("import"),
        import_cast,
        Topic.PEOPLE,
        mark("import FILE"),
        mark("Add or update characters from a CSV file with a column of names, chips if you like, and stats."),
        mark("import cast.csv"),
    ),
)
