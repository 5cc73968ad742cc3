"""The commands for scenes. Their code is imported when one is used, so that it adds nothing to a card evening."""

from gm_tool.core.command import Command, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.language import mark
from gm_tool.core.vocabulary import AUTO
from gm_tool.core.words import Words
from gm_tool.games.pressure.keywords import ABOUT, ACT, ADD, CONDITION, DROP, END, EXTRA, FOR, NEXT, OFF, SCENE, WITH


def _extra(draft: Draft, words: Words) -> None:
    from gm_tool.games.pressure.characters import add_extras

    add_extras(draft, words)


def _condition(draft: Draft, words: Words) -> None:
    from gm_tool.games.pressure.characters import set_condition

    set_condition(draft, words)


def _scene(draft: Draft, words: Words) -> None:
    from gm_tool.games.pressure.scenes import direct_scene

    direct_scene(draft, words)


def _next(draft: Draft, words: Words) -> None:
    from gm_tool.games.pressure.scenes import pass_turn

    pass_turn(draft, words)


def _act(draft: Draft, words: Words) -> None:
    from gm_tool.games.pressure.actions import act

    act(draft, words)


SCENE_COMMANDS = (
    Command(
        EXTRA,
        _extra,
        Topic.SCENES,
        mark("extra NAME [xN] [KEY N…]"),
        mark("Bring in minor characters, with stats but no seat and no chips. With `x3` they are numbered 1 to 3."),
        mark("extra Orc x3 life 6"),
    ),
    Command(
        CONDITION,
        _condition,
        Topic.SCENES,
        mark("condition NAME TEXT ±N [for N] | off"),
        mark("Modify all of a character's tests. With `for`, it ends when that many new rounds have begun."),
        mark("condition Anna dazed -3 for 2"),
        keywords=(FOR, OFF),
    ),
    Command(
        SCENE,
        _scene,
        Topic.SCENES,
        mark("scene TEXT with NAME, … | add NAME | drop NAME | end"),
        mark("Start a scene, with turns in the order named; change who is in it; or end it."),
        mark("scene Ambush with Anna, Boris"),
        keywords=(WITH, ADD, DROP, END),
    ),
    Command(
        NEXT,
        _next,
        Topic.SCENES,
        mark("next"),
        mark("The next turn in the scene, and after the last a new round."),
        mark("next"),
        short="n",
    ),
    Command(
        ACT,
        _act,
        Topic.SCENES,
        mark("act [NAME] ACTION [TARGET] [auto]"),
        mark(
            "Declare one of the preset's actions; its consequences are booked. With no name it is for whoever is up. "
            "With `auto` both sides lay at once. It also takes `with`, `mod`, `need`, `for` and `about`."
        ),
        mark("act Anna attack Boris"),
        keywords=(AUTO, WITH, ABOUT),
        is_personal=True,
    ),
)
