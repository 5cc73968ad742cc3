"""Events about the session itself: its rules, and the GM's notes."""

from typing import Any

from msgspec.structs import replace

from gm_tool.catalogue.presets import local_value, title_of
from gm_tool.core.language.catalog import _
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import TABLE_SLOT, State
from gm_tool.core.model.table import Preset


class PresetChosen(Event, frozen=True, tag="preset-chosen"):
    slot: str
    preset: Preset
    turns_screen: bool = False
    """The rules that a session starts with do not."""

    def apply(self, state: State) -> State:
        name, table = self.preset.name, state.table
        if self.turns_screen:
            state = state.with_table(shows_tests=self.slot != TABLE_SLOT)
        if self.slot != TABLE_SLOT:
            presets, chosen = {**state.side_presets, name: self.preset}, {**state.side_chosen, self.slot: name}
            return replace(state, side_presets=presets, side_chosen=chosen)
        if name in state.side_presets:
            # Its file was once another kind of game's.
            state = replace(state, side_presets={key: each for key, each in state.side_presets.items() if key != name})
        have_dealt = table.have_dealt if table.chosen == name else ()
        return state.with_table(presets={**table.presets, name: self.preset}, chosen=name, have_dealt=have_dealt)

    def tell(self, position: Position) -> str:
        if self.slot != TABLE_SLOT and not (self.turns_screen or position.state.hand):
            return ""  # Every session starts with rules for tests, and most evenings of cards never use them.
        return _("The rules in force: {title}.", title=title_of(self.preset))


class RuleChanged(Event, frozen=True, tag="rule-changed"):
    preset: str
    key: str
    value: Any

    def apply(self, state: State) -> State:
        preset = state.presets[self.preset]
        changed = replace(preset, values={**preset.values, self.key: self.value})
        if self.preset in state.side_presets:
            return replace(state, side_presets={**state.side_presets, self.preset: changed})
        return state.with_table(presets={**state.table.presets, self.preset: changed})

    def tell(self, position: Position) -> str:
        value = local_value(position.state.presets[self.preset], self.key)
        return _("House rule: {key} is now {value}.", key=local(self.key), value=value)


class Noted(Event, frozen=True, tag="noted"):
    text: str

    def tell(self, position: Position) -> Narration:
        return Narration(aside=_("Note: {text}", text=self.text))
