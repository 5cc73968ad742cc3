"""Lines that Enter does not run at once, because the GM may not have meant what they would do."""

from contextlib import suppress
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Refusal
from gm_tool.session.session import Preview, Session


class SecondLook(NamedTuple):
    line: str
    """What goes back into the bar. The next Enter runs it."""
    reason: str
    others: tuple[str, ...] = ()
    """Whole lines that Tab puts in its place."""


def second_look(session: Session, line: str, preview: Preview | None) -> SecondLook | None:
    """`preview` is the one on the screen. A fast typist's line has had none."""
    try:
        preview = preview or session.preview(line)
    except Refusal:
        return None
    paraphrase, omission = preview.reply.paraphrase, preview.reply.omission
    if preview.stop and not preview.is_slow and ";" in line:
        with suppress(Refusal):  # The preview stopped at a shuffle or a file, and so has not read the rest.
            paraphrase = session.rehearse(line).paraphrase
    if paraphrase and paraphrase.doubt and paraphrase.line != line:
        reason = f"{paraphrase.doubt} {_('Enter runs the line as it now stands.')}"
        return SecondLook(paraphrase.line, reason, paraphrase.others and (*paraphrase.others, paraphrase.line))
    if omission and len(preview.reply.commands) == 1:
        begun = f"{paraphrase.line if paraphrase else line.rstrip()} {omission.clause} "
        return SecondLook(begun, omission.question, tuple(begun + answer for answer in omission.answers))
    return None
