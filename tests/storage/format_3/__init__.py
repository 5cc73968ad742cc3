"""A save that version 1.2.0 wrote, with what it opened to. It is frozen: never make it anew.

`evening.gm` holds every kind of event that formats 1 and 2 lack, from two desks, and stops in a hand of a match.
"""

from pathlib import Path

SAVE, EXPECTED = Path(__file__).with_name("evening.gm"), Path(__file__).with_name("expected.json")
