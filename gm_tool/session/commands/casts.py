"""`import`: a cast list or an earlier session becomes people, with a word on what was read and what was not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import ALL, AND, TABLE_WORD, WITH
from gm_tool.core.language.refusal import FileProblem, Illegal, Malformed, OverLimit, Refusal
from gm_tool.core.language.text import first_of, printable, quoted, shorten, typable
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.debt import Debt
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.people.arrivals import Arrival, Arrivals, changes_of, survivors_of
from gm_tool.core.people.events import Imported, SeatedTogether
from gm_tool.core.people.roster import check_free_to_move
from gm_tool.core.table.floor import table_called
from gm_tool.session.commands.tables import open_table
from gm_tool.session.history.timeline import Timeline
from gm_tool.session.saves.paths import SAVE_SUFFIX, find_save
from gm_tool.storage.casts.cast import AS_IT_STANDS, Cast, LooksSideways, Request, looks_sideways, read_cast
from gm_tool.storage.casts.columns import MOST_LISTED, Wanted
from gm_tool.storage.casts.rows import Row
from gm_tool.storage.encodings import find_encoding
from gm_tool.storage.files import is_file, user_path
from gm_tool.storage.saves.save_file import SaveFile

MOST_CHANGES_LISTED = 100
IMPORT = keyword("import")
ENCODING = keyword("encoding")
SIDEWAYS = keyword("sideways")
# Translators: after `with`, for all the columns of a cast list.
EVERY_COLUMN = keyword("all, everything")
CLAUSES = (WITH, SIDEWAYS, ENCODING)


def import_cast(draft: Draft, words: Words) -> None:
    words.expect(_("a file"))
    draft.before_file()
    path = user_path(words.cut(_length_of_path(words)).rest())
    if path.suffix.lower() == SAVE_SUFFIX:
        words.finish()
        _import_session(draft, path)
    else:
        _import_list(draft, path, _read_request(words))
    if any(person.table is None for person in draft.state.people):
        draft.answer(_("Seat people with `in NAME`."))


def _length_of_path(words: Words) -> int:
    """In words. A file's name may hold `with` too, so the longest that names a file wins."""
    clauses = [place for place, word in enumerate(words.left) if place and any(map(word.means, CLAUSES))]
    ends = [*clauses, len(words.left)]
    return next((end for end in reversed(ends) if is_file(user_path(words.copy().cut(end).rest()))), ends[0])


def _read_request(words: Words) -> Request:
    request = AS_IT_STANDS
    while clause := words.accept(*CLAUSES):
        if clause == SIDEWAYS:
            request = request._replace(is_sideways=True)
        elif clause == ENCODING:
            named = words.until(*CLAUSES).text(_("the encoding, such as windows-1251"))
            request = request._replace(encoding=find_encoding(named))
        else:
            request = request._replace(wanted=_read_columns(words.until(SIDEWAYS, ENCODING)))
    words.finish()
    return request


def _read_columns(words: Words) -> Wanted:
    named, everything = [], False
    while words:
        column = words.until(",", AND)
        words.accept(",", AND)
        if len(column.left) == 1 and column.at(ALL, EVERY_COLUMN):
            everything = True
        elif column:
            named.append(column.rest())
    if not (named or everything):
        raise Malformed(_("Missing: {what}.", what=_("the columns, or `all`")))
    return Wanted(tuple(named), everything)


def _line_for(path: Path, request: Request) -> str:
    words = [local(IMPORT), typable(str(path))]
    if request.is_sideways:
        words.append(local(SIDEWAYS))
    columns = [quoted(column) for column in request.wanted.named]
    if request.wanted.everything:
        words.append(", ".join([_("with all"), *columns]))
    elif columns:
        words += [local(WITH), ", ".join(columns)]
    if request.encoding:
        words += [local(ENCODING), request.encoding]
    return " ".join(words)


def _emit(draft: Draft, imported: Imported) -> None:
    before = draft.state.people
    draft.emit(imported)
    changed = [
        f"{before[update.who].name}: {'; '.join(changes)}."
        for update in imported.updated
        if (changes := list(changes_of(before[update.who], draft.state.people[update.who])))
    ]
    for line in changed[:MOST_CHANGES_LISTED]:
        draft.answer(line)
    if len(changed) > MOST_CHANGES_LISTED:
        draft.answer(_("Others who changed: {count}.", count=len(changed) - MOST_CHANGES_LISTED))


def _import_session(draft: Draft, path: Path) -> None:
    is_a_name = path.parent == Path() and not is_file(path)
    with closing(SaveFile(find_save(path.stem if is_a_name else str(path)), read_only=True)) as save:
        earlier = Timeline(save).state
    survivors = survivors_of(earlier)
    if not survivors:
        raise Illegal(_("{file} has nobody to import. Extras stay in their own session.", file=path))
    arrivals = Arrivals(draft)
    ids = {old_id: arrivals.admit(arrival) for old_id, arrival in survivors.items()}
    debts = [debt for debt in earlier.debts if debt.debtor in ids and debt.creditor in ids]
    for debt in debts:
        arrivals.admit_debt(Debt.of(ids[debt.debtor], ids[debt.creditor], debt.due))
    _emit(draft, arrivals.event())

    draft.answer(_("Names read: {names}.", names=first_of([each.name for each in survivors.values()], MOST_LISTED)))
    if debts:
        draft.answer(_("Debts carried over: {count}.", count=len(debts)))
    if extras := [person.name for person in earlier.people if person.is_extra]:
        draft.answer(_("Extras left behind: {names}.", names=first_of(extras, MOST_LISTED)))
    if len(debts) < len(earlier.debts):
        draft.answer(_("Debts left behind with extras: {count}.", count=len(earlier.debts) - len(debts)))


def _import_list(draft: Draft, path: Path, request: Request) -> None:
    turned = _line_for(path, request._replace(is_sideways=True))
    try:
        cast = read_cast(path, request)
    except LooksSideways as problem:
        if request.is_sideways:
            raise
        cure = _("If the characters are in columns: `{line}`.", line=turned)
        raise FileProblem(str(problem), cure).offering(turned) from None
    arrivals = Arrivals(draft)
    ids = _admit(arrivals, cast)
    _emit(draft, arrivals.event())
    _seat(draft, cast, ids)
    for remark in chain(_what_was_read(cast), _columns_skipped(cast), _rows_skipped(cast)):
        draft.answer(printable(remark))

    if not request.is_sideways and looks_sideways(member.name for member in cast.members):
        draft.answer(_("These look like stats. If the characters are in columns, `undo`, then `{line}`.", line=turned))
        draft.offers.append(turned)
    elif cast.columns.on_offer and request.wanted == Wanted():
        line = _line_for(path, request._replace(wanted=Wanted(everything=True)))
        columns = _headings(cast, cast.columns.on_offer)
        draft.answer(printable(_("To read {columns} too: `{line}`.", columns=columns, line=line)))
        draft.offers.append(line)
    if cast.guess:
        line = _line_for(path, request._replace(encoding=cast.guess.runner_up or _("NAME")))
        cure = _("If that is wrong, `undo`, and name another: `{line}`.", line=line)
        draft.answer(printable(f"{cast.guess.remark(path.name)} {cure}"))


def _admit(arrivals: Arrivals, cast: Cast) -> list[PersonId]:
    ids, rows = [], dict[str, int]()
    for member in cast.members:
        try:
            if (first := rows.setdefault(member.name.casefold(), member.row)) != member.row:
                raise _named_twice(cast, member.name, first)
            arrival = Arrival(member.name, member.chips, member.stats, member.stats, member.items, {}, member.details)
            ids.append(arrivals.admit(arrival))
        except Refusal as refusal:
            raise _placed(refusal, cast, member.row) from None
    return ids


def _named_twice(cast: Cast, name: str, first: int) -> Refusal:
    if cast.source.is_sideways:
        return Illegal(_("{name} is in column {column} too. Keep one of the columns.", name=name, column=first))
    return Illegal(_("{name} is in row {row} too. Keep one of the rows.", name=name, row=first))


def _placed(refusal: Refusal, cast: Cast, row: int) -> Refusal:
    kind = OverLimit if isinstance(refusal, OverLimit) else FileProblem
    return kind(cast.source.at_person(row, str(refusal)))


def _seat(draft: Draft, cast: Cast, ids: Sequence[PersonId]) -> None:
    """The GM stays at their own table, whose game the new ones get."""
    newcomers = defaultdict(list)
    for who, member in zip(ids, cast.members, strict=True):
        if not member.table:
            continue
        try:
            table = table_called(draft.state, member.table)
            with draft.at(draft.state.focus if table is None else table):
                if table is None:
                    open_table(draft, member.table)
                if draft.state.people[who].table != draft.state.focus:
                    check_free_to_move(draft, who)
                    newcomers[draft.state.focus].append(who)
        except Refusal as refusal:
            raise _placed(refusal, cast, member.row) from None
    for table, people in newcomers.items():
        with draft.at(table):
            draft.emit(SeatedTogether(tuple(people)))
    if not draft.state.seats:
        draft.offers += [f"{local(TABLE_WORD)} {typable(draft.state.tables[table].name)}" for table in newcomers]


def _headings(cast: Cast, columns: Sequence[int]) -> str:
    return first_of([shorten(cast.header.cell(column)) or str(column + 1) for column in columns], MOST_LISTED)


def _numbers(rows: Sequence[Row]) -> str:
    return first_of([str(row.number) for row in rows], MOST_LISTED)


def _what_was_read(cast: Cast) -> Iterator[str]:
    columns = cast.columns
    if cast.sheet is not None:
        yield _("Sheet read: {sheet}.", sheet=shorten(cast.sheet))
    yield _("Names read: {names}.", names=first_of([member.name for member in cast.members], MOST_LISTED))
    if columns.chips is not None and not cast.header.number:
        yield _("There is no header, so the numbers are taken for chips.")
    elif columns.chips is not None and cast.source.is_sideways:
        yield _("Chips are from the row {row}.", row=_headings(cast, [columns.chips]))
    elif columns.chips is not None:
        yield _("Chips are from the column {column}.", column=_headings(cast, [columns.chips]))
    if columns.stats:
        yield _("Stats read: {stats}.", stats=_headings(cast, columns.stats))
    if columns.items:
        yield _("Things read: {count}.", count=sum(len(member.items) for member in cast.members))
    if columns.details:
        yield _("Details read: {columns}.", columns=_headings(cast, columns.details))
    if hidden := [row for row in cast.rows.people if row.is_hidden]:
        yield _("Hidden rows were read too: {rows}.", rows=_numbers(hidden))


def _columns_skipped(cast: Cast) -> Iterator[str]:
    columns = cast.columns
    has_read_texts = columns.items or columns.details or columns.table is not None
    withheld = columns.contacts if has_read_texts else []
    if others := [column for column in columns.skipped if column not in withheld]:
        yield _("Skipped, as they hold no stats: {columns}.", columns=_headings(cast, others))
    if withheld:
        yield _("Read only if named after `with`: {columns}.", columns=_headings(cast, withheld))


def _rows_skipped(cast: Cast) -> Iterator[str]:
    nameless, notes, totals = cast.rows.nameless, cast.rows.notes, cast.rows.totals
    if cast.source.is_sideways:
        if skipped := sorted(nameless + notes + totals):
            yield _("Columns skipped, as they are not people: {columns}.", columns=_numbers(skipped))
        return
    if nameless:
        yield _("Rows skipped, as they have no name: {rows}.", rows=_numbers(nameless))
    if notes:
        yield _("Rows skipped, as they are notes and not people: {rows}.", rows=_numbers(notes))
    if totals:
        yield _("Row {row} is skipped as a row of sums.", row=totals[0].number)
    if totals[1:]:
        yield _("So are the rows after it: {rows}.", rows=_numbers(totals[1:]))


COMMANDS = (
    Command(
        IMPORT,
        import_cast,
        Topic.PEOPLE,
        mark("import FILE [sideways] [with COLUMN, … | with all] [encoding NAME]"),
        mark(
            "Add or update characters from a CSV, .xlsx or .ods file, or from an earlier session's NAME.gm. "
            "`with` also reads things, tables and details; `sideways` is for characters in columns."
        ),
        mark("import cast.csv"),
        keywords=(*CLAUSES, ALL),
    ),
)
