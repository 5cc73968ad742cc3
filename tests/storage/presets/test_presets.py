"""Preset files as people write and save them."""

import re
from pathlib import Path

import pytest

from gm_tool.catalogue.games import rules_type_of, shipped_games
from gm_tool.catalogue.presets import read_preset
from gm_tool.core.language.refusal import FileProblem
from gm_tool.storage.folders import config_folder
from gm_tool.storage.presets.values import plain
from tests.storage.forms import NAMES_IN_CODE_PAGES, UNICODE_FORMS
from tests.support import ROOT

HOUSE = "# Ours\nextends: sabacc\ntitle: Świątynia, Храм\ngold_die:\n  - +5\n  - −20\nante: 010\n"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    return str(name)


def rules(text):
    return read_preset(write("house.yaml", text)).values


def mistakes(text):
    """By line."""
    with pytest.raises(FileProblem) as caught:
        rules(text)
    found = [re.fullmatch(r"house\.yaml, line (\d+): (.*)", line) for line in str(caught.value).split("\n")]
    assert all(found), str(caught.value)
    return {int(each[1]): each[2] for each in found}


@pytest.mark.parametrize("saved", UNICODE_FORMS.values(), ids=UNICODE_FORMS)
def test_every_way_of_saving_gives_the_same_rules(saved):
    values = rules(saved(HOUSE))
    assert (values["title"], values["gold_die"], values["ante"]) == ("Świątynia, Храм", [5, -20], 10)


@pytest.mark.parametrize(("code_page", "title"), NAMES_IN_CODE_PAGES)
def test_one_word_is_enough_to_tell_the_code_page(code_page, title):
    assert rules(f"extends: poker\r\ntitle: {title}\r\n".encode(code_page))["title"] == title


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("title: no", "title", "no"),
        ("title: 1:30", "title", "1:30"),
        ("title: 007", "title", "007"),
        ("ANTE: +5", "ante", 5),
        ("ante: '10'", "ante", 10),
        ("ante: 10.0", "ante", 10),
        ("ante:\t7", "ante", 7),
        ("stack: 1 500", "stack", 1500),
        ("stack: 1_000_000", "stack", 10**6),
        ("Min-Raise: Last_Raise", "min_raise", "last-raise"),
        ("flush beats full house: Yes", "flush_beats_full_house", True),
        ("deck: 036", "deck", 36),
        ("blinds: 5/10", "blinds", [5, 10]),
        ("blinds:", "blinds", []),
        ("notes: |\n  One.\n  Two.", "notes", "One.\nTwo."),
    ],
)
def test_a_value_is_read_as_its_keys_type(line, key, value):
    assert rules(f"Extends: POKER\n{line}\n")[key] == value


def test_a_file_that_is_indented_with_tabs_alone_is_read():
    spaced = "extends: blackjack\nranking:\n  hands:\n    - name: Aces\n      cards: A A\n"
    assert rules(spaced.replace("  ", "\t")) == rules(spaced)


def test_all_mistakes_in_the_values_are_reported_at_once():
    found = mistakes(
        "extends: poker\nmin_riase: any\ndeck: 40\nante: 5\nAnte: 6\nblinds: [10, 5]\nflush_beats_full_house: maybe\n"
    )
    cures = {2: "min_raise", 3: "32, 36, 52 or 54", 5: "twice; see line 4", 6: "smallest up", 7: "true or false"}
    assert found.keys() == cures.keys()
    assert [line for line, cure in cures.items() if cure not in found[line]] == []


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", 1, "key: value"),
        ("- poker", 1, "key: value"),
        ("extends:poker", 1, "space after the colon"),
        ("extends:poker\n\nante: 5", 1, "space after the colon"),
        ("extends: poker\nstack:10\nante: 5", 2, "space after the colon"),
        ("extends: poker\nnotes: ours\n\tmax_draw: 3", 3, "tab"),
        ("extends: poker\ntitle: Poker: the night", 2, "a colon in quotes"),
        ("extends: poker\nstakes = chips\nante: 5", 2, "with a colon"),
        ('extends: poker\ntitle: "Saloon\nante: 5', 2, "not closed"),
        ('extends: "C:\\games\\ours.yaml"', 1, "single quotes"),
        ("extends: poker\ntitle: @home", 2, "begins with a sign"),
        ("extends: poker\ntalia: 36", 2, "it is written `deck`"),
        ("game: custom\nsteps: [{rozdaj: 5}]", 2, "it is written `deal`"),
        ("extends: blackjack\nbanker: {remis: push}", 2, "stands (The banker takes cards"),
        ("ante: 5", 1, "which game"),
        ("ante: 5\nextneds: poker", 2, "Did you mean extends?"),
        ("extends: pokr", 1, "Did you mean poker?"),
        ("extends: [poker, sabacc]", 1, "Name one preset"),
        ("extends: gone.yaml", 1, "Check the path"),
        ("extends: house.yaml", 1, "loop: house.yaml → house.yaml"),
        ("game: chess", 1, "poker, pressure, sabacc or custom"),
        ("extends: poker\ngame: sabacc", 2, "extends a preset for poker"),
        ("extends: poker\nblinds: [5, 10\n\n\nante: 3", 2, "brackets"),
        ("extends: poker\n---\nante: 3", 3, "one document"),
        ("extends: poker\ntitle: *star*", 2, "quotes"),
        ("extends: poker\n<<: [5]", 2, "no key <<"),
        ("extends: poker\nante: 2.5", 2, "whole number"),
        ("extends: poker\nstack: 1,500", 2, "whole number"),
        ("extends: poker\nstack: 1.000", 2, "whole number"),
        ("extends: poker\nante: -1", 2, "from 0"),
        ("extends: poker\nmax_draw: 6", 2, "0 to 5"),
        ("extends: sabacc\ngold_die: []", 2, "1 to 100"),
        ("extends: sabacc\nmin_selection: 6", 2, "0 to 5"),
        ("extends: pressure\npoints_per_success: 0", 2, "from 1"),
        ("extends: pressure\nvalues:\n  A: 1\n  a: 2", 4, "twice"),
        ("extends: pressure\nsleeves:\n  devil: {powr: 1}", 3, "power"),
        ("extends: poker\ntitle: \x1b[2J", 2, "control character"),
        ('extends: poker\ntitle: "\\e[2J"', 2, "plain text"),
        ("extends: poker\ntitle: !!python/object/apply:os.mkdir [made]", 2, "Remove the tag"),
        (b"extends: poker\ntitle: \xd0\x96\xd0\x96\xd0", 2, "damaged"),
    ],
)
def test_a_mistake_is_given_with_its_line_and_cure(text, line, said):
    assert said in mistakes(text)[line]
    assert not Path("made").exists()


def test_mistakes_in_the_file_that_is_extended_are_reported_too():
    write("base.yaml", "extends: poker\ndeck: 1")
    with pytest.raises(FileProblem, match=r"base\.yaml, line 2: deck.*\nhouse\.yaml, line 3: ante"):
        rules("extends: base.yaml\n\nante: x")


def test_maps_merge_lists_replace_and_a_path_starts_from_the_files_folder():
    write("rules/base.yaml", "game: pressure\nvalues: {A: 11}\nsleeves: {Devil: {power: 2}}")
    write("rules/more/child.yaml", "extends: ..\\base.yaml\nvalues: {k: 10}\nsleeves: {devil: {points: 1}}")
    values = read_preset("rules/more/child.yaml").values
    assert values["values"] == {"J": 11, "Q": 12, "K": 10, "A": 11}
    assert values["sleeves"] == {"Devil": {"points": 1, "power": 2, "any_colour": False, "destiny": False}}
    assert rules("extends: sabacc\ngold_die: [1]")["gold_die"] == [1]


def test_aliases_and_merge_keys_work():
    sleeves = rules("game: pressure\nsleeves:\n  a: &a {power: 2, points: 1}\n  b: {<<: *a, points: 3}\n  c: *a")
    assert [(each["power"], each["points"]) for each in sleeves["sleeves"].values()] == [(2, 1), (2, 3), (2, 1)]


def test_a_name_is_sought_here_then_in_the_configuration_then_among_the_shipped():
    write(config_folder() / "presets" / "poker.yml", "extends: poker\nante: 7\nstack: 7")
    assert read_preset("Poker").values["ante"] == 7
    write("presets/POKER.yaml", "extends: poker\nante: 8")
    values = read_preset("poker").values
    assert (values["ante"], values["stack"]) == (8, 7)


def test_ones_own_poker_may_extend_a_shipped_variant_of_poker():
    write("presets/poker.yaml", "extends: poker-36")
    assert read_preset("poker").values["deck"] == 36


@pytest.mark.parametrize("game", ["poker", "pressure", "sabacc"])
def test_a_shipped_preset_gives_the_defaults(game):
    assert read_preset(game).values == plain(rules_type_of(game)())


@pytest.mark.parametrize("game", shipped_games())
def test_the_manual_has_every_key(game):
    pages = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("presets.md", "authors.md"))
    in_tables = {key for row in re.findall(r"^\|.*", pages, re.MULTILINE) for key in re.findall(r"`(\w+)`", row)}
    assert set(rules_type_of(game).__struct_fields__) <= in_tables


def test_a_session_keeps_its_rules_until_told_to_reload(table):
    table.run(f"game {write('bar.yaml', 'extends: poker')}", "set ante 9", "game sabacc")
    write("bar.yaml", "extends: poker\nante: 2")
    table.restart()
    table.run("game bar.yaml")
    assert table.session.state.table_preset.values["ante"] == 9
    table.run("game bar.yaml reload")
    assert table.session.state.table_preset.values["ante"] == 2


@pytest.mark.parametrize(
    ("line", "preset", "key", "value"),
    [
        ("set ante=010", "poker", "ante", 10),
        ("set Blinds 5, 10", "poker", "blinds", [5, 10]),
        ("set title [no]", "poker", "title", "[no]"),
        ("set pressure.values.a 11", "pressure", "values", {"J": 11, "Q": 12, "K": 13, "A": 11}),
        ("set pressure.values {J:1}", "pressure", "values", {"J": 1, "Q": 12, "K": 13, "A": 14}),
    ],
)
def test_set_reads_values_as_a_file_does(table, line, preset, key, value):
    table.run(line)
    assert table.session.state.presets[preset].values[key] == value


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("set antee 5", "ante"),
        ("set << {}", "no key <<"),
        ("set colour suit", "set pressure.colour"),
        ("set blinds [10, 5]", "smallest up"),
        ("set blinds [5", "brackets"),
        ("set ante 1000000001", "1000000000"),
    ],
)
def test_set_refuses_what_a_file_may_not_hold(table, line, said):
    assert said in str(table.refused(line))
