"""The commands for tests and scenes."""

from collections.abc import Callable
from importlib import import_module

from gm_tool.core.language.catalog import mark
from gm_tool.core.language.vocabulary import AUTO, NONE, VS, keyword
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.move import Move
from gm_tool.games.pressure.keywords import (
    ABOUT,
    ACT,
    ADD,
    BEAT,
    CANCEL,
    CLAUSES,
    CONDITION,
    DROP,
    EFFECTS,
    END,
    EXTRA,
    FOR,
    LAY,
    NEXT,
    OFF,
    POWER,
    SCENE,
    TEST,
    WITH,
)


def _on_demand(place: str) -> Callable[[Draft, Words], Move | None]:
    """The function at `module.name`, imported at its first use: most evenings of cards have no test."""
    module, name = place.split(".")

    def run(draft: Draft, words: Words) -> Move | None:
        move: Move | None = getattr(import_module(f"{__package__}.{module}"), name)(draft, words)
        return move

    return run


COMMANDS = (
    Command(
        TEST,
        _on_demand("tests.run_test"),
        Topic.TESTS,
        mark("test [NAME:] CARDS +BONUS vs [NAME:] CARDS +BONUS [need N]"),
        mark(
            "Resolve a pressure test, or declare one by leaving out the cards. CARDS may be `none` or `auto`. "
            "A side also takes `mixed`, `mod ±N`, `sleeve ±N`, `sleeve NAME`, `destiny` and `with HELPER`; "
            "the test takes `power N`, `beat CARD/CARD`, `for TASK` and `about TEXT`. "
            "One side may be many: `Anna, Boris:`."
        ),
        mark("test K94h +12 vs Q7s +20 need 2"),
        short="t",
        keywords=(VS, AUTO, NONE, *CLAUSES, *EFFECTS),
        takes=("label", "name"),
    ),
    Command(
        LAY,
        _on_demand("tests.read_lay"),
        Topic.TESTS,
        mark("[NAME:] lay CARDS | none | auto"),
        mark("Lay a side's cards in the open test. It also takes `mixed`, `sleeve`, `destiny` and `power N`."),
        mark("lay K94h"),
        keywords=(AUTO, NONE, POWER, *EFFECTS),
        kind=Kind.MOVE,
    ),
    Command(
        BEAT,
        _on_demand("tests.correct_beating"),
        Topic.TESTS,
        mark("beat CARD/CARD…"),
        mark("Correct the latest test with the owners' choice of what to beat."),
        mark("beat Kh/7s Qs/none"),
        is_personal=True,
    ),
    Command(
        CANCEL, _on_demand("tests.cancel"), Topic.TESTS, mark("cancel"), mark("Drop the open test."), mark("cancel")
    ),
    Command(
        keyword("task"),
        _on_demand("tests.begin_task"),
        Topic.TESTS,
        mark("task TEXT N"),
        mark("Start a complex action of N successes. Tests add to it with `for TEXT`."),
        mark("task vault 12"),
    ),
    Command(
        EXTRA,
        _on_demand("scenes.add_extras"),
        Topic.SCENES,
        mark("extra NAME [xN] [KEY N…]"),
        mark("Bring in minor characters, with stats but no seat and no chips. With `x3` they are numbered 1 to 3."),
        mark("extra Orc x3 life 6"),
        takes=("stat",),
    ),
    Command(
        CONDITION,
        _on_demand("scenes.set_condition"),
        Topic.SCENES,
        mark("condition NAME TEXT ±N [for N] | off"),
        mark("Modify all of a character's tests. With `for`, it ends when that many new rounds have begun."),
        mark("condition Anna dazed -3 for 2"),
        keywords=(FOR, OFF),
        takes=("name",),
    ),
    Command(
        SCENE,
        _on_demand("scenes.direct_scene"),
        Topic.SCENES,
        mark("scene TEXT with NAME, … | add NAME | drop NAME | end"),
        mark("Start a scene, with turns in the order named; change who is in it; or end it."),
        mark("scene Ambush with Anna, Boris"),
        keywords=(WITH, ADD, DROP, END),
        takes=("name",),
    ),
    Command(
        NEXT,
        _on_demand("scenes.pass_turn"),
        Topic.SCENES,
        mark("next"),
        mark("The next turn in the scene, and after the last a new round."),
        mark("next"),
        short="n",
    ),
    Command(
        ACT,
        _on_demand("actions.act"),
        Topic.SCENES,
        mark("act [NAME] ACTION [TARGET] [auto]"),
        mark(
            "Declare one of the preset's actions; its consequences are booked. With no name it is for whoever is up. "
            "With `auto` both sides lay at once. It also takes `with`, `mod`, `need`, `for` and `about`."
        ),
        mark("act Anna attack Boris"),
        keywords=(AUTO, WITH, ABOUT),
        is_personal=True,
        takes=("name",),
    ),
)
