"""The commands for tests and scenes."""

from gm_tool.core.language.catalog import mark
from gm_tool.core.language.keywords import (
    ABOUT,
    ACT,
    ADD,
    AUTO,
    BEAT,
    CANCEL,
    CONDITION,
    DROP,
    END,
    EXTRA,
    FOR,
    LAY,
    NEXT,
    NONE,
    OFF,
    POWER,
    SCENE,
    TASK,
    TEST,
    VS,
    WITH,
)
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.person import TableId
from gm_tool.core.model.state import GM
from gm_tool.games.pressure.actions import act
from gm_tool.games.pressure.keywords import CLAUSES, EFFECTS
from gm_tool.games.pressure.scenes import add_extras, direct_scene, pass_turn, set_condition
from gm_tool.games.pressure.state import Tests, table_of_scene, table_of_test
from gm_tool.games.pressure.tests import begin_task, cancel, correct_beating, read_lay, run_test


def _here(draft: Draft) -> TableId:
    return draft.state.focus


def _at_open_test(draft: Draft) -> TableId:
    """A test that another GM declared is out of reach of a table that has a scene of its own, unless a name says so."""
    state, who = draft.state, draft.mover if draft.actor.who == GM else draft.actor.who
    table = table_of_test(state, who)
    is_another_gms = who is None and state.tables[table].test_desk != draft.actor.desk
    return state.focus if state.scene and is_another_gms else table


def _at_latest_test(draft: Draft) -> TableId:
    table = draft.state.table_with(lambda there: there.part(Tests).latest)
    return draft.state.focus if table is None else table


def _at_scene(draft: Draft) -> TableId:
    return table_of_scene(draft.state)


COMMANDS = (
    Command(
        TEST,
        run_test,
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
        read_lay,
        Topic.TESTS,
        mark("[NAME:] lay CARDS | none | auto"),
        mark("Lay a side's cards in the open test. It also takes `mixed`, `sleeve`, `destiny` and `power N`."),
        mark("lay K94h"),
        keywords=(AUTO, NONE, POWER, *EFFECTS),
        kind=Kind.MOVE,
        table=_at_open_test,
    ),
    Command(
        BEAT,
        correct_beating,
        Topic.TESTS,
        mark("beat CARD/CARD…"),
        mark("Correct the latest test with the owners' choice of what to beat."),
        mark("beat Kh/7s Qs/none"),
        is_personal=True,
        table=_at_latest_test,
    ),
    Command(
        CANCEL, cancel, Topic.TESTS, mark("cancel"), mark("Drop the open test."), mark("cancel"), table=_at_open_test
    ),
    Command(
        TASK,
        begin_task,
        Topic.TESTS,
        mark("task TEXT N"),
        mark("Start a complex action of N successes. Tests add to it with `for TEXT`."),
        mark("task vault 12"),
    ),
    Command(
        EXTRA,
        add_extras,
        Topic.SCENES,
        mark("extra NAME [xN] [KEY N…]"),
        mark("Bring in minor characters, with stats but no seat and no chips. With `x3` they are numbered 1 to 3."),
        mark("extra Orc x3 life 6"),
        takes=("stat",),
    ),
    Command(
        CONDITION,
        set_condition,
        Topic.SCENES,
        mark("condition NAME TEXT ±N [for N] | off"),
        mark("Modify all of a character's tests. With `for`, it ends when that many new rounds have begun."),
        mark("condition Anna dazed -3 for 2"),
        keywords=(FOR, OFF),
        takes=("name",),
    ),
    Command(
        SCENE,
        direct_scene,
        Topic.SCENES,
        mark("scene TEXT with NAME, … | add NAME | drop NAME | end"),
        mark("Start a scene, with turns in the order named; change who is in it; or end it."),
        mark("scene Ambush with Anna, Boris"),
        keywords=(WITH, ADD, DROP, END),
        takes=("name",),
    ),
    Command(
        NEXT,
        pass_turn,
        Topic.SCENES,
        mark("next"),
        mark("The next turn in the scene, and after the last a new round."),
        mark("next"),
        short="n",
        table=_at_scene,
    ),
    Command(
        ACT,
        act,
        Topic.SCENES,
        mark("act [NAME] ACTION [TARGET] [auto]"),
        mark(
            "Declare one of the preset's actions; its consequences are booked. With no name it is for whoever is up. "
            "With `auto` both sides lay at once. It also takes `with`, `mod`, `need`, `for` and `about`."
        ),
        mark("act Anna attack Boris"),
        keywords=(AUTO, WITH, ABOUT),
        is_personal=True,
        table=_here,
        takes=("name",),
    ),
)
