"""A save that version 1.1.0 wrote, with what it opened to. It is frozen: never make it anew.

It holds every kind of event that format 1 lacks, at two tables, with an `undo here`, and stops in a hand of hold'em.
"""

from pathlib import Path

SAVE, EXPECTED = Path(__file__).with_name("evening.gm"), Path(__file__).with_name("expected.json")
