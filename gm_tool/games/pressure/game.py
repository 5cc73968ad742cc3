"""The pressure test as a side game."""

from collections.abc import Iterable, Sequence
from typing import Any

from gm_tool.core.card_spelling import CARD_HELP
from gm_tool.core.cards import HAND_SIZE
from gm_tool.core.draft import Draft
from gm_tool.core.event import Telling
from gm_tool.core.form import Form
from gm_tool.core.game import GameView, SideGame
from gm_tool.core.guide import Guide
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, mark
from gm_tool.core.move import Option, offer, offers_for, opening
from gm_tool.core.playing_cards import face
from gm_tool.core.position import Position
from gm_tool.core.report import FACE_DOWN, Offer, Prompt, Report, Row
from gm_tool.core.state import may_see
from gm_tool.core.vocabulary import AUTO, NONE
from gm_tool.core.words import Words
from gm_tool.games.pressure import play
from gm_tool.games.pressure.commands import CANCEL, COMMANDS, LAY, TEST
from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.events import side_names, tell_terms
from gm_tool.games.pressure.form import build_form
from gm_tool.games.pressure.reading import check_cards, read_for_calculator
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Tests
from gm_tool.games.pressure.wording import tell_verdict


class Pressure(SideGame[PressureRules]):
    name = NAME
    title = mark("Pressure test")
    rules_type = PressureRules
    commands = COMMANDS
    card_help = (*CARD_HELP, mark("`X=Ah` says what a joker stands for in a test. `none` is no cards."))

    def judge(self, draft: Draft, rules: PressureRules, words: Words) -> Telling:
        contest, beat_words = read_for_calculator(draft.state, rules, words)
        check_cards(contest, rules)
        contest, verdict = play.judge(play.lay_for_auto(draft, contest, rules, False), rules, beat_words)
        return tell_verdict(contest, verdict, side_names(draft, contest))

    def prompt(self, position: Position) -> Prompt | None:
        if not (contest := position.state.part(Tests).open):
            return None
        who = _waiting(contest)[0].who
        offers = (*offers_for(self.legal(position, who)), offer(CANCEL))
        return Prompt(_("Test: {name} to lay cards.", name=position.name(who)), offers)

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        tests = position.state.part(Tests)
        if not tests.open or all(side.who != who for side in _waiting(tests.open)):
            return ()
        hand = tests.deck.hands.get(who, ()) if tests.open_is_virtual else ()
        return (Option(LAY, "cards", 0, HAND_SIZE, among=hand, words=(AUTO, NONE)),)

    def starters(self) -> tuple[Offer, ...]:
        return (opening(TEST),)

    def own_words(self, position: Position) -> Iterable[str]:
        tasks = position.state.part(Tests).tasks.values()
        return [*(task.name for task in tasks if not task.done), *position.rules(PressureRules, NAME).sleeves]

    def form(self, position: Position) -> Form:
        return build_form(position)

    def view(self, position: Position, viewer: PersonId) -> GameView:
        tests = position.state.part(Tests)
        in_use = position.state.virtual or bool(tests.open and tests.open_is_virtual)
        hands = tests.deck.hands if in_use else {}
        data: dict[str, Any] = {
            "test": tests.open and {"waiting": [position.key(side.who) for side in _waiting(tests.open)]},
            "test_cards": {position.key(who): cards for who, cards in hands.items() if may_see(viewer, who)},
            "tasks": [
                {"name": task.name, "need": task.need, "gained": task.gained, "done": task.done}
                for task in tests.tasks.values()
            ],
        }
        deck = _(
            "Tests: stock {stock}, discards {discards}",
            stock=len(tests.deck.stock),
            discards=len(tests.deck.discards),
        )
        return GameView(
            data,
            deck=(deck,) if in_use and (tests.deck.stock or hands or tests.deck.discards) else (),
            rows=tuple(_row(position, side, viewer) for side in tests.open.sides) if tests.open else (),
            own_cards=(Row(_("For tests"), tuple(map(face, hands[viewer]))),) if viewer in hands else (),
            progress=tuple(
                Row(task.name, text=f"{task.gained}/{task.need}", share=task.gained / task.need)
                for task in tests.tasks.values()
                if not task.done
            ),
        )

    # The rest is imported on demand, so that it adds nothing to the start of other commands.

    def guide(self, rules: PressureRules) -> Guide:
        from gm_tool.games.pressure.guide import build_guide

        return build_guide(rules)

    def odds(self, draft: Draft, rules: PressureRules, words: Words) -> Telling:
        from gm_tool.games.pressure.odds.asking import answer

        return answer(draft, rules, words)

    def odds_now(self, draft: Draft, asker: PersonId | None) -> Telling | None:
        from gm_tool.games.pressure.odds.asking import answer_now

        return answer_now(draft, asker)

    def reference_tables(self, rules: PressureRules) -> Report:
        from gm_tool.games.pressure.odds.table import difficulty_table

        return difficulty_table(rules)


def _waiting(contest: Contest) -> list[Side]:
    return [side for side in contest.sides if not side.has_laid]


def _row(position: Position, side: Side, viewer: PersonId) -> Row:
    tests = position.state.part(Tests)
    hand = tests.deck.hands.get(side.who, ()) if tests.open_is_virtual else ()
    faces = tuple(map(face, hand)) if may_see(viewer, side.who) else (FACE_DOWN,) * len(hand)
    terms = tell_terms(side)
    return Row(position.name(side.who), faces, _("{terms}; has laid", terms=terms) if side.has_laid else terms)
