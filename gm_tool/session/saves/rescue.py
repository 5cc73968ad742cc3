"""Getting an evening to safety: a copy on request, a move to another disk, and recovery from damage."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem
from gm_tool.session.session import Session
from gm_tool.storage.files import is_file, writing
from gm_tool.storage.folders import is_rescue, make_folder, rescue_folder, rescue_name, rescues_of
from gm_tool.storage.saves.backups import Spare
from gm_tool.storage.saves.errors import DamagedSave, exists_already
from gm_tool.storage.saves.integrity import is_continuation
from gm_tool.storage.saves.journal import Entry
from gm_tool.storage.saves.recovery import Recovered, piece_together, recover
from gm_tool.storage.saves.salvage import Salvage
from gm_tool.storage.saves.save_file import SaveFile, copy_save


def back_up_to(session: Session, target: Path) -> Path:
    """It replaces an earlier copy of the same evening, and never any other file."""
    with writing(target):
        target = target / session.path.name if target.is_dir() else target
    copy_save(session.path, target, replace=is_file(target) and _is_earlier_copy(target, session))
    return target


def _is_earlier_copy(path: Path, session: Session) -> bool:
    if not path.samefile(session.path):
        with suppress(FileProblem), closing(SaveFile(path, read_only=True)) as copy:
            return is_continuation(session.timeline.save, copy)
    return False


def save_elsewhere(session: Session, spare: Spare, target: Path) -> None:
    """From the spare copy, which outlives the save's disk. If that has fallen behind, from whatever can be read."""
    last = session.timeline.last
    spare.follow(last, most=last.id)
    make_folder(target.parent)
    if spare.rows < last.id:
        _save_from_pieces(session, spare, target)
    elif not spare.write(target):
        raise exists_already(target)


def _save_from_pieces(session: Session, spare: Spare, target: Path) -> None:
    timeline = session.timeline
    known = {entry.id: entry for entry in (*spare.entries(), *(each.entry for each in timeline.recent), timeline.last)}
    evening = piece_together(session.path, Salvage(timeline.save.secret, known))
    if evening.rows < timeline.last.id:
        raise DamagedSave(session.path, _("The save {file} is damaged.", file=session.path))
    evening.write(target)


def rescue(session: Session, spare: Spare) -> Path:
    """Write the evening to the nearest place that takes it, under a name that finds it again."""
    *likely, last = _refuges(session.path)
    for path in likely:
        with suppress(FileProblem):
            save_elsewhere(session, spare, path)
            return path if path == session.path else _in_place_of_earlier_rescue(path, session.path)
    save_elsewhere(session, spare, last)
    return last


def _in_place_of_earlier_rescue(new: Path, save: Path) -> Path:
    """Or a bot that plays on in a damaged save would leave one copy for each line."""
    for earlier in rescues_of(save):
        if earlier != new and earlier.parent == new.parent:
            with suppress(FileProblem, OSError):
                with (
                    closing(SaveFile(new, read_only=True)) as later,
                    closing(SaveFile(earlier, read_only=True)) as copy,
                ):
                    is_outdated = is_continuation(later, copy)
                if is_outdated:
                    return new.replace(earlier)
    return new


def _refuges(save: Path) -> Iterator[Path]:
    name = rescue_name(save)
    # A folder that has gone is not made again: the stick that held it would hide the new one when it came back.
    if os.path.isdir(save.parent):  # noqa: PTH112 - Path.is_dir raises on a failing disk
        if not is_file(save):
            yield save
        elif not is_rescue(save.stem):  # Or else this folder has failed twice.
            yield save.with_name(name)
    for folder in (rescue_folder(), Path.home(), Path(tempfile.gettempdir())):
        yield folder / name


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
