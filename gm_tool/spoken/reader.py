"""Reading a spoken line: collect every way in which its clauses fit the grammar, then choose."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ADD, DEAL, DEALER, GAME, IN, SET, TABLE_WORD, UNDO
from gm_tool.core.language.refusal import Refusal, for_gm_only
from gm_tool.core.language.text import shorten
from gm_tool.core.model.state import GM
from gm_tool.core.table.bet_range import BET, RAISE, WIN
from gm_tool.spoken import costs
from gm_tool.spoken.intents.meaning import reading_of
from gm_tool.spoken.lexicon import EVERY_LANGUAGE, Languages
from gm_tool.spoken.line import Line, Named
from gm_tool.spoken.matcher import Match
from gm_tool.spoken.order import Keyword, Order, Orders, Reading, as_line
from gm_tool.spoken.said import Moment, Said
from gm_tool.spoken.sentences import Sentence, grammar
from gm_tool.spoken.slots.numbers import Amount
from gm_tool.spoken.slots.people import SAME_PEOPLE, by_name
from gm_tool.spoken.slots.texts import talk

MOST_WORDS, MOST_CLAUSES = 120, 16
MOST_TRIES = 300
"""At giving a clause a meaning. It bounds the time that a line of any words can take."""
SETTING_UP = (TABLE_WORD, GAME, SET, ADD, IN, DEALER, DEAL)
"""In the order in which they take effect, whatever the order in which they are said."""
SAID_FOR_STRESS = ("misdeal", "next", "ledger", "win")
"""Said twice in a line, these are meant once."""
_ALONE = (UNDO, "redo")

Attempt = Callable[[Moment, Orders], Moment | None]
"""Tries orders out, and gives the moment after them, or None if they are refused."""


class Way(NamedTuple):
    """From one clause to the next, or from the start of the line to its first, or from its last to its end."""

    end: int
    cost: int = 0
    doubted: Languages = 0
    passed: tuple[int, ...] = ()
    is_joined: bool = False
    """Whether a mark or a word such as `and` parts the clauses."""
    is_and: bool = False


class Clause(NamedTuple):
    sentence: Sentence
    match: Match
    onward: Way
    cost: int


class Chosen(NamedTuple):
    clause: Clause
    said: Said
    reading: Reading


class Found(NamedTuple):
    cost: int
    reading: Reading


class Before(NamedTuple):
    """What the clauses so far leave for the next."""

    moment: Moment
    way: Way
    subjects: tuple[Named, ...] = ()
    orders: Orders = ()
    clauses: int = 0
    was_move: bool = False


class Reader:
    def __init__(self, line: Line, attempt: Attempt) -> None:
        self.line, self._attempt = line, attempt
        self._with_verb = grammar().with_verb(line)
        self._starts: dict[int, list[Match]] = {}
        self._clauses: dict[int, list[Clause]] = {}
        self._ways: dict[int, list[Way]] = {}
        self._refusal: Refusal | None = None
        self._rests: dict[tuple[Way, bool, str], Found | None] = {}
        self._tries = 0

    def read(self, moment: Moment) -> Reading | None:
        """None if the line means nothing. It refuses what it understands in two ways, or only in part."""
        line = self.line
        if not 0 < line.length <= MOST_WORDS or line.is_unfinished:
            return None
        # Most lines are one clause that fits closely. Then nothing that is costlier to seek could do better.
        if "verb" in line.holds and (found := self._one_clause(self._with_verb, costs.VERB_AS_FREE_WORD, moment)):
            return found.reading
        if found := self._one_clause(self._sentences, costs.CLAUSE if line.speaker == GM else costs.NO_LIMIT, moment):
            return found.reading
        for way in self._openings() if line.speaker == GM else ():
            if found := self._best(self._clauses_at(way.end), Before(moment, way)):
                return _in_order_of_effect(found.reading, moment)
        if self._refusal:
            raise self._refusal
        return None

    @cached_property
    def _sentences(self) -> list[Sentence]:
        return [*(each for each in self._with_verb if each.verbs), *grammar().without_verb(self.line)]

    def _matches(self, sentences: list[Sentence], start: int) -> Iterator[tuple[Sentence, Match]]:
        opening = self._starts.setdefault(start, [Match(start)])
        for sentence in sentences:
            for match in sentence.template.advance(self.line, opening):
                if match.end > start and (sentence.verbs or self._has_its_subject(match, start)):
                    yield sentence, match

    def _has_its_subject(self, match: Match, start: int) -> bool:
        """With no verb, only a word such as `he` can point back at the people of the clause before."""
        return ("who", SAME_PEOPLE) not in match.fields or self.line.has(start, "third_person")

    def _one_clause(self, sentences: list[Sentence], most: int, moment: Moment) -> Found | None:
        clauses = []
        for sentence, match in self._matches(sentences, 0):
            gap = self.line.gaps(match.end)[-1]
            if gap.end == self.line.length and (clause := _clause(sentence, match, Way(*gap))).cost <= most:
                clauses.append(clause)
        return self._best(_best_first(clauses), Before(moment, Way(0)))

    def _clauses_at(self, start: int) -> list[Clause]:
        """Those that the rest of the line can follow, each with the least that this could cost."""
        if start not in self._clauses:
            clauses = []
            for sentence, match in self._matches(self._sentences, start):
                for way in self._ways_from(match.end):
                    if way.end == self.line.length:
                        clauses.append(_clause(sentence, match, way))
                    elif _may_lead_on(sentence, match, way) and (later := self._clauses_at(way.end)):
                        clauses.append(_clause(sentence, match, way, costs.CLAUSE + later[0].cost))
            self._clauses[start] = _best_first(clauses)
        return self._clauses[start]

    def _openings(self) -> Iterator[Way]:
        """Before the first clause may come a joining word, or a remark with a mark after it."""
        yield Way(0)
        joint = self._past_joints(Way(0))
        if 0 < joint.end < self.line.length and not self.line.has(0, "myself"):
            yield joint
        for remark in self._remarks(joint):
            if remark.end < self.line.length and self.line.is_mark(remark.end) and self.line.keys[remark.end] != ":":
                yield self._past_joints(remark)

    def _ways_from(self, end: int) -> list[Way]:
        if end not in self._ways:
            line, joint = self.line, self._past_joints(Way(end))
            ways = [joint] if joint.is_joined or joint.end == line.length else []
            if not ways and (line.is_name(end) or line.phrases[end]):
                ways.append(Way(end))
            gaps = (gap for gap in line.gaps(end) if gap.passed)
            ways += [self._past_joints(Way(*gap)) for gap in gaps if gap.end == line.length or self._is_joint(gap.end)]
            starts = [joint] if joint.is_joined else [Way(*gap) for gap in line.gaps(end) if not gap.passed]
            for start in starts:
                if self._may_open_a_remark(start):
                    remarks = (
                        each for each in self._remarks(start) if each.end == line.length or self._is_joint(each.end)
                    )
                    ways += map(self._past_joints, remarks)
            self._ways[end] = ways
        return self._ways[end]

    def _may_open_a_remark(self, way: Way) -> bool:
        """`and a sword` would go on with the order, and so might any word that nothing sets off."""
        if way.end == self.line.length or (way.is_and and self.line.has(way.end - 1, "articles")):
            return False
        return way.is_joined or self.line.has(way.end, "remark_opening")

    def _is_joint(self, place: int) -> bool:
        return self.line.is_mark(place) or self.line.has(place, "joint")

    def _past_joints(self, way: Way) -> Way:
        """Over marks, joining words and the fillers among them. `so does` is no joint."""
        line = self.line
        while way.end < line.length and not line.has(way.end, "so_does"):
            place = way.end
            if line.is_mark(place):
                way = way._replace(end=place + 1, is_joined=True)
            elif (end := line.end_of(place, "joint")) and not line.may_be_a_card(place):
                doubted = way.doubted | line.languages_of(place, "not_meant") | line.doubts_in(place, end)
                way = way._replace(
                    end=end, doubted=doubted, is_joined=True, is_and=way.is_and or line.has(place, "AND")
                )
            elif (end := line.end_of(place, "filler")) and self._is_before_a_joint(end):
                way = way._replace(
                    end=end, cost=way.cost + costs.FILLER, doubted=way.doubted | line.doubts_in(place, end)
                )
            else:
                break
        return way

    def _is_before_a_joint(self, place: int) -> bool:
        while place < self.line.length and not self._is_joint(place):
            if (end := self.line.end_of(place, "filler")) is None:
                return False
            place = end
        return True

    def _remarks(self, way: Way) -> Iterator[Way]:
        if way.end < self.line.length and not (way.is_and and self.line.has(way.end, "articles")):
            for fill in talk(self.line, way.end):
                passed = (*way.passed, *range(way.end, fill.end))
                yield Way(fill.end, way.cost + fill.cost, way.doubted | fill.doubted, passed, way.is_joined)

    def _best(self, clauses: Sequence[Clause], before: Before) -> Found | None:
        """A clause's cost counts on the cheapest that could follow it, which may turn out to mean nothing."""
        best = None
        for (cost, onward), level in groupby(clauses, key=lambda clause: (clause.cost, clause.onward)):
            if (best and best.cost <= cost) or self._tries == MOST_TRIES:
                break
            self._tries += 1
            is_last = onward.end == self.line.length
            try:
                chosen = self._choose(list(level), before)
            except Refusal as refusal:
                # One clause of several may only seem to be there, so a reading without it is still sought.
                if is_last and not before.clauses:
                    raise
                self._refusal = self._refusal or refusal
                continue
            if chosen and is_last and (chosen.reading.orders or before.orders):
                return Found(cost, chosen.reading)
            if chosen and not is_last and (later := self._rest(chosen, before)):
                in_all = cost - self._clauses_at(onward.end)[0].cost + later.cost
                if best is None or in_all < best.cost:
                    best = Found(in_all, _joined(chosen.reading, later.reading))
        return best

    def _rest(self, chosen: Chosen, before: Before) -> Found | None:
        way, orders = chosen.clause.onward, chosen.reading.orders
        if before.clauses == MOST_CLAUSES or any(order.command in _ALONE for order in orders):
            return None
        key = way, chosen.said.subjects != (), as_line((*before.orders, *orders))
        if key not in self._rests:
            is_setting_up = all(order.command in SETTING_UP for order in orders)
            moment = before.moment if is_setting_up else self._attempt(before.moment, orders) or before.moment
            was_move = chosen.clause.sentence.intent.is_for_players
            after = Before(
                moment,
                way,
                chosen.said.subjects or chosen.said.get("but") or (),
                (*before.orders, *orders),
                before.clauses + 1,
                was_move,
            )
            self._rests[key] = self._best(self._clauses_at(way.end), after)
        return self._rests[key]

    def _choose(self, level: list[Clause], before: Before) -> Chosen | None:
        """Among clauses that fit equally well, those that are legal win. If several are, the reading is unsure."""
        found: dict[str, Chosen] = {}
        refusals = []
        for clause in level:
            try:
                if (said := self._said(clause, before)) and (reading := self._reading(clause, said, before)):
                    found.setdefault(as_line(reading.orders) if len(level) > 1 else "", Chosen(clause, said, reading))
            except Refusal as refusal:
                refusals.append(refusal)
        if len(found) < 2:
            if refusals and not found:
                raise refusals[0]
            return next(iter(found.values()), None)
        outcomes = [(each, self._attempt(before.moment, each.reading.orders)) for each in found.values()]
        legal = [(each, after.position.state) for each, after in outcomes if after and each.reading.orders]
        if not legal:
            return outcomes[0][0]
        (clause, said, reading), state = legal[0]
        others = tuple(each.reading.orders for each, other_state in legal if other_state != state)
        if others:
            reading = reading._replace(doubt=_("That can be read in two ways."), others=(*others, *reading.others))
        return Chosen(clause, said, reading)

    def _said(self, clause: Clause, before: Before) -> Said | None:
        """With whom it is about: those that it names, or in a later clause those of the one before."""
        line, intent, fields = self.line, clause.sentence.intent, clause.match.fields
        named = [value for field, value in fields if field == "who"]
        subjects = named[0] if named else ()
        if line.speaker != GM:
            if not intent.is_for_players or any(each.who != line.speaker for each in subjects):
                if clause.sentence.verbs or subjects:
                    self._refusal = for_gm_only()
                return None
            subjects = (by_name(line.state, line.speaker),)
        elif named and subjects == SAME_PEOPLE:
            subjects = before.subjects
            if not subjects or (intent.is_for_players and before.was_move):
                return None
        elif before.way.is_and and before.subjects and _is_nameless_move(clause):
            return None  # `Mark calls and folds`: two moves in a row are never one player's.
        return Said(line, before.moment, fields, subjects)

    def _reading(self, clause: Clause, said: Said, before: Before) -> Reading | None:
        sentence, match = clause.sentence, clause.match
        passed = (*(before.way.passed if not before.clauses else ()), *match.passed, *clause.onward.passed)
        doubted = match.doubted | clause.onward.doubted | before.way.doubted
        is_in_any_language = match.languages in (0, EVERY_LANGUAGE)
        if doubted if is_in_any_language else not match.languages & ~doubted:
            return None
        if passed and (self.line.speaker != GM or not _may_pass_over(clause)):
            return None
        if before.clauses and not before.way.is_joined and not self._may_follow_at_once(clause, said, before):
            return None
        reading = reading_of(sentence, said)
        if reading and before.orders and any(order.command in _ALONE for order in reading.orders):
            return None
        if reading and passed and not reading.doubt:
            words = " ".join(self.line.words[place].text for place in passed)
            return reading._replace(doubt=_("These words were passed over: {words}.", words=shorten(words)))
        return reading

    def _may_follow_at_once(self, clause: Clause, said: Said, before: Before) -> bool:
        """With nothing between them: `tom 2 kate 1`, `tom folds kate wins`, `check check`, but not `10 10`."""
        if before.orders and before.orders[-1].command == DEAL and clause.sentence.intent.name == WIN:
            return False  # In `next hand Tom wins`, the hand is what he wins.
        if said.subjects:
            return self.line.is_name(before.way.end) or self.line.has(before.way.end, "at_person", "filler")
        if said.has("all") or not before.orders or before.orders[-1].command in SETTING_UP:
            return bool(clause.sentence.verbs) and not clause.sentence.intent.asks
        is_move = clause.sentence.intent.is_for_players and bool(clause.sentence.verbs)
        return is_move and before.was_move and (not before.subjects or before.orders[-1].command in (BET, RAISE))


def _may_lead_on(sentence: Sentence, match: Match, way: Way) -> bool:
    """With no verb, no name and no joining word, nothing would tell where the clause ends."""
    return bool(sentence.verbs) or way.is_joined or any(field == "who" for field, _value in match.fields)


def _is_nameless_move(clause: Clause) -> bool:
    intent, fields = clause.sentence.intent, dict(clause.match.fields)
    return intent.is_for_players and intent.name != DEAL and "who" not in fields and "all" not in fields


def _may_pass_over(clause: Clause) -> bool:
    """With no verb, any word that is not understood may be the verb."""
    return bool(clause.sentence.verbs) or clause.sentence.intent.allows_talk


def _clause(sentence: Sentence, match: Match, onward: Way, later: int = 0) -> Clause:
    if sentence.language != EVERY_LANGUAGE:
        match = match._replace(languages=match.languages & sentence.language)
    mixing = costs.MIXED_LANGUAGES if not match.languages else 0
    return Clause(sentence, match, onward, sentence.cost + match.cost + mixing + onward.cost + later)


def _best_first(clauses: list[Clause]) -> list[Clause]:
    return sorted(clauses, key=lambda clause: (clause.cost, -clause.onward.end, clause.onward, clause.sentence.place))


def _joined(first: Reading, later: Reading) -> Reading:
    def both(earlier: Orders, following: Orders) -> Orders:
        is_repeated = earlier == following and all(order.mover or order.command in SAID_FOR_STRESS for order in earlier)
        return earlier if is_repeated else (*earlier, *following)

    others = (
        *(both(each, later.orders) for each in first.others),
        *(both(first.orders, each) for each in later.others),
    )
    makes_something = first.makes_something or later.makes_something
    return Reading(both(first.orders, later.orders), first.doubt or later.doubt, others, makes_something)


def _in_order_of_effect(reading: Reading, moment: Moment) -> Reading:
    """`new hand, Nina deals, blinds 5 and 10` deals last, and once."""
    orders = reading.orders
    if len(orders) < 2 or not all(order.command in SETTING_UP for order in orders):
        return reading
    if not any(order.command in (TABLE_WORD, GAME) for order in orders):
        orders = tuple(order for order in orders if not _is_so_already(order, moment))
    deals = [Order(DEAL)] if any(order.command == DEAL for order in orders) else []
    others = sorted(
        (order for order in orders if order.command != DEAL), key=lambda order: SETTING_UP.index(order.command)
    )
    return reading._replace(orders=(*others, *deals))


def _is_so_already(order: Order, moment: Moment) -> bool:
    rules = moment.position.table_rules
    settings = ((Keyword("blinds"), list(rules.blinds)), (Keyword("ante"), Amount(rules.ante)))
    return order.command == SET and order.arguments in settings
