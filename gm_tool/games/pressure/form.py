"""The form for a GM who remembers no syntax."""

from collections.abc import Mapping

from gm_tool.core.form import Field, Form, FormRow
from gm_tool.core.language import _
from gm_tool.core.position import Position
from gm_tool.core.state import GM, HERO
from gm_tool.core.text import signed, typable, whole_number
from gm_tool.core.vocabulary import AUTO, NONE, VS, local
from gm_tool.games.pressure.bonus import starts_bonus
from gm_tool.games.pressure.commands import TEST
from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.reading import BEAT, DESTINY, FOR, MOD, NEED, POWER, SLEEVE
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Tests

SIDES = ("active", "passive")


def build_form(position: Position) -> Form:
    """It starts from the last test, so that the same test again needs only its cards."""
    tests, people = position.state.part(Tests), position.state.people
    last = tests.open or (tests.latest.contest if tests.latest else Contest((Side(HERO), Side(GM))))
    stats = position.state.stat_names
    tasks = tuple(name for name, task in tests.tasks.items() if not task.done)

    def row(label: str, key: str, values: list[str], hint: str = "", choices: tuple[str, ...] = ()) -> FormRow:
        pairs = zip(SIDES, values, strict=True)
        return FormRow(
            label,
            tuple(Field(f"{side}.{key}", value, hint, choices, key == DESTINY) for side, value in pairs),
        )

    names = [people[side.who].name if side.who >= 0 else "" for side in last.sides]
    rows = (
        row(_("Cards"), "cards", ["", ""], _("K94h, none, auto"), (local(AUTO), local(NONE))),
        row(_("Bonus"), "bonus", [side.typed_bonus for side in last.sides], _("12, 2*strength"), stats),
        FormRow(_("Need"), (Field(NEED, str(last.need) * last.need_given, "1"),)),
        row(_("Name"), "name", names, choices=tuple(person.name for person in people)),
        row(_("Modifier"), MOD, [signed(side.modifier) * bool(side.modifier) for side in last.sides]),
        row(_("Ace up the sleeve"), SLEEVE, ["", ""], choices=tuple(position.rules(PressureRules, NAME).sleeves)),
        row(_("Force of Destiny"), DESTINY, [DESTINY * side.destiny for side in last.sides]),
        FormRow(_("Power cards"), (Field(POWER, str(last.power or ""), "0"),)),
        FormRow(_("Task"), (Field(FOR, last.task * (last.task in tasks), choices=tasks),)),
        FormRow(_("What beats what"), (Field(BEAT, hint=_("Kh/7s")),)),
    )
    return Form(_("Pressure test"), (_("Active side"), _("Passive side")), rows, _line)


def _side_words(values: Mapping[str, str], side: str) -> list[str]:
    name, cards, bonus, modifier, sleeve, destiny = (
        values[f"{side}.{key}"].strip() for key in ("name", "cards", "bonus", MOD, SLEEVE, DESTINY)
    )
    words = [f"{name if name.isdigit() else typable(name)}:"] if name else []
    if bonus or not cards or cards.replace(" ", "").isdigit():
        bonus = bonus if starts_bonus(bonus) else f"+{bonus or 0}"
    words += [cards, bonus]
    if modifier:
        words += [local(MOD), modifier]
    if sleeve:
        words += [local(SLEEVE), sleeve if whole_number(sleeve) is not None else typable(sleeve)]
    return [*words, local(DESTINY) if destiny else ""]


def _line(values: Mapping[str, str]) -> str:
    words = [local(TEST), *_side_words(values, SIDES[0]), local(VS), *_side_words(values, SIDES[1])]
    for clause in (NEED, POWER, BEAT, FOR):
        if value := values[clause].strip():
            words += [local(clause), typable(value) if clause == FOR else value]
    return " ".join(filter(None, words))
