"""`undo` and `redo`."""

from msgspec.structs import replace

from gm_tool.core.draft import Retrace
from gm_tool.core.language import _
from gm_tool.core.person import TableId
from gm_tool.core.state import GM
from gm_tool.session.cues import cue_for
from gm_tool.session.log import log_entry
from gm_tool.session.reply import Reply
from gm_tool.session.timeline import Timeline
from gm_tool.storage.journal import Entry


def promise(kind: Retrace) -> str:
    return _("Takes back the last undo.") if kind == "redo" else _("Takes back the last step.")


def retrace(timeline: Timeline, kind: Retrace, table: TableId) -> tuple[Entry, Reply]:
    """Within a transaction. The entry is to be adopted once that has ended."""
    if kind == "redo":
        moment = timeline.step_to_redo()
        told, cue = log_entry(moment, GM).told, cue_for(moment.before.at(table), moment.after.at(table))
        say = _("Redone: {step}", step=told.say) if told.say else _("Redone.")
        return timeline.write_redo(), replace(told, say=say, cue=cue, table=table)
    moment = timeline.step_to_undo()
    told, cue = log_entry(moment, GM).told, cue_for(moment.after.at(table), moment.before.at(table))
    say = _("Undone: {step}", step=told.say) if told.say else _("Undone.")
    return timeline.write_undo(), Reply(say, cue, aside=told.aside, table=table)
