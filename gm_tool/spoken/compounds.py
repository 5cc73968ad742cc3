"""Lines of several clauses, of which some may be only talk: `a shelf falls on Tom, he loses 2 life`."""

from collections.abc import Iterator, Sequence

from gm_tool.catalogue.commands import CommandTable
from gm_tool.core.language.keywords import (
    ADD,
    ALL,
    AND,
    CHIPS,
    CONDITION,
    DEAL,
    DEALER,
    END,
    GAME,
    IN,
    MISDEAL,
    NEXT,
    OWE,
    PAY,
    SCENE,
    SET,
    SETTLE,
    TABLE_WORD,
    UNDO,
)
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.people.stats import ADJUST
from gm_tool.core.table.bet_range import BET, CALL, CHECK, FOLD, RAISE
from gm_tool.spoken import actions, betting, errands, games
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.clauses import about, at_person, clause, only_for
from gm_tool.spoken.phrases import is_only, length, remove, skip, tails, take, take_number
from gm_tool.spoken.predicates import with_verb
from gm_tool.spoken.sentence import Sentence, is_idle_talk, plain, take_people, take_person_within
from gm_tool.spoken.verbs import senses

MOST_CLAUSES = 12
SETTING_UP = (TABLE_WORD, GAME, SET, ADD, IN, DEALER, DEAL)
"""In the order in which they take effect, whatever the order in which they are said."""
_BEFALLING = (ADJUST, CONDITION)
_WITH_A_REASON = (ADJUST, CHIPS, OWE, PAY, SETTLE)


def _parts(sentence: Sentence) -> list[Sentence]:
    parts = sentence.rest.copy().split(",")
    return [Sentence(sentence.position, part) for part in parts] if 1 < len(parts) <= MOST_CLAUSES else []


def _halves(sentence: Sentence) -> Iterator[tuple[Sentence, Sentence]]:
    """Before and after each comma or `and`."""
    words, line = sentence.rest.left, sentence.rest.line
    joints = [place for place, word in enumerate(words) if place and length([word], ",", ":", AND, say.AND_NOW, "—")]
    for place in joints[:MOST_CLAUSES]:
        second = Words(line, words[place:])
        skip(second, AND, say.AND_NOW, say.AND_THEN)
        if not length(second.left, say.SO_DOES):
            take(second, say.AND_SO)
        if second:
            yield Sentence(sentence.position, Words(line, words[:place])), Sentence(sentence.position, second)


def _named_clause(part: Sentence, table: CommandTable) -> str | None:
    people = take_people(part.state, part.rest, beginnings=False)
    return about(people, part, table) if people else at_person(part, table)


def _echo(part: Sentence, earlier: list[str]) -> str | None:
    """The `Kate too` of `Mark calls, Kate too`."""
    rest = part.rest.copy()
    is_echo = remove(rest, say.DOES_THE_SAME, say.SO_DOES)
    part = Sentence(part.position, rest)
    part.is_about(take_people(part.state, rest, beginnings=False))
    move = next((move for move in (CHECK, CALL, FOLD) if earlier and earlier[-1].endswith(f": {local(move)}")), None)
    return part.move(move) if is_echo and move and part.subjects and not rest else None


def several_clauses(sentence: Sentence, table: CommandTable) -> str | None:
    """`Anna calls, Boris folds`, or `Anna calls and so does Boris`."""
    ways = (_parts(sentence), *_halves(sentence))
    return next(filter(None, (_each_named(parts, table) for parts in ways)), None)


def _each_named(parts: Sequence[Sentence], table: CommandTable) -> str | None:
    lines: list[str] = []
    for part in parts:
        skip(part.rest, AND, say.AND_NOW, say.AND_THEN)
        if not (line := _echo(part, lines) or _named_clause(part, table)):
            return None
        lines.append(line)
    return "; ".join(dict.fromkeys(lines)) or None


def _orders(sentence: Sentence, table: CommandTable) -> list[str] | None:
    lines = (clause(sentence.copy(), table) or "").split("; ")
    orders = [plain(DEAL) if line.endswith(f": {plain(DEAL)}") else line for line in lines]
    return orders if all(only_for(each, SETTING_UP, table) for each in orders) else None


def _all_orders(sentence: Sentence, table: CommandTable) -> list[str] | None:
    """The shortest first half that is an order is taken, and never tried again: that could take for ever."""
    for first, second in _halves(sentence):
        if earlier := _orders(first, table):
            later = _orders(second, table) or _all_orders(second, table)
            return later and [*earlier, *later]
    return None


def setting_up(sentence: Sentence, table: CommandTable) -> str | None:
    """`new hand, Nina deals, blinds 5 and 10`"""
    orders = _all_orders(sentence, table) or []
    if not any(only_for(each, (TABLE_WORD, GAME), table) for each in orders):
        orders = [each for each in orders if not games.is_so_already(sentence, each)]
    in_order = (each for command in SETTING_UP for each in orders if only_for(each, (command,), table))
    return "; ".join(dict.fromkeys(in_order)) or None


def _is_about_skipped_step(part: Sentence) -> bool:
    """`no more bets`, `the others have drawn`: what the table does or passes over by itself."""
    words = part.rest.copy()
    if remove(words, say.POST_BLINDS):
        take_people(part.state, words, beginnings=False)
        return is_only(words)
    is_denied = remove(words, say.NOBODY)
    if is_denied and remove(words, say.BETS, BET, say.A_STAKE, say.HAVE_BET):
        return is_only(words, say.MORE, say.HAS)
    is_picking = remove(words, say.NO_DRAWS, say.HAVE_PICKED) or (is_denied and remove(words, say.DRAWS))
    return is_picking and is_only(words, ALL, say.EVERYONE, say.HAS, say.IN_CARDS, say.MORE)


def _is_remark(part: Sentence, table: CommandTable) -> bool:
    """It could change nothing: it has no verb of the game's either."""
    words = part.rest.copy()
    if not words or _is_about_skipped_step(part):
        return True
    remove(words, say.REASONS)
    verbs = (tail for tail in tails(words) if not length(tail.left, say.BEFORE_REMARK) and any(senses(tail, table)))
    return is_idle_talk(part.state, words) and not any(verbs)


def _second_verb(first: str, second: Sentence, table: CommandTable) -> str | None:
    """Two moves in a row are never one player's, so `sees 10 and raises 20` is a raise."""
    who = second.subject
    if first.startswith(f"{who}: {local(CALL)}") and (
        take(second.rest, RAISE, say.RAISES, say.ADDS) or remove(second.rest.copy(), say.ON_TOP)
    ):
        return betting.raises_further(second)
    if length(second.rest.left, say.COLLECTS) == len(second.rest.left):
        return first
    later = with_verb(second, table)
    if later is None or later.startswith(f"{who}: "):
        return first if later == first else None
    return first if later == first else f"{first}; {later}"


def _of_the_other(story: Sentence, second: Sentence, table: CommandTable) -> str | None:
    """`Bella bandages Stan, Stan regains 2 life`. A `he` could be either of them, so only a name will do."""
    rest, said = story.rest.copy(), Sentence(second.position, second.rest.copy())
    other = take_person_within(story.state, rest)
    again = take_people(said.state, said.rest.copy(), beginnings=False)
    if not (other and again and again[0].who == other.who and is_idle_talk(story.state, rest)):
        return None
    return only_for(_named_clause(said, table), _BEFALLING, table)


def _is_taking_something(story: Sentence) -> bool:
    """`takes a potion`, before what that does to them."""
    rest = story.rest.copy()
    return take(rest, say.TAKES_CARDS, say.STAKING, *say.DEEDS) and is_idle_talk(story.state, rest)


def one_persons_story(sentence: Sentence, table: CommandTable) -> str | None:
    """The second half says more of whoever the first is about."""
    for first, second in _halves(sentence):
        story = first.copy()
        if (who := take_person_within(story.state, story.rest)) is None:
            continue
        is_subject = who.word.start == first.rest.left[0].start and not who.is_declined
        take(second.rest, say.THIRD_PERSON)
        second.is_about([who])
        if _is_remark(story, table):
            line = about([who], second, table)
            if line and (only_for(line, _BEFALLING, table) or (is_subject and any(senses(second.rest, table)))):
                return line
        elif is_subject and (earlier := _named_clause(first, table)):
            if line := _second_verb(earlier, second, table):
                return line
        elif is_subject and (line := _of_the_other(story, second, table)):
            return line
        elif is_subject and _is_taking_something(story) and (line := about([who], second, table)):
            return only_for(line, _BEFALLING, table)
    return None


def with_reason(sentence: Sentence, table: CommandTable) -> str | None:
    """`Tom loses 2 life to a falling shelf`. The reason comes after the amount, so it cannot be the amount."""
    words, has_amount = sentence.rest, False
    for place, tail in enumerate(tails(words)):
        is_reason = has_amount and length(tail.left, say.BEFORE_REMARK, say.BECAUSE) and not tail.at(AND)
        if is_reason and _is_remark(Sentence(sentence.position, tail), table):
            said = Sentence(sentence.position, Words(words.line, words.left[:place]))
            return only_for(clause(said, table), _WITH_A_REASON, table)
        has_amount = has_amount or take_number(tail) is not None
    return None


def _is_mere_story(part: Sentence) -> bool:
    """It may have any verb but an action's, so long as it counts nothing."""
    has_figure = any(take_number(tail) for tail in tails(part.rest))
    return not has_figure and not any(actions.is_action(part, word.text) for word in part.rest.left)


def moving_on(sentence: Sentence, table: CommandTable) -> str | None:
    """`the guards give up, end of scene`. Such an order moves nothing, so more is let pass as talk."""
    parts = _parts(sentence) if sentence.state.scene and not sentence.state.hand else []
    lines = [clause(part.copy(), table) for part in parts]
    said = set(filter(None, lines))
    is_talk = all(line or _is_mere_story(part) for part, line in zip(parts, lines, strict=True))
    return said.pop() if is_talk and said in ({plain(NEXT)}, {plain(SCENE, local(END))}) else None


def listing_at_last(sentence: Sentence, table: CommandTable) -> str | None:
    """`that's it for tonight, show the accounts`"""
    *story, last = _parts(sentence) or [sentence]
    if not (story and length(last.rest.left, say.LISTS, say.LEDGER) and all(map(_is_mere_story, story))):
        return None
    return (
        None if any(clause(part, table) for part in story) else only_for(clause(last, table), errands.LISTINGS, table)
    )


def _is_about_misdeal(part: Sentence) -> bool:
    remove(part.rest, say.A_STAKE, say.IN_CHIPS, say.IN_WISHES, say.EVERYONE, ALL, *say.NUMBERS)
    return is_idle_talk(part.state, part.rest)


def _is_regret(part: Sentence) -> bool:
    return is_only(part.rest, UNDO, say.TAKES_BACK, say.REGRETS, say.OF_THE_HAND, say.MUTUAL, say.NEWCOMER)


def among_remarks(sentence: Sentence, table: CommandTable) -> str | None:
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
    if parts and not kept:
        return clause(parts[-1], table)  # `the others have drawn, nobody bets`
    if not kept or kept[-1] - kept[0] + 1 == len(parts):
        return None
    first, last = parts[kept[0]].rest, parts[kept[-1]].rest
    if not (first and last):
        return None
    words = [word for word in sentence.rest.left if first.left[0].start <= word.start <= last.left[-1].start]
    return clause(Sentence(sentence.position, Words(sentence.rest.line, words)), table)
