"""The pressure test as a side game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from gm_tool.core.language.catalog import mark
from gm_tool.core.language.keywords import TEST
from gm_tool.core.language.text import fold
from gm_tool.core.language.words import Words
from gm_tool.core.model.card_spelling import CARD_HELP
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.game import GameView, SideGame
from gm_tool.core.model.guide import Guide
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option, opening
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Form, Offer, Prompt, Report
from gm_tool.core.model.table import Preset
from gm_tool.games.pressure.commands import COMMANDS
from gm_tool.games.pressure.form import build_form
from gm_tool.games.pressure.preset_words import forms, shown
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import rules_in_force, table_of_test, tasks_of, with_own_actions
from gm_tool.games.pressure.tests import judge
from gm_tool.games.pressure.view import between_tests, during_test, options, status, view_of_tests


class Pressure(SideGame[PressureRules]):
    name = NAME
    title = mark("Pressure test")
    rules_type = PressureRules
    commands = COMMANDS
    card_help = (*CARD_HELP, mark("`X=Ah` says what a joker stands for in a test. `none` is no cards."))

    def prompt(self, position: Position) -> Prompt | None:
        return during_test(position)

    def status(self, position: Position) -> dict[str, Any] | None:
        return status(position)

    def idle_prompt(self, position: Position) -> Prompt:
        return between_tests(position)

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        return options(position, who)

    def starters(self) -> tuple[Offer, ...]:
        return (opening(TEST),)

    def named_actions(self, position: Position) -> Mapping[str, str]:
        return {fold(form): name for name in rules_in_force(position).actions for form in forms(name)}

    def as_played(self, position: Position, preset: Preset) -> Preset:
        actions = with_own_actions(position.state, msgspec.convert(preset.values, PressureRules)).actions
        return replace(preset, values={**preset.values, "actions": msgspec.to_builtins(actions)})

    def task_names(self, position: Position) -> Iterable[str]:
        return tasks_of(position.state)

    def own_words(self, position: Position) -> Iterable[str]:
        state, rules = position.state, rules_in_force(position)
        tasks = sorted(tasks_of(state), key=lambda name: tasks_of(state)[name].done)
        conditions = dict.fromkeys(condition.name for person in state.people for condition in person.conditions)
        return [*tasks, *rules.sleeves, *map(shown, rules.actions), *conditions]

    def view(self, position: Position, viewer: PersonId) -> GameView:
        return view_of_tests(position, viewer)

    def judge(self, draft: Draft, rules: PressureRules, words: Words) -> Narration:
        return judge(draft, rules, words)

    def form(self, position: Position) -> Form:
        return build_form(position)

    def guide(self, rules: PressureRules) -> Guide:
        from gm_tool.games.pressure.guide import build_guide

        return build_guide(self.title_of(rules), rules)

    def odds(self, draft: Draft, rules: PressureRules, words: Words) -> Narration:
        from gm_tool.games.pressure.odds.questions import answer

        return answer(draft, rules, words)

    def odds_now(self, draft: Draft, asker: PersonId | None) -> Narration | None:
        from gm_tool.games.pressure.odds.questions import answer_now

        with draft.at(table_of_test(draft.state, asker)):
            return answer_now(draft, asker)

    def reference_tables(self, rules: PressureRules) -> Report:
        from gm_tool.games.pressure.odds.table import difficulty_table

        return difficulty_table(rules)
