"""Events about the session itself: its rules, and the GM's notes."""

from typing import Any

from msgspec.structs import replace

from gm_tool.core.event import Event, Telling
from gm_tool.core.language import _
from gm_tool.core.position import Position
from gm_tool.core.state import TABLE_SLOT, Preset, State
from gm_tool.core.vocabulary import local
from gm_tool.session.presets import title_of
from gm_tool.session.rule_words import local_value


class PresetChosen(Event, frozen=True, tag="preset-chosen"):
    slot: str
    preset: Preset

    def apply(self, state: State) -> State:
        name = self.preset.name
        is_new_game = self.slot == TABLE_SLOT and state.chosen.get(TABLE_SLOT) != name
        return replace(
            state,
            presets={**state.presets, name: self.preset},
            chosen={**state.chosen, self.slot: name},
            have_dealt=() if is_new_game else state.have_dealt,
        )

    def tell(self, position: Position) -> str:
        return _("The rules in force: {title}.", title=title_of(self.preset))


class RuleChanged(Event, frozen=True, tag="rule-changed"):
    preset: str
    key: str
    value: Any

    def apply(self, state: State) -> State:
        preset = state.presets[self.preset]
        changed = replace(preset, values={**preset.values, self.key: self.value})
        return replace(state, presets={**state.presets, self.preset: changed})

    def tell(self, position: Position) -> str:
        value = local_value(position.state.presets[self.preset], self.key)
        return _("House rule: {key} is now {value}.", key=local(self.key), value=value)


class Noted(Event, frozen=True, tag="noted"):
    text: str

    def tell(self, position: Position) -> Telling:
        return Telling(aside=_("Note: {text}", text=self.text))
