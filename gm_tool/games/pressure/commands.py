"""The commands for tests and scenes."""

from gm_tool.core.language.catalog import mark
from gm_tool.core.language.keywords import (
    ABOUT,
    ACT,
    ACTION,
    ADD,
    AFTER,
    AGAIN,
    ALL,
    AUTO,
    BEAT,
    CANCEL,
    CONDITION,
    DISMISS,
    DROP,
    END,
    EXTRA,
    EXTRAS,
    FOR,
    INITIATIVE,
    LAY,
    NEED,
    NEXT,
    NONE,
    OFF,
    POWER,
    PROGRESS,
    RESTORE,
    SCENE,
    TASK,
    TEST,
    TURNS,
    VS,
    WITH,
)
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.person import TableId
from gm_tool.core.model.state import GM
from gm_tool.games.pressure.actions import act, define_action
from gm_tool.games.pressure.characters import add_extras, dismiss, restore, set_condition
from gm_tool.games.pressure.keywords import CLAUSES, EFFECTS
from gm_tool.games.pressure.scenes import direct_scene, pass_turn, set_initiative
from gm_tool.games.pressure.state import Tests, table_of_scene, table_of_test
from gm_tool.games.pressure.tasks import direct_task, move_task
from gm_tool.games.pressure.tests import cancel, correct_beating, declare_again, read_lay, run_test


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


def _at_last_test(draft: Draft) -> TableId:
    """Another table's open test is not to be dropped from here."""
    table = draft.state.table_with(lambda there: there.part(Tests).last_declared or there.part(Tests).latest)
    return draft.state.focus if table is None or draft.state.at(table).part(Tests).open else table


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
        AGAIN,
        declare_again,
        Topic.TESTS,
        mark("again [auto] [need N] [for TASK]"),
        mark("Declare the last test again, with the stats as they now stand."),
        mark("again"),
        keywords=(AUTO, NEED, FOR),
        table=_at_last_test,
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
        direct_task,
        Topic.TESTS,
        mark("task TEXT N | end"),
        mark("Start a complex action of N successes, or close it. Tests add to it with `for TEXT`."),
        mark("task vault 12"),
        keywords=(END,),
    ),
    Command(
        PROGRESS,
        move_task,
        Topic.SCENES,
        mark("progress TASK ±N"),
        mark("Move a task either way, as in a chase. It does not go below 0."),
        mark("progress chase -1"),
    ),
    Command(
        EXTRA,
        add_extras,
        Topic.SCENES,
        mark("extra NAME [xN] [KEY N…]"),
        mark(
            "Bring in minor characters, with stats but no seat and no chips. With `x3` they are numbered 1 to 3, "
            "and a second wave goes on from 4."
        ),
        mark("extra Orc x3 life 6"),
        takes=("stat",),
    ),
    Command(
        DISMISS,
        dismiss,
        Topic.SCENES,
        mark("dismiss NAME[, NAME…] | extras"),
        mark("Take characters off the roster. The history keeps them."),
        mark("dismiss extras"),
        keywords=(EXTRAS,),
        takes=("name",),
    ),
    Command(
        RESTORE,
        restore,
        Topic.SCENES,
        mark("restore NAME|all [KEY]"),
        mark("Put the rules' counters, or one stat, back to what they were last set to, or else to 0."),
        mark("restore Anna"),
        keywords=(ALL,),
        takes=("name", "stat"),
    ),
    Command(
        CONDITION,
        set_condition,
        Topic.SCENES,
        mark("condition NAME TEXT [±N] [for N [turns]] | off"),
        mark(
            "Mark a character; the points modify all their tests. It ends when they have finished N new turns or, "
            "without `turns`, when N new rounds have begun."
        ),
        mark("condition Anna dazed -3 for 2 turns"),
        keywords=(FOR, TURNS, OFF),
        takes=("name",),
    ),
    Command(
        SCENE,
        direct_scene,
        Topic.SCENES,
        mark("scene TEXT [with NAME, …] | add NAME [after NAME] | drop NAME | end"),
        mark("Start a scene, with turns in the order named; change who is in it; or end it."),
        mark("scene Ambush with Anna, Boris"),
        keywords=(WITH, ADD, AFTER, DROP, END),
        takes=("name",),
    ),
    Command(
        INITIATIVE,
        set_initiative,
        Topic.SCENES,
        mark("initiative NAME N[, NAME N…]"),
        mark("Order the scene, highest first, or start one. In mid-round whoever is up stays up."),
        mark("initiative Anna 12, Boris 15"),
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
        mark("act [NAME] ACTION [TARGET] [+BONUS] [auto]"),
        mark(
            "Declare an action; its consequences are booked. With no name it is for whoever is up. "
            "A bonus replaces the action's own. "
            "With `auto` both sides lay at once. It also takes `with`, `mod`, `need`, `for` and `about`."
        ),
        mark("act Anna attack Boris"),
        keywords=(AUTO, WITH, ABOUT),
        is_personal=True,
        table=_here,
        takes=("name",),
    ),
    Command(
        ACTION,
        define_action,
        Topic.SCENES,
        mark("action NAME BONUS vs BONUS [need N] [KEY ±N]"),
        mark(
            "Define an action for this session. The first bonus reads the stats of whoever acts, and the second the "
            "target's. Each success adds the last part to the target's stat. With nothing after it, list the actions."
        ),
        mark("action strike 2*strength vs 2*agility need 3 life -1"),
        keywords=(VS, NEED),
        takes=("stat",),
    ),
)
