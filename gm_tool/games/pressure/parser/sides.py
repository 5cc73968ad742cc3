"""Reading one side of a test: who they are, their cards, their bonus and what goes with it."""

import re
from contextlib import suppress

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import AND, AUTO, BONUS, DESTINY, DOUBLED, KPN, MIXED, MOD, NONE, STAT, WITH
from gm_tool.core.language.limits import check_name_length
from gm_tool.core.language.refusal import Ambiguous, Illegal, Incomplete, Malformed, Refusal, Unreadable, choose
from gm_tool.core.language.text import fold, nearest, shorten
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.card_spelling import read_cards
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import State
from gm_tool.core.people.lookup import LONGEST_NAME, look_up
from gm_tool.core.people.names import begins_a_name, find_holder, find_person
from gm_tool.games.pressure.contest import Side
from gm_tool.games.pressure.keywords import BONUS_WORDS, CLAUSES, EFFECTS
from gm_tool.games.pressure.parser.bonus import read_bonus, starts_bonus
from gm_tool.games.pressure.parser.checks import check_side
from gm_tool.games.pressure.rules import PressureRules

MOST_IN_A_CROWD = 50


def as_name(words: Words) -> Word:
    """All the words as one name."""
    return words.joined(len(words.left)) if len(words.left) > 1 else words.copy().take(_("a name"))


def names_in(state: State, words: Words) -> list[Word]:
    """Names parted by commas or a last `and`, unless the whole of it begins one name."""
    whole = as_name(words)
    if begins_a_name(state, whole.text):
        return [whole]
    *first, last = words.split(",")
    joined_by_and = last.index(AND) not in (None, 0) and not begins_a_name(state, as_name(last).text)
    return list(map(as_name, [*first, *(last.split(AND) if joined_by_and else [last])]))


class SideReader:
    """With `any_names`, as in the calculator, a name that is not on the roster is a mere label."""

    def __init__(self, state: State, rules: PressureRules, any_names: bool = False) -> None:
        self.state, self.rules, self.any_names = state, rules, any_names

    def members(self, words: Words, unnamed: PersonId) -> list[Side]:
        """One side, or each of many who share its words."""
        if (colon := words.index(":")) is not None:
            label = words.cut(colon)
            words.accept(":")
            if not label:
                raise Malformed(_("Missing: {what}.", what=_("a name")))
            return self._on_terms(self._labelled(label, unnamed), words)
        if not words:
            raise Incomplete(_("Missing: {what}.", what=_("a side's cards or bonus")))
        try:
            side = self._terms(Side(unnamed), words.copy())
            check_side(side, self.rules)
        except Refusal as refusal:
            if named := self._leading_names(words):
                return self._on_terms(named, words)
            raise self._with_nearest_name(refusal, words.left[0]) from None
        return [side]

    def _labelled(self, label: Words, unnamed: PersonId) -> list[Side]:
        if self.any_names:
            name = as_name(label)
            if not self._is_known(name):
                return [Side(unnamed, label=check_name_length(name.text))]
            return [Side(find_holder(self.state, name))]
        return [Side(find_holder(self.state, name)) for name in names_in(self.state, label)]

    def _is_known(self, name: Word) -> bool:
        return 1 <= (name.number or 0) <= len(self.state.seats) or begins_a_name(self.state, name.text)

    def _leading_names(self, words: Words) -> list[Side]:
        """Take the names that stand with no colon, if there are any."""
        rest, named = words.copy(), list[Side]()
        while (who := self._leading_name(rest)) is not None:
            named.append(Side(who))
            words.left = list(rest.left)
            if self.any_names or not rest.accept(","):
                break
        return named

    def _leading_name(self, words: Words) -> PersonId | None:
        """The most words that name someone. A number is no seat here: it would pass for a card or a bonus."""
        ends = (n for n, word in enumerate(words.left) if word.is_punctuation or self._ends_name(word))
        for count in range(min(next(ends, len(words.left)), LONGEST_NAME), 0, -1):
            name = words.joined(count)
            if name.number is None and not self._is_only_cards(name):
                with suppress(Illegal):
                    who = find_holder(self.state, name)
                    words.cut(count)
                    return who
        return None

    def _ends_name(self, word: Word) -> bool:
        """Someone may be called Bonus."""
        if any(map(word.means, BONUS_WORDS)):
            return look_up(self.state, word.text) is None
        return _starts_terms(word)

    def _is_only_cards(self, name: Word) -> bool:
        """`K 9 +12` is never Kate's nine, though `Kat 9h +12` is Kat's."""
        if any(fold(name.text) in (fold(each.name), *fold(each.name).split()) for each in self.state.people):
            return False
        try:
            return bool(read_cards(name.text.split()))
        except Refusal:
            return False

    def _with_nearest_name(self, refusal: Refusal, first: Word) -> Refusal:
        if type(refusal) is Unreadable and (name := nearest(first.text, (each.name for each in self.state.people))):
            return Unreadable(str(refusal), _("Did you mean {name}?", name=name))
        return refusal

    def _on_terms(self, named: list[Side], words: Words) -> list[Side]:
        if len(named) > MOST_IN_A_CROWD:
            raise Illegal(_("A side has at most {limit} people. Split the test in two.", limit=MOST_IN_A_CROWD))
        sides = [self._terms(side, words.copy()) for side in named]
        if len(sides) > 1 and sides[0].cards:
            raise Illegal(_("Each of them lays their own cards. Declare the test with no cards, then use `lay`."))
        return sides

    def _terms(self, side: Side, words: Words) -> Side:
        if words and all(not word.quoted and word.text.isdigit() for word in words.left):
            typed = shorten("".join(word.text for word in words.left))
            raise Ambiguous(
                _("{typed} may be a bonus or cards.", typed=typed),
                _("Write `+{typed}` for a bonus, or give the cards' suits, as in `98h`.", typed=typed),
            )
        side = self.effects(self.cards(side, words), words)
        if words and at_bonus(words.left[0]):
            side = self.effects(self.with_bonus(side, read_formula(words.until(*EFFECTS)), side.who), words)
        words.finish()
        return side

    def with_bonus(self, side: Side, typed: str, whose_stats: PersonId) -> Side:
        character = self.state.people[whose_stats] if whose_stats >= 0 else None
        bonus, working = read_bonus(typed, character, self.rules.difficulties)
        return replace(side, bonus=max(0, bonus), working=working, typed_bonus=typed)

    def with_stats_as_now(self, side: Side) -> Side:
        return self.with_bonus(side, side.typed_bonus, side.who) if side.who >= 0 else side

    def cards(self, side: Side, words: Words) -> Side:
        """Read `CARDS`, `none` or `auto`, if the words start with any of them."""
        if words.accept(NONE):
            return replace(side, cards=())
        if words.accept(AUTO):
            return replace(side, auto=True)
        part_cards_from_bonus(words)
        spelled = _until_terms(words).card_words()
        try:
            return replace(side, cards=read_cards(spelled, stand_ins=True)) if spelled else side
        except Unreadable as refusal:
            if not spelled[-1].isdigit():
                raise
            cure = _("If {typed} is a bonus, write `+{typed}`.", typed=shorten(spelled[-1]))
            raise Unreadable(str(refusal), cure) from None

    def effects(self, side: Side, words: Words) -> Side:
        while effect := words.accept(*EFFECTS):
            if effect == MIXED:
                side = replace(side, mixed=True)
            elif effect == DESTINY:
                side = replace(side, destiny=True)
            elif effect == WITH:
                side = self._with_helpers(side, words)
            elif effect == MOD:
                side = replace(side, modifier=side.modifier + words.number(_("a number")))
            elif words.at_number():
                side = replace(side, sleeve=side.sleeve + words.number(_("a number")))
            else:
                side = self._named_sleeve(side, words.take(_("points, or the name of an ace up the sleeve")).text)
        return side

    def _with_helpers(self, side: Side, words: Words) -> Side:
        words.expect(_("a name"))
        # The first word is a name even if it is also one of ours.
        named = Words(words.line, [words.left.pop(0), *_until_terms(words).left])
        helpers = (*side.helpers, *map(self._helper, names_in(self.state, named)))
        return replace(side, helpers=helpers)

    def _helper(self, name: Word) -> str:
        if self.any_names and not self._is_known(name):
            return check_name_length(name.text)
        return self.state.people[find_person(self.state, name)].name

    def _named_sleeve(self, side: Side, typed: str) -> Side:
        unknown = _("The preset has no ace up the sleeve called {name}.", name=shorten(typed))
        name = choose(typed, self.rules.sleeves, unknown, _("You can give its points instead, as in `sleeve +3`."))
        sleeve = self.rules.sleeves[name]
        return replace(
            side,
            sleeve=side.sleeve + sleeve.points,
            sleeve_names=(*side.sleeve_names, name),
            sleeve_power=side.sleeve_power + sleeve.power,
            any_colour=side.any_colour or sleeve.any_colour,
            destiny=side.destiny or sleeve.destiny,
        )


def at_bonus(word: Word) -> bool:
    return starts_bonus(word.text) or any(map(word.means, BONUS_WORDS))


def read_formula(words: Words) -> str:
    """All the words. The source writes `premia 12`, `KPN 20` and `podwojona cecha siła` for `+12`, `+20`, `+2*siła`."""
    if not words.at(*BONUS_WORDS):
        return words.rest()
    words.accept(BONUS, KPN)
    times = "2*" if words.accept(DOUBLED) else ""
    if len(words.left) > 1:
        words.accept(STAT)
    formula = times + words.text(_("a bonus"))
    return formula if starts_bonus(formula) else f"+{formula}"


def _starts_terms(word: Word) -> bool:
    return at_bonus(word) or any(map(word.means, (*EFFECTS, *CLAUSES, AUTO, NONE)))


def _until_terms(words: Words) -> Words:
    return words.cut(next((n for n, word in enumerate(words.left) if _starts_terms(word)), len(words.left)))


def part_cards_from_bonus(words: Words) -> None:
    """Let `K94h+12` be two words."""
    for place, word in enumerate(words.left):
        if word.quoted or at_bonus(word) or any(map(word.means, EFFECTS)):
            return
        if sign := re.search("[-+−]", word.text):
            cut = sign.start()
            cards = Word(word.text[:cut], False, word.start, word.start + cut)
            words.left[place : place + 1] = [cards, Word(word.text[cut:], False, cards.end, word.end)]
            return
