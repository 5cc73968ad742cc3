"""`help`: the commands, their forms and examples, the rules' keys, and how cards are written."""

from collections.abc import Iterator

from gm_tool.catalogue.commands import CommandTable
from gm_tool.catalogue.games import find_game, games_in_play, rules_type_of, shipped_commands
from gm_tool.catalogue.presets import as_played, find_rules, full_key, local_value, rules_of, shipped_name
from gm_tool.core.language.catalog import _, mark, or_list
from gm_tool.core.language.keywords import CARDS, NPC, PHONES, RULES, SCENE, SET, TABLES
from gm_tool.core.language.refusal import Illegal, suggestion
from gm_tool.core.language.text import shorten
from gm_tool.core.language.vocabulary import local, local_parts, means, spellings
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.guide import guide_text
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.model.table import Preset
from gm_tool.session.views.prompts import current_prompt
from gm_tool.storage.presets.files import named_presets
from gm_tool.storage.presets.shipped import local_name
from gm_tool.storage.presets.values import describe_keys

VALUE_WIDTH = 40
ON_REQUEST = {
    Topic.TABLES: TABLES,
    Topic.SCENES: SCENE,
    Topic.NPCS: NPC,
    Topic.PHONES: PHONES,
}
"""With the command whose help lists each."""
SPOKEN_HELP = mark(
    "Or say it as at the table: `Anna bets 10`, `everyone checks`, `Boris owes Anna 2 wishes`. "
    "A bare `10` or `JJ` answers the question on the screen."
)


def help_on(position: Position, table: CommandTable, topic: str) -> str:
    state = position.state
    if not topic:
        return "\n".join(_overview(position, table))
    if means(topic, RULES):
        return "\n\n".join(_rules_text(state, state.presets[name]) for name in state.chosen.values())
    command = table.find(topic) or CommandTable(shipped_commands()).find(topic)
    if command is None and shipped_name(topic).casefold() in (*state.presets, *named_presets()):
        return _rules_text(state, find_rules(state, topic))
    if command is None:
        raise Illegal(
            _("There is no help on {topic}.", topic=shorten(topic)),
            suggestion(topic, help_topics(state, table)),
        )
    extra = rule_keys(state) if command.name == SET else card_spellings(state) if command.name == CARDS else []
    if command.topic in ON_REQUEST:
        extra = [_listing(table, command.topic)]
    return "\n".join([*describe(command), *extra])


def topics_in_use(state: State) -> list[Topic]:
    """Those for the first page of help. A GM with one table sees no others until asking."""
    is_used = {
        Topic.TABLES: len(state.tables) > 1,
        Topic.SCENES: state.shows_tests or state.scene is not None,
        Topic.NPCS: any(person.npc for person in state.people),
    }
    return [topic for topic in Topic if topic not in ON_REQUEST or is_used.get(topic)]


def where_to_ask(state: State) -> str:
    in_use = topics_in_use(state)
    words = [local(CARDS), local(RULES), *(local(word) for topic, word in ON_REQUEST.items() if topic not in in_use)]
    return _("More: `help COMMAND`, or `help` with {words}.", words=or_list(f"`{word}`" for word in words))


def help_topics(state: State, table: CommandTable) -> list[str]:
    return [
        local(RULES),
        *(local_name(preset) for preset in state.chosen.values()),
        *(local(each.name) for each in table),
    ]


def describe(command: Command) -> list[str]:
    shorts = spellings(command.short) if command.short else ()
    others = [form for form in (*shorts, *spellings(command.name)) if form != local(command.name)]
    lines = [_(command.form), _(command.summary), _("Example: `{example}`", example=_(command.example))]
    return [*lines, _("Also: {forms}", forms=", ".join(others))] if others else lines


def rule_keys(state: State) -> Iterator[str]:
    for slot, name in state.chosen.items():
        preset = state.presets[name]
        for key, meaning, choices in describe_keys(rules_type_of(preset.game)):
            value = local_value(preset, key, VALUE_WIDTH) or '""'
            listed = f" ({', '.join(map(local, choices))})" if choices else ""
            yield f"`{local_parts(full_key(slot, key), '.')} {value}`: {meaning}{listed}"


def card_spellings(state: State) -> list[str]:
    return list(dict.fromkeys(_(line) for game in games_in_play(state) for line in game.card_help))


def _rules_text(state: State, preset: Preset) -> str:
    return guide_text(find_game(preset.game).guide(rules_of(as_played(state, preset))))


def _overview(position: Position, table: CommandTable) -> Iterator[str]:
    if prompt := current_prompt(position):
        yield f"{prompt.text} {_('Possible: {moves}.', moves=', '.join(f'`{each.label}`' for each in prompt.offers))}"
    yield from filter(None, (_listing(table, topic) for topic in topics_in_use(position.state)))
    yield _(SPOKEN_HELP)
    yield where_to_ask(position.state)


def _listing(table: CommandTable, topic: Topic) -> str:
    names = [local(each.name) for each in table if each.topic == topic]
    return f"{_(topic.value)}: {', '.join(names)}" if names else ""
