"""What one viewer may see of the tests, what they wait for, and what is on offer between them."""

from collections.abc import Iterator
from typing import Any

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import (
    ACT,
    ADD,
    AUTO,
    CANCEL,
    CONDITION,
    END,
    EXTRA,
    GAME,
    INITIATIVE,
    LAY,
    NEXT,
    NONE,
    SCENE,
    TEST,
)
from gm_tool.core.language.text import typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.cards import HAND_SIZE
from gm_tool.core.model.game import GameView
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option, offer, offers_for, opening
from gm_tool.core.model.playing_cards import face
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import FACE_DOWN, Offer, Prompt, Row
from gm_tool.core.model.state import State, may_see
from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.modifiers import is_out, with_modifiers
from gm_tool.games.pressure.preset_words import shown, spelled
from gm_tool.games.pressure.rules import PressureRules
from gm_tool.games.pressure.scene_events import tell_turn
from gm_tool.games.pressure.state import Tests, deck_at, rules_in_force, table_of_test, tasks_of
from gm_tool.games.pressure.text import subject, tell_terms


def view_of_tests(position: Position, viewer: PersonId) -> GameView:
    here, rules = position.state, rules_in_force(position)
    position = _where_tested(position, viewer)
    state, tests, deck = position.state, position.state.part(Tests), deck_at(position.state)
    in_use = state.virtual or _has_virtual_test(state)
    hands = deck.hands if in_use else {}
    # STATE gives the only open test from any table, and so its cards too.
    tested = position.looking_at(table_of_test(state))
    held = deck_at(tested.state).hands if _has_virtual_test(tested.state) else hands
    data: dict[str, Any] = {
        "test": status(tested),
        "test_cards": {position.key(who): cards for who, cards in held.items() if may_see(viewer, who)},
        "tasks": [
            {"name": task.name, "need": task.need, "gained": task.gained, "done": task.done}
            for task in tasks_of(state).values()
        ],
        "counters": _counters(state, rules),
        "out": [person.name for person in state.people if is_out(person, rules)] if rules.out_at else [],
    }
    counts = _("Tests: stock {stock}, discards {discards}", stock=len(deck.stock), discards=len(deck.discards))
    return GameView(
        data,
        deck=(counts,) if in_use and (deck.stock or hands or deck.discards) else (),
        rows=_open_rows(position, with_modifiers(tests.open, state, rules), viewer) if tests.open else (),
        terms=_terms(tests.open, rules) if tests.open else (),
        own_cards=(Row(_("For tests"), tuple(map(face, hands[viewer]))),) if viewer in hands else (),
        progress=tuple(
            Row(task.name, text=f"{task.gained}/{task.need}", share=task.gained / task.need)
            for task in tasks_of(state).values()
            if not task.done and here.at(task.table).focus == here.focus
        ),
    )


def _has_virtual_test(state: State) -> bool:
    tests = state.part(Tests)
    return tests.open is not None and tests.open_is_virtual


def _where_tested(position: Position, who: PersonId) -> Position:
    """A player sees a test that they are in, wherever they sit."""
    there = position.looking_at(table_of_test(position.state, who))
    contest = there.state.part(Tests).open
    return there if who >= 0 and contest and who in contest.holders else position


def status(position: Position) -> dict[str, Any] | None:
    contest = position.state.part(Tests).open
    return {"waiting": [position.key(side.who) for side in contest.waiting]} if contest else None


def _counters(state: State, rules: PressureRules) -> list[str]:
    """As the characters spell them."""
    watched = rules.counters
    known = state.stat_names if watched else ()
    return list(dict.fromkeys(stat for name in watched for stat in known if spelled(name, [stat])))


def _terms(contest: Contest, rules: PressureRules) -> tuple[str, ...]:
    aim = " · ".join(filter(None, [subject(contest), _("need {count}", count=contest.need)]))
    if rules.colour == "suit":
        return aim, _("Mixed suits lose the bonus.")
    return aim, _("Red and black together lose the bonus.")


def _open_rows(position: Position, contest: Contest, viewer: PersonId) -> tuple[Row, ...]:
    rows = tuple(_row(position, side, viewer) for side in contest.everyone)
    if position.state.part(Tests).is_replay:
        # These lines then stand under the stalemate's own, and must not pass for more of them.
        return (Row(text=_("── The test is played again ──"), strong=True), *rows)
    return rows


def _row(position: Position, side: Side, viewer: PersonId) -> Row:
    tests = position.state.part(Tests)
    hand = deck_at(position.state).hands.get(side.who, ()) if tests.open_is_virtual else ()
    faces = tuple(map(face, hand)) if may_see(viewer, side.who) else (FACE_DOWN,) * len(hand)
    terms = tell_terms(side)
    return Row(position.name(side.who), faces, _("{terms}; has laid", terms=terms) if side.has_laid else terms)


def options(position: Position, who: PersonId) -> tuple[Option, ...]:
    position = _where_tested(position, who)
    tests = position.state.part(Tests)
    if not tests.open or all(side.who != who for side in tests.open.waiting):
        return ()
    hand = deck_at(position.state).hands.get(who, ()) if tests.open_is_virtual else ()
    # Only what was declared: another side's lay is no new choice.
    bonuses = [side.bonus for side in tests.open.everyone]
    action = tests.open.deed.name if tests.open.deed else ""
    occasion = repr(
        (position.state.focus, tests.declared, tests.open.holders, bonuses, tests.open.need, tests.open.about, action)
    )
    return (Option(LAY, "cards", 0, HAND_SIZE, among=hand, words=(AUTO, NONE), occasion=occasion),)


def during_test(position: Position) -> Prompt | None:
    if not (contest := position.state.part(Tests).open):
        return None
    who = contest.waiting[0].who
    offers = (*offers_for(options(position, who)), offer(CANCEL))
    return Prompt(_("Test: {name} to lay cards.", name=position.name(who)), offers)


def between_tests(position: Position) -> Prompt:
    scene, rules = position.state.scene, rules_in_force(position)
    if scene is None:
        acts = (opening(ACT),) if rules.actions else ()
        offers = (opening(TEST), *acts, *map(opening, (SCENE, EXTRA, ADD, GAME)))
        return Prompt(_("Declare a test, or start a scene."), offers)
    if scene.turn is None:
        joining = Offer(SCENE, f"{local(SCENE)} {local(ADD)}…", f"{local(SCENE)} {local(ADD)} ")
        offers = (opening(INITIATIVE), joining, opening(TEST), offer(SCENE, local(END)))
        return Prompt(tell_turn(position), offers)
    name = typable(position.name(scene.turn))
    test = Offer(TEST, f"{local(TEST)}…", f"{local(TEST)} {name}: ")
    offers = (*_actions(name, rules), test, offer(NEXT), opening(CONDITION), offer(SCENE, local(END)))
    return Prompt(tell_turn(position), offers)


def _actions(name: str, rules: PressureRules) -> Iterator[Offer]:
    for key, action in rules.actions.items():
        line = f"{local(ACT)} {name} {typable(shown(key))}"
        yield Offer(ACT, f"{shown(key)}…", f"{line} ") if rules.needs_target(action) else Offer(ACT, shown(key), line)
