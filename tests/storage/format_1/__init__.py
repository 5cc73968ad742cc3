"""Saves that version 1.0.0 wrote, with what they opened to. They are frozen: never make them anew.

`evening.gm` holds every kind of event. Those in `stopped` stand in each phase of each game, and come with the lines
that 1.0.0 played on with, and where those led.
"""

from pathlib import Path

from gm_tool.core.model.state import GM
from gm_tool.session.history.log import log_of
from tests.support import as_json

FOLDER = Path(__file__).parent
SAVE, EXPECTED, STOPPED = FOLDER / "evening.gm", FOLDER / "expected.json", FOLDER / "stopped"


def record_of(session):
    """The state and the log, without the wording, which may change."""
    entries = (entry.as_json() for entry in log_of(session.timeline.history(), GM))
    log = [
        {"line": each.get("line"), "whispered_to": list(each["whispers"]), "results": each["results"]}
        for each in entries
    ]
    return as_json({"state": session.state_json(), "log": log})
