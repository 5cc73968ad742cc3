"""The words of the command language. Every language's forms are accepted at all times."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from gettext import NullTranslations

from gm_tool.core.language.catalog import CATALOGS, catalog, current_language, languages
from gm_tool.core.language.text import fold, fold_once

CONTEXT = "word"
WORD_CATALOGS = CATALOGS / "words"
"""Each catalog's words are compiled apart too, so that reading a command does not load every language whole."""
RUSSIAN_LAYOUT = str.maketrans("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")


def keyword(word: str) -> str:
    """Put a word into the catalogs, where its translation lists its forms, separated by commas."""
    return word


@cache
def _words(language: str) -> NullTranslations:
    return catalog(language, WORD_CATALOGS) if (WORD_CATALOGS / f"{language}.mo").exists() else catalog(language)


def forms_in(word: str, language: str) -> list[str]:
    return [form.strip() for form in _words(language).pgettext(CONTEXT, word).split(",")]


@cache
def spellings(word: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(form for language in languages() for form in forms_in(word, language)))


@cache
def folded_spellings(word: str) -> str:
    """One string, with a line end on both sides of each form. As sets of strings, the forms would take 2 MB."""
    forms = "\n".join(form for language in languages() for form in forms_in(word, language))
    return fold_once(f"\n{forms}\n")


def means(typed: str, word: str) -> bool:
    return "\n" not in typed and f"\n{fold(typed)}\n" in folded_spellings(word)


def in_english(typed: str, words: Iterable[str]) -> str:
    """The one of these words that `typed` is a form of, or else `typed` itself."""
    return next((word for word in words if means(typed, word)), typed)


def local(word: str) -> str:
    """The form to show in the user's language."""
    return forms_in(word, current_language())[0]


def forms_to_suggest(word: str, typed: str) -> list[str]:
    """Those of the user's language or, if `typed` is in another alphabet, those in that alphabet, English first."""
    for language in (current_language(), *languages()):
        forms = forms_in(word, language)
        if _alphabet(forms[0]) == _alphabet(typed):
            return forms
    return forms_in(word, current_language())


def _alphabet(text: str) -> str:
    return next((unicodedata.name(letter, "?").split()[0] for letter in text if letter.isalpha()), "")


def local_parts(name: str, mark: str) -> str:
    """For a name of several words, such as `pressure.colour` or `sabacc-chips`."""
    return mark.join(map(local, name.split(mark)))


def on_latin_layout(typed: str) -> str:
    """What the same keys give once the keyboard is switched from Russian."""
    return typed.lower().translate(RUSSIAN_LAYOUT)
