"""What the screen remembers from one run to the next."""

from gm_tool.session.session import Session
from gm_tool.storage.preferences import Preferences, load_preferences, remember

__all__ = ["Preferences", "load_preferences", "remember", "remember_table", "return_to_table"]

MOST_SESSIONS_REMEMBERED = 30


def _key(session: Session) -> str:
    return session.path.absolute().as_uri()


def remember_table(session: Session) -> None:
    """It is kept beside the preferences, since the current table is each program's own and no part of the save."""
    tables, state = load_preferences().tables, session.state
    others = [(key, table) for key, table in tables.items() if key != _key(session)]
    own = [(_key(session), state.focus)] if state.focus != min(state.tables) else []
    if (wanted := dict([*others, *own][-MOST_SESSIONS_REMEMBERED:])) != tables:
        remember(tables=wanted)


def return_to_table(session: Session) -> None:
    if len(session.state.tables) > 1:
        session.turn_to(load_preferences().tables.get(_key(session), session.state.focus))
