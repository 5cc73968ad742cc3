"""Spoken lines in which one person gets or loses a thing, or chips."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import AWARD, BY, CHIPS, GIVE, NOTE, PAY, TAKE, WISH
from gm_tool.core.language.refusal import Malformed, Refusal, two_readings
from gm_tool.core.language.text import quoted
from gm_tool.core.language.vocabulary import local, spellings
from gm_tool.core.language.words import Words
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.dealings import handed_over, hands_over, own_thing
from gm_tool.spoken.parties import Pair, take_last_party, take_pair, take_parties, take_party, whole_amount
from gm_tool.spoken.phrases import is_only, length, remove, skip, take
from gm_tool.spoken.sentence import Frame, Named, Sentence, is_idle_talk, plain, take_person, take_person_within
from gm_tool.spoken.things import known_thing, new_thing, thing_text

LONGEST_NEW_THING = 3
"""In words."""


def _receives(sentence: Sentence) -> str | None:
    """From the house, or from whoever is named last."""
    parties = take_parties(sentence, 1)
    if len(parties) != 1 or parties[0].mark == say.FROM_PERSON:
        return None
    whole = sentence.copy()
    is_giver_first = length(sentence.rest.left, say.FROM_PERSON) > 0
    giver = take_party(sentence, sentence.rest, beginnings=True) if is_giver_first else take_last_party(sentence)
    if giver and giver.mark == say.FROM_PERSON and whole.subjects:
        return handed_over(sentence, Pair(giver, parties[0]))
    return _from_the_house(whole, parties[0].named)


def gets(sentence: Sentence) -> str | None:
    """`has` and `gets` begin many a sentence, so only a few plain words after them are taken for a new thing."""
    remove(sentence.rest, say.KEEPS_IT, say.FROM_THE_STORE)
    line = _receives(sentence.copy())
    if line and line.startswith(f"{local(GIVE)} "):
        take_parties(sentence, 1)
        rest = sentence.rest
        remove(rest, say.AS_A_GIFT)
        is_state = not take(rest, say.ARTICLES) and _ends_like_a_state(rest)
        is_plain = (
            len(rest.left) <= LONGEST_NEW_THING and rest.index(",") is None and is_idle_talk(sentence.state, rest)
        )
        if not rest.at_quoted() and (is_state or not is_plain or remove(rest, say.NO_THING)):
            raise doubted_thing(line)
    return line


def _ends_like_a_state(words: Words) -> bool:
    return bool(words) and words.left[-1].text.lower().endswith(tuple(spellings(say.STATE_ENDINGS)))


def doubted_thing(line: str) -> Refusal:
    return Malformed(_("For a new thing, write `{line}`.", line=line)).offering(line)


def records(sentence: Sentence) -> str | None:
    """`запиши Лане карту` may be a note or a gift."""
    typed = sentence.rest.copy().rest()
    named = take_person(sentence.state, sentence.rest.copy(), beginnings=False)
    if sentence.subjects or not (named and named.is_declined) or not (gift := _receives(sentence)):
        return None
    raise two_readings(gift, plain(NOTE, typed))


def _from_the_house(sentence: Sentence, taker: Named) -> str | None:
    rest = sentence.rest
    remove(rest, say.WITH_THE_HOUSE, say.AS_A_GIFT, say.FROM_THE_STORE)
    amount = whole_amount(rest)
    if amount and amount.unit == say.IN_CHIPS and amount.number > 0:
        return plain(CHIPS, taker, f"+{amount.number}")
    if amount and amount.unit is None and amount.number > 0:
        line = plain(CHIPS, taker, f"+{amount.number}")
        raise Malformed(_("For chips, write `{line}`.", line=line)).offering(line)
    if amount or is_only(rest, say.THE_STAKES) or rest.at(WISH) or rest.left[0].text[:1] in "+-":
        return None
    return plain(GIVE, taker, quoted(new_thing(rest)))


def gives(sentence: Sentence) -> str | None:
    """`give` itself: it is a payment only if it names two people: `give Anna letter from Boris` is none."""
    if sentence.subject and not sentence.subject.is_declined:
        return hands_over(sentence)
    paying = sentence.copy()
    if (
        (pair := take_pair(paying))
        and not sentence.subjects
        and pair.payer.named.found.people != pair.payee.named.found.people
    ):
        items = sentence.state.people[pair.payer.named.who].items
        is_plain = not (pair.payer.named.is_declined or pair.payee.named.is_declined) and pair.payee.mark is None
        is_next = take_person(sentence.state, Words(sentence.rest.line, sentence.rest.left[1:]), False) is not None
        if whole_amount(paying.rest) or known_thing(paying.rest, items) or (is_plain and is_next):
            return hands_over(sentence)
    return _receives(sentence)


def loses(sentence: Sentence) -> str | None:
    remove(sentence.rest, say.AWAY)
    parties = take_parties(sentence, 1)
    if len(parties) != 1 or not sentence.rest:
        return None
    owner, amount = parties[0].named, whole_amount(sentence.rest)
    if amount:
        is_taken = amount.unit == say.IN_CHIPS and not sentence.subjects
        return plain(CHIPS, owner, -abs(amount.number)) if is_taken else None
    if not known_thing(sentence.rest, sentence.state.people[owner.who].items):
        sentence.drop_remark()
    if sentence.subjects and not known_thing(sentence.rest, sentence.state.people[owner.who].items):
        return None
    return plain(TAKE, owner, own_thing(sentence, owner))


def takes_away(sentence: Sentence) -> str | None:
    """`Anna takes the ring` does not take it from her."""
    return None if sentence.subject and not sentence.subject.is_declined else loses(sentence)


def is_seized(sentence: Sentence) -> str | None:
    """`takes Wyatt's revolver`: it goes to the subject or, if there is none, out of the game."""
    taker, sentence.subjects = sentence.subject, []
    remove(sentence.rest, say.AWAY)
    parties = take_parties(sentence, 1)
    if len(parties) != 1 or not (parties[0].named.is_declined or parties[0].mark == say.FROM_PERSON):
        return None
    owner = parties[0].named
    if not (thing := known_thing(sentence.rest, sentence.state.people[owner.who].items)):
        return None
    return plain(PAY, owner, taker, quoted(thing)) if taker else plain(TAKE, owner, quoted(thing))


def thing_goes(sentence: Sentence) -> str | None:
    """`Kate's ring is stolen`, `Kate's ring goes to Tom`. The thing has to be hers, so any order of words will do."""
    state, rest = sentence.state, sentence.rest
    taker = None
    if not remove(rest, say.IS_LOST):
        taker = take_last_party(sentence) if remove(rest, say.CHANGES_HANDS) else None
        if taker is None or taker.mark == say.FROM_PERSON:
            return None
    if (owner := sentence.subject or take_person_within(state, rest)) is None:
        return None
    skip(rest, say.AT_PERSON, say.ASIDES)
    if not (thing := known_thing(rest, state.people[owner.who].items)):
        return None
    return plain(PAY, owner, taker.named, quoted(thing)) if taker else plain(TAKE, owner, quoted(thing))


def awards(sentence: Sentence) -> str | None:
    parties = take_parties(sentence, 1)
    if len(parties) != 1 or not sentence.rest:
        return None
    rest, waiting = sentence.rest, [each.thing.text for each in sentence.state.unawarded]
    kind = local(WISH) if len(rest.left) > 1 and not known_thing(rest, waiting) and take(rest, WISH) else ""
    return plain(AWARD, kind, quoted(known_thing(rest, waiting) or thing_text(rest)), parties[0].named)


def _stack_or_change(sentence: Sentence, who: Named, number: int, sign: int) -> Refusal:
    """The number may be what they end up with, or how many change hands."""
    person = sentence.state.people[who.who]
    changes = dict.fromkeys([number - person.chips, number * sign])
    readings = [plain(CHIPS, who, f"{change:+}") for change in changes if change]
    cause = _("{name} has {chips}, and `chips` takes the change.", name=person.name, chips=person.chips)
    return two_readings(*readings, cause=cause)


def has_chips(sentence: Sentence) -> str | None:
    """`Anna has only 50 chips` buys her none."""
    remove(sentence.rest, say.KEEPS_IT)
    amount = whole_amount(sentence.rest)
    if sentence.subject is None or amount is None or amount.unit != say.IN_CHIPS or amount.number < 1:
        return None
    raise _stack_or_change(sentence, sentence.subject, amount.number, +1)


def banks(sign: int) -> Frame:
    """With no `sign` of its own, the amount has to have one."""

    def frame(sentence: Sentence) -> str | None:
        parties = take_parties(sentence, 1)
        skip(sentence.rest, say.IN_CHIPS)
        is_limit = take(sentence.rest, say.UP_TO)
        skip(sentence.rest, say.IN_CHIPS, say.TO_PERSON, BY)
        remove(sentence.rest, say.WITH_THE_HOUSE)
        amount = whole_amount(sentence.rest)
        if len(parties) != 1 or amount is None or amount.unit not in (None, say.IN_CHIPS):
            return None
        if is_limit and amount.number > 0:
            raise _stack_or_change(sentence, parties[0].named, amount.number, sign or +1)
        if sign and amount.has_sign and amount.number * sign < 0:
            return None
        return plain(CHIPS, parties[0].named, f"{abs(amount.number) * sign:+}" if sign else amount)

    return frame


def exchanges(sentence: Sentence) -> str | None:
    """`trades 30 chips for cash`"""
    return banks(-1)(sentence) if remove(sentence.rest, say.FOR_CASH) else None


def bare_chips(sentence: Sentence) -> str | None:
    """`Anna +50 chips`"""
    amount = whole_amount(sentence.rest)
    if not sentence.subject or amount is None or not amount.has_sign or amount.unit not in (None, say.IN_CHIPS):
        return None
    line = plain(CHIPS, sentence.subject, amount)
    if amount.unit is None and (sentence.state.shows_tests or sentence.state.scene or sentence.asked()):
        raise Malformed(_("For chips, write `{line}`.", line=line)).offering(line)
    return line
