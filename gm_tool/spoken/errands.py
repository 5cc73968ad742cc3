"""Spoken lines about the evening itself: its game, tables, scenes and accounts."""

from gm_tool.core.language.keywords import (
    ALL,
    AND,
    DEAL,
    GM_WORD,
    HELP,
    HERO_WORD,
    LEDGER,
    LOG,
    NEED,
    NOTE,
    OWE,
    ROSTER,
    RULES,
    SCENE,
    TABLES,
    TASK,
    TEST,
)
from gm_tool.core.language.text import typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.people.names import nearest_name
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.phrases import is_only, length, remove, skip, spell, take, take_number
from gm_tool.spoken.sentence import Frame, Sentence, is_idle_talk, plain, take_person

LISTINGS = (LEDGER, TABLES, ROSTER, LOG, RULES, HELP)
BEGINNINGS = (TASK, SCENE, TEST, DEAL)


def alone(*words: str, nouns: tuple[str, ...] = ()) -> Frame:
    """For a phrase that is a whole command."""

    def frame(sentence: Sentence) -> str | None:
        about = (
            say.OF_THE_HAND,
            ALL,
            say.LEDGER,
            LEDGER,
            say.IN_WISHES,
            say.MUTUAL,
            say.THE_STAKES,
            say.EVERYONE,
            say.EVERYTHING,
            *nouns,
        )
        is_whole = not sentence.subjects and is_only(sentence.rest, *about)
        return " ".join(map(local, words)) if is_whole else None

    return frame


def ledger(sentence: Sentence) -> str | None:
    rest = sentence.rest
    who = sentence.subject or take_person(sentence.state, rest, beginnings=False)
    skip(rest, say.TO_PERSON, say.SMALL_WORDS, say.ARTICLES, say.LEDGER, LEDGER, ALL, AND, say.EVERYONE)
    who = who or take_person(sentence.state, rest)
    remove(rest, ALL, say.EVERYONE, say.IN_WISHES, say.IN_CHIPS)
    has_stranger = any(word.text[0].isupper() for word in rest.left) or (
        len(rest.left) == 1 and not is_only(rest, say.LEDGER)
    )
    if has_stranger or not is_idle_talk(sentence.state, rest):
        return None
    return None if len(sentence.subjects) > 1 else plain(LEDGER, who or "")


def asks_about_debts(sentence: Sentence) -> str | None:
    """`where does Tess stand?`"""
    rest, people = sentence.rest, []
    if not remove(rest, say.LEDGER, LEDGER, say.HOW_THINGS_STAND, say.OWES, OWE):
        return None
    while rest:
        if named := take_person(sentence.state, rest, beginnings=False):
            people.append(named)
        else:
            rest.cut(1)
    return plain(LEDGER, *people) if len(people) < 2 else None


def notes(sentence: Sentence) -> str | None:
    skip(sentence.rest)
    return plain(NOTE, spell(sentence.rest.left)) if sentence.rest and not sentence.subjects else None


def begins_task(sentence: Sentence) -> str | None:
    """`new task: gate, 7 successes`"""
    rest = sentence.rest
    skip(rest, say.CALLED)
    remove(rest, say.SUCCESSES, say.NEEDS, NEED, ",", ":")
    if len(rest.left) > 2 and length(rest.left[-2:], say.SMALL_WORDS):
        del rest.left[-2]
    is_whole = len(rest.left) > 1 and rest.left[-1].number is not None and not sentence.subjects
    return plain(TASK, spell(rest.left)) if is_whole else None


def task_needs(sentence: Sentence, name: Words) -> str | None:
    """`the gate takes 7 successes in all`. It is no task if the first words may stand for a person."""
    rest, typed = sentence.rest, name.copy().rest()
    is_pronoun = length(name.left, say.OTHER_PRONOUNS, say.MYSELF, say.A_SIDE, GM_WORD, HERO_WORD)
    if is_pronoun or nearest_name(sentence.state, typed) or sentence.asked_in_test():
        return None
    if not take(rest, say.NEEDS, say.WILL_NEED, NEED):
        return None
    remove(rest, say.IN_TOTAL, say.SMALL_WORDS)
    amount = take_number(rest)
    if amount is None or amount.has_sign or not take(rest, say.SUCCESSES) or rest:
        return None
    return plain(TASK, typable(typed), amount)
