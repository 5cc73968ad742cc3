"""From one spoken command to the plain one that it stands for."""

from collections.abc import Iterator

from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.people.lookup import Fit, Found
from gm_tool.core.people.names import find_person, nobody_called
from gm_tool.core.position import Position
from gm_tool.core.refusal import Incomplete, Malformed, Unreadable
from gm_tool.core.state import GM
from gm_tool.core.text import nearest
from gm_tool.core.vocabulary import ALL, AND, keyword
from gm_tool.core.words import Word, Words
from gm_tool.session import rights
from gm_tool.session.dispatch import CommandTable
from gm_tool.session.spoken import answers, characters, errands, holdings, seating
from gm_tool.session.spoken import phrasebook as say
from gm_tool.session.spoken.card_moves import MISDEAL
from gm_tool.session.spoken.clauses import about, clause, only_for
from gm_tool.session.spoken.phrases import is_only, length, remove, skip, take
from gm_tool.session.spoken.predicates import own_move
from gm_tool.session.spoken.sentence import Named, Sentence, is_idle_talk, plain, take_people
from gm_tool.session.spoken.verbs import senses

UNDO = keyword("undo")
MOST_WORDS = 120
MOST_CLAUSES = 12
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
    for reader in (clause, _several_clauses, _among_remarks, _question, _with_stranger):
        if line := reader(sentence.copy(), table):
            return line
    if not table.at(sentence.rest) and (line := errands.mentions_preset(sentence.copy())):
        return line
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
    own = Word(state.people[player].name, True, 0, 0)
    sentence.is_about([Named(state, own, Found((player,), Fit.SPELLED))])
    sentence.is_labelled = True
    take(rest, say.MYSELF)
    if line := answers.asked_for_cards(sentence.copy()):
        return line
    if not any(senses(rest, table)):
        if any(each.who != player for each in take_people(state, rest, beginnings=False)):
            raise rights.for_gm_only()
        skip(rest)
    return own_move(sentence, table)


def _parts(sentence: Sentence) -> list[Sentence]:
    parts = sentence.rest.copy().split(",")
    return [Sentence(sentence.position, part) for part in parts] if 1 < len(parts) <= MOST_CLAUSES else []


def _several_clauses(sentence: Sentence, table: CommandTable) -> str | None:
    """`Anna calls, Boris folds`"""
    lines = []
    for part in _parts(sentence):
        take(part.rest, AND)
        people = take_people(part.state, part.rest, beginnings=False)
        if not people or not (line := about(people, part, table)):
            return None
        lines.append(line)
    return "; ".join(lines) or None


def _tails(words: Words) -> Iterator[Words]:
    return (Words(words.line, words.left[place:]) for place in range(len(words.left)))


def _is_remark(part: Sentence, table: CommandTable) -> bool:
    """It could change nothing: it has no verb of the game's either."""
    if length(part.rest.left, say.NO_DRAWS) == len(part.rest.left):
        return True
    return is_idle_talk(part.state, part.rest) and not any(any(senses(tail, table)) for tail in _tails(part.rest))


def _is_about_misdeal(part: Sentence) -> bool:
    remove(part.rest, say.A_STAKE, ALL, *say.NUMBERS)
    return is_idle_talk(part.state, part.rest)


def _is_regret(part: Sentence) -> bool:
    return is_only(part.rest, UNDO, say.TAKES_BACK, say.REGRETS, say.OF_THE_HAND, say.MUTUAL)


def _among_remarks(sentence: Sentence, table: CommandTable) -> str | None:
    """`well then, Anna folds, at last`"""
    parts = _parts(sentence)
    takings_back = (UNDO, say.TAKES_BACK, MISDEAL, say.VOIDS)
    said = {clause(part.copy(), table) for part in parts if length(part.rest.left, *takings_back)}
    if plain(UNDO) in said:
        is_undone = all(_is_regret(part) for part in parts) and not any(length(p.rest.left, say.VOIDS) for p in parts)
        return plain(UNDO) if is_undone else None
    if plain(MISDEAL) in said and all(_is_about_misdeal(part.copy()) for part in parts):
        return plain(MISDEAL)
    kept = [place for place, part in enumerate(parts) if not _is_remark(part, table)]
    if not kept or kept[-1] - kept[0] + 1 == len(parts):
        return None
    first, last = parts[kept[0]].rest, parts[kept[-1]].rest
    if not (first and last):
        return None
    words = [word for word in sentence.rest.left if first.left[0].start <= word.start <= last.left[-1].start]
    return clause(Sentence(sentence.position, Words(sentence.rest.line, words)), table)


def _question(sentence: Sentence, table: CommandTable) -> str | None:
    """It may only be answered: `Anna folds?` folds nobody."""
    words = sentence.rest.left
    if words[-1].quoted or len(words[-1].text) < 2 or not words[-1].text.endswith("?"):
        return None
    words[-1] = words[-1]._replace(text=words[-1].text[:-1], end=words[-1].end - 1)
    if length(words, say.WHAT_ELSE):
        return plain(keyword("help"))
    return errands.asks_about_debts(sentence.copy()) or only_for(clause(sentence, table), errands.LISTINGS, table)


def _with_stranger(sentence: Sentence, table: CommandTable) -> str | None:
    """It starts with a name that is not on the roster: a newcomer, a task, or one who takes a thing away."""
    words = sentence.rest
    skip(words, say.ASIDES, say.ARTICLES, AND)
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
        if take(attempt.rest, say.APPEARS):
            return characters.appears(attempt, names)
        is_name = place <= LONGEST_STRANGER and is_idle_talk(sentence.state, names)
        if is_name and (line := errands.task_needs(attempt.copy(), names)):
            return line
        if is_name and take(attempt.rest, say.SEIZES):
            return holdings.is_seized(attempt)
    return None


def _misfit(words: Words) -> Malformed:
    verb = words.left[0].text
    if len(words.left) == 1:
        return Incomplete(_("{verb} needs more words after it, or does not fit just now.", verb=verb))
    return Malformed(_("These words do not fit {verb}. `help` shows how to write it.", verb=verb))


def _check_name_and_verb(sentence: Sentence, table: CommandTable) -> None:
    """Say which word is unknown, if it is not the first as a command."""
    state, words, rest = sentence.state, sentence.rest, sentence.rest.copy()
    if (colon := words.index(":")) is not None:
        if colon == 1 and len(words.left[0].text) == 1:
            find_person(state, words.left[0])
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
        raise table.unknown(rest.left[0], characters.action_words(sentence, rest.left[0].text))


def _check_first_word(sentence: Sentence, table: CommandTable) -> None:
    """Before a verb it is a slip in a name, and in a scene it may be one in an action."""
    state, words = sentence.state, sentence.rest
    for place, tail in enumerate(_tails(words)):
        word = tail.left[0].text
        is_verb = len(word) > 2 and (any(senses(tail, table)) or characters.is_action_or_stat(sentence, word))
        if 0 < place <= LONGEST_STRANGER and is_verb and not take_people(state, words.copy()):
            name = words.joined(place)
            if name.text[0].isalpha() and "," not in name.text:
                raise nobody_called(state, name)
    first = words.left[0]
    if state.scene and nearest(first.text, actions := characters.action_words(sentence, first.text)):
        raise table.unknown(first, actions)
