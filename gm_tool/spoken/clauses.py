"""One clause: whom it starts with, and what is said of them."""

from collections.abc import Collection

from gm_tool.catalogue.commands import CommandTable
from gm_tool.core.language.catalog import current_language
from gm_tool.core.language.keywords import (
    ALL,
    AND,
    AWARD,
    BOARD,
    DEAL,
    GIVE,
    GM_WORD,
    HERO_WORD,
    LAY,
    ROLL,
    SCENE,
    TAKE,
)
from gm_tool.core.language.refusal import two_readings
from gm_tool.core.language.text import fold
from gm_tool.core.language.vocabulary import forms_in
from gm_tool.core.language.words import Words
from gm_tool.core.people.lookup import LONGEST_NAME, Fit, Found, look_up
from gm_tool.core.people.names import find_person, is_a_name
from gm_tool.core.table.bet_range import SHOW
from gm_tool.core.table.flow import awaited
from gm_tool.spoken import answers, card_moves, characters, dealings, errands, holdings, places, showing
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.cards import WHOLE_HAND, card_words, is_rank_word, read_at_table
from gm_tool.spoken.phrases import is_only, length, remove, skip, spell, tails, take
from gm_tool.spoken.predicates import predicate, with_implied_verb, with_verb
from gm_tool.spoken.sentence import Named, Sentence, by_name, plain, take_people
from gm_tool.spoken.verbs import senses

SHORTEST_NAME_AMONG_CARDS = 3


def clause(whole: Sentence, table: CommandTable) -> str | None:
    named = whole.copy()
    if length(whole.rest.left, say.AT_THE_TABLE) > 1 and take(named.rest, say.AT_THE_TABLE):
        return clause(named, table) if named.rest else None
    if label := _take_label(named):
        return about([label], named, table)
    if whole.rest.index(":") == 1 and len(whole.rest.left[0].text) < SHORTEST_NAME_AMONG_CARDS:
        return None
    people = take_people(named.state, named.rest)
    first = people[0] if people else None
    if cards := _cards(whole.copy(), first):
        typed = first.word.text if first else ""
        is_name = len(typed) >= SHORTEST_NAME_AMONG_CARDS and is_a_name(whole.state, typed)
        if is_name and (other := about(people, named, table)):
            raise two_readings(other, cards)
        return cards
    # A command word wins over a name, though a name wins over the phrasebook's other words.
    is_command = _is_own_command(whole.rest, table) and not (first and first.word.quoted) and not named.rest.at(":")
    if first and first.is_whole and not is_command and (line := about(people, named, table)):
        return line
    line = places.names_table(whole.copy()) or card_moves.numbered_hand(whole.copy())
    if line := line or _beginning(whole.copy(), table) or _side_lays(whole.copy()):
        return line
    if line := predicate(whole.copy(), table) or _with_opening(whole.copy(), table):
        return line
    if first and not first.is_whole and not any(senses(whole.rest, table)):
        return about(people, named, table)
    return None


def _is_own_command(words: Words, table: CommandTable) -> bool:
    """In English or the user's language. A Stan need not know that `stan` is a command in Polish."""
    if (command := table.at(words)) is None:
        return False
    forms = (command.name, command.short, *forms_in(command.name, current_language()))
    return fold(words.left[0].text) in map(fold, forms)


def _take_label(sentence: Sentence) -> Named | None:
    """Before a colon, one letter or a seat number names a player too. The colon is left."""
    state, words = sentence.state, sentence.rest
    if not (colon := words.index(":")) or colon > LONGEST_NAME:
        return None
    word = words.joined(colon)
    found = look_up(state, word.text) if word.number is None else Found((find_person(state, word),), Fit.SPELLED)
    if found is None:
        return None
    words.cut(colon)
    return Named(state, word, found)


def about(people: list[Named], sentence: Sentence, table: CommandTable) -> str | None:
    sentence = sentence.copy()
    sentence.is_labelled = sentence.rest.accept(":") is not None
    if not sentence.rest:
        return None
    sentence.is_about(people)
    return predicate(sentence, table)


def _cards(sentence: Sentence, first: Named | None) -> str | None:
    """`Jack JJ` is Jack's pair, where there is a Jack, and `в ВВ753` has one jack too many to be all cards."""
    words = sentence.rest
    if first and first.is_whole and is_rank_word(first.word):
        return None
    if length(words.left, say.MYSELF):
        return None
    if length(words.left, say.SHORT_SHOW):
        cards = read_at_table(sentence.position, card_words(words)) or ()
        if len(cards) > WHOLE_HAND:
            return None
        if len(cards) > 1 and sentence.awaits(BOARD) and not sentence.awaits(SHOW):
            raise two_readings(plain(BOARD, spell(words.left)), plain(SHOW, spell(words.left[1:])))
    return answers.asked_for_cards(sentence)


def _with_opening(sentence: Sentence, table: CommandTable) -> str | None:
    """It starts with neither a name nor its verb."""
    for reader in (_everyone, at_person, _gm_lays, _so_does, _count_for, _listing, _stat_first, _dice, _gm_does):
        if line := reader(sentence.copy(), table):
            return line
    if line := dealings.goes_between(sentence.copy()):
        return line
    rest = sentence.rest
    if take(rest, say.ASIDES, say.ROUND, say.WE, ","):
        skip(rest)
        return clause(sentence, table) if rest else None
    # In `a 9` the letter may be an ace.
    has_small_word = not length(rest.left, say.MYSELF) and take(rest, say.ARTICLES, say.AND_NOW, AND)
    return clause(sentence, table) if has_small_word and rest and rest.left[0].text[1:].isalpha() else None


def _take_excepted(sentence: Sentence) -> list[Named]:
    """`but Anna`, before the verb or after it."""
    words = sentence.rest
    for place, tail in enumerate(tails(words)):
        skip(tail)
        if take(tail, say.EXCEPT) and (people := take_people(sentence.state, tail, beginnings=False)):
            if place and tail:
                return []  # `everyone folds but Anna calls` has a second clause.
            words.left[place:] = tail.left
            return people
    return []


def _all_but(sentence: Sentence, excepted: list[Named]) -> list[Named]:
    state = sentence.state
    if state.hand is None or state.hand.turn is None:
        return []
    left_out = {each.who for each in excepted}
    if not left_out <= set(state.hand.players):
        return []
    return [by_name(state, who) for who in awaited(sentence.position) if who not in left_out]


def _everyone(sentence: Sentence, table: CommandTable) -> str | None:
    if not take(sentence.rest, ALL, say.EVERYONE):
        return None
    skip(sentence.rest, ALL, say.EVERYONE, say.OF_THE_HAND, *say.NUMBERS)
    if excepted := _take_excepted(sentence):
        sentence.subjects = _all_but(sentence, excepted)
        return with_verb(sentence, table, only_moves=True) if sentence.subjects else None
    sentence.is_everyone = True
    return with_verb(sentence, table)


def _goes_on_to_another(sentence: Sentence) -> bool:
    """`…, а у Бориса …` is a clause of its own."""
    rest = sentence.rest.copy()
    while rest:
        if not take(rest, ",", AND, say.AND_NOW):
            rest.cut(1)
        elif take(rest, say.AT_PERSON) and take_people(sentence.state, rest, beginnings=False):
            return True
    return False


def at_person(sentence: Sentence, table: CommandTable) -> str | None:
    """`у Анны пара валетов`"""
    if not (take(sentence.rest, say.AT_PERSON) and (people := take_people(sentence.state, sentence.rest))):
        return None
    if _goes_on_to_another(sentence):
        return None
    sentence.is_about(people)
    sentence.is_labelled = True
    shown = showing.shows(sentence.copy()) if sentence.rest and sentence.asked() else None
    remove(sentence.rest, say.KEEPS_IT)
    line = shown or predicate(sentence.copy(), table) or with_implied_verb(sentence.copy(), table, say.HAS)
    if len(sentence.rest.left) > 1 and not senses(sentence.rest, table) and only_for(line, (GIVE,), table):
        raise holdings.doubted_thing(str(line))  # With no verb of its own, the first word may be one.
    return line


def _gm_lays(sentence: Sentence, table: CommandTable) -> str | None:
    holder = HERO_WORD if sentence.rest.at(HERO_WORD) else GM_WORD
    if not (take(sentence.rest, say.MYSELF, say.THE_GM, GM_WORD, HERO_WORD) and sentence.asked_in_test()):
        return None
    skip(sentence.rest, say.LAYS, say.HAS, say.IN_CARDS, say.ASIDES, LAY)
    cards = card_moves.lays(sentence)
    return cards and f"{holder}: {cards}"


def _side_lays(sentence: Sentence) -> str | None:
    """`she plays Q95s`: the test asks one side at a time, so it is that one."""
    rest = sentence.rest
    if take(rest, say.ON_BEHALF) and (people := take_people(sentence.state, rest, beginnings=False)):
        sentence.is_about(people)
        skip(rest, say.MYSELF)
        return card_moves.lays(sentence) if take(rest, say.LAYS, LAY) else None
    if not (take(rest, say.THAT_SIDE, say.DIFFICULTY) and sentence.asked_in_test()):
        return None
    skip(rest, say.MYSELF, say.LAYS, say.HAS, LAY)
    return card_moves.lays(sentence)


def _gm_does(sentence: Sentence, table: CommandTable) -> str | None:
    """`I take away Simon's revolver`"""
    if not take(sentence.rest, say.MYSELF) or not senses(sentence.rest, table):
        return None
    return only_for(with_verb(sentence, table), (TAKE, GIVE, AWARD, DEAL), table)


def _so_does(sentence: Sentence, table: CommandTable) -> str | None:
    if not take(sentence.rest, say.SO_DOES, AND) or not (people := take_people(sentence.state, sentence.rest)):
        return None
    sentence.is_about(people)
    return None if sentence.rest else with_implied_verb(sentence, table, say.DOES_THE_SAME)


def _count_for(sentence: Sentence, table: CommandTable) -> str | None:
    """`two for Max`, in a draw or a selection."""
    rest = sentence.rest
    place = rest.index(say.TO_PERSON, say.ON_BEHALF)
    if place is None or not any(option.takes == "count" for option in sentence.asked()):
        return None
    before = rest.cut(place)
    rest.cut(1)
    sentence.is_about(take_people(sentence.state, rest))
    sentence.rest = before or rest
    return answers.bare_answer(sentence) if sentence.subjects and not (before and rest) else None


def _dice(sentence: Sentence, _table: CommandTable) -> str | None:
    """`the gold die shows 5, the silver one a square`"""
    take(sentence.rest, say.ARTICLES)
    is_named = length(sentence.rest.left, say.OF_THE_DICE) and sentence.awaits(ROLL)
    return card_moves.rolls(sentence) if is_named else None


def _listing(sentence: Sentence, table: CommandTable) -> str | None:
    """`show the ledger`"""
    rest = sentence.rest
    if not take(rest, say.LISTS):
        return None
    skip(rest, say.LISTS, say.ARTICLES, ALL, say.MYSELF, say.EVERYONE, say.EVERYTHING, say.SMALL_WORDS)
    if (command := table.at(rest)) and command.name in errands.LISTINGS:
        tail = rest.copy()
        tail.cut(1)
        if is_only(tail, say.LISTS):
            return command.name
    return only_for(clause(sentence, table), errands.LISTINGS, table) if rest else None


def _beginning(sentence: Sentence, table: CommandTable) -> str | None:
    """`start a long task called gate`"""
    rest = sentence.rest
    if not take(rest, say.BEGINS):
        return None
    skip(rest, say.ARTICLES, say.ANEW)
    if place := rest.index(SCENE):  # `the Forest scene`
        rest.left.insert(0, rest.left.pop(place))
    return only_for(clause(sentence, table), errands.BEGINNINGS, table) if rest else None


def only_for(line: str | None, commands: Collection[str], table: CommandTable) -> str | None:
    command = table.find(line.split()[0]) if line else None
    return line if command and command.name in commands else None


def _stat_first(sentence: Sentence, table: CommandTable) -> str | None:
    """`ловкость Кати 7`, `-3 life for Orc`"""
    words = sentence.rest
    for place in range(1, min(len(words.left), 4)):
        rest = words.copy()
        before = rest.cut(place)
        take(rest, say.TO_PERSON, say.FROM_PERSON, say.SMALL_WORDS)
        if len(people := take_people(sentence.state, rest, beginnings=False)) == 1:
            if not any(characters.is_stat(sentence, word.text) for word in before.left):
                return None
            sentence.rest.left = [*before.left, *rest.left]
            sentence.is_about(people)
            return characters.changes_stat(sentence, (), is_verb=True, is_said_to_be=True)
    return None
