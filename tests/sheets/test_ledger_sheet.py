"""The ledger in each of its formats."""

import codecs
import csv
import json
from pathlib import Path

import pytest

from gm_tool.core.language.catalog import languages, use_language
from gm_tool.session.ledger.ledger import build_ledger
from gm_tool.sheets.export import write_ledger
from gm_tool.sheets.ledger_sheet import ledger_text
from tests.sheets.pages import pages_of, says, starts_of_text
from tests.support import gm_tool, json_lines


@pytest.fixture
def evening(table):
    table.run('add Борис, "=1+1", "a|b"', "deal", "bet 20", "call all", 'Борис: put "@ring"', 'win "=1+1"')
    table.run('owe Борис "a|b" wish "#panic() *loudly*"')
    return table


def written(table, name):
    assert write_ledger(build_ledger("evening", table.session.timeline.history()), Path(name)) == []
    return Path(name)


def spreadsheet(path):
    text = path.read_text(encoding="utf-8-sig")
    return list(csv.reader(text.splitlines(), delimiter=text[text.index('"', 1) + 1]))


def test_the_terminal_shows_results_with_a_chart(evening):
    lines = [" ".join(line.split()) for line in gm_tool("ledger", "evening").stdout.splitlines()]
    assert "=1+1 100 0 150 +50 1 1 ▁█" in lines
    assert "Борис 100 0 75 -25 1 0 █▁" in lines
    assert "Борис =1+1 25" in lines


def test_the_terminal_shows_the_end_of_a_long_history_within_its_width(evening):
    evening.run(*["deal; win 1, 2"] * 7)
    text = ledger_text(build_ledger("evening", evening.session.timeline.history()))
    assert "Hand 8" in text
    assert "Hand 3" not in text
    assert "the latest of 8" in text
    assert max(map(len, text.splitlines())) <= 80


def test_json_is_the_same_on_the_terminal_and_in_a_file(evening):
    (data,) = json_lines(gm_tool("ledger", "evening", "--json"))
    assert data == json.loads(written(evening, "ledger.json").read_bytes())
    assert list(data)[:6] == ["session", "players", "debts", "unawarded", "transfers", "history"]
    assert data["transfers"][0] == {"from": "Борис", "to": "=1+1", "chips": 25}


@pytest.mark.parametrize("code", languages())
def test_a_spreadsheet_gets_numbers_and_cyrillic_but_no_formula(evening, code):
    use_language(code)
    path = written(evening, "ledger.csv")
    rows = spreadsheet(path)
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    assert path.read_bytes().count(b"\r\n") == len(rows)
    assert rows[1] == ["Борис", "100", "0", "75", "-25", "1", "0", "100 → 75"]
    assert rows[2][0] == "'=1+1"
    assert {cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))} == {"-25"}


def test_markdown_keeps_names_in_their_cells_and_tells_every_move(evening):
    text = written(evening, "ledger.md").read_text(encoding="utf-8")
    assert "| a\\|b | 100 | 0 | 75 | -25 |" in text
    assert "\\#panic() \\*loudly\\*" in text
    assert "=1+1 bets 20." in text


def test_the_pdf_holds_every_table(evening):
    pages = pages_of(written(evening, "ledger.pdf"))
    for text in ("Борис 100 0 75 −25 1 0", "Борис =1+1 25", "#panic() *loudly*", "@ring", "=1+1 takes 75."):
        assert says(pages, text)


def test_long_names_and_a_long_history_stay_on_the_paper(table):
    table.run(f"add {'W' * 60}, {'Ж' * 60}", f'owe 1 2 wish "{"dance " * 9}"', *["deal; win 1, 2"] * 20)
    pages = pages_of(written(table, "ledger.pdf"))
    assert len(pages) > 1
    assert says(pages, "Hand 20")
    assert all(max(starts_of_text(page)) < page.mediabox.width - 40 for page in pages)


@pytest.mark.parametrize("ending", ["pdf", "md"])
def test_an_empty_session_has_a_ledger(table, ending):
    assert gm_tool("ledger", "evening", "-o", f"ledger.{ending}").returncode == 0
    said = "Nobody has played yet."
    assert says(pages_of("ledger.pdf"), said) if ending == "pdf" else said in Path("ledger.md").read_text()


def test_a_save_is_never_overwritten(table):
    before = table.session.path.read_bytes()
    done = gm_tool("ledger", "evening", "-o", table.session.path)
    assert done.returncode == 1
    assert ".csv" in done.stderr
    assert table.session.path.read_bytes() == before
