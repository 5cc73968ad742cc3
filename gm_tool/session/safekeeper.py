"""Backs an open session up as it goes, so that it can outlive its own disk."""

import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from gm_tool.core.refusal import FileProblem
from gm_tool.session.rescue import save_elsewhere
from gm_tool.session.session import Session
from gm_tool.storage.backups import EVERY_SECONDS, NEW_SHARE_WORTH_A_BACKUP, Spare
from gm_tool.storage.files import is_file
from gm_tool.storage.folders import SAVE_SUFFIX, data_folder
from gm_tool.storage.save_file import DamagedSave

FIRST_BACKUP_SECONDS = 60


class Safekeeper:
    def __init__(self, session: Session, is_script: bool = False) -> None:
        self.session = session
        self.is_in_danger = False
        """Whether the save is gone or damaged, or the last step could not be written to it."""
        self.damage = ""
        """What a backup found wrong with the save."""
        self._has_failed, self._is_script = False, is_script
        self._spare = Spare(session.timeline.save)
        self._follow()
        self._backup_due = time.monotonic() + (EVERY_SECONDS if is_script else FIRST_BACKUP_SECONDS)

    def note_failure(self) -> None:
        self.is_in_danger = self._has_failed = True

    def note_step(self) -> None:
        self.is_in_danger, self._has_failed = bool(self.damage), False
        self._follow(most=1)
        self._back_up_if_due()

    def tend(self) -> bool:
        """True if the danger has begun or passed."""
        was_in_danger = self.is_in_danger
        self.is_in_danger = self._has_failed or bool(self.damage) or not is_file(self.session.path)
        self._follow()
        self.session.timeline.keep_snapshot()
        self._back_up_if_due()
        return self.is_in_danger != was_in_danger

    def _follow(self, most: int = 500) -> None:
        """A script keeps no spare copy: it is told at once if a step fails, and can be run again."""
        if not self._is_script:
            self._spare.follow(self.session.timeline.last, most)

    def _back_up_if_due(self) -> None:
        if time.monotonic() <= self._backup_due:
            return
        self._backup_due = time.monotonic() + EVERY_SECONDS
        if self._is_script:
            self._back_up(NEW_SHARE_WORTH_A_BACKUP)
        else:
            threading.Thread(target=self._back_up).start()

    def save_as(self, target: Path | None) -> Path:
        """With no `target`, in the first of the usual folders that takes it."""
        name = f"{self.session.path.stem}-{time.strftime('%H%M%S')}{SAVE_SUFFIX}"
        folders = (data_folder() / "saves", Path.home(), Path(tempfile.gettempdir()))
        *likely, last = [target] if target else [folder / name for folder in folders]
        for path in likely:
            with suppress(FileProblem):
                save_elsewhere(self.session, self._spare, path)
                return path
        save_elsewhere(self.session, self._spare, last)
        return last

    def close(self) -> None:
        self._back_up(NEW_SHARE_WORTH_A_BACKUP)
        self._spare.close()

    def _back_up(self, share: float = 0) -> None:
        # Every step is safe in the save itself; a backup that fails is no reason to stop play.
        with suppress(FileProblem):
            try:
                self.session.back_up(share)
            except DamagedSave as damage:
                self.damage = str(damage)
