"""`table`, `tables` and `leave`."""

from gm_tool.catalogue.games import side_games
from gm_tool.catalogue.presets import title_of
from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import CLOSE, LEAVE, RENAME, TABLE_WORD, TABLES
from gm_tool.core.language.limits import check_name_length
from gm_tool.core.language.refusal import Illegal, OverLimit, two_readings
from gm_tool.core.language.text import first_of, fold, quoted
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import ONLOOKER
from gm_tool.core.people.events import GaveUpSeat
from gm_tool.core.people.names import read_people
from gm_tool.core.people.roster import check_between_hands
from gm_tool.core.table.floor import TableClosed, TableOpened, TableRenamed, find_table, table_called
from gm_tool.core.table.rulings import send_out
from gm_tool.core.table.stake_events import REFUND
from gm_tool.session.commands.setup import check_no_match
from gm_tool.session.views.builder import view_of
from gm_tool.session.views.view import TableView

MOST_NAMES_LISTED = 10


def table(draft: Draft, words: Words) -> None:
    """Without a name, `rename` and `close` mean the current table."""
    if not words:
        list_tables(draft, words)
        return
    typed = words.until(RENAME, CLOSE)
    action = words.accept(RENAME, CLOSE)
    if action is None:
        _turn_to(draft, typed)
        return
    name = typed.rest()
    with draft.at(find_table(draft.state, name) if name else draft.state.focus):
        if action == RENAME:
            _rename(draft, words.text(_("the new name")))
        else:
            words.finish()
            _close(draft)


def _check_means_a_new_table(position: Position, name: Words) -> None:
    from gm_tool.spoken.tables import other_than_a_new_table  # On demand, to keep start-up quick.

    if other := other_than_a_new_table(position, name):
        raise two_readings(other, f"{local(TABLE_WORD)} {quoted(name.rest())}")


def _turn_to(draft: Draft, typed: Words) -> None:
    state, name = draft.state, typed.copy().rest()
    if (number := table_called(state, name)) is not None:
        draft.state = state.at(number)
        draft.answer(_("Table {name}: {title}.", name=draft.state.table.name, title=title_of(draft.state.table_preset)))
        return
    if not typed.at_quoted():
        _check_means_a_new_table(draft, typed)
    open_table(draft, name)
    draft.answer(_("The rules in force: {title}.", title=title_of(state.table_preset)))


def open_table(draft: Draft, name: str) -> None:
    """It has the game and rules of the table in focus, and takes the focus."""
    state = draft.state
    _check_name(name)
    if len(state.tables) >= limits.TABLES:
        raise OverLimit(
            _("A session holds at most {limit} tables. Close one: `table NAME close`.", limit=limits.TABLES)
        )
    draft.emit(TableOpened(state.tables_opened, name, state.table_preset, state.virtual))


def _check_name(name: str) -> None:
    if not fold(check_name_length(name)):
        raise Illegal(_("Missing: {what}.", what=_("a name")))


def _rename(draft: Draft, name: str) -> None:
    _check_name(name)
    if table_called(draft.state, name) not in (None, draft.state.focus):
        raise Illegal(_("There is a table called {name} already. Choose another name.", name=name))
    draft.emit(TableRenamed(draft.state.table.name, name))


def _close(draft: Draft) -> None:
    closing = draft.state.table
    if len(draft.state.tables) == 1:
        raise Illegal(_("The last table stays open. People get up from it with `leave`."))
    check_between_hands(draft)
    check_no_match(draft)
    heir = draft.looking_at(min(number for number in draft.state.tables if number != draft.state.focus))
    if closing.scene and heir.state.scene:
        raise Illegal(_("A scene is running here. End it first, with `scene end`."))
    if _has_open_test(draft) and _has_open_test(heir):
        raise Illegal(_("A test is open here. Finish it first, or `cancel` it."))
    returned = {draft.name(who): amount for who, amount in closing.carry.items()}
    draft.emit(TableClosed(closing.name, returned, had_open_test=_has_open_test(draft)))


def _has_open_test(position: Position) -> bool:
    return any(game.prompt(position) for game in side_games(position.state))


def list_tables(draft: Draft, words: Words) -> None:
    words.finish()
    draft.answer("\n".join(map(_summary, view_of(draft, ONLOOKER).tables)))


def _summary(table: TableView) -> str:
    people = first_of([seat.name for seat in table.seats if seat.seated], MOST_NAMES_LISTED) or _("nobody seated")
    parts = [table.name, table.heading, people]
    if table.hand:
        parts.append(f"{_('Pot')} {table.pot_in_words}")
    return " · ".join([*parts, table.waits_for])


def leave(draft: Draft, words: Words) -> None:
    with_refund = len(words.left) > 1 and words.left[-1].means(REFUND)
    if with_refund:
        words.left.pop()
    for who in read_people(draft.state, words):
        person = draft.state.people[who]
        if person.table is None:
            raise Illegal(_("{name} has no seat to give up.", name=person.name))
        with draft.at(person.table):
            if person.seated or (with_refund and draft.state.hand and who in draft.hand.players):
                send_out(draft, who, with_refund)
            draft.emit(GaveUpSeat(who))


COMMANDS = (
    Command(
        TABLE_WORD,
        table,
        Topic.TABLES,
        mark("table NAME [rename NEW | close]"),
        mark("Turn to that table, or open it with this table's game and rules. A table closes between hands."),
        mark("table cantina"),
        keywords=(RENAME, CLOSE),
        takes=("table",),
    ),
    Command(
        TABLES,
        list_tables,
        Topic.TABLES,
        mark("tables"),
        mark("List the tables: game, people, pot, and what each waits for."),
        mark("tables"),
    ),
    Command(
        LEAVE,
        leave,
        Topic.PEOPLE,
        mark("leave NAME [refund]"),
        mark("Like `out`, but give up the seat too. The later seats close up once the hand is over."),
        mark("leave Boris"),
        keywords=(REFUND,),
        takes=("name",),
    ),
)
