"""Lines that Enter does not run at once, because the GM may not have meant what they would do."""

from contextlib import suppress
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import TABLE_WORD
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import is_slip_for, quoted, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import commands_of
from gm_tool.core.model.draft import Actor
from gm_tool.session.session import Preview, Session


class SecondLook(NamedTuple):
    line: str
    """What goes back into the bar. The next Enter runs it."""
    reason: str
    others: tuple[str, ...] = ()
    """Whole lines that Tab puts in its place."""


def second_look(session: Session, line: str, preview: Preview | None, actor: Actor | None = None) -> SecondLook | None:
    """`preview` is the one on the screen. A fast typist's line has had none."""
    try:
        preview = preview or session.preview(line, actor=actor)
    except Refusal:
        return None
    paraphrase, omission = preview.reply.paraphrase, preview.reply.omission
    if preview.stop and not preview.is_slow and ";" in line:
        with suppress(Refusal):  # The preview stopped at a shuffle or a file, and so has not read the rest.
            paraphrase = session.rehearse(line, actor).paraphrase if len(commands_of(line)) > 1 else paraphrase
    if paraphrase and paraphrase.doubt and paraphrase.line != line:
        reason = f"{paraphrase.doubt} {_('Enter runs the line as it now stands.')}"
        return SecondLook(paraphrase.line, reason, paraphrase.others and (*paraphrase.others, paraphrase.line))
    if omission and len(preview.reply.commands) == 1:
        begun = f"{paraphrase.line if paraphrase else line.rstrip()} {omission.clause} "
        return SecondLook(begun, omission.question, tuple(begun + answer for answer in omission.answers))
    if preview.reply.commands == (TABLE_WORD,) and preview.reply.table not in session.state.tables:
        return _slip_in_table_name(session, line, actor)
    return None


def _slip_in_table_name(session: Session, line: str, actor: Actor | None) -> SecondLook | None:
    """A name in quotes is meant, and so is one of a series, such as `hall2` or `hall B`."""
    name = session.rehearse(line, actor).state.table.name
    if quoted(name) in line or name[-1].isdigit() or len(name.split()[-1]) == 1:
        return None
    names = [table.name for table in session.state.tables.values()]
    likely = [other for other in names if is_slip_for(name, other)]
    if not likely:
        return None
    reason = _("There is no table called {name}. Enter opens a new one.", name=name)
    others = tuple(f"{local(TABLE_WORD)} {typable(other)}" for other in likely)
    return SecondLook(f"{local(TABLE_WORD)} {quoted(name)}", reason, others)
