"""From one spoken command to the plain one that it stands for."""

from gm_tool.catalogue.commands import CommandTable
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import AND, CLOSE, DEAL, HELP, TABLE_WORD, TABLES
from gm_tool.core.language.refusal import Incomplete, Malformed, Refusal, Unreadable, for_gm_only
from gm_tool.core.language.text import nearest, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM
from gm_tool.core.people.names import find_person, nobody_called
from gm_tool.spoken import (
    actions,
    answers,
    characters,
    compounds,
    errands,
    games,
    holdings,
    places,
    scenes,
    seating,
    showing,
)
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.clauses import clause, only_for
from gm_tool.spoken.phrases import length, skip, tails, take
from gm_tool.spoken.predicates import own_move
from gm_tool.spoken.sentence import Sentence, by_name, is_idle_talk, plain, take_people
from gm_tool.spoken.verbs import senses

_NO_NAMES = (say.WE, say.EVERYONE, say.ASKING, say.NOBODY, say.ARTICLES)
MOST_WORDS = 80
LONGEST_STRANGER = 3
"""In words."""


def reading_of(position: Position, words: Words, table: CommandTable, player: PersonId = GM) -> str | None:
    """None if it means nothing. It refuses what it understands in two ways, or only in part."""
    if len(words.left) > MOST_WORDS or not all(word.text for word in words.left):
        return None
    sentence = Sentence(position, _without_full_stop(words))
    if not sentence.rest or sentence.rest.left[-1].is_punctuation:
        return None
    if player != GM:
        return _for_player(sentence, table, player)
    if line := _at_named_table(sentence.copy(), table) or _first_reading(sentence, table):
        return line
    if (sentence.rest.at(DEAL) or not table.at(sentence.rest)) and (line := games.mentioned(sentence.copy())):
        return line
    showing.check_hand_has_cards(sentence)
    _check_at_person(sentence.copy())
    _check_name_and_verb(sentence, table)
    return None


def _without_full_stop(words: Words) -> Words:
    last = words.left[-1]
    if last.quoted or last.text == (text := last.text.rstrip(".!")):
        return words.copy()
    kept = [last._replace(text=text, end=last.start + len(text))] if text else []
    return Words(words.line, [*words.left[:-1], *kept])


def _for_player(sentence: Sentence, table: CommandTable, player: PersonId) -> str | None:
    state, rest = sentence.state, sentence.rest
    sentence.is_about([by_name(state, player)])
    sentence.is_labelled = True
    take(rest, say.MYSELF)
    if line := answers.asked_for_cards(sentence.copy()):
        return line
    if not any(senses(rest, table)):
        if any(each.who != player for each in take_people(state, rest, beginnings=False)):
            raise for_gm_only()
        skip(rest)
    return own_move(sentence, table)


def _question(sentence: Sentence, table: CommandTable) -> str | None:
    """It may only be answered: `Anna folds?` folds nobody."""
    words = sentence.rest.left
    if not words[-1].quoted and len(words[-1].text) > 1 and words[-1].text.endswith("?"):
        words[-1] = words[-1]._replace(text=words[-1].text[:-1], end=words[-1].end - 1)
    elif not length(words, say.ASKING):
        return None
    if length(words, say.WHAT_ELSE):
        return plain(HELP)
    if sentence.rest.index(TABLES) is not None:
        return plain(TABLES)
    return errands.asks_about_debts(sentence.copy()) or only_for(clause(sentence, table), errands.LISTINGS, table)


def _with_stranger(sentence: Sentence, table: CommandTable) -> str | None:
    """It starts with a name that is not on the roster: a newcomer, a task, or one who takes a thing away."""
    words = sentence.rest
    while not length(words.left, say.AT_THE_TABLE) and take(words, say.ASIDES, say.ARTICLES, AND, ","):
        pass
    if take_people(sentence.state, rest := words.copy(), beginnings=False) and not rest.at(",", AND):
        return None
    if take(words, say.AT_THE_TABLE):
        return clause(sentence, table)
    if any(senses(words, table)):
        return None
    for place in range(1, len(words.left)):
        attempt = sentence.copy()
        names = attempt.rest.cut(place)
        if not length(attempt.rest.left, say.JOINS, say.JOINS_ALONE):
            skip(attempt.rest, say.ASIDES)
        is_one = length(attempt.rest.left, say.JOINS_ALONE) > 0
        if take(attempt.rest, say.JOINS, say.JOINS_ALONE):
            return seating.strangers_join(attempt, names, is_one)
        is_name = place <= LONGEST_STRANGER and is_idle_talk(sentence.state, names)
        if is_name and (line := errands.task_needs(attempt.copy(), names)):
            return line
        if is_name and take(attempt.rest, say.SEIZES):
            return holdings.is_seized(attempt)
    return None


def _extras(sentence: Sentence, _table: CommandTable) -> str | None:
    return scenes.extras(sentence)


_READERS = (
    clause,
    _extras,
    compounds.setting_up,
    compounds.several_clauses,
    compounds.one_persons_story,
    compounds.among_remarks,
    compounds.moving_on,
    compounds.listing_at_last,
    compounds.with_reason,
    _question,
    _with_stranger,
)


def _first_reading(sentence: Sentence, table: CommandTable) -> str | None:
    return next(filter(None, (reader(sentence.copy(), table) for reader in _READERS)), None)


def _at_named_table(sentence: Sentence, table: CommandTable) -> str | None:
    """`Kate moves to the bar` seats her there, whichever table the GM has turned to."""
    if places.names_table(sentence.copy()) or (place := places.take_place(sentence)) is None:
        return None
    turning = plain(TABLE_WORD, typable(sentence.state.tables[place].name))
    if places.turns_to(sentence.rest):
        return turning
    if length(sentence.rest.left, CLOSE, say.CLOSES) == len(sentence.rest.left):
        return f"{turning} {local(CLOSE)}"
    there = Sentence(sentence.position.looking_at(place), sentence.rest)
    line = only_for(seating.goes_there(there.copy()) or _first_reading(there, table), compounds.SETTING_UP, table)
    if line is None or place == sentence.state.focus:
        return line
    return f"{turning}; {line}"


def _misfit(words: Words) -> Malformed:
    verb = words.left[0].text
    if len(words.left) == 1:
        return Incomplete(_("{verb} needs more words after it, or does not fit just now.", verb=verb))
    return Malformed(_("These words do not fit {verb}. `help` shows how to write it.", verb=verb))


def _check_at_person(sentence: Sentence) -> None:
    """The `у` of `у Анны …` is neither a command nor part of a name."""
    rest = sentence.rest
    if take(rest, say.AT_PERSON) and (people := take_people(sentence.state, rest, beginnings=False)):
        raise _misfit(Words(rest.line, [people[-1].word, *rest.left]))


def _check_name_and_verb(sentence: Sentence, table: CommandTable) -> None:
    """Say which word is unknown, if it is not the first as a command."""
    state, words, rest = sentence.state, sentence.rest, sentence.rest.copy()
    if (colon := words.index(":")) is not None:
        if colon == 1 and len(words.left[0].text) == 1:
            find_person(state, words.left[0])
        if take_people(state, rest, beginnings=False) and not table.at(words) and any(senses(rest, table)):
            raise _misfit(rest)
    elif any(senses(words, table)):
        is_unknown = not table.at(words) and type(table.unknown(words.left[0])) is Unreadable
        if is_unknown and len(words.left[0].text) > 2:
            raise _misfit(words)
    elif not take_people(state, rest, beginnings=False):
        _check_first_word(sentence, table)
    elif not rest:
        raise Incomplete(_("Say what {name} does, as in `{name} calls`.", name=words.rest()))
    elif any(senses(rest, table)):
        raise _misfit(rest)
    else:
        raise _unknown_verb(sentence, rest, table)


def _unknown_verb(sentence: Sentence, after_name: Words, table: CommandTable) -> Refusal:
    while length(after_name.left, say.ASIDES) < len(after_name.left) and take(after_name, say.ASIDES):
        pass
    if table.at(after_name) or any(senses(after_name, table)):
        return _misfit(after_name)
    verb = after_name.left[0]
    return table.unknown(verb, actions.action_words(sentence, verb.text))


def _check_first_word(sentence: Sentence, table: CommandTable) -> None:
    """Before a verb it is a slip in a name, and in a scene it may be one in an action."""
    state, words = sentence.state, sentence.rest
    for place, tail in enumerate(tails(words)):
        word = tail.left[0].text
        is_known = any(senses(tail, table)) or actions.is_action(sentence, word) or characters.is_stat(sentence, word)
        is_verb = len(word) > 2 and is_known
        if 0 < place <= LONGEST_STRANGER and is_verb and not take_people(state, words.copy()):
            name = words.joined(place)
            if name.text[0].isalpha() and "," not in name.text and not length(words.left, *_NO_NAMES):
                raise nobody_called(state, name)
    first = words.left[0]
    if state.scene and nearest(first.text, deeds := actions.action_words(sentence, first.text)):
        raise table.unknown(first, deeds)
