"""Spoken lines that choose the game and its stakes: `we play poker with 36 cards`, `blinds 5 and 10`."""

from functools import lru_cache
from itertools import product

from gm_tool.catalogue.games import shipped_games
from gm_tool.catalogue.presets import find_rules
from gm_tool.core.language.declension import plain_forms
from gm_tool.core.language.keywords import AND, ANTE, CHIPS, DEAL, GAME, SET
from gm_tool.core.language.refusal import two_readings
from gm_tool.core.language.text import fold, typable
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.language.words import Word, Words
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.phrases import is_only, length, remove, skip, take, take_number
from gm_tool.spoken.sentence import Sentence, is_idle_talk, plain, take_person_within
from gm_tool.storage.presets.files import find_preset, is_own_name, is_shipped, named_presets
from gm_tool.storage.presets.shipped import called_so, local_name, shipped_names

BLINDS = keyword("blinds")
STAKES = keyword("stakes")
WISHES = keyword("wishes")
DECK_WITH_JOKERS = 54
LONGEST_NAME, LONGEST_MENTION, LONGEST_DESCRIPTION = 3, 10, 16
"""In words."""


@lru_cache(maxsize=1)
def _files_while_reading(_line: str) -> list[str]:
    """The folders are listed once for a line, however many ways of reading it are tried."""
    return list(named_presets())


def _known(sentence: Sentence) -> dict[str, str]:
    return {fold(name): name for name in (*sentence.state.presets, *_files_while_reading(sentence.rest.line))}


def _preset_called(known: dict[str, str], words: list[Word]) -> str | None:
    typed = [fold(word.text) for word in words]
    for forms in (typed, *product(*(sorted(plain_forms(each)) for each in typed))):
        if name := known.get(" ".join(forms)) or called_so(" ".join(forms)):
            return name
    return None


def _take_preset(known: dict[str, str], words: Words) -> str | None:
    """A number names one only as the last word, since `21 chips` does not."""
    for count in range(min(LONGEST_NAME, len(words.left)), 0, -1):
        run = words.left[:count]
        is_figure = words.at_number() and len(words.left) > count
        if not (is_figure or any(word.is_punctuation for word in run)) and (name := _preset_called(known, run)):
            words.cut(count)
            return name
    return None


def _take_presets(sentence: Sentence) -> list[str]:
    """Take them out wherever they stand. Those of `from poker to sabacc` and `sabacc instead of poker` are one."""
    known, rest, kept, found = _known(sentence), sentence.rest, list[Word](), list[str]()
    while rest:
        if take(later := rest.copy(), say.NO_LONGER_PLAYED) and _take_preset(known, later):
            rest.left = later.left
        elif name := _take_preset(known, rest):
            found = [name] if length(kept[-1:], say.TO_PERSON, say.AT_TARGET) else [*found, name]
        else:
            kept.append(rest.left.pop(0))
    rest.left = kept
    return list(dict.fromkeys(found))


def _the_one_meant(presets: list[str]) -> str | None:
    """In `stud poker` the game's own name only tells the family."""
    special = [name for name in presets if name not in shipped_games()] or presets
    return special[0] if len(special) == 1 else None


def _variant(name: str, qualifier: object) -> str:
    return variant if (variant := f"{name}-{qualifier}") in shipped_names() else name


def _take_deck(name: str, words: Words) -> str:
    """`36 cards`, `a 36-card deck`, `with jokers`"""
    if (variant := _variant(name, DECK_WITH_JOKERS)) != name and remove(words, say.JOKERS):
        words.left = [word for word in words.left if not word.text.startswith(str(DECK_WITH_JOKERS))]
        return variant
    for place, word in enumerate(words.left):
        size = word.text.partition("-")[0]
        if size.isdigit() and (variant := _variant(name, size)) != name:
            del words.left[place]
            remove(words, say.OTHER_DECK)
            return variant
    return name


def _has_rule(sentence: Sentence, name: str, key: str, value: object) -> bool:
    """A file of the user's is not read for this, since the line may be only a preview."""
    is_at_hand = name in sentence.state.presets or is_shipped(find_preset(name))
    return is_at_hand and find_rules(sentence.state, name).values.get(key) == value


def described(sentence: Sentence) -> str | None:
    """A preset's name among words that say nothing else, or only what deck and stakes it has."""
    rest = sentence.rest
    if sentence.subjects or len(rest.left) > LONGEST_DESCRIPTION:
        return None
    stakes = WISHES if remove(rest, say.FOR_WISHES) else CHIPS if remove(rest, say.FOR_CHIPS) else None
    if (name := _the_one_meant(_take_presets(sentence))) is None:
        return None
    name = _take_deck(_variant(name, stakes), rest)
    remove(rest, say.USUAL_GAME, say.WHEN_PLAYED)
    is_dealt = remove(rest, DEAL, say.DEALS) and not remove(rest, say.LATER)
    if remove(rest, ANTE, BLINDS, say.JOKERS, say.NOBODY, say.PLAYED_OUT) or not is_idle_talk(sentence.state, rest):
        return None
    if remove(rest, say.OTHER_DECK):
        decks = sorted(each for each in shipped_names() if each.removeprefix(f"{name}-").isdigit())
        if decks:
            raise two_readings(*(plain(GAME, local_name(each)) for each in decks))
        return None
    is_played = is_dealt and name == sentence.state.table_preset.name
    lines = [] if is_played else [plain(GAME, typable(name if is_own_name(name) else local_name(name)))]
    if stakes and not _has_rule(sentence, name, STAKES, stakes):
        lines.append(plain(SET, local(STAKES), local(stakes)))
    return "; ".join([*lines, plain(DEAL)] if is_dealt else lines)


def named(sentence: Sentence) -> str | None:
    """The name comes first, with no verb."""
    others = sentence.copy()
    if sentence.subjects or not others.rest or others.rest.at_number() or len(others.rest.left) > LONGEST_DESCRIPTION:
        return None
    if _take_preset(_known(others), others.rest) is None:
        return None
    _take_presets(others)
    others.drop_remark()
    return described(sentence) if is_only(others.rest) else None


def mentioned(sentence: Sentence) -> str | None:
    """`this one's poker`"""
    rest = sentence.rest
    if sentence.state.hand or sentence.state.scene or rest.at_number() or len(rest.left) > LONGEST_MENTION:
        return None
    return described(sentence)


def blinds(sentence: Sentence) -> str | None:
    """`blinds are 5 and 10`, `blinds 5/10`"""
    if sentence.subjects:
        return None
    rest, amounts = Words.of(sentence.rest.rest().replace("/", " ")), []
    skip(rest, say.BECOMES, say.ASIDES, say.GOES_UP, say.SMALL_WORDS, say.TO_PERSON)
    while take_person_within(sentence.state, rest):  # Who posts them is the table's to say.
        pass
    while amount := take_number(rest):
        amounts.append(amount.number)
        skip(rest, AND, say.FROM_PERSON, say.IN_CHIPS)
    return plain(SET, local(BLINDS), amounts) if amounts and is_only(rest, say.IN_CHIPS) else None


def is_so_already(sentence: Sentence, line: str) -> bool:
    """Whether the line would set the blinds or the ante to what they are."""
    rules = sentence.position.table_rules
    return line in (plain(SET, local(BLINDS), list(rules.blinds)), plain(SET, local(ANTE), rules.ante))
