"""`undo`, `undo here` and `redo`."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.text import shorten
from gm_tool.core.model.draft import UndoRequest
from gm_tool.core.model.event import SentIn
from gm_tool.core.model.person import TableId
from gm_tool.core.model.state import GM, ONLOOKER, State
from gm_tool.session.history.dependencies import PERSON, tables_of, touches
from gm_tool.session.history.log import log_entry
from gm_tool.session.history.timeline import Moment, Timeline, played
from gm_tool.session.reply import Reply
from gm_tool.session.views.prompts import cue_for
from gm_tool.storage.saves.journal import Entry

LONGEST_QUOTE = 160


def promise(kind: UndoRequest) -> str:
    if kind == "undo here":
        return _("Takes back this table's last step.")
    return _("Takes back the last undo.") if kind == "redo" else _("Takes back the last step.")


def retrace(timeline: Timeline, kind: UndoRequest, table: TableId) -> tuple[Entry, Reply]:
    """Within a transaction. The entry is to be adopted once that has ended."""
    if kind == "redo":
        moment = timeline.moment_to_redo()
        told, cue = log_entry(moment, GM).told, cue_for(moment.before.at(table), moment.after.at(table))
        say = _("Redone: {step}", step=told.say) if told.say else _("Redone.")
        return timeline.write_redo(), replace(told, say=say, cue=cue, table=table)
    if kind == "undo here":
        moment, later = _latest(timeline, lambda each: table in tables_of(each), _("There is nothing to undo here."))
    else:
        moment, later = _latest(
            timeline, lambda each: not _is_sent_in_elsewhere(each, table), _("There is nothing to undo.")
        )
    without = _without(moment, later)
    told, cue = log_entry(moment, GM).told, cue_for(timeline.state.at(table), without.at(table))
    say = _("Undone: {step}", step=told.say) if told.say else _("Undone.")
    entry = timeline.write_undo(moment.entry, [each.entry for each in later])
    return entry, Reply(say, cue, aside=told.aside, table=table)


def _is_sent_in_elsewhere(moment: Moment, table: TableId) -> bool:
    """Cards laid in a test are at no table. A request is at the player's own, though it changes nothing there yet."""
    sent_from = {event.table for event in moment.events if isinstance(event, SentIn)}
    return bool(sent_from) and table not in sent_from and moment.before.side_parts == moment.after.side_parts


def _latest(timeline: Timeline, is_meant: Callable[[Moment], bool], if_none: str) -> tuple[Moment, list[Moment]]:
    """The step to take back, and those after it."""
    later: list[Moment] = []
    for moment in timeline.latest_first():
        if moment.entry.parent is not None and is_meant(moment):
            return moment, later[::-1]
        later.append(moment)
    raise Illegal(if_none)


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


def _depends(moment: Moment, people: Sequence[str]) -> Illegal:
    line = log_entry(moment, ONLOOKER).told.say if _may_name_secrets(moment) else f"`{moment.entry.line}`."
    return Illegal(
        _("A later line rests on that step: {line}", line=shorten(line, LONGEST_QUOTE) or "…"),
        _("Both concern: {names}.", names=", ".join(people)) if people else "",
        _("Take that line back first, or mend things with a new one."),
    )


def _may_name_secrets(moment: Moment) -> bool:
    """A refusal stays on the screen for anyone to read, so such a line is given as it was told aloud."""
    before, after = moment.before, moment.after
    had_hidden_cards = any(
        table.virtual and table.hand for number, table in before.tables.items() if number in tables_of(moment)
    )
    return had_hidden_cards or bool(log_entry(moment, GM).told.aside) or before.side_parts is not after.side_parts
