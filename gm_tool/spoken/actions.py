"""A preset's named actions, as they are said: `Anna attacks the first orc`."""

from gm_tool.catalogue.games import side_games
from gm_tool.core.language.keywords import ABOUT, ACT, AND, AUTO, FOR, LAY, MOD, NEED, VS, WITH
from gm_tool.core.language.text import fold, typable
from gm_tool.core.language.vocabulary import forms_to_suggest, local
from gm_tool.core.language.words import Words
from gm_tool.core.people.names import nearest_name
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.cards import are_playing_cards, card_words
from gm_tool.spoken.characters import is_about_stats
from gm_tool.spoken.phrases import is_only, length, remove, skip, spell, take
from gm_tool.spoken.sentence import Named, Sentence, is_idle_talk, listed, plain, take_people

SHORTEST_BEGINNING, LONGEST_ACTION = 3, 4
_OWN_WORDS = (MOD, NEED, ABOUT, FOR)


def _actions(sentence: Sentence) -> dict[str, str]:
    games = side_games(sentence.state)
    return {form: name for game in games for form, name in game.named_actions(sentence.position).items()}


def action_words(sentence: Sentence, typed: str) -> list[str]:
    """The preset's actions, as they may be suggested for what was typed."""
    return [form for name in dict.fromkeys(_actions(sentence).values()) for form in forms_to_suggest(name, typed)]


def is_action(sentence: Sentence, typed: str) -> bool:
    return fold(typed) in _actions(sentence)


def _take_action(sentence: Sentence) -> str | None:
    rest, actions = sentence.rest, _actions(sentence)
    for count in range(min(len(rest.left), LONGEST_ACTION), 0, -1):
        typed = fold(rest.joined(count).text)
        names = {name for form, name in actions.items() if typed in (form, f"{form}s", f"{form}es")}
        if not names and count == 1 and len(typed) >= SHORTEST_BEGINNING and sentence.subjects:
            names = {name for form, name in actions.items() if form.startswith(typed)}
        if len(names) == 1:
            rest.cut(count)
            return names.pop()
    return next((name for entry, name in say.DEEDS.items() if name in actions.values() and take(rest, entry)), None)


def _take_helpers(sentence: Sentence) -> str:
    """Take `with Olga's help` or `, Olga helps` off the end."""
    words = sentence.rest.left
    for place in reversed(range(len(words))):
        tail = Words(sentence.rest.line, words[place:])
        if take(tail, ",", WITH, say.HELPS) and remove(Words(tail.line, words[place:]), say.HELPS):
            remove(tail, say.HELPS, say.ARTICLES, say.FROM_PERSON)
            people = take_people(sentence.state, tail, beginnings=False)
            if people and is_only(tail):
                del words[place:]
                while words and length(words[-1:], ",", WITH, say.HELPS):
                    words.pop()
                return listed(people)
    return ""


def _is_left_to_app(words: Words) -> bool:
    """`draw cards for both`"""
    rest = words.copy()
    return remove(rest, AUTO, say.APP_DRAWS) and is_only(
        rest, say.FOR_BOTH, say.IN_CARDS, say.EVERYONE, say.ON_BEHALF, say.TO_PERSON
    )


def _lays(words: Words) -> list[str] | None:
    """`with the queen of clubs against the seven of spades`"""
    sides = [words.copy()]
    if (place := words.index(VS, say.AGAINST)) is not None:
        sides = [Words(words.line, words.left[:place]), Words(words.line, words.left[place + 1 :])]
    for side in sides:
        skip(side, WITH, say.LAYS)
    spelled = list(map(card_words, sides))
    return [plain(LAY, *cards) for cards in spelled] if all(map(are_playing_cards, spelled)) else None


def _take_targets(sentence: Sentence) -> list[Named]:
    take(sentence.rest, say.AT_TARGET)
    rest = sentence.rest.copy()
    if len(rest.left) > 1 and len(rest.left[0].text) > 1:
        take(rest, say.ARTICLES)
    if targets := take_people(sentence.state, rest, beginnings=False):
        sentence.rest.left = rest.left
    return targets


def _is_colour(sentence: Sentence) -> bool:
    """`with his sword`, or the `the wall` of a climb. It holds nothing that may be a slip in a name."""
    state, rest = sentence.state, sentence.rest
    if not is_idle_talk(state, rest) or remove(rest.copy(), say.APP_DRAWS, *_OWN_WORDS, AND, ","):
        return False
    return not any(word.text[0].isupper() or nearest_name(state, word.text) for word in rest.left)


def acts(sentence: Sentence) -> str | None:
    """With no name it is for whoever is up. In `Anna climb +1` it is her skill that grows."""
    rest = sentence.rest
    if not rest or rest.at_quoted() or is_about_stats(rest):
        return None
    if sentence.subjects:
        skip(rest, say.ASIDES, say.TRIES_TO)
    if not (action := _take_action(sentence)):
        return None
    helpers, targets = _take_helpers(sentence), _take_targets(sentence)
    line = plain(ACT, listed(sentence.subjects), typable(action), listed(targets), helpers and plain(WITH, helpers))
    if _is_left_to_app(rest):
        return f"{line} {local(AUTO)}"
    if len(targets) == 1 and len(sentence.subjects) < 2 and (lays := _lays(rest)):
        return "; ".join([line, *lays])
    if _is_colour(sentence):
        return line
    return f"{line} {spell(rest.left)}" if targets or rest.index(",") is None else None
