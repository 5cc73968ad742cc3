"""Spoken lines about the evening itself: its game, tables, scenes and accounts."""

from gm_tool.core.declension import plain_forms
from gm_tool.core.floor import table_called
from gm_tool.core.people.names import nearest_name
from gm_tool.core.text import fold, typable
from gm_tool.core.vocabulary import ALL, AND, GM_WORD, HERO_WORD, TABLE_WORD, keyword, local
from gm_tool.core.words import Words
from gm_tool.session.spoken import phrasebook as say
from gm_tool.session.spoken.phrases import is_only, length, remove, skip, spell, take, take_number
from gm_tool.session.spoken.sentence import Frame, Sentence, is_idle_talk, plain, take_people, take_person
from gm_tool.storage.preset_files import named_presets
from gm_tool.storage.shipped_presets import called_so

GAME, LEDGER, SCENE, WITH = keyword("game"), keyword("ledger"), keyword("scene"), keyword("with")
NOTE, TASK, DEAL = keyword("note"), keyword("task"), keyword("deal")
LISTINGS = (LEDGER, keyword("tables"), keyword("roster"), keyword("log"), keyword("rules"), keyword("help"))
BEGINNINGS = (TASK, SCENE, keyword("test"), DEAL)
LONGEST_PRESET = 8
"""In words."""


def alone(*words: str, nouns: tuple[str, ...] = ()) -> Frame:
    """For a phrase that is a whole command."""

    def frame(sentence: Sentence) -> str | None:
        about = (say.OF_THE_HAND, ALL, say.LEDGER, LEDGER, say.IN_WISHES, say.MUTUAL, say.THE_STAKES, *nouns)
        is_whole = not sentence.subjects and is_only(sentence.rest, *about)
        return " ".join(map(local, words)) if is_whole else None

    return frame


def names_preset(sentence: Sentence) -> str | None:
    rest = sentence.rest
    if sentence.subjects or not rest or len(rest.left) > LONGEST_PRESET or rest.at_number():
        return None
    remove(rest, say.FOR_WISHES)
    sentence.drop_remark()
    remove(rest, say.ASIDES)
    if not rest:
        return None
    typed = spell(rest.left) if len(rest.left) > 1 else rest.left[0].text
    known = {fold(name): name for name in (*sentence.state.presets, *named_presets())}
    for form in sorted(plain_forms(fold(typed)), key=lambda form: form != fold(typed)):
        if name := known.get(form) or called_so(form):
            return plain(GAME, typed if form == fold(typed) else name)
    return None


def plays(sentence: Sentence) -> str | None:
    skip(sentence.rest, say.ASIDES, say.SMALL_WORDS, say.TO_PERSON, say.AT_TARGET, say.ARTICLES)
    # In `we play poker, first hand` the last words are no remark.
    *first, last = sentence.rest.copy().split(",") or [sentence.rest]
    if len(first) != 1 or not remove(last.copy(), DEAL, say.DEALS):
        return names_preset(sentence)
    sentence.rest = first[0]
    game = names_preset(sentence) if is_only(last, DEAL, say.DEALS) else None
    return game and f"{game}; {plain(DEAL)}"


def names_table(sentence: Sentence) -> str | None:
    """`open a second table called bar`, `back to the first table`"""
    rest, state = sentence.rest, sentence.state
    is_first = bool(remove(rest.copy(), say.FIRST))
    before = len(rest.left)
    may_be_new = remove(rest.copy().until(say.A_TABLE), say.BEFORE_TABLE, say.ANEW, say.ORDINALS)
    skip(rest, say.BEFORE_TABLE, say.ASIDES, say.ARTICLES, say.ANEW, say.ORDINALS, say.SMALL_WORDS, say.TO_PERSON)
    if sentence.subjects or len(rest.left) == before or not take(rest, say.A_TABLE):
        return None
    is_called = remove(rest, say.CALLED)
    skip(rest)
    if not rest:
        return plain(TABLE_WORD, typable(state.tables[min(state.tables)].name)) if is_first else None
    if rest.left[-1].means(say.ANEW) and len(rest.left) > 1:
        rest.left.pop()
    if table_called(state, rest.copy().rest()) is None:
        is_name = len(rest.left) == 1 or (len(rest.left) == 2 and rest.left[1].text.isalpha() and is_called)
        if not (is_name and may_be_new):
            return None
    return plain(TABLE_WORD, spell(rest.left))


def mentions_preset(sentence: Sentence) -> str | None:
    """`this one's poker`: a few words that say nothing else."""
    words = sentence.rest
    if len(words.left) > LONGEST_PRESET or sentence.state.hand or not is_idle_talk(sentence.state, words):
        return None
    named = (names_preset(Sentence(sentence.position, Words(words.line, [word]))) for word in words.left)
    found = set(filter(None, named))
    return found.pop() if len(found) == 1 else None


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
    if not remove(rest, say.LEDGER, LEDGER, say.HOW_THINGS_STAND, say.OWES):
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
    remove(rest, say.SUCCESSES, say.NEEDS, keyword("need"), ",", ":")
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
    if not take(rest, say.NEEDS, say.WILL_NEED, keyword("need")):
        return None
    remove(rest, say.IN_TOTAL, say.SMALL_WORDS)
    amount = take_number(rest)
    if amount is None or amount.has_sign or not take(rest, say.SUCCESSES) or rest:
        return None
    return plain(TASK, typable(typed), amount)


def starts_scene(sentence: Sentence) -> str | None:
    """`fight Ambush: Anna, Orc`"""
    rest = sentence.rest
    if sentence.subjects or rest.at(keyword("add"), keyword("drop")):
        return None
    skip(rest, say.CALLED)
    remove(rest, say.IN_ORDER)
    for place in range(1, len(rest.left)):
        tail = Words(rest.line, rest.left[place:])
        skip(tail)
        take(tail, WITH)
        people = take_people(sentence.state, tail, beginnings=False)
        if people and not tail:
            return plain(SCENE, typable(rest.cut(place).rest()), local(WITH), ", ".join(map(str, people)))
    return None
