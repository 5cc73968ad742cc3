"""Spoken lines about who wins, comes and goes."""

from gm_tool.core.language import _
from gm_tool.core.people.lookup import look_up
from gm_tool.core.people.names import nearest_name
from gm_tool.core.refusal import two_readings
from gm_tool.core.table.moves import WIN
from gm_tool.core.table.rulings import REFUND
from gm_tool.core.text import is_slip_for, typable
from gm_tool.core.vocabulary import ALL, AND, keyword, local
from gm_tool.core.words import Words
from gm_tool.session.spoken import phrasebook as say
from gm_tool.session.spoken.phrases import is_only, length, remove, skip, spell, take_amount
from gm_tool.session.spoken.sentence import Frame, Sentence, plain, take_people

ADD, IN, OUT, LEAVE = keyword("add"), keyword("in"), keyword("out"), keyword("leave")
_BEFORE_NAMES = (say.ASIDES, say.ARTICLES, say.OF_THE_HAND, say.TO_PERSON, say.SMALL_WORDS)
_NO_NAMES = (ALL, say.EVERYONE, say.MYSELF, say.OTHER_PRONOUNS)


def _people(sentence: Sentence) -> str:
    """Those before the verb, or else after it."""
    people = sentence.subjects or take_people(sentence.state, sentence.rest, beginnings=False)
    if not people:
        skip(sentence.rest, *_BEFORE_NAMES)
        people = take_people(sentence.state, sentence.rest)
    return ", ".join(map(str, people))


def _is_all_said(sentence: Sentence) -> bool:
    return is_only(sentence.rest, say.OF_THE_HAND, say.TO_PERSON, say.FROM_PERSON, say.RETURNS)


def wins(sentence: Sentence) -> str | None:
    people = _people(sentence)
    return plain(WIN, people) if people and _is_all_said(sentence) else None


def returns(sentence: Sentence) -> str | None:
    people = _people(sentence)
    return plain(IN, people) if people and _is_all_said(sentence) else None


def departs(command: str) -> Frame:
    def frame(sentence: Sentence) -> str | None:
        people, rest = _people(sentence), sentence.rest
        refund = local(REFUND) if remove(rest, REFUND, say.WITH_REFUND) else ""
        for_good, for_now = remove(rest, say.FOR_GOOD), remove(rest, say.FOR_NOW)
        remove(rest, AND)
        if not people or (for_good and for_now) or not _is_all_said(sentence):
            return None
        return plain(LEAVE if for_good else OUT if for_now else command, people, refund)

    return frame


def _take_stack(words: Words) -> str:
    """Take `with 200 chips` off the end."""
    for place in range(len(words.left)):
        tail = Words(words.line, words.left[place:])
        skip(tail, say.SMALL_WORDS, say.OF_THE_HAND, say.ARTICLES, say.TO_PERSON, say.HAS)
        amount = take_amount(tail) if tail.at_number() else None
        if not tail and (amount is None or amount.unit in (None, say.IN_CHIPS)):
            del words.left[place:]
            return str(amount or "")
    return ""


def _listed(names: Words) -> list[Words]:
    return [name for part in names.split(",") for name in part.split(AND) if name]


def adds(sentence: Sentence) -> str | None:
    """`add`, with `and` between the names or words round the chips."""
    if sentence.subjects:
        return None
    stack = _take_stack(sentence.rest)
    names = _listed(sentence.rest)
    return plain(ADD, ", ".join(spell(name.left) for name in names), stack) if names else None


def newcomers(sentence: Sentence, names: Words, stack: str) -> str | None:
    """Seats those who are on the roster and adds the others, unless one may be a slip for somebody."""
    state, lines = sentence.state, []
    for name in _listed(names):
        text = name.copy().rest()
        if length(name.left, *_NO_NAMES) or name.at_number():
            return None
        if look_up(state, text):
            if stack:
                return None
            lines.append(plain(IN, typable(text)))
            continue
        lines.append(plain(ADD, spell(name.left), stack))
        near = nearest_name(state, text)
        if near and any(is_slip_for(text, part) for part in (near, *near.split())):
            cause = _("Nobody is called {name}.", name=text)
            raise two_readings(plain(IN, typable(near)), lines[-1], cause=cause)
    return "; ".join(lines) or None


def joins(sentence: Sentence) -> str | None:
    if sentence.subjects:
        return returns(sentence)
    skip(sentence.rest)
    stack = _take_stack(sentence.rest)
    return newcomers(sentence, sentence.rest, stack)


def strangers_join(sentence: Sentence, names: Words) -> str | None:
    """`Jesse and Rosa sit down with 200`"""
    stack = _take_stack(sentence.rest)
    return None if sentence.rest else newcomers(sentence, names, stack)
