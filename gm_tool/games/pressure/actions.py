"""`act`: a test whose terms and consequences the preset gives."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ACT, AUTO, VS
from gm_tool.core.language.refusal import Ambiguous, Illegal, Incomplete, Refusal, some_of, suggestion
from gm_tool.core.language.text import nearest, shorten, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import GM, State
from gm_tool.core.people.lookup import LONGEST_NAME
from gm_tool.core.people.names import find_person
from gm_tool.games.pressure import play
from gm_tool.games.pressure.contest import Deed, Side
from gm_tool.games.pressure.keywords import CLAUSES, EFFECTS
from gm_tool.games.pressure.parser.sides import MOST_IN_A_CROWD, names_in
from gm_tool.games.pressure.parser.terms import ContestReader, mark_names
from gm_tool.games.pressure.preset_words import meant, shown
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import table_of_scene


def act(draft: Draft, words: Words) -> None:
    state, rules = draft.state, draft.rules(PressureRules, NAME)
    mark_names(words)
    if draft.mover is not None:
        words.left.insert(0, Word(draft.name(draft.mover), True, 0, 0))
    actors, name = _actors_and_action(state, rules, words)
    action, reader = rules.actions[name], ContestReader(state, rules)
    words.accept(VS)
    targets = _targets(state, words)
    if not targets and rules.needs_target(action):
        line = f"{local(ACT)} {typable(draft.name(actors[0]))} {typable(shown(name))}"
        raise Incomplete(_("{action} needs a target. Add a name after `{line}`.", action=shown(name), line=line))
    is_auto = words.accept(AUTO) is not None
    terms = reader.sides.effects(Side(), words)
    terms = replace(terms, auto=is_auto or words.accept(AUTO) is not None)
    on_self = targets == actors and len(actors) == 1
    active = [reader.sides.with_bonus(replace(terms, who=who), action.bonus, who) for who in actors]
    passive = [
        reader.sides.with_bonus(Side(GM if on_self else who, auto=terms.auto), action.against, who)
        for who in targets or [GM]
    ]
    contest = reader.with_clauses(active, passive, words)
    if not contest.need_given:
        contest = replace(contest, need=action.need, need_given=True)
    deed = Deed(name, action.each_success, action.on_failure, on_self)
    play.begin(draft, replace(contest, deed=deed), rules, reader.beat_words)


def _people(state: State, words: Words) -> list[PersonId]:
    names = names_in(state, words)
    if len(names) > MOST_IN_A_CROWD:
        raise Illegal(_("A side has at most {limit} people. Split the test in two.", limit=MOST_IN_A_CROWD))
    return [find_person(state, name) for name in names]


def _targets(state: State, words: Words) -> list[PersonId]:
    """A target may be called Power, or Destiny: the most words that name people are taken."""
    stops = [n for n, word in enumerate(words.left) if any(map(word.means, (AUTO, *EFFECTS, *CLAUSES)))]
    last = len(words.left) - 1
    if last > 0 and words.left[last].number is not None and not words.left[last - 1].is_punctuation:
        stops.append(last)
    ends = [*stops, len(words.left)]
    for end in reversed(ends[1:LONGEST_NAME]):
        with suppress(Refusal):
            found = _people(state, words.copy().cut(end))
            words.cut(end)
            return found
    return _people(state, words.cut(ends[0])) if ends[0] else []


def _actors_and_action(state: State, rules: PressureRules, words: Words) -> tuple[list[PersonId], str]:
    """Take them off the words. An action in full wins over a beginning. With no name it is for whoever is up."""
    words.expect(_("a name and an action"))
    problem: Refusal | None = None
    for in_full in (True, False):
        for start, end, names in _action_places(rules, words, in_full):
            try:
                actors = _actors(state, words.copy().cut(start))
            except Refusal as refusal:
                problem = problem or refusal
                continue
            if len(names) > 1:
                typed = shorten(Words(words.line, words.left[start:end]).rest())
                choices = some_of(list(map(shown, names)))
                raise Ambiguous(_("{typed} could be {names}. Type more of it.", typed=typed, names=choices))
            words.cut(end)
            return actors, names[0]
    raise problem or _unknown_action(state, rules, words)


def _action_places(rules: PressureRules, words: Words, in_full: bool) -> Iterator[tuple[int, int, list[str]]]:
    longest = max((len(name.split()) for name in rules.actions), default=0)
    for start in [*range(1, min(len(words.left), 2 * MOST_IN_A_CROWD)), 0]:
        for end in range(min(start + longest, len(words.left)), start, -1):
            if names := meant(Words(words.line, words.left[start:end]).rest(), rules.actions, in_full):
                yield start, end, names


def _actors(state: State, words: Words) -> list[PersonId]:
    if words and words.left[-1].means(":"):
        words.left.pop()
    if words:
        return _people(state, words)
    scene = state.tables[table_of_scene(state)].scene
    if scene and scene.turn is not None:
        return [scene.turn]
    raise Incomplete(_("Who acts? Put a name before the action, or start a `scene`."))


def _unknown_action(state: State, rules: PressureRules, words: Words) -> Refusal:
    for count in range(min(len(words.left), LONGEST_NAME), 0, -1):
        with suppress(Refusal):
            _actors(state, words.copy().cut(count))
            words.cut(count)
            break
    else:
        if len(words.left) > 1 and not (state.scene and nearest(words.left[0].text, rules.actions)):
            _actors(state, words.cut(1))
    if not words:
        return Incomplete(_("Missing: {what}.", what=_("an action")), suggestion("", rules.actions, shown))
    typed = words.left[0].text
    no_actions = _("These rules have no actions. `game pressure-fight` has some to start from.")
    return Illegal(
        _("There is no action {action}.", action=shorten(typed)), suggestion(typed, rules.actions, shown) or no_actions
    )
