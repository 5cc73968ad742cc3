"""Reading the words of a test into its terms."""

import re

from msgspec.structs import replace

from gm_tool.core.card_spelling import read_cards
from gm_tool.core.cards import HAND_SIZE
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.limits import check_name_length
from gm_tool.core.people.names import begins_a_name, find_holder
from gm_tool.core.playing_cards import JOKER, check_in_deck, lacks_suit, spell
from gm_tool.core.refusal import Ambiguous, Illegal, Incomplete, Malformed, Unreadable, choose
from gm_tool.core.state import GM, HERO, State
from gm_tool.core.text import shorten
from gm_tool.core.vocabulary import AUTO, NONE, VS, keyword, local, means
from gm_tool.core.words import Word, Words
from gm_tool.games.pressure.bonus import read_bonus, starts_bonus
from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.resolution import is_one_colour
from gm_tool.games.pressure.rules import PressureRules

MIXED = keyword("mixed")
MOD = keyword("mod")
SLEEVE = keyword("sleeve")
DESTINY = keyword("destiny")
NEED = keyword("need")
POWER = keyword("power")
BEAT = keyword("beat")
FOR = keyword("for")
EFFECTS = (MIXED, MOD, SLEEVE, DESTINY)
CLAUSES = (NEED, POWER, BEAT, FOR)


class ContestReader:
    """With `any_names`, as in the calculator, a name that is not on the roster is a mere label."""

    def __init__(self, state: State, rules: PressureRules, any_names: bool = False) -> None:
        self.state, self.rules, self.any_names = state, rules, any_names
        self.beat_words: Words | None = None
        """The owners' choices, which can be read only once the cards are known."""

    def contest(self, words: Words) -> Contest:
        first = words.until(VS)
        if not words.accept(VS):
            self._side(first.until(*CLAUSES), HERO)
            raise Incomplete(_("A test has two sides, with `vs` between them."))
        active, passive = self._side(first, HERO), self._side(self._passive_words(words), GM)
        if active.who == passive.who:
            raise Illegal(_("The same side is named twice. A test needs two different ones."))
        contest, seen = Contest((active, passive)), set()
        while clause := words.accept(*CLAUSES):
            if clause in seen:
                raise Malformed(_("`{word}` is there twice. Keep one.", word=local(clause)))
            seen.add(clause)
            contest = self._clause(clause, contest, words)
        words.finish()
        return contest

    def _passive_words(self, words: Words) -> Words:
        """Up to the first clause. In `vs Power Ranger: +20` the name starts none."""
        colon = words.index(":") or 0
        typed = " ".join(word.text for word in words.left[:colon])
        name = words.cut(colon + 1 if begins_a_name(self.state, typed) else 0)
        return Words(words.line, [*name.left, *words.until(VS, *CLAUSES).left])

    def _clause(self, clause: str, contest: Contest, words: Words) -> Contest:
        if clause == NEED:
            return replace(contest, need=words.amount(_("the successes needed")), need_given=True)
        if clause == POWER:
            return replace(contest, power=words.amount(_("the successes from power cards"), least=0))
        if clause == FOR:
            return replace(contest, task=words.until(*CLAUSES).text(_("a task")))
        self.beat_words = words.until(*CLAUSES)
        return contest

    def _side(self, words: Words, unnamed: PersonId) -> Side:
        label = words.label()
        if label is None and not words:
            raise Incomplete(_("Missing: {what}.", what=_("a side's cards or bonus")))
        if words and all(not word.quoted and word.text.isdigit() for word in words.left):
            typed = shorten("".join(word.text for word in words.left))
            raise Ambiguous(
                _("{typed} may be a bonus or cards.", typed=typed),
                _("Write `+{typed}` for a bonus, or give the cards' suits, as in `98h`.", typed=typed),
            )
        side = self._named(label, unnamed)
        character = self.state.people[side.who] if side.who >= 0 else None
        wound = sum(value for stat, value in character.stats.items() if means(stat, MOD)) if character else 0
        side = self.effects(self.cards(replace(side, wound=wound), words), words)
        if words and starts_bonus(words.left[0].text):
            typed = words.until(*EFFECTS).rest()
            bonus, working = read_bonus(typed, character)
            side = self.effects(replace(side, bonus=max(0, bonus), working=working, typed_bonus=typed), words)
        words.finish()
        return side

    def _named(self, label: Word | None, unnamed: PersonId) -> Side:
        if label is None:
            return Side(unnamed)
        is_seat = 1 <= (label.number or 0) <= len(self.state.seats)
        if self.any_names and not (is_seat or begins_a_name(self.state, label.text)):
            return Side(unnamed, label=check_name_length(label.text))
        return Side(find_holder(self.state, label))

    def cards(self, side: Side, words: Words) -> Side:
        """Read `CARDS`, `none` or `auto`, if the words start with any of them."""
        if words.accept(NONE):
            return replace(side, cards=())
        if words.accept(AUTO):
            return replace(side, auto=True)
        _part_cards_from_bonus(words)
        ends = (
            n
            for n, word in enumerate(words.left)
            if starts_bonus(word.text) or any(map(word.means, (*EFFECTS, *CLAUSES)))
        )
        spelled = words.cut(next(ends, len(words.left))).card_words()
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
            elif effect == MOD:
                side = replace(side, modifier=side.modifier + words.number(_("a number")))
            elif words.at_number():
                side = replace(side, sleeve=side.sleeve + words.number(_("a number")))
            else:
                side = self._named_sleeve(side, words.take(_("points, or the name of an ace up the sleeve")).text)
        return side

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


def read_for_calculator(state: State, rules: PressureRules, words: Words) -> tuple[Contest, Words | None]:
    """A test for `judge` or `odds`, and the words of its `beat`."""
    reader = ContestReader(state, rules, any_names=True)
    contest = reader.contest(words)
    if contest.task:
        raise Illegal(_("The calculator keeps no tasks. Leave out `for`, or use `test` in a session."))
    check_need(contest, rules)
    return contest, reader.beat_words


def _part_cards_from_bonus(words: Words) -> None:
    """Let `K94h+12` be two words."""
    for place, word in enumerate(words.left):
        if word.quoted or starts_bonus(word.text) or any(map(word.means, EFFECTS)):
            return
        if sign := re.search("[-+−]", word.text):
            cut = sign.start()
            cards = Word(word.text[:cut], False, word.start, word.start + cut)
            words.left[place : place + 1] = [cards, Word(word.text[cut:], False, cards.end, word.end)]
            return


def check_need(contest: Contest, rules: PressureRules) -> None:
    most = rules.max_successes + contest.all_power
    if contest.need > most:
        raise Illegal(
            _("The need can be {most} at most, not {need}.", most=most, need=contest.need),
            _("A complex action takes several rounds: start one with `task NAME {need}`.", need=contest.need),
        )


def check_cards(contest: Contest, rules: PressureRules) -> None:
    """Refuse cards that cannot lie on one table, or whose colour cannot be told."""
    for side in contest.sides:
        _check_side(side, rules)
    laid = contest.laid
    check_in_deck(laid, rules.cards)
    for card in contest.stand_ins:
        if card in laid:
            raise Illegal(
                _("A joker cannot stand for {card}, which is on the table.", card=spell([card])),
                _("Choose another card for it, or lay a plain `X` to get the best one."),
            )
        laid += (card,)
    check_in_deck(laid, rules.cards)


def _check_side(side: Side, rules: PressureRules) -> None:
    if len(side.laid) > HAND_SIZE:
        raise Illegal(_("A side holds 5 cards, so it cannot lay {count}.", count=len(side.laid)))
    bare = sum(map(lacks_suit, side.laid))
    if bare > 1 and side.bonus and not (side.mixed or side.any_colour):
        raise Ambiguous(
            _("The bonus counts only if {cards} are of one colour.", cards=spell(side.laid)),
            _("Give their suits, as in `98h`, or add the word `mixed`."),
        )
    plainly_one_colour = len(side.laid) < 2 or (not (bare or JOKER in side.laid) and is_one_colour(side.laid, rules))
    if side.mixed and plainly_one_colour:
        raise Illegal(_("`mixed` is for cards of several colours, and these are not. Leave the word out."))
