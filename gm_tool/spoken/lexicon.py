"""The grammar's files, and their lists of words as one dictionary of phrases."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from gm_tool.core.language.catalog import languages
from gm_tool.core.language.text import fold, fold_once
from gm_tool.core.language.vocabulary import forms_in

GRAMMAR = Path(__file__).with_name("grammar")
SHARED = "shared"

Languages = int
"""A set of languages, with one bit for each."""
EVERY_LANGUAGE: Languages = -1

SHORTEST_STEM, LONGEST_ENDING = 4, 4
"""In letters."""

_HYPHEN = re.compile(r"(?<=\w)-(?=[^\W\d])")
_COMMAND_WORD = re.compile(r"\b[A-Z]{2,}\b")
_BRACKETED = re.compile(r"<[^>]+>|\{[^}]+\}")
_OWN_WORD = re.compile(r"[\w'-]+")


class Phrase(NamedTuple):
    """A phrase that was found in a line."""

    end: int
    text: str
    lists: Mapping[str, Languages]
    """The lists that hold it, each with the languages in which it does."""


@cache
def grammar_file(name: str) -> dict[str, Any]:
    return tomllib.loads((GRAMMAR / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def spoken_languages() -> dict[str, Languages]:
    names = sorted(path.stem for path in GRAMMAR.glob("*.toml") if path.stem != SHARED)
    return {name: 1 << place for place, name in enumerate(names)}


def own_word(word: str) -> str:
    """The name of the list that holds only this word, which a template spells out."""
    return f"'{word}"


def phrases_of(listed: str) -> list[str]:
    return [phrase.strip() for phrase in listed.split(",")]


@cache
def as_written(name: str) -> list[str]:
    """A list's phrases in every language, with their accents."""
    listed = (grammar_file(language)["words"].get(name) for language in spoken_languages())
    return [phrase for each in filter(None, listed) for phrase in phrases_of(each)]


def first_phrase(name: str, value: str, language: str) -> str:
    """How that value of a list is usually said."""
    values = grammar_file(language)["values"] if language in spoken_languages() else {}
    return phrases_of(values.get(name, {}).get(value, value))[0]


@lru_cache(maxsize=4096)
def as_key(text: str) -> str:
    """As the lexicon spells it: `All-In` is `all in`."""
    return _HYPHEN.sub(" ", fold(text))


class Lexicon:
    """A list is named in small letters. A name in capitals stands for the forms of that word of a plain command."""

    def __init__(self) -> None:
        self._lists: dict[str, dict[str, Languages]] = defaultdict(dict)
        self._beginnings: set[str] = set()
        self._values: dict[tuple[str, str], str] = {}
        self._unions: dict[str, list[str]] = defaultdict(list)
        self._endings: dict[str, list[str]] = defaultdict(list)
        self.names: set[str] = set()
        for union, members in grammar_file(SHARED)["unions"].items():
            for member in members.split("|"):
                self._unions[member].append(union)
        for language, bit in spoken_languages().items():
            self._add_language(grammar_file(language), bit)
        for name in sorted({*_COMMAND_WORD.findall(str(grammar_file(SHARED))), *self._unions}):
            self._add_command_word(name)

    def _add_language(self, file: dict[str, Any], language: Languages) -> None:
        for name, listed in file["words"].items():
            self._add(name, listed, language)
        for name, values in file["values"].items():
            for value, listed in values.items():
                self._values |= {(name, phrase): value for phrase in self._add(name, listed, language)}
        for name, listed in file["endings"].items():
            self._endings[name] += phrases_of(listed)
        for sentence in (each for sentences in file["sentences"].values() for each in sentences):
            for name in _COMMAND_WORD.findall(sentence):
                self._add_command_word(name)
            for word in _OWN_WORD.findall(_BRACKETED.sub(" ", sentence.partition(" ? ")[0])):
                self._add(own_word(word), word, language)

    def _add(self, name: str, listed: str, language: Languages) -> list[str]:
        names = [name, *self._unions.get(name, ())]
        self.names.update(names)
        phrases = phrases_of(_HYPHEN.sub(" ", fold_once(listed)))
        for phrase in phrases:
            lists = self._lists[phrase]
            for each in names:
                lists[each] = lists.get(each, 0) | language
            while " " in phrase:
                phrase = phrase.rpartition(" ")[0]
                self._beginnings.add(phrase)
        return phrases

    def _add_command_word(self, name: str) -> None:
        if name.isupper() and name not in self.names:
            for language in languages():
                forms = ", ".join(forms_in(name.lower(), language))
                self._add(name, forms, spoken_languages().get(language, EVERY_LANGUAGE))

    def phrases_at(self, keys: Sequence[str], start: int) -> list[Phrase]:
        """Those that begin with this word, the shortest first."""
        found, text = [], ""
        for end in range(start + 1, len(keys) + 1):
            text = self._known_form(f"{text} {keys[end - 1]}") if text else self._known_form(keys[start])
            if text in self._lists:
                found.append(Phrase(end, text, self._lists[text]))
            if text not in self._beginnings:
                break
        return found

    def _known_form(self, key: str) -> str:
        """A verb that is not listed may be another form of one that is, as `betting` is of `bets`."""
        if key in self._lists or key in self._beginnings:
            return key
        if (bare := key.removesuffix("'s")) in self._lists or bare in self._beginnings:
            return bare
        for cut in range(SHORTEST_STEM - 1, len(key)):
            for ending in self._verb_endings.get(key[cut:], ()):
                if "action_word" in self._lists.get(form := key[:cut] + ending, ()):
                    return form
        return key

    @cached_property
    def _verb_endings(self) -> dict[str, list[str]]:
        endings: dict[str, list[str]] = defaultdict(list)
        for pair in self._endings["verbs"]:
            changed, *plain = fold(pair).split("-")
            endings[changed] += plain
        return endings

    @cached_property
    def verbs(self) -> list[str]:
        return [phrase for phrase, lists in self._lists.items() if "verb" in lists and " " not in phrase]

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        stems = defaultdict(list)
        for phrase in self._lists:
            for word in {phrase, max(phrase.split(), key=len, default="")}:
                stems[word[:SHORTEST_STEM]].append(phrase)
        return stems

    def lists_akin_to(self, key: str) -> set[str]:
        """Those that hold a word with the same stem, even behind a prefix."""
        stems = {key.removeprefix(fold(prefix)) for prefix in ("", *self._endings["prefixes"])}
        found: set[str] = set()
        for stem in (each for each in stems if len(each) >= SHORTEST_STEM):
            shared = stem[: max(SHORTEST_STEM, len(stem) - LONGEST_ENDING)]
            found.update(*(self._lists[each] for each in self._by_stem.get(stem[:SHORTEST_STEM], ()) if shared in each))
        return found

    def is_listed(self, text: str, *lists: str) -> bool:
        return not self._lists.get(as_key(text), {}).keys().isdisjoint(lists)

    def is_known(self, text: str) -> bool:
        return as_key(text) in self._lists

    def members(self, *unions: str) -> set[str]:
        return {name for name, held_by in self._unions.items() if not set(unions).isdisjoint(held_by)}

    def value(self, name: str, phrase: str) -> str | None:
        return self._values.get((name, phrase))

    def endings(self, name: str) -> list[str]:
        return self._endings[name]

    def by_list(self, language: Languages) -> dict[str, list[str]]:
        """All that a language has in each list, from which sentences can be made up."""
        found = defaultdict(list)
        for phrase, lists in self._lists.items():
            for name in (name for name, holders in lists.items() if holders & language):
                found[name].append(phrase)
        return found


@cache
def lexicon() -> Lexicon:
    return Lexicon()
