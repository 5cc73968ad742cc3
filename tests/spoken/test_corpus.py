"""What version 1.1.0 made of spoken lines. The files in `corpus` are frozen: never make them anew.

Each block has the plain lines that set an evening up, behind `>`, and then lines that were each tried in that state,
with the plain line that it stood for. `evenings.txt` has the lines of that version's tests and manual. The others have
every phrase that it knew, put into a sentence by a program, so some of them are nothing that anyone would say.
"""

from pathlib import Path

import pytest

from gm_tool.core.language.refusal import Refusal

CORPUS = Path(__file__).with_name("corpus")
REFUSED = "refused"


def blocks():
    for path in sorted(CORPUS.glob("*.txt")):
        for number, block in enumerate(path.read_text(encoding="utf-8").strip().split("\n\n"), 1):
            rows = block.split("\n")
            setup = [row[2:] for row in rows if row.startswith("> ")]
            tried = dict(row.split("  =>  ") for row in rows if not row.startswith(">"))
            yield pytest.param(setup, tried, id=f"{path.stem}-{number}")


def outcome(session, line):
    """The state that the line would lead to. Nothing is saved."""
    try:
        draft = session.rehearse(line)
    except Refusal:
        return REFUSED
    return draft.state, draft.undo_request


@pytest.mark.parametrize(("setup", "tried"), list(blocks()))
def test_a_line_means_what_it_did(table, setup, tried):
    for line in setup:
        table.run(line)
    wanted = {line: REFUSED if plain == REFUSED else outcome(table.session, plain) for line, plain in tried.items()}
    assert [line for line, plain in tried.items() if plain != REFUSED and wanted[line] == REFUSED] == []
    assert {line: tried[line] for line in tried if outcome(table.session, line) != wanted[line]} == {}
