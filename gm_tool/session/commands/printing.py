"""`print`. It only reads the line, and leaves the writing to whoever can import `sheets`."""

from collections.abc import Callable
from functools import partial

from gm_tool.core.language.catalog import _, mark, or_list
from gm_tool.core.language.keywords import RULES
from gm_tool.core.language.refusal import Incomplete, Malformed
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft

PRINT = keyword("print")
LEDGER, SLIPS, STANDINGS, RECAP = keyword("ledger"), keyword("slips"), keyword("standings"), keyword("recap")
PRINTABLE = (RULES, LEDGER, SLIPS, STANDINGS, RECAP)


def print_command(write: Callable[[str, str], object]) -> Command:
    """Once the line is accepted, `write` is given what to print and the file's name, which may be empty."""

    def run(draft: Draft, words: Words) -> None:
        what = words.accept(*PRINTABLE)
        if what is None:
            choices = _("Choose from: {names}.", names=or_list(map(local, PRINTABLE)))
            raise Malformed(choices) if words else Incomplete(choices)
        file = words.rest()
        draft.end_preview(_("Enter writes the file."))
        draft.before_file()
        draft.effects.append(partial(write, what, file))

    return Command(
        PRINT,
        run,
        Topic.SESSION,
        mark("print rules | ledger | slips | standings | recap [FILE]"),
        mark("Write it as a PDF, or in the format that FILE ends in. No file is ever overwritten."),
        mark("print rules"),
        keywords=PRINTABLE,
    )
