"""The form for a GM who remembers no syntax."""

from collections.abc import Mapping, Sequence

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import (
    ABOUT,
    ACT,
    AUTO,
    BEAT,
    DESTINY,
    FOR,
    GM_WORD,
    LAY,
    MOD,
    NEED,
    NONE,
    POWER,
    SLEEVE,
    TEST,
    VS,
    WITH,
)
from gm_tool.core.language.text import QUOTES, signed, typable, whole_number
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Field, Form, FormRow
from gm_tool.core.model.state import GM, HERO, State
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest, Side
from gm_tool.games.pressure.parser.bonus import starts_bonus
from gm_tool.games.pressure.preset_words import shown
from gm_tool.games.pressure.state import Tests, rules_in_force, tasks_of

SIDES = ("active", "passive")
Values = Mapping[str, str]


def build_form(position: Position) -> Form:
    """It starts from the last test, so that the same test again needs only its cards."""
    state, rules = position.state, rules_in_force(position)
    last, people = _starting_point(state), tuple(person.name for person in state.people)
    tasks = tuple(name for name, task in tasks_of(state).items() if not task.done)
    own_terms = last.deed is None
    need_hint = "" if rules.actions else "1"

    def row(label: str, key: str, values: Sequence[str], hint: str = "", choices: tuple[str, ...] = ()) -> FormRow:
        pairs = zip(SIDES, values, strict=True)
        return FormRow(
            label, tuple(Field(f"{side}.{key}", value, hint, choices, key == DESTINY) for side, value in pairs)
        )

    bonuses = [side.typed_bonus if own_terms else "" for side in last.sides]
    cards = row(_("Cards"), "cards", ["", ""], _("K94h, none, auto"), (local(AUTO), local(NONE)))
    terms = [
        row(_("Bonus"), "bonus", bonuses, _("12, 2*strength"), (*state.stat_names, *map(shown, rules.difficulties))),
        FormRow(_("Need"), (Field(NEED, str(last.need) if last.need_given and own_terms else "", need_hint),)),
    ]
    names = row(_("Name"), "name", [_names(state, last.members(side)) for side in (ACTIVE, PASSIVE)], choices=people)
    if rules.actions:
        actions = tuple(map(shown, rules.actions))
        action = Field(ACT, shown(last.deed.name) if last.deed else "", ", ".join(actions), actions)
        rows = [FormRow(_("Action"), (action,)), names, cards, *terms]
    else:
        rows = [cards, *terms, names]
    rows.append(row(_("Modifier"), MOD, [signed(side.modifier) if side.modifier else "" for side in last.sides]))
    if state.shows_tests:
        rows.append(row(_("Helpers"), WITH, ["", ""], choices=people))
        rows.append(FormRow(_("About"), (Field(ABOUT),)))
    rows += [
        row(_("Ace up the sleeve"), SLEEVE, ["", ""], choices=tuple(rules.sleeves)),
        row(_("Force of Destiny"), DESTINY, [DESTINY if side.destiny else "" for side in last.sides]),
        FormRow(_("Power cards"), (Field(POWER, str(last.power or ""), "0"),)),
        FormRow(_("Task"), (Field(FOR, last.task if last.task in tasks else "", choices=tasks),)),
        FormRow(_("What beats what"), (Field(BEAT, hint=_("Kh/7s")),)),
    ]
    return Form(_("Pressure test"), (_("Active side"), _("Passive side")), tuple(rows), _line)


def _starting_point(state: State) -> Contest:
    """Once the turn has passed, it is a new test for whoever is up."""
    tests, up = state.part(Tests), state.scene.turn if state.scene else None
    if tests.open:
        return tests.open
    last = Contest((Side(HERO), Side(GM)))
    if tests.latest and state.people.dismissed.keys().isdisjoint(tests.latest.contest.holders):
        last = tests.latest.contest
    return last if up in (None, last.sides[ACTIVE].who) else Contest((Side(up), Side(GM)), deed=last.deed)


def _names(state: State, sides: Sequence[Side]) -> str:
    names = [state.people[side.who].name for side in sides if side.who >= 0]
    return ", ".join(typable(name) if "," in name else name for name in names)


def _typed_names(text: str) -> str:
    """Commas part several people, unless the names are in quotes already."""
    if text[:1] in QUOTES:
        return text
    names = (name.strip() for name in text.split(","))
    return ", ".join(name if name.isdigit() else typable(name) for name in names if name)


def _effects(values: Values, side: str) -> list[str]:
    modifier, sleeve, destiny, helpers = (values.get(f"{side}.{key}", "") for key in (MOD, SLEEVE, DESTINY, WITH))
    words = [local(MOD), modifier] if modifier else []
    if sleeve:
        words += [local(SLEEVE), sleeve if whole_number(sleeve) is not None else typable(sleeve)]
    if destiny:
        words.append(local(DESTINY))
    return [*words, local(WITH), _typed_names(helpers)] if helpers else words


def _bonus(text: str) -> str:
    return text if starts_bonus(text) else f"+{text or 0}"


def _side_words(values: Values, side: str) -> list[str]:
    name, cards, bonus = (values[f"{side}.{key}"] for key in ("name", "cards", "bonus"))
    if bonus or not cards or cards.replace(" ", "").isdigit():
        bonus = _bonus(bonus)
    return [f"{_typed_names(name)}:" if name else "", cards, bonus, *_effects(values, side)]


def _clauses(values: Values, *clauses: str) -> list[str]:
    given = [(clause, value) for clause in clauses if (value := values.get(clause))]
    return [f"{local(clause)} {typable(value) if clause in (FOR, ABOUT) else value}" for clause, value in given]


def _action_commands(values: Values) -> list[list[str]]:
    """A bonus that is typed replaces the action's."""
    actor, target = (_typed_names(values[f"{side}.name"]) for side in SIDES)
    active, passive = (_effects(values, side) for side in SIDES)
    bonus, against = (values[f"{side}.bonus"] for side in SIDES)
    terms = [bonus and _bonus(bonus), *active, against and f"{local(VS)} {_bonus(against)}"]
    commands = [[local(ACT), actor, typable(values[ACT]), target, *terms, *_clauses(values, NEED, POWER, FOR, ABOUT)]]
    if cards := values["active.cards"]:
        commands.append([local(LAY), cards])
    if values["passive.cards"] or passive:
        layer = "" if cards else f"{target or local(GM_WORD)}:"
        commands.append([layer, local(LAY), values["passive.cards"], *passive])
    return [*commands, _clauses(values, BEAT)]


def _line(typed: Values) -> str:
    values = {key: value.strip() for key, value in typed.items()}
    if values.get(ACT):
        commands = _action_commands(values)
    else:
        active, passive = (_side_words(values, side) for side in SIDES)
        commands = [[local(TEST), *active, local(VS), *passive, *_clauses(values, NEED, POWER, BEAT, FOR, ABOUT)]]
    return "; ".join(" ".join(filter(None, words)) for words in commands if words)
