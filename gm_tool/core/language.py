"""The user's language. All wording passes through here, at the moment when it is shown."""

import gettext
from collections.abc import Iterable
from functools import cache
from pathlib import Path

CATALOGS = Path(__file__).parent.parent / "locale"
ENGLISH = "en"

_current = ENGLISH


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
    return _current


def use_language(language: str) -> None:
    global _current
    _current = language


def language_name(language: str) -> str:
    # Translators: the name of your own language, in that language.
    return catalog(language).gettext(mark("English"))


def _(message: str, /, **values: object) -> str:
    # To gettext, the empty message is the catalog's header.
    text = message and catalog(_current).gettext(message)
    return text.format(**values) if values else text


def _n(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Choose the plural form for `count`, which the message may show as `{count}`."""
    return catalog(_current).ngettext(singular, plural, count).format(count=count, **values)


def _p(context: str, message: str, /, **values: object) -> str:
    """For a short message whose translation depends on where it stands."""
    return catalog(_current).pgettext(context, message).format(**values)


def mark(message: str) -> str:
    """Put a constant into the catalogs. It is translated later, by `_`."""
    return message


def and_list(items: Iterable[object]) -> str:
    *first, last = map(str, items)
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last


def or_list(items: Iterable[object]) -> str:
    *first, last = map(str, items)
    return _("{first} or {last}", first=", ".join(first), last=last) if first else last
