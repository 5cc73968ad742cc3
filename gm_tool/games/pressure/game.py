"""The pressure test as a side game."""

from collections.abc import Iterable, Mapping, Sequence

from gm_tool.core.card_spelling import CARD_HELP
from gm_tool.core.draft import Draft
from gm_tool.core.event import Telling
from gm_tool.core.form import Form
from gm_tool.core.game import GameView, SideGame
from gm_tool.core.guide import Guide
from gm_tool.core.hand import PersonId
from gm_tool.core.language import mark
from gm_tool.core.move import Option, opening
from gm_tool.core.position import Position
from gm_tool.core.report import Offer, Prompt, Report
from gm_tool.core.text import fold
from gm_tool.core.words import Words
from gm_tool.games.pressure import prompts
from gm_tool.games.pressure.commands import COMMANDS
from gm_tool.games.pressure.keywords import TEST
from gm_tool.games.pressure.preset_words import forms, shown
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Tests
from gm_tool.games.pressure.viewing import view_of_tests


class Pressure(SideGame[PressureRules]):
    name = NAME
    title = mark("Pressure test")
    rules_type = PressureRules
    commands = COMMANDS
    card_help = (*CARD_HELP, mark("`X=Ah` says what a joker stands for in a test. `none` is no cards."))

    def prompt(self, position: Position) -> Prompt | None:
        return prompts.during_test(position)

    def idle_prompt(self, position: Position) -> Prompt:
        return prompts.between_tests(position)

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        return prompts.options(position, who)

    def starters(self) -> tuple[Offer, ...]:
        return (opening(TEST),)

    def named_actions(self, position: Position) -> Mapping[str, str]:
        return {fold(form): name for name in position.rules(PressureRules, NAME).actions for form in forms(name)}

    def own_words(self, position: Position) -> Iterable[str]:
        state, rules = position.state, position.rules(PressureRules, NAME)
        tasks = (task.name for task in state.part(Tests).tasks.values() if not task.done)
        conditions = dict.fromkeys(condition.name for person in state.people for condition in person.conditions)
        return [*tasks, *rules.sleeves, *map(shown, rules.actions), *conditions]

    def view(self, position: Position, viewer: PersonId) -> GameView:
        return view_of_tests(position, viewer)

    # The rest is imported on demand, so that it adds nothing to the start of other commands.

    def judge(self, draft: Draft, rules: PressureRules, words: Words) -> Telling:
        from gm_tool.games.pressure.handlers import judge

        return judge(draft, rules, words)

    def form(self, position: Position) -> Form:
        from gm_tool.games.pressure.form import build_form

        return build_form(position)

    def guide(self, rules: PressureRules) -> Guide:
        from gm_tool.games.pressure.guide import build_guide

        return build_guide(self.title_of(rules), rules)

    def odds(self, draft: Draft, rules: PressureRules, words: Words) -> Telling:
        from gm_tool.games.pressure.odds.asking import answer

        return answer(draft, rules, words)

    def odds_now(self, draft: Draft, asker: PersonId | None) -> Telling | None:
        from gm_tool.games.pressure.odds.asking import answer_now

        return answer_now(draft, asker)

    def reference_tables(self, rules: PressureRules) -> Report:
        from gm_tool.games.pressure.odds.table import difficulty_table

        return difficulty_table(rules)
