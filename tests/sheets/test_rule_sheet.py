import gettext
import re
from pathlib import Path

import pytest

from gm_tool.core.language import catalog as language
from gm_tool.core.language.catalog import languages, use_language
from gm_tool.core.language.refusal import FileProblem, Illegal
from gm_tool.core.model.guide import Entry, Guide, Section
from gm_tool.core.model.report import Face, Grid, Report
from gm_tool.sheets.export import sheet_contents, write_sheet
from gm_tool.sheets.rule_sheet import sheet_document, sheet_markdown, sheet_text
from tests.sheets.pages import body_size, pages_of, preset, says, starts_of_text
from tests.support import ROOT, gm_tool, json_lines

SHIPPED = sorted(path.stem for path in (ROOT / "presets").glob("*.yaml"))
POINTS = {"a4": (595, 842), "letter": (612, 792)}
SMALLEST_READABLE = 10.5
MARKUP = '#panic() $x$ *bold* _slanted_ `raw` <label> @ref \\ // "straight" -- -5 ... ~'


class Wordy(gettext.NullTranslations):
    """Every word grows by two fifths, in Cyrillic letters, which are wider as well."""

    CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопкрстувшхыз")

    def gettext(self, message):
        def grow(found):
            word = found[0]
            return word if word[0] == "{" else (word + word[: round(len(word) * 0.4)]).translate(self.CYRILLIC)

        return re.sub(r"\{\w+\}|[A-Za-z]+", grow, message)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)

    def pgettext(self, context, message):
        return self.gettext(message)


def sheet(rules, name="sheet.pdf", **options):
    assert write_sheet(rules, Path(name), **options) == []
    return pages_of(name) if name.endswith(".pdf") else Path(name).read_text(encoding="utf-8")


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("paper", POINTS)
@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_preset_fits_one_page(name, paper, code):
    use_language(code)
    (page,) = sheet(preset(name), paper=paper)
    assert (round(page.mediabox.width), round(page.mediabox.height)) == POINTS[paper]
    assert body_size(page) >= SMALLEST_READABLE
    guide, _odds = sheet_contents(preset(name))
    printed = "".join(page.extract_text().split()).replace("−", "-")
    assert all("".join(entry.term.split()) in printed for entry in guide.entries)


@pytest.mark.parametrize("name", ["poker-54", "sabacc-chips", "pressure"])
def test_a_wordier_language_still_fits_the_shorter_paper(name, monkeypatch):
    rules = preset(name)
    monkeypatch.setattr(language, "catalog", lambda code: Wordy())
    (page,) = sheet(rules, paper="letter")
    assert "рдер" in page.extract_text()
    assert body_size(page) >= SMALLEST_READABLE


def test_the_page_follows_the_preset():
    pages = sheet(preset("poker-36", ante=7))
    assert says(pages, "The lowest straight is A-6-7-8-9")
    assert says(pages, "Everyone stakes 7 chips.§")
    assert says(pages, "* Our assumption")
    assert says(sheet(preset("pressure", values="{K: 20}")), "24 + bonus 12 (one colour) = 36")


def test_users_text_prints_as_typed_and_short_notes_share_the_page():
    pages = sheet(preset("poker", title="#panic() Żółć Ёж", notes=MARKUP))
    assert len(pages) == 1
    assert says(pages, "#panic() Żółć Ёж")
    assert says(pages, MARKUP)


def test_long_notes_flow_on_and_leave_the_rules_whole():
    notes = " ".join(f"Note number {number}." for number in range(400)) + " " + "x" * 300
    first, *others = sheet(preset("poker", notes=notes))
    assert others
    assert says([first], "Anna wins")
    assert body_size(first) >= 12
    assert says([first, *others], notes)
    assert max(starts_of_text(others[-1])) < POINTS["a4"][0]


def test_more_rules_than_a_page_holds_are_not_cut_off():
    sleeves = "{" + ", ".join(f"trick{number}: {{points: {number}}}" for number in range(1, 71)) + "}"
    pages = sheet(preset("pressure", sleeves=sleeves))
    assert len(pages) > 1
    assert all(says(pages, text) for text in ("trick70 total +70", "Bad luck", "Our assumption"))


def test_a_character_that_no_font_has_is_named():
    (warning,) = write_sheet(preset("poker", notes="Ёж Żółć ♠️ ● 漢 😀"), Path("sheet.pdf"))
    assert re.findall(r"U\+\w+", warning) == ["U+6F22", "U+1F600"]
    assert says(pages_of("sheet.pdf"), "Ёж Żółć")


def test_a_small_guide_is_enough_for_a_new_game():
    highest = Entry("Highest", "It wins.", cards=(Face("7", "★"),) * 14)
    guide = Guide("High card", sections=(Section("Play", (highest,), "steps"),))
    (page,) = pages_of(sheet_document(guide).pdf())
    assert says([page], "High card Play 1 Highest It wins.")
    assert max(starts_of_text(page)) < POINTS["a4"][0] / 2
    assert "1. **Highest**: It wins." in sheet_markdown(guide)
    assert says(pages_of(sheet_document(Guide("Only a title")).pdf()), "Only a title")
    assert sheet_text(Guide("Only a title")) == "Only a title\n"


@pytest.mark.parametrize("name", ["sheet.md", "sheet.txt"])
def test_markdown_and_text_hold_the_whole_guide(name):
    rules = preset("pressure", notes="Ёж")
    text = sheet(rules, name).replace("\\", "")
    assert all(entry.term in text and entry.text in text for entry in sheet_contents(rules)[0].entries)
    assert "K♥ [9♥] 4♥" in text
    assert "Ёж" in text


def test_markdown_keeps_users_text_as_text():
    text = sheet_markdown(Guide("<b>x</b>", notes="# one\n- two\n\n3. [a](b) *c* &amp;\n==="))
    assert "# \\<b\\>x\\</b\\>" in text
    assert "\\# one  \n\\- two\n\n3\\. \\[a\\](b) \\*c\\* \\&amp;  \n\\===" in text


def test_chances_are_never_rounded_to_certain():
    odds = Report("Chances", grids=(Grid("Need 1", "bonus", ("4", "8", "12"), (("6", (0.001, 0.5, 0.999)),)),))
    assert "| 6 | \\<1% | 50% | \\>99% |" in sheet_markdown(Guide("Game"), odds)
    assert re.search(r"6 +<1% +50% +>99%", sheet_text(Guide("Game"), odds))


def test_the_chances_take_a_second_page():
    guide, odds = sheet_contents(preset("pressure"), odds=True)
    _rules, chances = pages_of(sheet_document(guide, odds, "letter").pdf())
    for grid in odds.grids:
        label, shares = grid.rows[-1]
        assert says([chances], grid.title)
        assert says([chances], label + "".join(f"{share:.0%}" for share in shares))
    with pytest.raises(Illegal, match="--odds"):
        write_sheet(preset("poker"), Path("sheet.pdf"), odds=True)


def test_a_file_that_cannot_be_written_leaves_nothing(home, monkeypatch):
    with pytest.raises(FileProblem, match=r"`\.pdf`, `\.md` or `\.txt`"):
        write_sheet(preset("poker"), Path("sheet.gm"))
    with pytest.raises(FileProblem, match="no such file or folder"):
        write_sheet(preset("poker"), Path("nowhere/sheet.md"))

    def disk_is_full(descriptor):
        raise OSError(28, "No space left on device")

    Path("old.md").write_text("the old sheet")
    monkeypatch.setattr("os.fsync", disk_is_full)
    with pytest.raises(FileProblem, match="disk is full"):
        write_sheet(preset("poker"), Path("old.md"))
    assert [path.name for path in home.iterdir()] == ["old.md"]
    assert Path("old.md").read_text() == "the old sheet"


def test_the_command_applies_a_sessions_rules_and_then_its_own(table):
    table.run("set ante 8", "set max_draw 3")
    done = gm_tool("sheet", "poker", "--session", "evening", "--set", "max_draw=2")
    assert "Everyone stakes 8 chips." in done.stdout
    assert "Swap up to 2 cards." in done.stdout


def test_the_command_reports_its_file_and_warnings():
    done = gm_tool("sheet", "poker", "--set", "notes=漢", "--paper", "letter", "-o", "a.PDF")
    assert (done.returncode, done.stdout.strip()) == (0, "Written: a.PDF")
    assert "U+6F22" in done.stderr
    assert pages_of("a.PDF")[0].mediabox.width == POINTS["letter"][0]
    assert json_lines(gm_tool("sheet", "poker", "-o", "a.md", "--json"))[0]["warnings"] == []
    refused = gm_tool("sheet", "poker", "-o", "nowhere/a.md", "--json")
    assert (refused.returncode, json_lines(refused)[0]["code"]) == (1, "file")


@pytest.mark.parametrize(("name", "is_loaded"), [("a.md", False), ("a.pdf", True)])
def test_only_a_pdf_loads_typst(name, is_loaded, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imports = gm_tool("sheet", "sabacc", "-o", name).stderr
    assert bool(re.search(r"\| +typst$", imports, re.MULTILINE)) == is_loaded
