"""What version 1.1.0 made of spoken lines. The files in `corpus` are frozen: never make them anew.

Each block has the plain lines that set an evening up, behind `>`, and then lines that were each tried in that state,
with the plain line that it stood for. `evenings.txt` has the lines of that version's tests and manual. The others have
every phrase that it knew, put into a sentence by a program, so some of them are nothing that anyone would say.

`corrections.txt` lists that version's wrong results, with what each line means now. A line that it refused is still
refused or unsure, unless `understood.txt` gives its meaning. Add none there that may be only talk.
"""

from pathlib import Path

import pytest

from gm_tool.core.language.refusal import Refusal

CORPUS = Path(__file__).with_name("corpus")
REFUSED = "refused"


def readings_in(rows):
    return dict(row.split("  =>  ") for row in rows if "  =>  " in row)


CORRECTED = readings_in(CORPUS.with_name("corrections.txt").read_text(encoding="utf-8").split("\n"))
UNDERSTOOD = readings_in(CORPUS.with_name("understood.txt").read_text(encoding="utf-8").split("\n"))


def blocks(*, refused):
    for path in sorted(CORPUS.glob("*.txt")):
        for number, block in enumerate(path.read_text(encoding="utf-8").strip().split("\n\n"), 1):
            rows = block.split("\n")
            setup = [row[2:] for row in rows if row.startswith("> ")]
            tried = {
                line: CORRECTED.get(line, plain)
                for line, plain in readings_in(rows).items()
                if (plain == REFUSED) == refused
            }
            if tried:
                yield pytest.param(setup, tried, id=f"{path.stem}-{number}")


def outcome(session, line):
    """The state that the line would lead to. Nothing is saved."""
    try:
        draft = session.rehearse(line)
    except Refusal:
        return REFUSED
    return draft.state, draft.undo_request


@pytest.mark.parametrize(("setup", "tried"), list(blocks(refused=False)))
def test_a_line_means_what_it_did(table, setup, tried):
    for line in setup:
        table.run(line)
    wanted = {plain: outcome(table.session, plain) for plain in set(tried.values())}
    assert REFUSED not in wanted.values()
    assert {line: plain for line, plain in tried.items() if outcome(table.session, line) != wanted[plain]} == {}


def is_sure(session, line):
    try:
        paraphrase = session.rehearse(line).paraphrase
    except Refusal:
        return False
    return not (paraphrase and paraphrase.doubt)


@pytest.mark.parametrize(("setup", "tried"), list(blocks(refused=True)))
def test_a_line_that_was_refused_is_sure_only_with_its_listed_meaning(table, setup, tried):
    for line in setup:
        table.run(line)
    session = table.session
    sure = [line for line in tried if is_sure(session, line)]
    assert [line for line in sure if line not in UNDERSTOOD] == []
    assert [line for line in sure if outcome(session, line) != outcome(session, UNDERSTOOD[line])] == []
