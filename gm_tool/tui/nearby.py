"""Telling what happened at the current table from what happened at the others."""

from collections.abc import Iterator

from gm_tool.core.model.state import State
from gm_tool.session.history.timeline import Moment
from gm_tool.session.session import Session


def _is_elsewhere(moment: Moment, state: State) -> bool:
    """A step that changed no table, such as a test, is everyone's."""
    before, after = moment.before.tables, moment.after.tables
    return len(state.tables) > 1 and before.get(state.focus) == after.get(state.focus) and before != after


def latest_here(session: Session) -> Iterator[Moment]:
    """The latest first, and only as far back as is kept in memory."""
    state = session.state
    return (moment for moment in reversed(list(session.timeline.recent)) if not _is_elsewhere(moment, state))


def is_all_elsewhere(session: Session, since: int) -> bool:
    """Whether all that has happened since that row of the journal was steps at other tables."""
    moments = [moment for moment in list(session.timeline.recent) if moment.entry.id > since]
    is_only_steps = len(moments) == session.timeline.last.id - since
    return is_only_steps and all(_is_elsewhere(moment, session.state) for moment in moments)
