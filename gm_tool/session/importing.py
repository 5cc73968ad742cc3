"""The `import` command. What reads the file is loaded only when it is given."""

from gm_tool.core.command import Command, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.language import _, mark
from gm_tool.core.text import quoted
from gm_tool.core.vocabulary import keyword, local
from gm_tool.core.words import Words
from gm_tool.storage.encodings import find_encoding
from gm_tool.storage.files import is_file, user_path

IMPORT = keyword("import")
ENCODING = keyword("encoding")


def import_cast(draft: Draft, words: Words) -> None:
    whole = Words(words.line, words.left).text(_("a file"))
    draft.before_file()
    from gm_tool.session.cast_import import take_in

    encoding = None if is_file(user_path(whole)) else _take_encoding(words)
    path = user_path(words.text(_("a file")))
    take_in(draft, path, encoding, again=f"{local(IMPORT)} {quoted(str(path))} {local(ENCODING)}")


def _take_encoding(words: Words) -> str | None:
    """From the end of the line. Its name may be two words, as `Mac Roman` is."""
    for place in range(len(words.left) - 1, max(len(words.left) - 4, 0), -1):
        if words.left[place].means(ENCODING):
            named = Words(words.line, words.left[place + 1 :])
            del words.left[place:]
            return find_encoding(named.text(_("the encoding, such as windows-1251")))
    return None


COMMANDS = (
    Command(
        IMPORT,
        import_cast,
        Topic.PEOPLE,
        mark("import FILE [encoding NAME]"),
        mark("Add or update characters from a CSV, .xlsx or .ods file with names, chips if you like, and stats."),
        mark("import cast.csv"),
    ),
)
