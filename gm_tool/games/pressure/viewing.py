"""What one viewer may see of the tests."""

from typing import Any

from gm_tool.core.game import GameView
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.playing_cards import face
from gm_tool.core.position import Position
from gm_tool.core.report import FACE_DOWN, Row
from gm_tool.core.state import State, may_see
from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.modifiers import is_out, with_modifiers
from gm_tool.games.pressure.preset_words import spelled
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Tests
from gm_tool.games.pressure.wording import tell_terms


def view_of_tests(position: Position, viewer: PersonId) -> GameView:
    state, tests, rules = position.state, position.state.part(Tests), position.rules(PressureRules, NAME)
    in_use = state.virtual or bool(tests.open and tests.open_is_virtual)
    hands = tests.deck.hands if in_use else {}
    data: dict[str, Any] = {
        "test": tests.open and {"waiting": [position.key(side.who) for side in tests.open.waiting]},
        "test_cards": {position.key(who): cards for who, cards in hands.items() if may_see(viewer, who)},
        "tasks": [
            {"name": task.name, "need": task.need, "gained": task.gained, "done": task.done}
            for task in tests.tasks.values()
        ],
        "counters": _counters(state, rules),
        "out": [person.name for person in state.people if is_out(person, rules)] if rules.out_at else [],
    }
    deck = _(
        "Tests: stock {stock}, discards {discards}", stock=len(tests.deck.stock), discards=len(tests.deck.discards)
    )
    return GameView(
        data,
        deck=(deck,) if in_use and (tests.deck.stock or hands or tests.deck.discards) else (),
        rows=_open_rows(position, with_modifiers(tests.open, state, rules), viewer) if tests.open else (),
        own_cards=(Row(_("For tests"), tuple(map(face, hands[viewer]))),) if viewer in hands else (),
        progress=tuple(
            Row(task.name, text=f"{task.gained}/{task.need}", share=task.gained / task.need)
            for task in tests.tasks.values()
            if not task.done
        ),
    )


def _counters(state: State, rules: PressureRules) -> list[str]:
    """The stats that the rules change or watch, as the characters spell them, the most vital first."""
    changed = (stat for action in rules.actions.values() for stat in (*action.each_success, *action.on_failure))
    watched = dict.fromkeys([*rules.out_at, *changed, *rules.penalties])
    known = state.stat_names if watched else ()
    return list(dict.fromkeys(stat for name in watched for stat in known if spelled(name, [stat])))


def _open_rows(position: Position, contest: Contest, viewer: PersonId) -> tuple[Row, ...]:
    rows = tuple(_row(position, side, viewer) for side in contest.everyone)
    if position.state.part(Tests).is_replay:
        # These lines then stand under the stalemate's own, and must not pass for more of them.
        return (Row(text=_("── The test is played again ──"), strong=True), *rows)
    return rows


def _row(position: Position, side: Side, viewer: PersonId) -> Row:
    tests = position.state.part(Tests)
    hand = tests.deck.hands.get(side.who, ()) if tests.open_is_virtual else ()
    faces = tuple(map(face, hand)) if may_see(viewer, side.who) else (FACE_DOWN,) * len(hand)
    terms = tell_terms(side)
    return Row(position.name(side.who), faces, _("{terms}; has laid", terms=terms) if side.has_laid else terms)
