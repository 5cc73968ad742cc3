"""Commands that set the evening up: its rules, its cast and the GM's notes."""

from pathlib import Path

from gm_tool.core.command import Command, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.event import Telling
from gm_tool.core.language import _, mark
from gm_tool.core.limits import check_roster_size
from gm_tool.core.people.belongings import check_not_playing
from gm_tool.core.people.events import Imported, Update
from gm_tool.core.people.names import check_new_name
from gm_tool.core.people.roster import check_between_hands
from gm_tool.core.refusal import FileProblem, Illegal, Incomplete, OverLimit, Refusal
from gm_tool.core.state import TABLE_SLOT, Person, Preset, State
from gm_tool.core.text import first_of, fold
from gm_tool.core.vocabulary import keyword, local
from gm_tool.core.words import Words
from gm_tool.session.catalogue import rules_type_of, slot_of
from gm_tool.session.events import Noted, PresetChosen, RuleChanged
from gm_tool.session.presets import preset_for, preset_name, read_preset
from gm_tool.session.rule_words import english_key
from gm_tool.storage.cast_file import Member, read_cast
from gm_tool.storage.csv_rows import at_row
from gm_tool.storage.files import user_path
from gm_tool.storage.preset_files import is_preset_path
from gm_tool.storage.rule_values import spelled_key, with_setting

GAME = keyword("game")
SET = keyword("set")
RELOAD = keyword("reload")
MOST_LISTED = 12


def choose_game(draft: Draft, words: Words) -> None:
    is_reload = len(words.left) > 1 and words.left[-1].means(RELOAD)
    reference = words.cut(len(words.left) - is_reload).text(_("a preset"))
    is_stored = preset_name(reference) in draft.state.presets
    if is_reload:
        draft.curtain(_("The file is read after Enter."))
    preset = read_preset(reference) if is_reload else preset_for(draft, reference)
    slot = slot_of(preset.game)
    if slot == TABLE_SLOT:
        check_between_hands(draft)
    if any(name == preset.name and other != slot for other, name in draft.state.chosen.items()):
        raise Illegal(_("That file is now for another kind of game. Save it under a new name."))
    draft.emit(PresetChosen(slot, preset))
    if is_stored and not is_reload and is_preset_path(reference):
        draft.answer(Telling(aside=_("This is the session's own copy. Add `reload` to read the file anew.")))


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
        draft.emit(RuleChanged(preset.name, changed, values[changed]))


def set_rule(draft: Draft, words: Words) -> None:
    key, _equals, joined = words.take(_("a rule's key")).text.partition("=")
    words.accept(":", "=")
    if not (words or joined):
        raise Incomplete(_("Missing: {what}.", what=_("the new value")))
    change_rule(draft, key, f"{joined} {words.rest()}".strip())


def import_cast(draft: Draft, words: Words) -> None:
    path = user_path(words.text(_("a CSV file")))
    draft.curtain(_("The file is read after Enter."))
    cast = read_cast(path)
    draft.emit(_imported(draft, path, cast.members))
    draft.answer(_("Names read: {names}.", names=first_of([member.name for member in cast.members], MOST_LISTED)))
    if cast.stats:
        draft.answer(_("Stats read: {stats}.", stats=first_of(cast.stats, MOST_LISTED)))
    if cast.skipped:
        draft.answer(_("Skipped, as they hold no stats: {columns}.", columns=first_of(cast.skipped, MOST_LISTED)))
    if cast.sum_row:
        draft.answer(_("Row {row} is skipped as a row of sums.", row=cast.sum_row))
    if not all(person.has_seat for person in draft.state.people):
        draft.answer(_("Seat people with `in NAME`."))


def _imported(draft: Draft, path: Path, members: list[Member]) -> Imported:
    ids = {person.name.casefold(): who for who, person in enumerate(draft.state.people)}
    rows: dict[str, int] = {}
    added, updated, stack = [], [], draft.table_rules.stack
    for member in members:
        key = member.name.casefold()
        try:
            if rows.setdefault(key, member.row) != member.row:
                raise Illegal(_("{name} is in row {row} too. Keep one of the rows.", name=member.name, row=rows[key]))
            if key in ids:
                updated.append(_update(draft, ids[key], member))
                continue
            check_new_name(member.name, ())
        except Refusal as refusal:
            kind = OverLimit if isinstance(refusal, OverLimit) else FileProblem
            raise kind(at_row(path, member.row, str(refusal))) from None
        chips = stack if member.chips is None else member.chips
        added.append(Person(member.name, chips, seated=False, has_seat=False, stats=member.stats))
    check_roster_size(len(ids) + len(added))
    return Imported(tuple(added), tuple(updated))


def _update(draft: Draft, who: int, member: Member) -> Update:
    person = draft.state.people[who]
    chips = person.chips if member.chips is None else member.chips
    if chips != person.chips:
        check_not_playing(draft, who)
    spelled = {fold(stat): stat for stat in person.stats}
    stats = {spelled.get(fold(stat), stat): value for stat, value in member.stats.items()}
    return Update(who, chips, {**person.stats, **stats})


def note(draft: Draft, words: Words) -> None:
    words.accept(":")
    draft.emit(Noted(words.text(_("the text"))))


NOTE = keyword("note")
COMMANDS = (
    Command(
        GAME,
        choose_game,
        Topic.SESSION,
        mark("game PRESET [reload]"),
        mark("Choose the table game, between hands, or the pressure test's rules. `reload` reads the file anew."),
        mark("game sabacc"),
    ),
    Command(
        SET,
        set_rule,
        Topic.SESSION,
        mark("set [pressure.]KEY VALUE"),
        mark("Change a rule for this session. `help set` lists the keys."),
        mark("set ante 10"),
    ),
    Command(
        keyword("import"),
        import_cast,
        Topic.PEOPLE,
        mark("import FILE"),
        mark("Add or update characters from a CSV file with a column of names, chips if you like, and stats."),
        mark("import cast.csv"),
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
