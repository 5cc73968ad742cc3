"""Getting an evening to safety: a copy on request, a move to another disk, and recovery from damage."""

from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem
from gm_tool.session.session import Session
from gm_tool.storage.backups import Spare
from gm_tool.storage.failures import exists_already
from gm_tool.storage.files import is_file, writing
from gm_tool.storage.journal import Entry
from gm_tool.storage.recovery import Recovered, recover
from gm_tool.storage.save_file import SaveFile, copy_save, create_save


def back_up_to(session: Session, target: Path) -> Path:
    """It replaces an earlier copy of the same evening, and never any other file."""
    with writing(target):
        target = target / session.path.name if target.is_dir() else target
    copy_save(session.path, target, replace=is_file(target) and _is_earlier_copy(target, session))
    return target


def _is_earlier_copy(path: Path, session: Session) -> bool:
    if not path.samefile(session.path):
        with suppress(FileProblem), closing(SaveFile(path, read_only=True)) as copy:
            last = copy.last()
            return copy.secret == session.timeline.save.secret and session.timeline.save.entry(last.id) == last
    return False


def save_elsewhere(session: Session, spare: Spare, target: Path) -> None:
    """From the spare copy, which outlives the save's disk; or from the save, if the spare has fallen behind."""
    last, save = session.timeline.last, session.timeline.save
    spare.follow(last, most=last.id)
    with writing(target):
        target.parent.mkdir(parents=True, exist_ok=True)
    if not (spare.write(target) if spare.rows == last.id else create_save(target, save.secret, save.entries())):
        raise exists_already(target)


def recover_session(path: Path, target: Path | None = None) -> tuple[Path, str]:
    """The new save, and what to tell the GM about it."""
    recovered = recover(path, target)
    return recovered.path, " ".join(_account_of(recovered, path))


def _account_of(recovered: Recovered, source: Path) -> Iterator[str]:
    yield _("Recovered into {file}, up to the step made at {time}.", file=recovered.path, time=time_of(recovered.last))
    if recovered.is_earlier:
        yield _("It comes from the backups of an earlier evening of this name, not from {file}.", file=source)
    if recovered.last.id == 1:
        yield _("It is empty: no step was ever made in that file, and no backup has any.")
    elif not recovered.is_whole:
        yield _("Later steps may be lost: check the log.")
    elif not recovered.others:
        yield _("Nothing seems to be missing.")
    if recovered.has_new_secret:
        yield _("The order of the cards not yet dealt was lost, so they are shuffled anew.")
    for other in recovered.others:
        yield _(
            "Another evening of this name, last played at {time}, is in {file}.",
            time=time_of(other.last),
            file=other.source,
        )


def time_of(entry: Entry) -> str:
    return f"{datetime.fromtimestamp(entry.at).astimezone():%Y-%m-%d %H:%M}"
