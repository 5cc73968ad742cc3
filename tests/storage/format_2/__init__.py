"""Saves that version 1.1.0 wrote, with what they opened to. They are frozen: never make them anew.

`evening.gm` holds every kind of event that format 1 lacks, at two tables, with an `undo here`. Those in `stopped` stand
in each phase of each game, in a scene and at several tables, and come with the lines that 1.1.0 played on with.
"""

from pathlib import Path

SAVE, EXPECTED = Path(__file__).with_name("evening.gm"), Path(__file__).with_name("expected.json")
STOPPED = Path(__file__).with_name("stopped")
