"""Spoken lines about who wins, comes and goes."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ADD, ALL, AND, IN, LEAVE, OUT, WITH
from gm_tool.core.language.refusal import two_readings
from gm_tool.core.language.text import is_slip_for, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.people.lookup import look_up
from gm_tool.core.people.names import is_a_name, nearest_name
from gm_tool.core.table.bet_range import FOLD, WIN
from gm_tool.core.table.rulings import REFUND
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.phrases import is_only, length, remove, skip, spell, tails, take, take_amount
from gm_tool.spoken.sentence import Frame, Sentence, is_idle_talk, listed, plain, take_people

_BEFORE_NAMES = (say.ASIDES, say.ARTICLES, say.OF_THE_HAND, say.TO_PERSON, say.SMALL_WORDS)
_BEFORE_NEWCOMERS = (say.ASIDES, say.NEWCOMER, say.AT_THE_TABLE, say.JOINS, say.JOINS_ALONE)
LONGEST_ERRAND = 5
"""In words, of what someone leaves for."""
_NO_NAMES = (ALL, say.EVERYONE, say.MYSELF, say.OTHER_PRONOUNS)


def _people(sentence: Sentence) -> str:
    """Those before the verb, or else after it."""
    people = sentence.subjects or take_people(sentence.state, sentence.rest, beginnings=False)
    if not people:
        skip(sentence.rest, *_BEFORE_NAMES)
        people = take_people(sentence.state, sentence.rest)
    return listed(people)


def _is_all_said(sentence: Sentence) -> bool:
    return is_only(sentence.rest, say.OF_THE_HAND, say.TO_PERSON, say.FROM_PERSON, say.RETURNS, say.JOINS_ALONE, AND)


def wins(sentence: Sentence) -> str | None:
    take(sentence.rest, say.SEIZES, say.GETS, say.BEATS, say.CHANGES_HANDS)  # `банк забрал Яков`
    people = _people(sentence)
    remove(sentence.rest, say.BY_RULING)
    return plain(WIN, people) if people and _is_all_said(sentence) else None


def beats(sentence: Sentence) -> str | None:
    """`Бориса победили` names the loser."""
    people = sentence.subjects or take_people(sentence.state, sentence.rest.copy(), beginnings=False)
    line = wins(sentence)
    if line and (declined := next((each for each in people if each.is_declined), None)):
        cause = _("{name} is declined, so it is unclear who has won.", name=declined.word.text)
        raise two_readings(line, cause=cause)
    return line


def returns(sentence: Sentence) -> str | None:
    if remove(sentence.rest.copy(), say.INTO_SCENE):
        return None
    people = _people(sentence)
    remove(sentence.rest, say.AT_THE_TABLE)
    place = sentence.rest.index(say.A_TABLE)
    if place is not None and length(sentence.rest.left, say.FROM_PERSON, WITH):
        sentence.rest.cut(place + 2)
    sentence.drop_remark()
    return plain(IN, people) if people and _is_all_said(sentence) else None


def _take_refund(words: Words) -> bool:
    """`refund`, or any way of saying `give him his stake back`."""
    if remove(words, REFUND, say.WITH_REFUND):
        return True
    rest = words.copy()
    if not (remove(rest, say.A_STAKE) and remove(rest, say.GIVES_BACK)):
        return False
    words.left = rest.left
    return True


def departs(command: str) -> Frame:
    def frame(sentence: Sentence) -> str | None:
        people, rest = _people(sentence), sentence.rest
        refund = local(REFUND) if _take_refund(rest) else ""
        for_good, for_now = remove(rest, say.FOR_GOOD), remove(rest, say.FOR_NOW)
        if is_idle_talk(sentence.state, rest) and len(rest.left) <= LONGEST_ERRAND and (for_good or for_now or refund):
            rest.rest()
        sentence.drop_remark()
        if not people or (for_good and for_now) or not _is_all_said(sentence):
            return None
        if for_good or for_now:
            return plain(LEAVE if for_good else OUT, people, refund)
        return plain(command, people, refund)

    return frame


def is_out(sentence: Sentence) -> str | None:
    """Of someone in a hand, people say it for a fold too."""
    subject = sentence.subject
    if subject and sentence.state.is_playing(subject.who) and is_only(sentence.rest, say.OF_THE_HAND):
        raise two_readings(sentence.move(FOLD), plain(OUT, subject))
    return departs(OUT)(sentence)


def goes_out(sentence: Sentence) -> str | None:
    """`Wyatt's out` is `Wyatt is out`."""
    subject = sentence.subject
    is_bare = is_only(sentence.rest, say.OF_THE_HAND)
    return is_out(sentence) if subject and subject.has_is and is_bare else departs(OUT)(sentence)


def goes_somewhere(sentence: Sentence) -> str | None:
    """`goes to the bar` means nothing to the table, unless it is said what becomes of the seat."""
    is_about_seat = remove(sentence.rest.copy(), say.FOR_NOW, say.FOR_GOOD) or _take_refund(sentence.rest.copy())
    return departs(OUT)(sentence) if sentence.subjects and is_about_seat else None


def goes_there(sentence: Sentence) -> str | None:
    """`Kate goes`, where a table has been named."""
    people = _people(sentence) if take_people(sentence.state, sentence.rest.copy(), beginnings=False) else ""
    is_going = take(sentence.rest, say.GOES, say.STEPS_OUT, say.COMES)
    return plain(IN, people) if people and is_going and is_only(sentence.rest) else None


def _take_stack(words: Words) -> str:
    """Take `with 200 chips` off the end."""
    remove(words, say.USUAL_STACK)
    for place, tail in enumerate(tails(words)):
        skip(
            tail,
            say.SMALL_WORDS,
            say.OF_THE_HAND,
            say.ARTICLES,
            say.TO_PERSON,
            say.HAS,
            say.HE_HAS,
            say.ASIDES,
            say.AT_THE_TABLE,
            say.EACH,
            say.GETS,
        )
        amount = take_amount(tail) if tail.at_number() or length(tail.left[1:], say.IN_CHIPS) else None
        skip(tail, say.EACH)
        if not tail and (amount is None or amount.unit in (None, say.IN_CHIPS)):
            del words.left[place:]
            return str(amount or "")
    return ""


def _each_name(names: Words) -> list[Words]:
    return [name for part in names.split(",") for name in part.split(AND) if name]


def adds(sentence: Sentence) -> str | None:
    """`add`, with `and` between the names or words round the chips."""
    if sentence.subjects or remove(sentence.rest.copy(), say.AN_EXTRA, say.AS_EXTRAS):
        return None
    is_one = len(sentence.rest.left) > 1 and remove(sentence.rest, say.DOES_THE_SAME)
    skip(sentence.rest, say.NEWCOMER, say.ASIDES, say.JOINS)
    remove(sentence.rest, say.AT_THE_TABLE)
    stack = _take_stack(sentence.rest)
    names = _each_name(sentence.rest)
    if is_one and len(names) == 1:
        return plain(ADD, _as_one(names[0]), stack)
    return plain(ADD, ", ".join(spell(name.left) for name in names), stack) if names else None


def _as_one(name: Words) -> str:
    """After a verb that is said of one person, capitalised words are one name."""
    is_name = all(word.text[0].isupper() and not word.quoted for word in name.left)
    return typable(name.copy().rest()) if is_name else spell(name.left)


def newcomers(sentence: Sentence, names: Words, stack: str, is_one: bool) -> str | None:
    """Seats those who are on the roster and adds the others, unless one may be a slip for somebody."""
    state, lines, each = sentence.state, [], _each_name(names)
    for name in each:
        text = name.copy().rest()
        if length(name.left, *_NO_NAMES) or not (name.at_quoted() or text[0].isalpha()) or name.index(":"):
            return None
        if look_up(state, text):
            if stack:
                return None
            lines.append(plain(IN, typable(text)))
            continue
        is_one = is_one and len(each) == 1 and not any(is_a_name(state, word.text) for word in name.left)
        lines.append(plain(ADD, _as_one(name) if is_one else spell(name.left), stack))
        near = nearest_name(state, text)
        if near and any(is_slip_for(text, part) for part in (near, *near.split())):
            cause = _("Nobody is called {name}.", name=text)
            raise two_readings(plain(IN, typable(near)), lines[-1], cause=cause)
    return "; ".join(lines) or None


def joins(is_one: bool) -> Frame:
    def frame(sentence: Sentence) -> str | None:
        if sentence.subjects:
            return returns(sentence)
        skip(sentence.rest, *_BEFORE_NEWCOMERS)
        remove(sentence.rest, say.AT_THE_TABLE)
        stack = _take_stack(sentence.rest)
        return newcomers(sentence, sentence.rest, stack, is_one)

    return frame


def one_more(sentence: Sentence) -> str | None:
    """`and also Darth Nox`"""
    rest = sentence.rest
    is_name = bool(rest) and all(word.text[0].isupper() for word in rest.left) and not sentence.subjects
    return newcomers(sentence, rest, "", is_one=True) if is_name and not sentence.state.hand else None


def strangers_join(sentence: Sentence, names: Words, is_one: bool) -> str | None:
    """`Jesse and Rosa sit down with 200`"""
    stack = _take_stack(sentence.rest)
    remove(names, say.NEWCOMER)
    return None if sentence.rest else newcomers(sentence, names, stack, is_one)
