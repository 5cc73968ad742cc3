"""Brings the catalogs up to date with the source, and compiles them.

python -m tools.catalogs        every catalog in gm_tool/locale
python -m tools.catalogs de     only that one, starting it if need be
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from gm_tool.catalogue.games import rules_type_of, shipped_games
from gm_tool.core.language.catalog import CATALOGS
from gm_tool.core.language.vocabulary import CONTEXT, WORD_CATALOGS
from gm_tool.storage.presets.values import describe_keys

PACKAGE = CATALOGS.parent
HEADER = "# Model-translated: no native speaker has checked this. docs/languages.md says how to correct it."
NOTE = "# Translators:"


def _messages_in(path: Path) -> Iterator[tuple[str | None, str | tuple[str, str], list[str]]]:
    """Each one's context, text and notes. Babel's own extractor misses some calls inside f-strings."""
    source = path.read_text("utf-8")
    lines = source.splitlines()
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        above = lines[call.lineno - 2].strip()
        notes = [above.removeprefix(NOTE).strip()] if above.startswith(NOTE) else []
        match getattr(call.func, "id", None), [getattr(argument, "value", None) for argument in call.args]:
            case "_" | "mark", [str(message)]:
                yield None, message, notes
            case "_n", [str(singular), str(plural), _]:
                yield None, (singular, plural), notes
            case "_p", [str(context), str(message)]:
                yield context, message, notes
            case "keyword", [str(word)]:
                yield CONTEXT, word, notes


def _preset_words() -> Iterator[str]:
    for game in shipped_games():
        yield game
        for key, _meaning, values in describe_keys(rules_type_of(game)):
            yield from (word for word in (key, *values) if not word.isdigit())


def source_messages() -> Catalog:
    template = Catalog()
    for path in sorted(PACKAGE.rglob("*.py"), key=Path.as_posix):
        place = [(path.relative_to(PACKAGE).as_posix(), 0)]
        for context, message, notes in _messages_in(path):
            template.add(message, None, place, auto_comments=notes, context=context)
    for word in _preset_words():
        template.add(word, auto_comments=["Also a game's name, a preset's key or a value for `set`."], context=CONTEXT)
    return template


def read_catalog(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def compiled(catalog: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalog)
    return file.getvalue()


def words_of(catalog: Catalog) -> Catalog:
    words = Catalog(catalog.locale, "words", creation_date=catalog.creation_date, revision_date=catalog.revision_date)
    for message in catalog:
        if message.context == CONTEXT:
            words.add(message.id, message.string, context=CONTEXT)
    return words


def update(language: str, template: Catalog) -> None:
    path = CATALOGS / f"{language}.po"
    catalog = read_catalog(path) if path.exists() else Catalog(language, project="gm-tool", header_comment=HEADER)
    catalog.fuzzy = False
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalog, width=120, ignore_obsolete=True, include_lineno=False)
    for folder, part in ((CATALOGS, catalog), (WORD_CATALOGS, words_of(catalog))):
        (folder / f"{language}.mo").write_bytes(compiled(part))
    missing = sum(not all(each.string if each.pluralizable else [each.string]) for each in catalog if each.id)  # type: ignore[arg-type]
    print(f"{path.name}: {len(catalog)} messages, {missing} to translate")


def main(languages: list[str]) -> None:
    WORD_CATALOGS.mkdir(parents=True, exist_ok=True)
    template = source_messages()
    for language in languages or sorted(path.stem for path in CATALOGS.glob("*.po")):
        update(language, template)


if __name__ == "__main__":
    main(sys.argv[1:])
