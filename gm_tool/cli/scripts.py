"""Answering a file or standard input, line by line."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from gm_tool.cli.output import Output
from gm_tool.core.language import _
from gm_tool.core.limits import LINE, check_line_length
from gm_tool.core.refusal import Refusal, Unreadable
from gm_tool.core.words import is_skipped
from gm_tool.session.faults import contained
from gm_tool.session.reply import Reply
from gm_tool.storage.encodings import check_is_text
from gm_tool.storage.files import read_lines, reading, user_path


@contextmanager
def open_script(file: str | None) -> Iterator[Iterator[str]]:
    if file in (None, "-"):
        stdin = cast(io.BufferedIOBase, sys.stdin.buffer) if sys.stdin else io.BytesIO()
        yield read_lines(stdin, _("standard input"))
        return
    with reading(path := user_path(str(file))):
        stream = path.open("rb")
    with stream:
        check_is_text(stream.peek(), str(path))  # Before a session is made for it.
        yield read_lines(stream, str(path))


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
