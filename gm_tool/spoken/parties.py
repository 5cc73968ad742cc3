"""The people between whom chips, things or debts move, in whatever order they are named."""

from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import SETTLE
from gm_tool.core.language.refusal import two_readings
from gm_tool.core.language.words import Words
from gm_tool.core.people.names import declined_payer
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.phrases import Amount, is_only, skip, take, take_amount
from gm_tool.spoken.sentence import Named, Sentence, plain, take_person, take_person_within

_MARKS = (say.FROM_PERSON, say.TO_PERSON, say.ON_BEHALF)


class Party(NamedTuple):
    named: Named
    mark: str | None = None
    """The `from` or `to` before the name."""


def take_party(sentence: Sentence, words: Words, beginnings: bool) -> Party | None:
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


def take_parties(sentence: Sentence, wanted: int) -> list[Party]:
    """Take so many names from before the verb, after it, and from the end. What is dealt in stays."""
    parties, rest = [Party(each) for each in sentence.subjects], sentence.rest
    later: list[Party] = []
    while len(parties) < wanted and (party := take_party(sentence, rest, beginnings=False)):
        parties.append(party)
    while len(parties) + len(later) < wanted and (party := take_last_party(sentence)):
        later.insert(0, party)
    while len(parties) + len(later) < wanted and (party := take_party(sentence, rest, beginnings=True)):
        parties.append(party)
    if len(parties) + len(later) < wanted and parties and (owner := _take_owner(sentence)):
        later.append(Party(owner))
    skip(rest)
    return parties + later


def _take_owner(sentence: Sentence) -> Named | None:
    """The Kate of `one of Kate's wishes`."""
    rest = sentence.rest.copy()
    named = take_person_within(sentence.state, rest)
    if named and named.is_declined and whole_amount(rest):
        sentence.rest.left = rest.left
        return named
    return None


def take_last_party(sentence: Sentence) -> Party | None:
    words = sentence.rest.left
    for place in range(max(1, len(words) - 7), len(words)):
        tail = Words(sentence.rest.line, words[place:])
        if (party := take_party(sentence, tail, beginnings=False)) and not tail:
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


def take_pair(sentence: Sentence, is_debt: bool = False) -> Pair | None:
    """A debt is had `у` someone, which is otherwise `from`."""
    parties = take_parties(sentence, 2)
    if len(parties) != 2 or len(sentence.subjects) > 1:
        return None
    first, second = parties
    if second.mark == say.FROM_PERSON and sentence.subjects:
        return Pair(first, second) if is_debt else None
    return Pair(second, first) if first.mark == say.TO_PERSON or second.mark == say.FROM_PERSON else Pair(first, second)


def whole_amount(words: Words) -> Amount | None:
    rest = words.copy()
    skip(rest, say.AS_A_GIFT, say.ASIDES, say.MORE, say.SMALL_WORDS)
    amount = take_amount(rest)
    return amount if is_only(rest, say.MORE, say.AS_A_GIFT) else None
