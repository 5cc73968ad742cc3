"""A save of format 1, with what it opens to. Every later version must read it the same.

`python -m tests.storage.format_1` makes it anew. Once the format is released, add a second fixture instead.
"""

from pathlib import Path

from gm_tool.core.state import GM
from gm_tool.session.log import log_of
from tests.support import as_json

FOLDER = Path(__file__).parent
SAVE, SCRIPT, EXPECTED = FOLDER / "evening.gm", FOLDER / "evening.txt", FOLDER / "expected.json"


def record_of(session):
    """The state and the log, without the wording, which may change."""
    entries = (entry.as_json() for entry in log_of(session.timeline.history(), GM))
    log = [
        {"line": each.get("line"), "whispered_to": list(each["whispers"]), "results": each["results"]}
        for each in entries
    ]
    return as_json({"state": session.state_json(), "log": log})
