"""Actions: tests whose terms and consequences the preset gives, or the GM defines."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ACT, AUTO, NEED, STAT, VS
from gm_tool.core.language.limits import check_name_length
from gm_tool.core.language.refusal import (
    Ambiguous,
    Illegal,
    Incomplete,
    Malformed,
    OverLimit,
    Refusal,
    some_of,
    suggestion,
)
from gm_tool.core.language.text import fold, nearest, shorten, signed, typable
from gm_tool.core.language.vocabulary import local, means
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM, State
from gm_tool.core.people.lookup import LONGEST_NAME
from gm_tool.core.people.names import find_person, same_text
from gm_tool.core.people.stats import read_stats
from gm_tool.games.pressure import play
from gm_tool.games.pressure.contest import Deed, Side
from gm_tool.games.pressure.keywords import BONUS_WORDS, CLAUSES, EFFECTS
from gm_tool.games.pressure.parser.bonus import (
    ends_in_operator,
    starts_bonus,
    tell_formula,
    terms_of,
    with_stats_quoted,
)
from gm_tool.games.pressure.parser.sides import MOST_IN_A_CROWD, at_bonus, names_in, read_formula
from gm_tool.games.pressure.parser.terms import ContestReader, mark_names, reword
from gm_tool.games.pressure.preset_words import ACTIONS, meant, shown
from gm_tool.games.pressure.rules import LONGEST_FORMULA, Action, PressureRules
from gm_tool.games.pressure.state import OwnActions, rules_in_force, table_of_scene

_AFTER_A_BONUS = (AUTO, VS, *EFFECTS, *CLAUSES)
MOST_ACTIONS = 100


def act(draft: Draft, words: Words) -> None:
    state, rules = draft.state, rules_in_force(draft)
    mark_names(state, words)
    if draft.mover is not None:
        words.left.insert(0, Word(draft.name(draft.mover), True, 0, 0))
    actors, name = _actors_and_action(state, rules, words)
    action, reader = rules.actions[name], ContestReader(state, rules)
    words.accept(VS)
    reword(words)
    targets = _targets(state, words)
    if not targets and rules.needs_target(action):
        line = f"{local(ACT)} {typable(draft.name(actors[0]))} {typable(shown(name))}"
        raise Incomplete(_("{action} needs a target. Add a name after `{line}`.", action=shown(name), line=line))
    is_auto = words.accept(AUTO) is not None
    bonus = _stated_bonus(state, words) or action.bonus
    terms = reader.sides.effects(Side(), words)
    against = (words.accept(VS) and _stated_bonus(state, words)) or action.against
    terms = replace(terms, auto=is_auto or words.accept(AUTO) is not None)
    on_self = targets == actors and len(actors) == 1
    active = [reader.sides.with_bonus(replace(terms, who=who), bonus, who) for who in actors]
    passive = [
        reader.sides.with_bonus(Side(GM if on_self else who, auto=terms.auto), against, who) for who in targets or [GM]
    ]
    contest = reader.with_clauses(active, passive, words)
    if not contest.need_given:
        contest = replace(contest, need=action.need, need_given=True)
    deed = Deed(name, action.each_success, action.on_failure, on_self)
    play.begin(draft, replace(contest, deed=deed), rules, reader.beat_words)


def _begins_bonus(state: State, word: Word) -> bool:
    """After an action, one that starts with a stat needs no sign."""
    first = fold(re.split("[-+*×]", word.text)[0])
    is_product = first.isdigit() and first != word.text
    is_stat = any(fold(stat).partition(" ")[0] == first for stat in state.stat_names)
    return at_bonus(word) or is_product or is_stat


def _stated_bonus(state: State, words: Words) -> str:
    if words and _begins_bonus(state, words.left[0]) and not words.at(*_AFTER_A_BONUS):
        return read_formula(words.until(*_AFTER_A_BONUS))
    return ""


def _people(state: State, words: Words) -> list[PersonId]:
    names = names_in(state, words)
    if len(names) > MOST_IN_A_CROWD:
        raise Illegal(_("A side has at most {limit} people. Split the test in two.", limit=MOST_IN_A_CROWD))
    return [find_person(state, name) for name in names]


def _targets(state: State, words: Words) -> list[PersonId]:
    """A target may be called Power, or Destiny: the most words that name people are taken."""
    stops = [
        place
        for place, word in enumerate(words.left)
        if _begins_bonus(state, word) or any(map(word.means, _AFTER_A_BONUS))
    ]
    last = len(words.left) - 1
    if last > 0 and words.left[last].number is not None and not words.left[last - 1].is_punctuation:
        stops.append(last)
    ends = sorted({*stops, len(words.left)})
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
    unknown = _("There is no action {action}.", action=shorten(typed))
    if nearest(typed, [*rules.actions, *map(shown, rules.actions)]):
        return Illegal(unknown, suggestion(typed, rules.actions, shown))
    of_example = next((shown(name) for name in ACTIONS if means(typed, name)), None)
    definition = _("action {name} 2*strength vs 2*agility need 3 life -1", name=of_example or typable(shorten(typed)))
    offers, cures = [definition], [_("Define it, as in `{line}`.", line=definition)]
    if not rules.actions:
        offers.append(_("game pressure-fight"))
        cures.append(_("Or take the example's actions with `{line}`.", line=offers[-1]))
    return Illegal(unknown, suggestion(typed, rules.actions, shown), *cures).offering(*offers)


class ActionDefined(Event, frozen=True, tag="pressure.action-defined"):
    name: str
    action: Action

    def apply(self, state: State) -> State:
        return state.with_part(OwnActions({**state.part(OwnActions).by_name, self.name: self.action}))

    def tell(self, position: Position) -> str:
        return _("A new action, {action}", action=_tell_action(self.name, self.action))


def _tell_action(name: str, action: Action) -> str:
    bonus, against = tell_formula(action.bonus), tell_formula(action.against)
    said = _("{bonus} vs {against}; need {need}.", bonus=bonus, against=against, need=action.need)
    if changes := ", ".join(f"{shown(stat)} {signed(amount)}" for stat, amount in action.each_success.items()):
        said = f"{said} {_('For each success: {changes}.', changes=changes)}"
    return f"{shown(name)}: {said}"


def define_action(draft: Draft, words: Words) -> None:
    """With no words, it lists them."""
    rules, own = rules_in_force(draft), draft.state.part(OwnActions).by_name
    if not words and rules.actions:
        draft.answer("\n".join(_tell_action(name, action) for name, action in rules.actions.items()))
        return
    if not words:
        raise Incomplete(_("No action is defined yet."))
    word = words.take(_("a name"))
    if word.number is not None or at_bonus(word):
        raise Malformed(_("Missing: {what}.", what=_("a name")))
    words.accept(":")
    name = same_text(word.text, rules.actions) or check_name_length(word.text)
    action = _read_action(draft.state, Words.of(with_stats_quoted(words.rest(), draft.state.stat_names)))
    if action.need > rules.max_successes:
        raise Illegal(_("The need can be {most} at most, not {need}.", most=rules.max_successes, need=action.need))
    if name not in own and len(own) >= MOST_ACTIONS:
        raise OverLimit(_("A session has at most {limit} actions of its own.", limit=MOST_ACTIONS))
    draft.emit(ActionDefined(name, action))


def _read_action(state: State, words: Words) -> Action:
    mark_names(state, words)
    reword(words)
    bonus = read_formula(words.until(VS))
    if not (bonus and words.accept(VS) and words):
        raise Incomplete(_("Missing: {what}.", what=_("the two bonuses, with `vs` between them")))
    against = read_formula(words.cut(_length_of_formula(words)))
    words.accept(",")
    need = words.amount(_("the successes needed")) if words.accept(NEED) else 1
    words.accept(",")
    for formula in (bonus, against):
        if len(formula) > LONGEST_FORMULA:
            raise OverLimit(_("An action's bonus has at most {limit} characters.", limit=LONGEST_FORMULA))
        terms_of(formula)
    return Action(bonus, against, need, read_stats(words, state.stat_names))


def _length_of_formula(words: Words) -> int:
    """It ends where two words have no operator between them, as before `life` in `2*agility life -1`."""
    for place, (before, word) in enumerate(pairwise(words.left), 1):
        goes_on = ends_in_operator(before.text) or any(map(before.means, (*BONUS_WORDS, STAT)))
        if not (goes_on or starts_bonus(word.text) or word.text[:1] in ("*", "×")):
            return place
    return len(words.left)
