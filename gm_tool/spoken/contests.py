"""A pressure test as it is said: with no command, or with words for its cards, bonuses and need."""

import re

from gm_tool.core.language.declension import plain_forms
from gm_tool.core.language.keywords import (
    ABOUT,
    AND,
    AUTO,
    BEAT,
    DESTINY,
    FOR,
    GM_WORD,
    HERO_WORD,
    MOD,
    NEED,
    NONE,
    POWER,
    SLEEVE,
    TEST,
    VS,
    WITH,
)
from gm_tool.core.language.text import fold, quoted, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.card_spelling import is_suit_word
from gm_tool.core.model.state import State
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.cards import are_playing_cards, card_words, is_rank_word
from gm_tool.spoken.phrases import length, remove, skip, spell, tails, take, take_number
from gm_tool.spoken.sentence import Named, Sentence, is_idle_talk, listed, plain, take_people, take_person_within

_FREE_TEXT = (ABOUT, FOR, BEAT)
_OWN_WORDS = (WITH, NEED, MOD, SLEEVE, DESTINY, POWER, *_FREE_TEXT)
_BONUS = re.compile(r"\+|(^|\w)[-−]\d")
_TIMES = re.compile(r"(\d+)[xх×*]|[xх×*](\d+)")


def _stat(state: State, word: Word) -> str | None:
    forms = plain_forms(fold(word.text))
    return next((typable(stat) for stat in state.stat_names if fold(stat) in forms), None)


def _take_times(words: Words) -> str:
    if take(words, say.TWICE):
        return "2*"
    if words and (found := _TIMES.fullmatch(words.left[0].text)):
        words.cut(1)
        return f"{found[1] or found[2]}*"
    return ""


def _take_term(state: State, words: Words) -> str | None:
    """`bonus 12`, `plus 12`, `strength` or `twice strength`: a term of a bonus that is said without its sign."""
    rest = words.copy()
    skip(rest, WITH, AND, say.AT_BONUS)
    if len(rest.left) > 1 and rest.left[1].text[1:].isalpha():
        take(rest, say.ARTICLES)
    is_announced = take(rest, say.BONUS, say.PLUS)
    if is_announced:
        take(rest, ":", say.ASIDES)
    counted = rest.copy()
    amount = take_number(counted) if is_announced else None
    if amount and (rest.at_number() or not (counted and _stat(state, counted.left[0]))):
        words.left = counted.left
        return f"{amount.number:+}"
    rest.accept("+")
    skip(rest, say.ARTICLES)
    times = _take_times(rest)
    if times:
        take(rest, say.ARTICLES)
    counted = rest.copy()
    if (
        not times
        and not rest.at_number()
        and (count := take_number(counted))
        and counted
        and _stat(state, counted.left[0])
    ):
        times, rest = f"{count.number}*", counted
    if not rest or not (stat := _stat(state, rest.left[0])):
        is_signed = bool(rest) and not times and rest.left[0].text[:1] in "+-−" and len(rest.left) < len(words.left)
        if is_signed and not words.at("+"):
            words.left = rest.left
            return ""
        return None
    rest.cut(1)
    times = times or _take_times(rest)
    take(rest, say.BONUS, say.AS_THE_BONUS)
    words.left = rest.left
    return f"+{times}{stat}"


def _take_need(words: Words) -> str | None:
    """`needs 2`, `2 successes`"""
    rest = words.copy()
    skip(rest)
    is_announced = take(rest, NEED, say.NEEDS)
    amount = take_number(rest)
    is_counted = take(rest, say.SUCCESSES)
    if amount is None or amount.has_sign or not (is_announced or is_counted):
        return None
    take(rest, say.NEEDS)
    words.left = rest.left
    return plain(NEED, amount)


def _starts_terms(state: State, words: Words) -> bool:
    is_said = _take_term(state, words.copy()) is not None or _take_need(words.copy()) is not None
    return is_said or bool(_BONUS.search(words.left[0].text)) or bool(words.at(*_OWN_WORDS))


def _take_names(state: State, words: Words) -> str:
    if words and len(words.left[0].text) > 1:
        take(words, say.ARTICLES)
    if take(words, say.MYSELF, say.MY, say.THE_GM, GM_WORD):
        return local(GM_WORD)
    if take(words, HERO_WORD):
        return local(HERO_WORD)
    if take(words, say.A_SIDE):
        skip(words)
    if take_people(state, Words(words.line, words.left[1:]), beginnings=False):
        take(words, say.AT_PERSON)
    colon = words.index(":")
    if colon is None and _starts_with_spelling(words):
        return ""
    names = listed(take_people(state, words, beginnings=False))
    return names or ("" if colon is None else words.cut(colon).rest())


def _side(state: State, words: Words, names: str = "", may_be_number: bool = False) -> str:
    if names := names or _take_names(state, words):
        skip(words, say.LAYS, say.HAS, WITH)
    skip(words, say.ASIDES)
    is_bare = take(words, say.NO_CARDS)
    skip(words)
    cards = Words(words.line, [])
    while words and not _starts_terms(state, words):
        cards.left.append(words.left.pop(0))
    spelled = card_words(cards)
    if may_be_number and len(spelled) == 1 and spelled[0].isdigit() and not are_playing_cards(spelled):
        spelled = [f"+{spelled[0]}"]
    is_bare = is_bare and not spelled
    parts = [f"{names}:" if names else "", local(NONE) if is_bare else "", *spelled]
    while words and not words.at(*_FREE_TEXT):
        is_operand = parts[-1].endswith(("*", "×", "-")) or parts[-1] in ("x", "х") or words.left[0].quoted
        if take(words, say.NO_CARDS):
            continue
        term = None if is_operand else _take_need(words) or _take_term(state, words)
        parts.append(spell(words.cut(1).left) if term is None else term)
    return " ".join(filter(None, [*parts, spell(words.left)])).rstrip(" ,")


def _starts_with_spelling(words: Words) -> bool:
    """`K 9 hearts` is not about someone called K."""
    return not words or (len(words.left[0].text) < 3 and not is_rank_word(words.left[0]))


def _versus(words: Words) -> int | None:
    return next((place for place in range(len(words.left)) if length(words.left[place:], VS, say.AGAINST)), None)


def _second_side(state: State, words: Words) -> int | None:
    """With no `vs`, it starts after the first bonus, where someone is named."""
    starts = (
        tail.left[0].text[0] in "+-−" or _take_term(state, tail.copy()) or "+" in tail.left[0].text
        for tail in tails(words)
    )
    bonus = next((place for place, is_bonus in enumerate(starts) if is_bonus), len(words.left))
    for place in range(bonus + 1, len(words.left)):
        tail = Words(words.line, words.left[place:])
        if words.left[place - 1].means(WITH) or tail.at(*_FREE_TEXT):
            return None
        if length(tail.left, say.MYSELF, say.THE_GM, GM_WORD, say.A_SIDE, say.DIFFICULTY, say.THEIR_SIDE):
            return place
        take(tail, say.AT_PERSON)
        if take_people(state, tail, beginnings=False):
            return place
    return None


def _drop_heading(sentence: Sentence) -> None:
    """The `Bella against Stan:` before sides that name them again."""
    state, rest = sentence.state, sentence.rest.copy()
    skip(rest)
    first = sentence.subjects or take_people(state, rest, beginnings=False)
    second = take_people(state, rest, beginnings=False) if take(rest, VS, say.AGAINST) else []
    if first and second and rest.accept(":"):
        again = take_person_within(state, rest.copy())
        if again and again.who == first[0].who:
            sentence.subjects, sentence.rest.left = [], rest.left


def _take_doer(sentence: Sentence) -> None:
    """The Diana of `test: Diana picks a lock, …`"""
    attempt = sentence.copy()
    skip(attempt.rest)
    if not sentence.subjects:
        attempt.subjects = take_people(sentence.state, attempt.rest, beginnings=False)
        if attempt.rest and attempt.rest.left[0].text.isalpha() and _take_deed(attempt.copy())[0]:
            sentence.subjects, sentence.rest.left = attempt.subjects, attempt.rest.left


def _take_early_need(sentence: Sentence) -> str:
    """One that is said between commas before the sides."""
    words = sentence.rest
    for place, word in enumerate(words.left[: _versus(words) or _second_side(sentence.state, words) or 0]):
        tail = Words(words.line, words.left[place:])
        if word.is_punctuation and (need := _take_need(tail)) and tail.at(",", ":"):
            words.left[place:] = tail.left
            return need
    return ""


def _take_deed(sentence: Sentence) -> tuple[str, Named | None]:
    """The `climbs the wall,` after a name says what the test is about. Only the comma shows that it is no slip.

    Whoever it names, as `deceives Philip` does, is the other side.
    """
    state, rest = sentence.state, sentence.rest
    end = rest.index(",", ":", WITH)
    if not sentence.subjects or not end or rest.index(ABOUT) is not None:
        return "", None
    deed = rest.copy().cut(end)
    has_cards = any(is_rank_word(word) or is_suit_word(word.text) or _stat(state, word) for word in deed.left)
    is_terms = are_playing_cards(card_words(deed)) or length(deed.left, say.NO_CARDS, say.BONUS, AUTO, NONE)
    opponent = take_person_within(state, talk := deed.copy())
    if has_cards or is_terms or not is_idle_talk(state, talk) or _versus(deed) is not None:
        return "", None
    if _versus(rest) is None and _second_side(state, rest) is None:
        return "", None
    rest.cut(end + 1)
    return plain(ABOUT, quoted(deed.rest())), opponent


def _is_named_aloud(state: State, side: Words) -> bool:
    return side.index(":") is None and bool(_take_names(state, side.copy()))


def tests(sentence: Sentence) -> str | None:
    rest = sentence.rest
    remove(rest, say.CARDS_LATER)
    _drop_heading(sentence)
    _take_doer(sentence)
    names, need, (deed, opponent) = listed(sentence.subjects), _take_early_need(sentence), _take_deed(sentence)
    skip(rest, say.TESTS, TEST, say.NO_CARDS)
    if take_people(sentence.state, Words(rest.line, rest.left[1:]), beginnings=False):
        take(rest, say.TO_PERSON, say.ON_BEHALF)
    if (place := _versus(rest) or _second_side(sentence.state, rest)) is None:
        return plain(TEST, f"{names}:" if names else "", spell(rest.left), need)
    active = rest.cut(place)
    # People say `against 15`. After a written `vs`, a bonus keeps its sign.
    is_written = bool(rest) and rest.left[0].text.lower() == VS and not length(rest.left[1:], say.MYSELF)
    is_said = bool(names) or not is_written or _is_named_aloud(sentence.state, active)
    skip(rest, VS, say.AGAINST)
    if active and active.left[-1].means(","):
        active.left.pop()
    take(active, say.THEIR_SIDE)
    first = _side(sentence.state, active, names)
    if opponent and (take(rest, say.THEIR_SIDE) or not _take_names(sentence.state, rest.copy())):
        second = _side(sentence.state, rest, str(opponent), may_be_number=True)
    else:
        second = _side(sentence.state, rest, may_be_number=is_said)
    return plain(TEST, first, local(VS), second, need, deed)


def with_versus(sentence: Sentence) -> str | None:
    return None if _versus(sentence.rest) is None else tests(sentence)


def _starts_by_changing_a_stat(sentence: Sentence) -> bool:
    """`Orc1 life -3, Orc2 life -2` books two wounds."""
    rest = sentence.rest.copy()
    take(rest, say.AT_PERSON)
    take_people(sentence.state, rest, beginnings=False)
    change = rest.left[:2]
    has_stat = any(word.text[0].isalpha() and _stat(sentence.state, word) for word in change)
    return has_stat and any(word.number is not None and _BONUS.search(word.text) for word in change)


def without_versus(sentence: Sentence) -> str | None:
    """The first side ends in a bonus, and more follows."""
    words = sentence.rest.left
    if sentence.rest.index(say.BONUS) and _second_side(sentence.state, sentence.rest):
        return tests(sentence)
    bonuses = [place for place, word in enumerate(words) if not word.quoted and _BONUS.search(word.text)]
    if not bonuses or not (words[0].text[0].isalnum() or "+" in words[0].text):
        return None
    if _starts_by_changing_a_stat(sentence):
        return None
    if length(words, say.SHOWS, say.ROLLS) or (sentence.asked_at_table() and length(words, say.HAS, say.AT_PERSON)):
        return None
    if bonuses[0] == len(words) - 1:
        return tests(sentence) if are_playing_cards(re.split("[-+−]", spell(words))[0].split()) else None
    return tests(sentence)
