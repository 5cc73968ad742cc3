"""Answering a file or standard input, line by line."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import click

from gm_tool.cli.output import Output, write_line
from gm_tool.core.language import _, mark
from gm_tool.core.limits import LINE, check_line_length
from gm_tool.core.refusal import Refusal, Unreadable
from gm_tool.core.text import printable
from gm_tool.core.words import is_skipped
from gm_tool.session.faults import contained
from gm_tool.session.reply import Reply
from gm_tool.storage.encodings import Doubt, check_is_text, find_encoding
from gm_tool.storage.files import read_lines, reading, user_path

encoding_option = click.option(
    "--encoding", metavar="NAME", help=mark("The script's encoding, if it is guessed wrongly.")
)


@contextmanager
def open_script(file: str | None, encoding: str | None = None) -> Iterator[Iterator[str]]:
    encoding = find_encoding(encoding) if encoding else None
    if file in (None, "-"):
        stdin = cast(io.BufferedIOBase, sys.stdin.buffer) if sys.stdin else io.BytesIO()
        yield _lines(stdin, _("standard input"), encoding)
        return
    with reading(path := user_path(str(file))):
        stream = path.open("rb")
    with stream:
        check_is_text(stream.peek(), str(path))  # Before a session is made for it.
        yield _lines(stream, str(path), encoding)


def _lines(stream: io.BufferedIOBase, name: str, encoding: str | None) -> Iterator[str]:
    def warn(doubt: Doubt) -> None:
        write_line(printable(doubt.remark_with_cure(name)), sys.stderr)

    return read_lines(stream, name, encoding, warn)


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
