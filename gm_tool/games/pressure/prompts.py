"""What the tests are waiting for, and what is on offer between them."""

from collections.abc import Iterator

from gm_tool.core.cards import HAND_SIZE
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.move import Option, offer, offers_for, opening
from gm_tool.core.position import Position
from gm_tool.core.report import Offer, Prompt
from gm_tool.core.text import typable
from gm_tool.core.vocabulary import AUTO, NONE, keyword, local
from gm_tool.games.pressure.keywords import ACT, ADD, CANCEL, CONDITION, END, EXTRA, LAY, NEXT, SCENE, TEST
from gm_tool.games.pressure.preset_words import shown
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.scene_events import tell_turn
from gm_tool.games.pressure.state import Tests

GAME = keyword("game")


def options(position: Position, who: PersonId) -> tuple[Option, ...]:
    tests = position.state.part(Tests)
    if not tests.open or all(side.who != who for side in tests.open.waiting):
        return ()
    hand = tests.deck.hands.get(who, ()) if tests.open_is_virtual else ()
    # Only what was declared: another side's lay is no new choice.
    bonuses = [side.bonus for side in tests.open.everyone]
    action = tests.open.deed.name if tests.open.deed else ""
    occasion = repr((tests.declared, tests.open.holders, bonuses, tests.open.need, tests.open.about, action))
    return (Option(LAY, "cards", 0, HAND_SIZE, among=hand, words=(AUTO, NONE), occasion=occasion),)


def during_test(position: Position) -> Prompt | None:
    if not (contest := position.state.part(Tests).open):
        return None
    who = contest.waiting[0].who
    offers = (*offers_for(options(position, who)), offer(CANCEL))
    return Prompt(_("Test: {name} to lay cards.", name=position.name(who)), offers)


def between_tests(position: Position) -> Prompt:
    scene, rules = position.state.scene, position.rules(PressureRules, NAME)
    if scene is None:
        acts = (opening(ACT),) if rules.actions else ()
        offers = (opening(TEST), *acts, *map(opening, (SCENE, EXTRA, ADD, GAME)))
        return Prompt(_("Declare a test, or start a scene."), offers)
    if scene.turn is None:
        return Prompt(tell_turn(position), (opening(SCENE), offer(SCENE, local(END))))
    name = typable(position.name(scene.turn))
    test = Offer(TEST, f"{local(TEST)}…", f"{local(TEST)} {name}: ")
    offers = (*_actions(name, rules), test, offer(NEXT), opening(CONDITION), offer(SCENE, local(END)))
    return Prompt(tell_turn(position), offers)


def _actions(name: str, rules: PressureRules) -> Iterator[Offer]:
    for key, action in rules.actions.items():
        line = f"{local(ACT)} {name} {typable(shown(key))}"
        yield Offer(ACT, f"{shown(key)}…", f"{line} ") if rules.needs_target(action) else Offer(ACT, shown(key), line)
