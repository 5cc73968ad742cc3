"""Spoken lines that move chips, things and debts outside the pot."""

from typing import NamedTuple

from gm_tool.core.language import _
from gm_tool.core.people.names import declined_payer
from gm_tool.core.refusal import Illegal, Malformed, two_readings
from gm_tool.core.text import quoted
from gm_tool.core.vocabulary import ALL, WISH, keyword, local
from gm_tool.core.words import Words
from gm_tool.session.spoken import phrasebook as say
from gm_tool.session.spoken.phrases import Amount, is_only, length, remove, skip, take, take_amount
from gm_tool.session.spoken.sentence import Frame, Named, Sentence, is_idle_talk, plain, take_person
from gm_tool.session.spoken.things import known_thing, thing_text

OWE, SETTLE, PAY, PAID = keyword("owe"), keyword("settle"), keyword("pay"), keyword("paid")
GIVE, TAKE, AWARD, CHIPS = keyword("give"), keyword("take"), keyword("award"), keyword("chips")
LONGEST_NEW_THING = 3
"""In words."""
_MARKS = (say.FROM_PERSON, say.TO_PERSON, say.ON_BEHALF)


class Party(NamedTuple):
    named: Named
    mark: str | None = None
    """The `from` or `to` before the name."""


def _take_party(sentence: Sentence, words: Words, beginnings: bool) -> Party | None:
    if named := take_person(sentence.state, words, beginnings=False):
        return Party(named)
    rest = words.copy()
    mark = next((each for each in _MARKS if take(rest, each)), None)
    if not mark:
        take(rest, say.SMALL_WORDS)
    if named := take_person(sentence.state, rest, beginnings):
        words.left = rest.left
        return Party(named, mark)
    return None


def _parties(sentence: Sentence, wanted: int) -> list[Party]:
    """Take so many names from before the verb, after it, and from the end. What is dealt in stays."""
    parties, rest = [Party(each) for each in sentence.subjects], sentence.rest
    later: list[Party] = []
    while len(parties) < wanted and (party := _take_party(sentence, rest, beginnings=False)):
        parties.append(party)
    while len(parties) + len(later) < wanted and (party := _take_last_party(sentence)):
        later.insert(0, party)
    while len(parties) + len(later) < wanted and (party := _take_party(sentence, rest, beginnings=True)):
        parties.append(party)
    skip(rest)
    return parties + later


def _take_last_party(sentence: Sentence) -> Party | None:
    words = sentence.rest.left
    for place in range(max(1, len(words) - 7), len(words)):
        tail = Words(sentence.rest.line, words[place:])
        if (party := _take_party(sentence, tail, beginnings=False)) and not tail:
            del words[place:]
            return party
    return None


class Pair(NamedTuple):
    payer: Party
    payee: Party

    def line(self, command: str, what: object = "") -> str:
        line = plain(command, self.payer.named, self.payee.named, what)
        if command != SETTLE and say.ON_BEHALF in (self.payer.mark, self.payee.mark):
            raise two_readings(line, cause=_("That says for whom, but not to whom."))
        if self.payer.mark == say.FROM_PERSON or not self.payer.named.is_declined:
            return line
        swapped = plain(command, self.payee.named, self.payer.named, what)
        readings = (line, swapped) if self.payee.named.is_declined else (swapped, line)
        raise two_readings(*readings, cause=declined_payer(self.payer.named.word.text))


def _pair(sentence: Sentence) -> Pair | None:
    parties = _parties(sentence, 2)
    if len(parties) != 2 or len(sentence.subjects) > 1:
        return None
    first, second = parties
    if second.mark == say.FROM_PERSON and sentence.subjects:
        return None
    return Pair(second, first) if first.mark == say.TO_PERSON or second.mark == say.FROM_PERSON else Pair(first, second)


def _whole_amount(words: Words) -> Amount | None:
    rest = words.copy()
    skip(rest, say.ASIDES, say.MORE, say.SMALL_WORDS)
    amount = take_amount(rest)
    return amount if is_only(rest, say.MORE, say.AS_A_GIFT) else None


def _amount_before_remark(sentence: Sentence) -> Amount | None:
    trimmed = sentence.copy()
    trimmed.drop_remark()
    return _whole_amount(sentence.rest) or _whole_amount(trimmed.rest)


def _wishes(words: Words, known: tuple[str, ...] = ()) -> str | None:
    """A number of them, or one with its words."""
    if amount := _whole_amount(words):
        if amount.unit == say.IN_CHIPS:
            raise Illegal(_("Only wishes can be owed. Chips are handed over with `pay`."))
        return str(amount)
    rest = words.copy()
    skip(rest, say.ARTICLES)
    amount = take_amount(rest)
    skip(rest)
    text = known_thing(rest, known) or rest.copy().rest()
    if text and (amount == Amount(1, unit=say.IN_WISHES) or (amount is None and text in known)):
        return plain(WISH, quoted(text))
    return quoted(text) if amount is None and rest.at_quoted() else None


def owes(sentence: Sentence) -> str | None:
    if not (pair := _pair(sentence)):
        return None
    if (amount := _amount_before_remark(sentence)) and amount != Amount(1, unit=say.IN_WISHES):
        sentence.drop_remark()
    what = _wishes(sentence.rest) if sentence.rest else ""
    return None if what is None else pair.line(OWE, what)


def settles(sentence: Sentence) -> str | None:
    is_all = remove(sentence.rest, ALL, say.EVERYTHING)
    remove(sentence.rest, say.WHAT_IS_OWED, say.OWES, say.LEDGER, OWE, keyword("ledger"))
    if not (pair := _pair(sentence)):
        return None
    rest = sentence.rest
    if is_only(rest) or (is_all and is_only(rest, say.IN_WISHES)):
        return pair.line(SETTLE)
    what = _wishes(rest, sentence.state.debt(pair.payer.named.who, pair.payee.named.who).described)
    return pair.line(SETTLE, what) if what and not is_all else None


def _own_thing(sentence: Sentence, owner: Named) -> str | None:
    """Quoted as it was typed if they have no such thing, so that the command refuses it by name."""
    rest = sentence.rest
    text = known_thing(rest, sentence.state.people[owner.who].items) or thing_text(rest)
    return quoted(text) if text else None


def _handed_over(sentence: Sentence, pair: Pair) -> str | None:
    amount = _amount_before_remark(sentence)
    if amount and amount.unit == say.IN_WISHES:
        return pair.line(SETTLE, amount)
    if amount and amount.unit != say.IN_CARDS:
        return pair.line(PAY, amount)
    if sentence.rest.at_number() and not known_thing(sentence.rest, sentence.state.people[pair.payer.named.who].items):
        return None
    return pair.line(PAY, _own_thing(sentence, pair.payer.named) or "")


def repays(sentence: Sentence) -> str | None:
    """`pays off everything he owed Rosa`. A debt can only be of wishes."""
    is_debt = remove(sentence.rest.copy(), say.WHAT_IS_OWED, say.OWES, OWE, keyword("ledger"), say.LEDGER)
    return settles(sentence) if is_debt and sentence.subjects else None


def pays(sentence: Sentence) -> str | None:
    pair = _pair(sentence)
    return pair and _handed_over(sentence, pair)


def goes_between(sentence: Sentence) -> str | None:
    """`30 chips from Anna to Boris`"""
    if sentence.subjects or not (payee := _take_last_party(sentence)) or not (payer := _take_last_party(sentence)):
        return None
    remove(sentence.rest, say.CHANGES_HANDS)
    is_owned = known_thing(sentence.rest, sentence.state.people[payer.named.who].items)
    amount = _whole_amount(sentence.rest)
    if payer.mark != say.FROM_PERSON or not (is_owned or (amount and amount.unit != say.IN_WISHES)):
        return None
    return _handed_over(sentence, Pair(payer, payee))


def hands_over(sentence: Sentence) -> str | None:
    """A wish that is given may be promised or granted."""
    pair = _pair(sentence)
    amount = _whole_amount(sentence.rest)
    if pair and amount and amount.unit == say.IN_WISHES:
        raise two_readings(pair.line(SETTLE, amount), pair.line(OWE, amount))
    return pair and _handed_over(sentence, pair)


def has_paid(sentence: Sentence) -> str | None:
    """It may be chips that changed hands, or a transfer of the ledger's that was made outside the game."""
    if not (pair := _pair(sentence)):
        return None
    amount = _whole_amount(sentence.rest)
    if amount and amount.unit != say.IN_WISHES:
        raise two_readings(pair.line(PAY, amount), pair.line(PAID, amount))
    if not sentence.rest:
        raise two_readings(pair.line(PAID), pair.line(SETTLE))
    return _handed_over(sentence, pair)


def marks_paid(sentence: Sentence) -> str | None:
    if sentence.subjects:
        return has_paid(sentence)
    pair, amount = _pair(sentence), _whole_amount(sentence.rest)
    return pair.line(PAID, amount) if pair and amount and amount.unit in (None, say.IN_CHIPS) else None


def _receives(sentence: Sentence) -> str | None:
    """From the house, or from whoever is named last."""
    parties = _parties(sentence, 1)
    if len(parties) != 1 or parties[0].mark == say.FROM_PERSON:
        return None
    whole = sentence.copy()
    is_giver_first = length(sentence.rest.left, say.FROM_PERSON) > 0
    giver = _take_party(sentence, sentence.rest, beginnings=True) if is_giver_first else _take_last_party(sentence)
    if giver and giver.mark == say.FROM_PERSON and whole.subjects:
        return _handed_over(sentence, Pair(giver, parties[0]))
    return _from_the_house(whole, parties[0].named)


def gets(sentence: Sentence) -> str | None:
    """`has` and `gets` begin many a sentence, so only a few plain words after them are taken for a new thing."""
    line = _receives(sentence.copy())
    if line and line.startswith(f"{local(GIVE)} "):
        _parties(sentence, 1)
        rest = sentence.rest
        remove(rest, say.AS_A_GIFT)
        take(rest, say.ARTICLES)
        is_plain = (
            len(rest.left) <= LONGEST_NEW_THING and rest.index(",") is None and is_idle_talk(sentence.state, rest)
        )
        if not rest.at_quoted() and (not is_plain or remove(rest, say.NO_THING)):
            raise Malformed(_("For a new thing, write `{line}`.", line=line)).offering(line)
    return line


def records(sentence: Sentence) -> str | None:
    """`запиши Лане карту` may be a note or a gift."""
    typed = sentence.rest.copy().rest()
    named = take_person(sentence.state, sentence.rest.copy(), beginnings=False)
    if sentence.subjects or not (named and named.is_declined) or not (gift := _receives(sentence)):
        return None
    raise two_readings(gift, plain(keyword("note"), typed))


def _from_the_house(sentence: Sentence, taker: Named) -> str | None:
    rest = sentence.rest
    remove(rest, say.WITH_THE_HOUSE, say.AS_A_GIFT)
    amount = _whole_amount(rest)
    if amount and amount.unit == say.IN_CHIPS and amount.number > 0:
        return plain(CHIPS, taker, f"+{amount.number}")
    if amount and amount.unit is None and amount.number > 0:
        line = plain(CHIPS, taker, f"+{amount.number}")
        raise Malformed(_("For chips, write `{line}`.", line=line)).offering(line)
    if amount or is_only(rest, say.THE_STAKES) or rest.at(WISH) or rest.left[0].text[:1] in "+-":
        return None
    return plain(GIVE, taker, quoted(thing_text(rest)))


def gives(sentence: Sentence) -> str | None:
    """`give` itself: it is a payment only if it names two people: `give Anna letter from Boris` is none."""
    if sentence.subject and not sentence.subject.is_declined:
        return hands_over(sentence)
    paying = sentence.copy()
    if (
        (pair := _pair(paying))
        and not sentence.subjects
        and pair.payer.named.found.people != pair.payee.named.found.people
    ):
        items = sentence.state.people[pair.payer.named.who].items
        is_plain = not (pair.payer.named.is_declined or pair.payee.named.is_declined) and pair.payee.mark is None
        is_next = take_person(sentence.state, Words(sentence.rest.line, sentence.rest.left[1:]), False) is not None
        if _whole_amount(paying.rest) or known_thing(paying.rest, items) or (is_plain and is_next):
            return hands_over(sentence)
    return _receives(sentence)


def loses(sentence: Sentence) -> str | None:
    parties = _parties(sentence, 1)
    if len(parties) != 1 or not sentence.rest:
        return None
    owner, amount = parties[0].named, _whole_amount(sentence.rest)
    if amount:
        is_taken = amount.unit == say.IN_CHIPS and not sentence.subjects
        return plain(CHIPS, owner, -abs(amount.number)) if is_taken else None
    if not known_thing(sentence.rest, sentence.state.people[owner.who].items):
        sentence.drop_remark()
    if sentence.subjects and not known_thing(sentence.rest, sentence.state.people[owner.who].items):
        return None
    return plain(TAKE, owner, _own_thing(sentence, owner))


def takes_away(sentence: Sentence) -> str | None:
    """`Anna takes the ring` does not take it from her."""
    return None if sentence.subject and not sentence.subject.is_declined else loses(sentence)


def is_seized(sentence: Sentence) -> str | None:
    """`takes Wyatt's revolver`: it goes to the subject or, if there is none, out of the game."""
    taker, sentence.subjects = sentence.subject, []
    parties = _parties(sentence, 1)
    if len(parties) != 1 or not (parties[0].named.is_declined or parties[0].mark == say.FROM_PERSON):
        return None
    owner = parties[0].named
    if not (thing := known_thing(sentence.rest, sentence.state.people[owner.who].items)):
        return None
    return plain(PAY, owner, taker, quoted(thing)) if taker else plain(TAKE, owner, quoted(thing))


def awards(sentence: Sentence) -> str | None:
    parties = _parties(sentence, 1)
    if len(parties) != 1 or not sentence.rest:
        return None
    rest, waiting = sentence.rest, [each.thing.text for each in sentence.state.unawarded]
    kind = local(WISH) if len(rest.left) > 1 and not known_thing(rest, waiting) and take(rest, WISH) else ""
    return plain(AWARD, kind, quoted(known_thing(rest, waiting) or thing_text(rest)), parties[0].named)


def banks(sign: int) -> Frame:
    """With no `sign` of its own, the amount has to have one."""

    def frame(sentence: Sentence) -> str | None:
        parties = _parties(sentence, 1)
        skip(sentence.rest, say.IN_CHIPS, say.TO_PERSON, keyword("by"))
        remove(sentence.rest, say.WITH_THE_HOUSE)
        amount = _whole_amount(sentence.rest)
        if len(parties) != 1 or amount is None or amount.unit not in (None, say.IN_CHIPS):
            return None
        if sign and amount.has_sign and amount.number * sign < 0:
            return None
        return plain(CHIPS, parties[0].named, f"{abs(amount.number) * sign:+}" if sign else amount)

    return frame


def bare_chips(sentence: Sentence) -> str | None:
    """`Anna +50 chips`"""
    amount = _whole_amount(sentence.rest)
    if not sentence.subject or amount is None or not amount.has_sign or amount.unit not in (None, say.IN_CHIPS):
        return None
    line = plain(CHIPS, sentence.subject, amount)
    if amount.unit is None and (sentence.state.shows_tests or sentence.state.scene or sentence.asked()):
        raise Malformed(_("For chips, write `{line}`.", line=line)).offering(line)
    return line


BETWEEN_TWO = (owes, settles, repays, pays, hands_over, has_paid)
