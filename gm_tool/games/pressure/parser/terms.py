"""Reading the words of a test into its terms."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ABOUT, BEAT, FOR, KPN, NEED, POWER, SLEEVE, VS, WITH
from gm_tool.core.language.refusal import Ambiguous, Illegal, Incomplete, Malformed, OverLimit, Refusal
from gm_tool.core.language.text import matching
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.guide import house_keys
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import GM, HERO, State
from gm_tool.core.people.names import begins_a_name
from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.keywords import BONUS_WORDS, CLAUSES
from gm_tool.games.pressure.modifiers import with_modifiers
from gm_tool.games.pressure.parser.bonus import ends_in_operator, stat_spans
from gm_tool.games.pressure.parser.checks import check_need, check_people
from gm_tool.games.pressure.parser.sides import SideReader, at_bonus
from gm_tool.games.pressure.rules import NAME, SCENE_KEYS, PressureRules
from gm_tool.games.pressure.state import tasks_of

LONGEST_ABOUT = 200
LONGEST_TASK = 31
"""In words, with the one after it."""
LONGEST_SIDE = 24
"""In words, where no `vs` says where it ends."""


class ContestReader:
    def __init__(self, state: State, rules: PressureRules, any_names: bool = False) -> None:
        self.state, self.rules, self.any_names = state, rules, any_names
        self.sides = SideReader(state, rules, any_names)
        self.beat_words: Words | None = None
        """The owners' choices, which can be read only once the cards are known."""

    def contest(self, words: Words, rival: Side | None = None) -> Contest:
        """The `rival` is the passive side if the words give none."""
        mark_names(self.state, words)
        reword(words)
        if self._has_versus(words):
            active = self.sides.members(words.until(VS), HERO)
            words.accept(VS)
            passive, need = self._with_need(self._side_words(words), GM)
        elif rival:
            (active, need), passive = self._with_need(self._side_words(words), HERO), [rival]
        else:
            active, passive, need = self._two_sides(words.until(*CLAUSES))
        return self.with_clauses(active, passive, words, need)

    def _has_versus(self, words: Words) -> bool:
        """The `vs` of `about Anna vs Boris` parts no sides."""
        versus, about = words.index(VS), words.index(ABOUT)
        return versus is not None and (about is None or about > versus or self._name_length(words) > about)

    def _name_length(self, words: Words) -> int:
        """With its colon, of the name that starts a side. In `Power Ranger: +20` it starts no clause."""
        colon = words.index(":") or 0
        return colon + 1 if colon and self._is_label(Words(words.line, words.left[:colon])) else 0

    def _is_label(self, words: Words) -> bool:
        if self.any_names and words.index(NEED, POWER, BEAT, FOR) is None and not any(map(_ends_in_bonus, words.left)):
            return True
        return any(
            all(begins_a_name(self.state, name.rest()) for name in names)
            for names in ([words.copy()], words.copy().split(","))
        )

    def _side_words(self, words: Words) -> Words:
        """Up to the first clause."""
        name = words.cut(self._name_length(words))
        return Words(words.line, [*name.left, *words.until(VS, *CLAUSES).left])

    def _with_need(self, words: Words, unnamed: PersonId) -> tuple[list[Side], int | None]:
        """The last side. A bare number at its end is the need, if it can be nothing else."""
        try:
            return self.sides.members(words.copy(), unnamed), None
        except Ambiguous:
            raise
        except Refusal:
            if len(words.left) > 1 and _is_bare_number(words.left[-1]):
                with suppress(Refusal):
                    members = self.sides.members(words.cut(len(words.left) - 1), unnamed)
                    need = words.amount(_("the successes needed"))
                    # With no bonus before it, a large number is more likely a bonus that lacks its sign.
                    if members[0].typed_bonus or need <= self.rules.max_successes:
                        return members, need
            raise

    def _two_sides(self, words: Words) -> tuple[list[Side], list[Side], int | None]:
        """With no `vs`, the first side ends in a bonus and the second starts with cards."""
        problem: Refusal | None = None
        signs = [place for place, word in enumerate(words.left) if _ends_in_bonus(word)]
        for place in range(signs[0] + 1, min(len(words.left), LONGEST_SIDE)) if signs else ():
            second, active = words.copy(), []
            if _is_bare_number(words.left[place]) and place == len(words.left) - 1:
                break
            with suppress(Refusal):
                active = self.sides.members(second.cut(place), HERO)
            if active and active[0].typed_bonus:
                try:
                    passive, need = self._with_need(second, GM)
                except Refusal as refusal:
                    problem = refusal
                    continue
                if passive[0].has_laid:
                    return active, passive, need
        if problem:
            raise problem
        self._with_need(words, HERO)
        raise Incomplete(_("A test has two sides, with `vs` between them."))

    def with_clauses(self, active: list[Side], passive: list[Side], words: Words, need: int | None = None) -> Contest:
        """Read all that is left."""
        check_people(self.state, active, passive)
        contest = Contest.between(active, passive)
        if need is None:
            return self.amended(contest, words)
        return self.amended(replace(contest, need=need, need_given=True), words, given=[NEED])

    def amended(self, contest: Contest, words: Words, given: Iterable[str] = ()) -> Contest:
        """By the clauses in all that is left. None may repeat one that was `given` in another way."""
        seen = set(given)
        while clause := words.accept(*CLAUSES) or _last_bare_need(words):
            if clause in seen:
                raise Malformed(_("`{word}` is there twice. Keep one.", word=local(clause)))
            seen.add(clause)
            contest = self._clause(clause, contest, words)
        words.finish()
        return contest

    def _clause(self, clause: str, contest: Contest, words: Words) -> Contest:
        if clause == NEED:
            return replace(contest, need=words.amount(_("the successes needed")), need_given=True)
        if clause == POWER:
            return replace(contest, power=words.amount(_("the successes from power cards"), least=0))
        if clause == FOR:
            return replace(contest, task=words.cut(self._task_length(words)).text(_("a task")))
        if clause == ABOUT:
            return replace(contest, about=self._about(words))
        self.beat_words = words.until(*CLAUSES)
        return contest

    def _task_length(self, words: Words) -> int:
        """A task may be called `talk about peace`: the most words that begin a task's name are taken."""
        last = len(words.left) - 1
        ends = [
            place
            for place, word in enumerate(words.left[:LONGEST_TASK])
            if any(map(word.means, CLAUSES)) or (place == last and _is_bare_number(word))
        ]
        ends.append(last + 1)
        named = (end for end in reversed(ends) if self._begins_a_task(words.copy().cut(end)))
        return next(named, len(words.copy().until(*CLAUSES).left))

    def _begins_a_task(self, words: Words) -> bool:
        return bool(matching(words.rest(), tasks_of(self.state)))

    def _about(self, words: Words) -> str:
        """Free text, which only a whole clause ends: in `about the need for speed` there is none."""
        ends = (place for place in range(1, len(words.left)) if self._is_whole_clause(words, place))
        length = 1 if words.at_quoted() and words.index(*CLAUSES) == 1 else next(ends, len(words.left))
        text = words.cut(length).text(_("the text"))
        if len(text) > LONGEST_ABOUT:
            raise OverLimit(_("What a test is about has at most {limit} characters.", limit=LONGEST_ABOUT))
        return text

    def _is_whole_clause(self, words: Words, place: int) -> bool:
        word, rest = words.left[place], Words(words.line, words.left[place + 1 :])
        if word.means(FOR):
            return self._begins_a_task(rest.cut(self._task_length(rest)))
        if word.means(BEAT):
            return "/" in rest.until(*CLAUSES).rest()
        return (word.means(NEED) or word.means(POWER)) and rest.at_number()


def mark_names(state: State, words: Words) -> None:
    """After `sleeve` or an operator, and inside a stat's name, one of our own words is no command word."""
    spans = stat_spans(words.line, state.stat_names)
    for place, (before, word) in enumerate(zip(words.left, words.left[1:], strict=False), 1):
        is_name = before.means(SLEEVE) or (not before.quoted and ends_in_operator(before.text))
        is_in_stat = any(start < word.start < end for start, end in spans)
        if (is_name or is_in_stat) and any(map(word.means, (*CLAUSES, WITH, *BONUS_WORDS))):
            words.left[place] = word._replace(quoted=True)


def reword(words: Words) -> None:
    """Put the source's `…, KPN 20, 2 sukcesy` as `… vs KPN 20 need 2`. What follows `about` is free text."""
    terms = words.until(ABOUT).left
    for place, (number, need) in enumerate(pairwise(terms)):
        has_own_number = place + 2 < len(terms) and terms[place + 2].number is not None
        if _is_bare_number(number) and need.means(NEED) and not has_own_number:
            terms[place : place + 2] = [need, number]
    _part_sides_before_kpn(terms)
    for place in reversed(range(1, len(terms))):
        if terms[place - 1].means(",") and any(map(terms[place].means, (NEED, VS, *BONUS_WORDS))):
            del terms[place - 1]
    words.left[:0] = terms


def _part_sides_before_kpn(terms: list[Word]) -> None:
    """With no `vs`, the passive side begins after the last comma that follows a bonus, or else at its KPN."""
    kpn = next((place for place, word in enumerate(terms) if word.means(KPN)), None)
    if kpn is None or any(word.means(VS) for word in terms):
        return
    first_bonus = next(place for place, word in enumerate(terms) if at_bonus(word))
    commas = [place for place in range(first_bonus, kpn) if terms[place].means(",")]
    start = commas[-1] + 1 if commas else kpn
    terms.insert(start, terms[start]._replace(text=VS, quoted=False))


def _ends_in_bonus(word: Word) -> bool:
    return not word.quoted and re.search(r"\+|(^|\w)[-−]\d", word.text) is not None


def _is_bare_number(word: Word) -> bool:
    return word.number is not None and word.text.isdigit()


def _last_bare_need(words: Words) -> str | None:
    return NEED if len(words.left) == 1 and _is_bare_number(words.left[0]) else None


def read_for_calculator(
    state: State, rules: PressureRules, words: Words, rival: Side | None = None
) -> tuple[Contest, Words | None]:
    """A test for `judge` or `odds`, and the words of its `beat`."""
    rules = _with_books_in_force(state, rules)
    reader = ContestReader(state, rules, any_names=True)
    contest = reader.contest(words, rival)
    if contest.task:
        raise Illegal(_("The calculator keeps no tasks. Leave out `for`, or use `test` in a session."))
    check_need(contest, rules)
    return with_modifiers(contest, state, rules), reader.beat_words


def _with_books_in_force(state: State, rules: PressureRules) -> PressureRules:
    """In the middle of `pressure-fight`, a wound also counts in `odds pressure`, whose own rules know of none."""
    if NAME not in state.side_chosen or not house_keys(rules).isdisjoint(SCENE_KEYS):
        return rules
    in_force = msgspec.convert(state.preset_in(NAME).values, PressureRules)
    return replace(rules, **{key: getattr(in_force, key) for key in SCENE_KEYS})
