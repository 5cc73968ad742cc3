"""What is said of a sentence's subject, or of whoever is up."""

from gm_tool.catalogue.commands import CommandTable
from gm_tool.core.language.keywords import ALL, AUTO, TEST
from gm_tool.core.language.refusal import for_gm_only
from gm_tool.core.language.words import Words
from gm_tool.spoken import actions, answers, betting, characters, contests, dealings, games, holdings, scenes
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.phrases import length, take
from gm_tool.spoken.sentence import Sentence, take_person
from gm_tool.spoken.verbs import senses


def predicate(sentence: Sentence, table: CommandTable) -> str | None:
    rest = sentence.rest
    if sentence.subjects and (line := answers.asked_for_cards(sentence.copy())):
        return line
    for frame in (
        scenes.ends_turn,
        scenes.steps_in,
        scenes.drops_out,
        holdings.thing_goes,
    ):  # Their verbs stand anywhere.
        if line := frame(sentence.copy()):
            return line
    if length(rest.left, say.TRIES_TO) and (line := actions.acts(sentence.copy())):
        return line
    is_test = rest.at(AUTO) or (
        sentence.subjects and rest.index(",", ":") and any(senses(rest, table)) and not table.at(rest)
    )
    if is_test and (line := contests.with_versus(sentence.copy())):
        return line
    if line := with_verb(sentence.copy(), table):
        return line
    if table.at(rest) and not rest.at(TEST):
        return None
    is_verb = any(senses(rest, table))
    return (
        betting.echoes(sentence.copy())
        or betting.adds_on_top(sentence.copy())
        or actions.acts(sentence.copy())
        or contests.with_versus(sentence.copy())
        or characters.changes_stat(sentence.copy(), [command.name for command in table], is_verb)
        or scenes.gets_condition(sentence.copy())
        or scenes.loses_condition(sentence.copy())
        or answers.bare_answer(sentence.copy())
        or holdings.bare_chips(sentence.copy())
        or (None if rest.at(TEST) else games.named(sentence.copy()))
        or contests.without_versus(sentence.copy())
    )


def own_move(sentence: Sentence, table: CommandTable) -> str | None:
    """A player's words are read only as a move, so that no refusal tells them of other people's affairs."""
    if not sentence.rest.at(AUTO):
        if line := with_verb(sentence.copy(), table, only_moves=True):
            return line
        if any(not is_move for _count, _frame, is_move in senses(sentence.rest, table)):
            raise for_gm_only()
    return betting.echoes(sentence.copy()) or answers.bare_answer(sentence)


def with_verb(sentence: Sentence, table: CommandTable, only_moves: bool = False) -> str | None:
    """Small words such as `also` or `is` may stand before the verb."""
    rest, is_about_someone = sentence.rest, sentence.subjects or sentence.is_everyone
    if sentence.subjects and not (length(rest.left, say.ASIDES) or senses(rest, table)):
        how_long = rest.cut(length(rest.left, say.FOR_NOW, say.FOR_GOOD))  # `ненадолго отходит`
        rest.left += how_long.left
    while True:
        for count, frame, is_move in senses(rest, table):
            attempt = sentence.copy()
            attempt.rest.cut(count)
            if (is_move or not only_moves) and (line := frame(attempt)):
                return line
        if len(sentence.subjects) > 1 and take(rest, ALL, say.BOTH):
            continue
        if sentence.subjects and sentence.state.hand and take(rest, say.BEFORE_MOVE):
            continue
        if not is_about_someone or not take(rest, say.ASIDES, "-", "—", ","):
            return None if only_moves else _with_object_first(sentence, table)


def _with_object_first(sentence: Sentence, table: CommandTable) -> str | None:
    """`Мако Голту должен 2`"""
    rest = sentence.rest.copy()
    if not sentence.subject or not take_person(sentence.state, rest, beginnings=False):
        return None
    name = sentence.rest.left[: len(sentence.rest.left) - len(rest.left)]
    for count, frame, _is_move in senses(rest, table):
        attempt = sentence.copy()
        attempt.rest.left = [*name, *rest.left[count:]]
        if frame in dealings.BETWEEN_TWO and (line := frame(attempt)):
            return line
    return None


def with_implied_verb(sentence: Sentence, table: CommandTable, entry: str) -> str | None:
    verb = Words.of(entry.partition(",")[0])
    return next(filter(None, (frame(sentence.copy()) for _count, frame, _is_move in senses(verb, table))), None)
