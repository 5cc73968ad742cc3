"""Answering a file or standard input, line by line."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

import click

from gm_tool.cli.output import Output, write_line
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.limits import LINE, check_line_length
from gm_tool.core.language.refusal import Refusal, Unreadable
from gm_tool.core.language.words import is_skipped
from gm_tool.session.faults import contained
from gm_tool.session.reply import Reply
from gm_tool.session.user_files import script_lines

encoding_option = click.option(
    "--encoding", metavar="NAME", help=mark("The script's encoding, if it is guessed wrongly.")
)


def open_script(file: str | None, encoding: str | None = None) -> AbstractContextManager[Iterator[str]]:
    return script_lines(file, encoding, warn=lambda remark: write_line(remark, sys.stderr))


def _check_whole(line: str) -> None:
    check_line_length(line)
    if "\ufffd" in line:
        raise Unreadable(_("A character in this line is damaged. Mend it, and save as UTF-8."))


def answer_lines(
    lines: Iterator[str],
    run: Callable[[str], Reply],
    output: Output,
    keep_going: bool,
    extras: Callable[[], dict[str, Any]] = dict,
) -> bool:
    """True if every line was accepted. `extras` gives more keys for each JSON reply."""
    all_accepted = True
    for number, line in enumerate(lines, 1):
        if len(line) <= LINE and is_skipped(line):
            continue
        try:
            with contained(line):
                _check_whole(line)
                reply = run(line)
        except Refusal as refusal:
            output.refusal(refusal, _("Line {line}: ", line=number), line=number, **extras())
            all_accepted = False
            if not keep_going:
                break
        else:
            output.reply(reply, **extras())
    return all_accepted
