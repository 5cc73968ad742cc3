"""`undo`, `undo here` and `redo`."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.text import shorten
from gm_tool.core.model.draft import Actor, UndoRequest
from gm_tool.core.model.state import GM, ONLOOKER, State
from gm_tool.core.model.table import Table
from gm_tool.session.history.dependencies import PERSON, differences, tables_of, touches
from gm_tool.session.history.log import log_entry
from gm_tool.session.history.timeline import Moment, Timeline, Undo, played
from gm_tool.session.reply import Reply, framed
from gm_tool.storage.saves.journal import Entry

LONGEST_QUOTE = 160


def promise(kind: UndoRequest) -> str:
    if kind == "undo here":
        return _("Takes back this table's last step.")
    return _("Takes back the last undo.") if kind == "redo" else _("Takes back the last step.")


def line_to_undo(timeline: Timeline, kind: UndoRequest, actor: Actor) -> Moment | None:
    """Among the latest lines alone, since a preview reads no file."""
    if kind == "redo":
        return None
    return next((moment for moment in reversed(list(timeline.recent)) if _is_meant(moment, kind, actor)), None)


def carry_out(timeline: Timeline, kind: UndoRequest, actor: Actor) -> tuple[Entry, Reply]:
    """Within a transaction. The entry is to be adopted once that has ended."""
    return _redo(timeline, actor) if kind == "redo" else _undo(timeline, kind, actor)


def _undo(timeline: Timeline, kind: UndoRequest, actor: Actor) -> tuple[Entry, Reply]:
    later: list[Moment] = []
    for moment in timeline.latest_first():
        if _is_meant(moment, kind, actor):
            break
        later.append(moment)
    else:
        raise Illegal(_("There is nothing to undo here.") if kind == "undo here" else _("There is nothing to undo."))
    later.reverse()
    without, told = _without(moment, later), log_entry(moment, GM).told
    said = _("Undone: {step}", step=told.say) if told.say else _("Undone.")
    reply = framed(Reply(said, aside=told.aside), timeline.state.at(actor.table), without.at(actor.table))
    return timeline.write_undo(moment.entry, [each.entry for each in later], actor), reply


def _redo(timeline: Timeline, actor: Actor) -> tuple[Entry, Reply]:
    undo = next((each for each in reversed(timeline.undos()) if each.desk == actor.desk), None)
    since = [] if undo is None else _lines_since(timeline, undo)
    if undo is None or any(_is_meant(each, "undo", actor) for each in since):
        raise Illegal(_("There is nothing to redo. `redo` takes back an `undo`, until a new step is made."))
    before = undo.line.before()
    moment = Moment(undo.undone, undo.line.events, before, played(undo.line.events, before))
    if not timeline.is_on_top(undo):
        moment = _put_back(moment, timeline, undo, since)
    told = log_entry(moment, GM).told
    said = _("Redone: {step}", step=told.say) if told.say else _("Redone.")
    reply = framed(replace(told, say=said), moment.before.at(actor.table), moment.after.at(actor.table))
    return timeline.write_redo(undo, actor), reply


def _lines_since(timeline: Timeline, undo: Undo) -> list[Moment]:
    """Those that were made after the undo and still stand, the latest first. A mere copy of an older one is not new."""
    if timeline.is_on_top(undo):
        return []
    made = {(row.at, row.events) for row in timeline.save.entries(undo.row.id) if row.redo is None}
    later = takewhile(lambda moment: moment.entry.id > undo.row.id, timeline.latest_first())
    return [moment for moment in later if (moment.entry.at, moment.entry.events) in made]


def _put_back(moment: Moment, timeline: Timeline, undo: Undo, since: Sequence[Moment]) -> Moment:
    """The undone line as it would be played now. Nothing that it touched may have changed since the undo."""
    touched = touches(moment)
    is_free = touched.isdisjoint(differences(timeline.state_at(undo.row.head), timeline.state))
    again = _replayed(moment, timeline.state) if is_free else None
    if again is not None and touches(again) == touched:
        return again
    if clash := next((each for each in since if touches(each) & touched), None):
        raise Illegal(_("A later line stands in the way: {line}", line=_quoted(clash)), _("Type the line anew."))
    raise Illegal(_("Too much has changed since the `undo`."), _("Type the line anew."))


def _is_meant(moment: Moment, kind: UndoRequest, actor: Actor) -> bool:
    if moment.entry.parent is None:
        return False
    if kind == "undo here":
        return actor.table in tables_of(moment)
    if (sender := moment.sender) is None:
        return moment.desk == actor.desk
    # A player's move is the business of the GM at their table, and cards laid in a test of the GM who declared it.
    is_in_own_test = any(table.test_desk == actor.desk for table in _tests_moved_on(moment))
    return is_in_own_test or actor.table in (sender.table, *tables_of(moment))


def _without(moment: Moment, later: Sequence[Moment]) -> State:
    """Where the later steps lead if this one never happened. Each must do just what it did."""
    state, touched = moment.before, touches(moment) if later else set()
    for each in later:
        own = touches(each)
        again = None if own & touched else _replayed(each, state)
        if again is None or touches(again) != own:
            people = [person.name for who, person in each.after.people.items() if (PERSON, who) in own & touched]
            raise _depends(each, people)
        state = again.after
    return state


def _replayed(moment: Moment, before: State) -> Moment | None:
    """None if it speaks of someone or something that would not be there."""
    try:
        again = Moment(moment.entry, moment.events, before, played(moment.events, before))
        log_entry(again, GM)
    except (LookupError, ValueError):
        return None
    return again


def _quoted(moment: Moment) -> str:
    line = log_entry(moment, ONLOOKER).told.say if _may_name_secrets(moment) else f"`{moment.entry.line}`."
    return shorten(line, LONGEST_QUOTE) or "…"


def _depends(moment: Moment, people: Sequence[str]) -> Illegal:
    return Illegal(
        _("A later line rests on that step: {line}", line=_quoted(moment)),
        _("Both concern: {names}.", names=", ".join(people)) if people else "",
        _("Take that line back first, or mend things with a new one."),
    )


def _may_name_secrets(moment: Moment) -> bool:
    """A refusal stays on the screen for anyone to read, so such a line is given as it was told aloud."""
    tables = [table for number, table in moment.before.tables.items() if number in tables_of(moment)]
    had_hidden_cards = any(table.virtual and table.hand for table in tables)
    return had_hidden_cards or bool(_tests_moved_on(moment) or log_entry(moment, GM).told.aside)


def _tests_moved_on(moment: Moment) -> list[Table]:
    """The tables, as they were before it, whose tests it changed."""
    after = moment.after.tables
    return [
        old
        for number, old in moment.before.tables.items()
        if number in after and old.side_parts is not after[number].side_parts
    ]
