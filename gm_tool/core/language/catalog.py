"""The user's language. All wording passes through here, at the moment when it is shown."""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

CATALOGS = Path(__file__).parents[2] / "locale"
ENGLISH = "en"

_program_language = ENGLISH
_own_language: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in CATALOGS.glob("*.mo")))


@cache
def catalog(language: str, folder: Path = CATALOGS) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    with (folder / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def current_language() -> str:
    return _own_language.get() or _program_language


def use_language(language: str) -> None:
    """For the whole program, its threads and tasks included."""
    global _program_language
    _program_language = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For one thread or task alone, such as the one that answers a phone."""
    token = _own_language.set(language)
    try:
        yield
    finally:
        _own_language.reset(token)


def language_name(language: str) -> str:
    # Translators: the name of your own language, in that language.
    return catalog(language).gettext(mark("English"))


def _(message: str, /, **values: object) -> str:
    # To gettext, the empty message is the catalog's header.
    text = message and catalog(current_language()).gettext(message)
    return text.format(**values) if values else text


def _n(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Choose the plural form for `count`, which the message may show as `{count}`."""
    return catalog(current_language()).ngettext(singular, plural, count).format(count=count, **values)


def _p(context: str, message: str, /, **values: object) -> str:
    """For a short message whose translation depends on where it stands."""
    return catalog(current_language()).pgettext(context, message).format(**values)


def mark(message: str) -> str:
    """Put a constant into the catalogs. It is translated later, by `_`."""
    return message


def and_list(items: Iterable[object]) -> str:
    *first, last = map(str, items)
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last


def or_list(items: Iterable[object]) -> str:
    *first, last = map(str, items)
    return _("{first} or {last}", first=", ".join(first), last=last) if first else last
