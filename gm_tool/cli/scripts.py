"""Answering a file or standard input, line by line."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from gm_tool.cli.output import Output
from gm_tool.core.language import _
from gm_tool.core.refusal import Refusal
from gm_tool.core.words import is_skipped
from gm_tool.session.reply import Reply
from gm_tool.storage.files import read_lines, reading, user_path


@contextmanager
def open_script(file: str | None) -> Iterator[Iterator[str]]:
    if file in (None, "-"):
        yield read_lines(cast(io.BufferedReader, sys.stdin.buffer), _("standard input"))
        return
    with reading(path := user_path(str(file))):
        stream = path.open("rb")
    with stream:
        yield read_lines(stream, str(path))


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
        if is_skipped(line):
            continue
        try:
            reply = run(line)
        except Refusal as refusal:
            output.refusal(refusal, _("Line {line}: ", line=number), line=number, **extras())
            all_accepted = False
            if not keep_going:
                break
        else:
            output.reply(reply, **extras())
    return all_accepted
