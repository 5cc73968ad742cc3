"""`import`: a cast list becomes people, with a word on what was read and what was not."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.limits import check_roster_size
from gm_tool.core.language.refusal import FileProblem, Illegal, OverLimit, Refusal
from gm_tool.core.language.text import first_of, fold, printable, quoted, shorten
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.person import Person
from gm_tool.core.people.belongings import check_not_playing
from gm_tool.core.people.events import Imported, Update
from gm_tool.core.people.names import check_new_name
from gm_tool.storage.casts.cast import Cast, Member, read_cast
from gm_tool.storage.casts.rows import Row, at_row
from gm_tool.storage.encodings import find_encoding
from gm_tool.storage.files import is_file, user_path

MOST_LISTED = 12


def take_in(draft: Draft, path: Path, encoding: str | None, again: str) -> None:
    """`again` is the line that would read it anew, up to the name of an encoding."""
    cast = read_cast(path, encoding)
    draft.emit(_imported(draft, path, cast.members))
    for remark in chain(_what_was_read(cast), _what_was_skipped(cast)):
        draft.answer(printable(remark))
    if cast.guess:
        line = f"{again} {cast.guess.runner_up or _('NAME')}"
        cure = _("If that is wrong, `undo`, and name another: `{line}`.", line=line)
        draft.answer(printable(f"{cast.guess.remark(path.name)} {cure}"))
    if not all(person.table is not None for person in draft.state.people):
        draft.answer(_("Seat people with `in NAME`."))


def _what_was_read(cast: Cast) -> Iterator[str]:
    header, chips = cast.header, cast.columns.chips
    if cast.sheet is not None:
        yield _("Sheet read: {sheet}.", sheet=shorten(cast.sheet))
    yield _("Names read: {names}.", names=first_of([member.name for member in cast.members], MOST_LISTED))
    if chips is not None and not header.number:
        yield _("There is no header, so the numbers are taken for chips.")
    elif chips is not None:
        yield _("Chips are from the column {column}.", column=shorten(header.cell(chips)))
    if stats := [header.cell(column) for column in cast.columns.stats]:
        yield _("Stats read: {stats}.", stats=first_of(stats, MOST_LISTED))


def _what_was_skipped(cast: Cast) -> Iterator[str]:
    if columns := cast.columns.skipped:
        yield _("Skipped, as they hold no stats: {columns}.", columns=first_of(columns, MOST_LISTED))
    if rows := cast.rows.nameless:
        yield _("Rows skipped, as they have no name: {rows}.", rows=_numbers(rows))
    if rows := cast.rows.notes:
        yield _("Rows skipped, as they are notes and not people: {rows}.", rows=_numbers(rows))
    if rows := cast.rows.totals:
        yield _("Row {row} is skipped as a row of sums.", row=rows[0].number)
        if len(rows) > 1:
            yield _("So are the rows after it: {rows}.", rows=_numbers(rows[1:]))


def _numbers(rows: list[Row]) -> str:
    return first_of([str(row.number) for row in rows], MOST_LISTED)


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


IMPORT = keyword("import")
ENCODING = keyword("encoding")


def import_cast(draft: Draft, words: Words) -> None:
    whole = Words(words.line, words.left).text(_("a file"))
    draft.before_file()

    encoding = None if is_file(user_path(whole)) else _take_encoding(words)
    path = user_path(words.text(_("a file")))
    take_in(draft, path, encoding, again=f"{local(IMPORT)} {quoted(str(path))} {local(ENCODING)}")


def _take_encoding(words: Words) -> str | None:
    """From the end of the line. Its name may be two words, as `Mac Roman` is."""
    for place in range(len(words.left) - 1, max(len(words.left) - 4, 0), -1):
        if words.left[place].means(ENCODING):
            named = Words(words.line, words.left[place + 1 :])
            del words.left[place:]
            return find_encoding(named.text(_("the encoding, such as windows-1251")))
    return None


COMMANDS = (
    Command(
        IMPORT,
        import_cast,
        Topic.PEOPLE,
        mark("import FILE [encoding NAME]"),
        mark("Add or update characters from a CSV, .xlsx or .ods file with names, chips if you like, and stats."),
        mark("import cast.csv"),
    ),
)
