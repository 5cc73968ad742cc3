"""A session that stays open for hours: backed up as it goes, and able to outlive its own disk."""

import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from gm_tool.core.refusal import FileProblem
from gm_tool.session.reply import Reply
from gm_tool.session.rescue import save_elsewhere
from gm_tool.session.session import NotSaved, Session
from gm_tool.storage.backups import EVERY_SECONDS, NEW_SHARE_WORTH_A_BACKUP, Spare
from gm_tool.storage.files import is_file
from gm_tool.storage.folders import SAVE_SUFFIX, data_folder
from gm_tool.storage.save_file import DamagedSave

FIRST_BACKUP_SECONDS = 60


class Evening:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.is_in_danger = False
        """Whether the save is gone or damaged, or the last step could not be written to it."""
        self._has_failed = self._is_damaged = False
        self._spare = Spare(session.timeline.save)
        self._spare.follow(session.timeline.last)
        self._backup_due = time.monotonic() + FIRST_BACKUP_SECONDS

    def run(self, line: str) -> Reply:
        before = self.session.timeline.last
        try:
            reply = self.session.run(line)
        except NotSaved:
            self.is_in_danger = self._has_failed = True
            raise
        if self.session.timeline.last != before:
            self.is_in_danger, self._has_failed = self._is_damaged, False
            self._spare.follow(self.session.timeline.last, most=1)
        return reply

    def tend(self) -> bool:
        """The chores for an idle moment. True if there is something new to show."""
        has_moved, was_in_danger = self.session.poll(), self.is_in_danger
        self.is_in_danger = self._has_failed or self._is_damaged or not is_file(self.session.path)
        self._spare.follow(self.session.timeline.last)
        self.session.timeline.keep_snapshot()
        if time.monotonic() > self._backup_due:
            self._backup_due = time.monotonic() + EVERY_SECONDS
            threading.Thread(target=self._back_up).start()
        return has_moved or self.is_in_danger != was_in_danger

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
        self.session.close()

    def _back_up(self, share: float = 0) -> None:
        # Every step is safe in the save itself; a backup that fails is no reason to stop play.
        with suppress(FileProblem):
            try:
                self.session.back_up(share)
            except DamagedSave:
                self._is_damaged = True
