"""Spoken lines about a character's numbers and deeds: `Anna life -3`, `Anna attacks Orc`."""

from collections.abc import Iterable

from gm_tool.core.language.catalog import _
from gm_tool.core.language.declension import plain_forms
from gm_tool.core.language.keywords import ABOUT, AND, BY, STAT
from gm_tool.core.language.refusal import Ambiguous, choose, two_readings
from gm_tool.core.language.text import fold, is_slip_for, matching, nearest, typable
from gm_tool.core.language.vocabulary import means, spellings
from gm_tool.core.language.words import Word, Words
from gm_tool.core.people.names import is_a_name
from gm_tool.core.people.stats import ADJUST
from gm_tool.core.table.bet_range import TOTAL
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.cards import are_playing_cards
from gm_tool.spoken.phrases import UNITS, Amount, length, remove, skip, take, take_number
from gm_tool.spoken.sentence import Frame, Named, Sentence, plain, take_person

_NO_STATS = (*UNITS, say.EXACTLY, say.DOUBTS, say.IN_ROUNDS, ABOUT, TOTAL, say.SUM_IS)


def _take_change(words: Words) -> Amount | None:
    """`is 7`, `-3`, `goes down by 3` or `goes down to 3`."""
    while not length(words.left, say.GOES_DOWN, say.GOES_UP) and take(words, say.BECOMES, say.ASIDES, ":"):
        pass
    for entry, sign in ((say.GOES_DOWN, -1), (say.GOES_UP, +1)):
        if take(words, entry):
            if take(words, say.UP_TO):
                return take_number(words)
            take(words, BY)
            amount = take_number(words)
            return amount and Amount(abs(amount.number) * sign, has_sign=True)
    return take_number(words)


def _pairs(words: Words) -> list[tuple[Word, Amount]] | None:
    """`life -3, wounds +1`, or `-3 life`."""
    words, pairs = words.copy(), []
    while words:
        words.accept(",", AND)
        amount = take_number(words)
        while amount and len(words.left) > 1 and words.left[1].number is None and not words.left[1].is_punctuation:
            if not take(words, say.SMALL_WORDS, say.TO_PERSON, say.ARTICLES, say.POINTS):
                break
        if not words or words.at_number() or words.left[0].is_punctuation or length(words.left, *_NO_STATS):
            return None
        stat = words.left.pop(0)
        amount = amount or _take_change(words)
        if amount is None or not (stat.quoted or stat.text[0].isalpha()):
            return None
        pairs.append((stat, amount))
        take(words, say.RETURNS)
    return pairs or None


def _usual(typed: str) -> str | None:
    """A stat that many games have, undeclined."""
    return typed if means(typed, say.USUAL_STATS) else next(iter(_declined(typed, spellings(say.USUAL_STATS))), None)


def is_stat(sentence: Sentence, typed: str) -> bool:
    return bool(_declined(typed, sentence.state.stat_names) or _usual(typed))


def _declined(typed: str, stats: Iterable[str]) -> list[str]:
    return [stat for stat in stats if fold(stat) in plain_forms(fold(typed))]


def _existing(sentence: Sentence, who: Named, typed: str, beginnings: bool) -> str | None:
    """Their own come first, and a stat in full before a beginning."""
    own, everyone = sentence.state.people[who.who].stats, sentence.state.stat_names
    for stats in (own, everyone):
        if found := [stat for stat in stats if fold(stat) == fold(typed)]:
            return found[0]
    for stats in (own, everyone):
        if beginnings and matching(typed, stats):
            return choose(typed, stats, "")
        if found := _declined(typed, stats):
            return found[0]
    return _usual(typed) if not means(typed, say.USUAL_STATS) else None


def _check_is_no_slip(sentence: Sentence, typed: str, line: str, verbs: Iterable[str]) -> None:
    near = nearest(typed, sentence.state.stat_names)
    if not near and not means(typed, say.USUAL_STATS):
        near = next(
            (verb for verb in verbs if len(verb) > 2 and (is_slip_for(typed, verb) or matching(typed, [verb]))), None
        )
    if near:
        said = _("There is no stat {stat} yet, and it is close to {near}.", stat=typed, near=near)
        raise Ambiguous(said, _("For a new stat, write `{line}`.", line=line)).offering(line)


def _is_something_else(sentence: Sentence, word: Word) -> bool:
    """In `Anna K94h +12 Q7s +20` there are no stats."""
    if word.quoted or means(word.text, say.USUAL_STATS):
        return False
    is_spelling = not word.text.islower() or not word.text.isalpha()
    return (is_spelling and are_playing_cards([word.text])) or is_a_name(sentence.state, word.text)


def _line(command: str, who: Named, stats: list[tuple[str, Amount]]) -> str:
    return plain(command, who, *(f"{typable(stat)} {amount}" for stat, amount in stats))


def changes_stat(sentence: Sentence, commands: Iterable[str], is_verb: bool, is_said_to_be: bool = False) -> str | None:
    """`Anna life -3` adds. With no sign it sets a stat that she lacks, if that is known to be one."""
    pairs = _pairs(sentence.rest)
    if not pairs or not sentence.subjects:
        return None
    if not all(amount.has_sign for _stat, amount in pairs):
        return _sets_stat(sentence, pairs, is_said_to_be)
    verbs, lines = [form for name in commands for form in spellings(name)], []
    for who in sentence.subjects:
        known = [_existing(sentence, who, stat.text, beginnings=True) for stat, _amount in pairs]
        stats = [(name or stat.text, amount) for name, (stat, amount) in zip(known, pairs, strict=True)]
        lines.append(_line(ADJUST, who, stats))
        for name, (stat, _amount) in zip(known, pairs, strict=True):
            if name is None and (is_verb or _is_something_else(sentence, stat)):
                return None
            if name is None:
                _check_is_no_slip(sentence, stat.text, lines[-1], verbs)
    return "; ".join(lines)


def _sets_stat(sentence: Sentence, pairs: list[tuple[Word, Amount]], is_said_to_be: bool) -> str | None:
    who = sentence.subject
    if who is None or any(amount.has_sign for _stat, amount in pairs):
        return None
    known = [_existing(sentence, who, stat.text, beginnings=False) for stat, _amount in pairs]
    stats = [(name or stat.text, amount) for name, (stat, amount) in zip(known, pairs, strict=True)]
    line = _line(STAT, who, stats)
    is_said_to_be = is_said_to_be or remove(sentence.rest, say.BECOMES, say.ASIDES, say.UP_TO)
    is_known = all(name or means(stat, say.USUAL_STATS) for name, (stat, _amount) in zip(known, stats, strict=True))
    is_theirs = is_said_to_be and who.is_declined and not sentence.asked()
    if not (is_known or is_theirs):
        return None
    if not is_said_to_be and any(stat in sentence.state.people[who.who].stats for stat, _amount in stats):
        added = [(stat, amount._replace(has_sign=True)) for stat, amount in stats]
        taken = [(stat, amount._replace(number=-amount.number)) for stat, amount in added]
        raise two_readings(line, _line(ADJUST, who, added), _line(ADJUST, who, taken))
    return line


def has_stats(sentence: Sentence) -> str | None:
    """`Anna has strength 6`, or `set Anna strength to 6`."""
    who = sentence.subject or (None if sentence.subjects else take_person(sentence.state, sentence.rest, False))
    skip(sentence.rest, say.ASIDES, say.HAS, say.SHEET)
    pairs = _pairs(sentence.rest)
    if who is None or not pairs or any(amount.has_sign for _stat, amount in pairs):
        return None
    stats = [(_existing(sentence, who, stat.text, beginnings=False) or stat.text, amount) for stat, amount in pairs]
    is_known = all(stat in sentence.state.stat_names or means(stat, say.USUAL_STATS) for stat, _amount in stats)
    may_be_new = not (sentence.rest.at_number() or sentence.asked())
    return _line(STAT, who, stats) if is_known or may_be_new else None


def _one_point(words: Words) -> list[tuple[Word, Amount]] | None:
    """`a point of life`"""
    rest = words.copy()
    return [(rest.left[0], Amount(1))] if take(rest, say.ONE_POINT) and len(rest.left) == 1 else None


def shifts_stat(sign: int) -> Frame:
    """`Anna loses 3 life`"""

    def frame(sentence: Sentence) -> str | None:
        pairs = _pairs(sentence.rest) or _one_point(sentence.rest)
        if not pairs or any(amount.number < 0 for _stat, amount in pairs):
            return None
        lines = []
        for who in sentence.subjects:
            stats = [(_existing(sentence, who, stat.text, False), amount.number * sign) for stat, amount in pairs]
            known = [(stat, Amount(change, has_sign=True)) for stat, change in stats if stat]
            if len(known) < len(stats):
                return None
            lines.append(_line(ADJUST, who, known))
        return "; ".join(lines) or None

    return frame


def _shifts_life(sentence: Sentence, amount: Amount | None, sign: int) -> str | None:
    """For someone with one stat that counts their life."""
    who = sentence.subject
    if who is None or amount is None or amount.number < 1 or sentence.rest:
        return None
    lives = [stat for stat in sentence.state.people[who.who].stats if means(stat, say.LIFE)]
    return _line(ADJUST, who, [(lives[0], Amount(amount.number * sign, has_sign=True))]) if len(lives) == 1 else None


def is_hurt(sentence: Sentence) -> str | None:
    """`takes 4 damage`"""
    amount = take_number(sentence.rest)
    take(sentence.rest, say.POINTS)
    if not take(sentence.rest, say.DAMAGE):
        return None
    if take(sentence.rest, say.FROM_PERSON) and not take_person(sentence.state, sentence.rest, beginnings=False):
        return None
    return _shifts_life(sentence, amount, -1)


def heals_another(sentence: Sentence) -> str | None:
    """`Olga heals Tom for 2 life`"""
    if not (patient := take_person(sentence.state, sentence.rest, beginnings=False)):
        return None
    sentence.is_about([patient])
    skip(sentence.rest, say.SMALL_WORDS, BY)
    return is_healed(sentence.copy()) or shifts_stat(+1)(sentence)


def is_healed(sentence: Sentence) -> str | None:
    take(sentence.rest, say.SMALL_WORDS, BY)
    amount = take_number(sentence.rest)
    take(sentence.rest, say.POINTS)
    return _shifts_life(sentence, amount, +1)


def new_stats(sentence: Sentence, words: Words) -> list[str] | None:
    """Those of a newcomer, each undeclined and with its number."""
    known = (*sentence.state.stat_names, *spellings(say.USUAL_STATS))
    stats = [f"{typable(next(iter(_declined(stat.text, known)), stat.text))} {n}" for stat, n in _pairs(words) or ()]
    return stats or None


def is_about_stats(words: Words) -> bool:
    return _pairs(words) is not None
