"""Spoken lines of a scene: its start, its extras, conditions and turns."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.declension import plain_forms, undeclined, words_of
from gm_tool.core.language.keywords import ADD, AND, CONDITION, DROP, DURING, EXTRA, NEXT, OFF, SCENE, WITH
from gm_tool.core.language.text import fold, typable
from gm_tool.core.language.vocabulary import local, means
from gm_tool.core.language.words import Word, Words
from gm_tool.core.people.lookup import look_up
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.characters import is_stat, new_stats
from gm_tool.spoken.phrases import is_only, length, remove, skip, tails, take, take_number
from gm_tool.spoken.sentence import Named, Sentence, is_idle_talk, listed, plain, take_person, take_person_within

LONGEST_NAME, LONGEST_CONDITION = 2, 4
"""In words."""
SHORTEST_STEM = 4
_ROUND_AN_EXTRA = (say.EACH, say.HE_HAS, say.HAS, say.ARTICLES, say.ASIDES, say.SMALL_WORDS, say.MORE, ",", ":", "-")


def _in_turn(sentence: Sentence, words: Words) -> list[Named]:
    """`Droid goes first, then Roman`, if that is all."""
    people: list[Named] = []
    while True:
        skip(words, AND, say.AND_THEN, say.IN_TURN, say.ARTICLES)
        if len(people) == 1 and words.index(",") == 1 and take(words, say.FIRST):
            continue
        if not (named := take_person(sentence.state, words, beginnings=False)):
            return [] if words else people
        people.append(named)


def starts(sentence: Sentence) -> str | None:
    """`fight Ambush: Anna, Orc`"""
    rest = sentence.rest
    if sentence.subjects or rest.at(ADD, DROP):
        return None
    skip(rest)
    remove(rest, say.IN_ORDER, say.CALLED)
    for place, tail in enumerate(tails(rest)):
        skip(tail, say.ASIDES)
        take(tail, WITH)
        if (people := _in_turn(sentence, tail)) and (place or len(people) > 1):
            name = rest.cut(place)
            if name.index(":", ",") is not None and take_person_within(sentence.state, name.copy()):
                return None  # Someone would be left out of the order.
            return plain(SCENE, typable(name.rest() or _("Scene")), local(WITH), listed(people))
    return None


def _take_stats(sentence: Sentence) -> list[str] | None:
    """Off the end. Those of several extras must be known ones, or `2 guards` would be a stat too."""
    words = sentence.rest.left
    for place in range(1, len(words)):
        first = words[place + 1 :] if words[place].number is not None else words[place:]
        if first and is_stat(sentence, first[0].text):
            stats = new_stats(sentence, Words(sentence.rest.line, words[place:]))
            del words[place:]
            return stats
    return []


def _take_entrance(words: Words) -> bool:
    """Take out `enters`, with the place: `enters the room`, `в зал входит`."""
    place = next((n for n in range(len(words.left)) if length(words.left[n:], say.APPEARS)), None)
    if place is None:
        return False
    before = words.cut(place)
    take(words, say.APPEARS)
    if length(before.left, say.AT_PLACE, say.FROM_PLACE):
        before.rest()
    elif before and length(words.left, say.AT_PLACE, say.FROM_PLACE, say.ARTICLES):
        words.until(",", ":", WITH)
    words.left[:0] = before.left
    return True


def _take_kind(words: Words) -> bool:
    """Take out the words that call them extras."""
    is_said = remove(words, say.AS_EXTRAS)
    skip(words, ADD, say.I_ADD, say.ARTICLES)
    if len(words.left) > 1 and means(words.left[0].text, say.ARTICLES):  # A capital A is no ace here.
        words.cut(1)
    if words.index(EXTRA, say.AN_EXTRA) == 1 and len(words.left) > 2 and words.left[2].text.istitle():
        words.cut(0 if take_number(words.copy()) else 1)  # Any verb may bring in `an extra Droid`.
    while len(words.left) > 1 and take(words, say.AN_EXTRA, EXTRA):
        is_said = True
    return is_said


def _extras_name(sentence: Sentence, count: int) -> str | None:
    rest = sentence.rest
    if rest.at_quoted():
        return rest.rest() if len(rest.left) == 1 else None
    if remove(name := rest.copy(), say.AN_EXTRA, EXTRA) and name:
        rest = name
    if not (0 < len(rest.left) <= LONGEST_NAME and is_idle_talk(sentence.state, rest)):
        return None
    # Before a capital, a word in small letters is no part of the name.
    words = rest.left[1:] if rest.left[-1].text.istitle() and rest.left[0].text.islower() else rest.left
    text = " ".join(word.text if count == 1 else undeclined(word.text, say.COUNTED) for word in words)
    return text[0].upper() + text[1:]


def extras(sentence: Sentence) -> str | None:
    """`two guards show up, with 4 life each`"""
    rest = sentence.rest
    appears, is_called_extra = _take_entrance(rest), _take_kind(rest)
    remove(rest, *_ROUND_AN_EXTRA)
    amount, stats = take_number(rest), _take_stats(sentence)
    if stats is None or (amount and amount.has_sign):
        return None
    # At a card table, `Jesse arrives` is more likely a player.
    if not (is_called_extra or (stats and (appears or amount)) or (appears and sentence.state.shows_tests)):
        return None
    count = amount.number if amount else 1
    if (name := _extras_name(sentence, count)) is None or look_up(sentence.state, name):
        return None
    return plain(EXTRA, typable(name), "" if count == 1 else f"x{count}", *stats)


def _take_rounds(words: Words) -> int | None:
    """Take `for two rounds` out."""
    for place, tail in enumerate(tails(words)):
        skip(tail, say.LASTING, say.ARTICLES)
        amount = None if tail.at_quoted() or length(tail.left, say.MINUS, say.PLUS) else take_number(tail)
        if not (amount and amount.has_sign) and take(tail, say.IN_ROUNDS) and (amount or len(tail.left) == 0):
            words.left[place:] = tail.left
            return amount.number if amount else 1
    return None


def _take_points(words: Words) -> int | None:
    for place, tail in enumerate(tails(words)):
        if (amount := take_number(tail)) and amount.has_sign:
            words.left[place:] = tail.left
            return amount.number
    return None


def gets_condition(sentence: Sentence) -> str | None:
    """`Orc is stunned, minus 3 for two rounds`"""
    rest, state = sentence.rest, sentence.state
    rounds, points = _take_rounds(rest), _take_points(rest)
    if points is None or not (rounds or state.scene or state.shows_tests):
        return None
    if not sentence.subjects and (who := take_person_within(state, rest)):
        sentence.is_about([who])
        take(rest, say.AT_PERSON)
    is_said_to_be = length(rest.left, say.ASIDES) > 0
    if not (remove(rest, say.TO_TESTS, ",", ":", "-", "—", "–") or rounds or is_said_to_be):
        return None  # `gets a sword +1`
    skip(rest, say.ASIDES, say.ARTICLES, say.GETS, say.HAS, CONDITION, say.SMALL_WORDS, say.BEFALLS)
    while rest and length(rest.left[-1:], say.SMALL_WORDS, say.GETS, say.HAS, say.ARTICLES, say.ASIDES, AND):
        rest.left.pop()
    is_text = rest.at_quoted() or is_idle_talk(state, rest)
    if not (is_text and 0 < len(rest.left) <= LONGEST_CONDITION) or any(is_stat(sentence, w.text) for w in rest.left):
        return None
    text, lasting = typable(rest.rest()), plain(DURING, rounds) if rounds else ""
    return "; ".join(plain(CONDITION, who, text, f"{points:+}", lasting) for who in sentence.subjects) or None


def _is_word_of(word: Word, condition: str) -> bool:
    """`stun` is of `stunned`, and `оглушения` of `оглушён`."""
    typed = fold(word.text)
    return any(
        each in plain_forms(typed) or each[:SHORTEST_STEM] == typed[:SHORTEST_STEM] for each in words_of(condition)
    )


def loses_condition(sentence: Sentence) -> str | None:
    """`Orc is no longer stunned`"""
    rest = sentence.rest
    if not remove(rest, say.WEARS_OFF):
        return None
    who = sentence.subject or take_person_within(sentence.state, rest)
    if who is None or not is_idle_talk(
        sentence.state, Words(rest.line, [word for word in rest.left if not word.quoted])
    ):
        return None
    conditions = [each.name for each in sentence.state.people[who.who].conditions]
    ended = [name for name in conditions if any(_is_word_of(word, name) for word in rest.left)]
    return plain(CONDITION, who, typable(ended[0]), local(OFF)) if len(ended) == 1 else None


def ends_turn(sentence: Sentence) -> str | None:
    """`the wolf's turn is over`, `Olga does nothing`, of whoever is up."""
    state, rest = sentence.state, sentence.rest
    if state.scene is None or state.hand or not remove(rest, say.TURN_ENDS):
        return None
    who = sentence.subject or take_person_within(state, rest)
    is_up = who.who == state.scene.turn if who else not sentence.subjects
    return plain(NEXT) if is_up and is_only(rest, say.WHOSE_TURN, say.OF_THE_HAND, say.NEXT_TURN, NEXT) else None


def steps_in(sentence: Sentence) -> str | None:
    """`the third mutant joins the fight`"""
    state, rest = sentence.state, sentence.rest
    if state.scene is None or not remove(rest, say.INTO_SCENE):
        return None
    who = sentence.subject or take_person_within(state, rest)
    is_whole = is_only(rest, say.JOINS_ALONE, say.RETURNS, say.APPEARS, ADD, say.AT_THE_END, AND)
    return plain(SCENE, local(ADD), who) if who and is_whole else None


def drops_out(sentence: Sentence) -> str | None:
    """`the wolf flees`, `take Olga out of the scene`"""
    state, rest = sentence.state, sentence.rest
    if state.scene is None or not remove(rest, say.LEAVES_SCENE):
        return None
    who = sentence.subject or take_person_within(state, rest)
    is_whole = is_only(rest, say.TAKES_AWAY, say.STEPS_OUT, say.LEAVES, say.TAKES_CARDS, say.LEAVES_SCENE, AND)
    return plain(SCENE, local(DROP), who) if who and is_whole else None


def turn_of(sentence: Sentence) -> str | None:
    """`Olga's turn`, if she comes next."""
    scene, rest = sentence.state.scene, sentence.rest
    skip(rest, say.ASIDES, say.TO_PERSON, say.WHOSE_TURN, say.NEXT_TURN, say.SMALL_WORDS)
    who = sentence.subject or take_person(sentence.state, rest, beginnings=False)
    if not (scene and who and scene.turn in scene.order and is_only(rest, say.WHOSE_TURN, NEXT)):
        return None
    return plain(NEXT) if who.who == scene.order[(scene.order.index(scene.turn) + 1) % len(scene.order)] else None
