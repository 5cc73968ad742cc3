"""Commands that set the evening up: its rules, and the GM's notes."""

from msgspec.structs import replace

from gm_tool.catalogue.games import rules_type_of, slot_of
from gm_tool.catalogue.presets import encoding_remark, english_key, preset_for, preset_name, read_preset
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import ALL, CHIPS, GAME, NOTE, SET
from gm_tool.core.language.refusal import Illegal, Incomplete
from gm_tool.core.language.text import fold
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import TABLE_SLOT, State
from gm_tool.core.model.table import Preset
from gm_tool.core.people.roster import check_between_hands
from gm_tool.core.table.carry import carry_of, return_carry
from gm_tool.session.events import Noted, PresetChosen, RuleChanged
from gm_tool.storage.files import plain_path
from gm_tool.storage.presets.files import is_preset_path
from gm_tool.storage.presets.values import with_setting
from gm_tool.storage.presets.yaml_nodes import spelled_key

RELOAD = keyword("reload")


def choose_game(draft: Draft, words: Words) -> None:
    is_reload = len(words.left) > 1 and words.left[-1].means(RELOAD)
    if is_reload:
        words.left.pop()
    reference = plain_path(words.text(_("a preset")))
    is_stored = preset_name(reference) in draft.state.presets
    if is_reload:
        draft.before_file()
    preset = read_preset(reference) if is_reload else preset_for(draft, reference)
    slot = slot_of(preset.game)
    if slot == TABLE_SLOT:
        check_between_hands(draft)
        check_no_match(draft)
    if any(name == preset.name and other != slot for other, name in draft.state.chosen.items()):
        raise Illegal(_("That file is now for another kind of game. Save it under a new name."))
    if slot == TABLE_SLOT:
        _return_carry_if_changed(draft, preset)
    draft.emit(PresetChosen(slot, preset, turns_screen=slot == TABLE_SLOT or not draft.state.hand))
    if not draft.is_preview and (is_reload or not is_stored) and (remark := encoding_remark(reference)):
        draft.answer(Narration(aside=remark))
    if is_stored and not is_reload and is_preset_path(reference):
        draft.answer(Narration(aside=_("This is the session's own copy. Add `reload` to read the file anew.")))


def check_no_match(position: Position) -> None:
    if position.state.table.match:
        raise Illegal(_("A match is being played at this table. Play it out, or stop it with `match end`."))


def _return_carry_if_changed(draft: Draft, new: Preset) -> None:
    if carry_of(draft.state):
        old = draft.state.table_preset
        if (new.name, new.values.get("stakes")) != (old.name, old.values.get("stakes")):
            return_carry(draft)


def preset_and_key(state: State, key: str) -> tuple[Preset, str]:
    """`pressure.colour` is a key of the pressure test's preset. A bare key is the table game's."""
    chosen = [state.presets[name] for name in state.chosen.values()]
    typed, key = key, english_key(key, chosen)
    game, _dot, rest = key.partition(".")
    for preset in chosen:
        if rest and fold(game) == preset.game:
            return preset, rest
    owners = [preset for preset in chosen if spelled_key(game) in preset.values]
    if owners and state.table_preset not in owners:
        owner = local(owners[0].game)
        raise Illegal(_("{key} is no rule of the table game. Write `set {game}.{key}`.", key=typed, game=owner))
    return state.table_preset, key


def change_rule(draft: Draft, key: str, text: str, even_if_same: bool = True) -> None:
    preset, own_key = preset_and_key(draft.state, key)
    changed, values = with_setting(rules_type_of(preset.game), preset.values, own_key, text)
    if even_if_same or values != preset.values:
        if preset is draft.state.table_preset:
            check_between_hands(draft)
            if changed == "stakes":
                check_no_match(draft)
            _return_carry_if_changed(draft, replace(preset, values=values))
        draft.emit(RuleChanged(preset.name, changed, values[changed]))
        if changed == "stack":
            _offer_new_stacks(draft, values[changed])


def _offer_new_stacks(draft: Draft, stack: int) -> None:
    """The rule is for newcomers, but before the first hand it is most likely meant for everyone."""
    state = draft.state
    if not state.hands_played and any(state.people[who].chips != stack for who in state.seats):
        line = f"{local(CHIPS)} {local(ALL)} ={stack}"
        draft.answer(_("Those who are seated keep their chips. To change those too: `{line}`.", line=line))
        draft.offers.append(line)


def set_rule(draft: Draft, words: Words) -> None:
    key, _equals, joined = words.take(_("a rule's key")).text.partition("=")
    words.accept(":", "=")
    if not (words or joined):
        raise Incomplete(_("Missing: {what}.", what=_("the new value")))
    change_rule(draft, key, f"{joined} {words.rest()}".strip())


def note(draft: Draft, words: Words) -> None:
    words.accept(":")
    draft.emit(Noted(words.text(_("the text"))))


COMMANDS = (
    Command(
        GAME,
        choose_game,
        Topic.SESSION,
        mark("game PRESET [reload]"),
        mark("Choose the table game, between hands, or the pressure test's rules. `reload` reads the file anew."),
        mark("game sabacc"),
        takes=("preset",),
    ),
    Command(
        SET,
        set_rule,
        Topic.SESSION,
        mark("set [pressure.]KEY VALUE"),
        mark("Change a rule for this session. `help set` lists the keys."),
        mark("set ante 10"),
        takes=("rule",),
    ),
    Command(
        NOTE,
        note,
        Topic.SESSION,
        mark("note TEXT"),
        mark("Write in the log, for the GM's eyes only."),
        mark("note Anna is bluffing"),
    ),
)
