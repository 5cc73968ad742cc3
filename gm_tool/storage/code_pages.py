"""Guessing the code page of an 8-bit text.

General detectors misjudge files of a few words. Knowing how each language spells settles even one name: the bytes of
`Muñoz` are also `Muńoz`, but Polish has no `ń` before a vowel.
"""

import re
from functools import lru_cache
from typing import NamedTuple

# What each oddity adds to the cost of a reading. The cheapest reading wins.
FOREIGN_LETTER, WRONG_SCRIPT, WRONG_CASE, MISSPELLING, LOANWORD, NO_CAPITAL = 8, 8, 5, 4, 2, 1
CLEAR_LEAD = 3
MOST_WORDS = 300


class Language(NamedTuple):
    letters: str
    unlikely: str
    """A pattern for what its spelling avoids, in lower case."""
    rarity: int = 0
    is_cyrillic: bool = False


_SHARED = "абвгдежзийклмнопрстуфхцчшщьюя"
_CYRILLIC_SLIPS = "^[ьъы]|[аеиоуыэюяіїє][ьъы]|[бвгджзклмнпрстфхцчшщ]й$|^[бвгджзйклмнпрстфхцчшщ]{4}"
_CYRILLIC = (
    Language(_SHARED + "ёъыэ", _CYRILLIC_SLIPS + "|ъ(?![еёюя])", is_cyrillic=True),
    Language(_SHARED + "іїєґ", _CYRILLIC_SLIPS + "|[бвгджзклмнпрстфхцчшщ]ї", 1, is_cyrillic=True),
    Language(_SHARED + "ёыэіў", _CYRILLIC_SLIPS + "|[бвгджзклмнпрстфхцчшщ]ў|ў[аеоуыі]", 2, is_cyrillic=True),
)
_GERMAN = Language("äöüßé", "^ß|ß.*ß")
_CENTRAL = (
    Language(  # Polish
        "ąćęłńóśźż", "[ńśćź][aeiouyąęó]|[sjhft]ż|^[ąęń]|ćl|[ąę][aeiouymnrv]|[aeouy][ąę]|ęs$|[bcdfghjkmnpstvw][ćń]"
    ),
    Language(  # Czech
        "áčďéěíňóřšťúůýž",
        "(?<![bdfmnptv])ě|ř[rl]|[jlnr]ř|(?<![aeiouyáéěíůý])[řčňď](?![aeiouyáéěíůýkt])|č[rvsdgq]|ď[eisdn]",
        1,
    ),
    Language("áéíóöőúüű", "[aeou][őű]|őe", 1),  # Hungarian
    Language("áäčďéíľňóôšťúýž", "ď[eisdn]|č[rvsdgq]|(?<![aeiouyáéíýô])[čňď](?![aeiouyáéíýôk])", 2),  # Slovak
    Language("čćđšž", "č[rvsdgq]|(?<![aeiou])[čć](?![aeiouk])", 3),  # Croatian and Slovene
    Language("ăâîşţ", "ăo", 3),  # Romanian
    _GERMAN,
)
_WESTERN = (
    Language("áéíñóúü¿¡", "ñ(?![aeiouáéíóú])|(?<![aeiouáéíóú])ñ|.[¿¡]|^[¿¡]$"),  # Spanish
    Language(  # French
        "àâçéèêëîïôœùûü",
        "[èê](?![bcdfglmnpqrstvz])|[aeoáí][èêà]|œ(?![uid])|ù.|(?<!o)ù|(?<![aeou])ï|û(?![lmnrt])|[zy]û|ç[eiy]",
    ),
    _GERMAN,
    Language("áàâãçéêíóôõú", "õ(?!e)|.à|ê(?![anmsl])", 1),  # Portuguese
    Language("àèéìòù", "[àèìòù].|[aeo][èòà]", 1),  # Italian
    Language("åäöæøé", "æ$|[aeiouy][æøå]|[æøå][aiou]", 1),  # Scandinavian
    Language("áéíóúýþæöð", "^ð|æ$|[aeiouy]æ", 3),  # Icelandic
)
# With how rare each is. The likelier come first, and win a tie.
_CODE_PAGES = {
    "windows-1251": (_CYRILLIC, 0),
    "windows-1250": (_CENTRAL, 0),
    "windows-1252": (_WESTERN, 0),
    "cp866": (_CYRILLIC, 2),
    "mac-cyrillic": (_CYRILLIC, 2),
    "koi8-u": (_CYRILLIC, 3),
    "mac-roman": (_WESTERN, 2),
    "iso8859-2": (_CENTRAL, 2),
    "cp852": (_CENTRAL, 2),
    "mac-latin2": (_CENTRAL, 2),
    "cp850": (_WESTERN, 4),
}
_PUNCTUATION = "\xa0«»„“”‘’–—…№×°€£•©®™§·"
# What is punctuation in one code page is a letter in another: Bąk must not become B№k, nor Muñoz Mu–oz.
_STRAY_MARK = re.compile(
    r"[^\W\d][№«„×°‘€£•©§]|[№»×°”€£•©®™§…][^\W\d]|[^\W\d][–—“·][a-zа-я]|(?<!\w)[’–—‘·][^\W\dA-ZА-Я]|(?<!\S)[“„][a-zа-я]+$"
)
_LETTERS = re.compile(r"(?:[^\W\d_]|[¿¡])+")


class Guess(NamedTuple):
    code_page: str
    rival: str | None = None
    """The next best, if it reads otherwise and about as well."""
    is_sure: bool = True


def guess_code_page(words: list[bytes]) -> Guess:
    """`words` are those that are not all ASCII."""
    words = list(dict.fromkeys(words))[:MOST_WORDS]
    readings = {page: [word.decode(page, "replace") for word in words] for page in _CODE_PAGES}
    costs = {page: _cost(readings[page], *_CODE_PAGES[page]) for page in _CODE_PAGES}
    best, *others = sorted(costs, key=costs.__getitem__)
    rival = next((page for page in others if readings[page] != readings[best]), None)
    if rival and costs[rival] - costs[best] < CLEAR_LEAD:
        return Guess(best, rival, is_sure=False)
    return Guess(best, is_sure=costs[best] < MISSPELLING * len(words) + _CODE_PAGES[best][1])


def _cost(texts: list[str], languages: tuple[Language, ...], rarity: int) -> int:
    """As a text in one of these languages, which may have names from the others."""
    words = [word for text in texts for word in _LETTERS.findall(text) if not word.isascii()]
    by_word = [[_spelling_cost(word, language) for language in languages] for word in words]
    spelling = min(
        language.rarity + sum(min(costs[number], min(costs) + LOANWORD) for costs in by_word)
        for number, language in enumerate(languages)
    )
    return rarity + spelling + sum(map(_case_cost, words)) + sum(map(_marks_cost, texts))


@lru_cache(maxsize=4096)
def _spelling_cost(word: str, language: Language) -> int:
    word = word.lower()
    foreign = sum(not (letter.isascii() or letter in language.letters) for letter in word)
    has_latin = any(map(str.isascii, word))
    is_wrong_script = has_latin if language.is_cyrillic else not has_latin
    cost = FOREIGN_LETTER * foreign + MISSPELLING * len(re.findall(language.unlikely, word))
    return cost + WRONG_SCRIPT if is_wrong_script else cost


def _case_cost(word: str) -> int:
    word = re.sub("^(Mc|Mac|Мак)(?=[A-ZА-Я])|^[¿¡]", "", word)
    if word.islower():
        return NO_CAPITAL
    return 0 if word.isupper() or word.istitle() else WRONG_CASE


def _marks_cost(text: str) -> int:
    foreign = sum(not (char.isascii() or char in _PUNCTUATION) for char in _LETTERS.sub("", text))
    return FOREIGN_LETTER * (foreign + len(_STRAY_MARK.findall(text)))
