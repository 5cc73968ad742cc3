"""Watches over an open session's save, backs it up, and lets the evening outlive it."""

import threading
import time
from contextlib import suppress
from pathlib import Path

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem
from gm_tool.session.saves.rescue import rescue, save_elsewhere
from gm_tool.session.session import Session
from gm_tool.storage.files import is_file
from gm_tool.storage.locks import Busy
from gm_tool.storage.saves.backups import EVERY_SECONDS, NEW_SHARE_WORTH_A_BACKUP, Spare
from gm_tool.storage.saves.errors import DamagedSave, as_argument
from gm_tool.storage.saves.integrity import check_holds
from gm_tool.storage.saves.journal import Entry

FIRST_BACKUP_SECONDS = 60
# A script that writes beside the screen must not keep it checking all the time.
REST_FOR_A_SECOND_OF_CHECKING = 20
# The earlier rows of a long evening reach the spare in idle moments, while nobody waits for an answer.
ROWS_COPIED_IN_A_STEP = 10


class SaveGuard:
    def __init__(self, session: Session, is_script: bool = False) -> None:
        self.session, self._is_script = session, is_script
        self.is_in_danger = False
        """Whether the save is gone or damaged, or the last step could not be written to it."""
        self.damage = ""
        """Why the save no longer holds the evening, if it does not."""
        self.last_words = ""
        """What the GM must be told once it is closed: where the evening went, if its save was lost."""
        self._has_failed = self._is_check_due = False
        self._rows_backed_up = self._rows_written_out = 0
        self._worker: threading.Thread | None = None
        self._rested_at = 0.0
        self._backup_due = time.monotonic() + (EVERY_SECONDS if is_script else FIRST_BACKUP_SECONDS)
        self._spare = Spare(session.timeline.save)
        if not is_script:
            self._spare.follow(self._last)

    @property
    def _last(self) -> Entry:
        return self.session.timeline.last

    def note_failure(self) -> None:
        self.is_in_danger = self._has_failed = True
        if self._is_script:
            self._look_after_save()

    def note_step(self) -> None:
        self.is_in_danger, self._has_failed = bool(self.damage), False
        if self._is_script:  # It has no idle moments.
            self._spare.follow(self._last)
            self._look_after_save()
        else:
            self._spare.follow(self._last, most=ROWS_COPIED_IN_A_STEP)

    def tend(self) -> bool:
        """True if the danger has begun or passed."""
        was_in_danger = self.is_in_danger
        self._spare.follow(self._last)
        if not self.damage:
            self.session.timeline.keep_snapshot()
        self._look_after_save()
        self.is_in_danger = self._has_failed or bool(self.damage) or not is_file(self.session.path)
        return self.is_in_danger != was_in_danger

    def save_as(self, target: Path | None) -> Path:
        """With no `target`, in the nearest place that takes it."""

        if target:
            save_elsewhere(self.session, self._spare, target)
        else:
            target = rescue(self.session, self._spare)
        self._rows_written_out = self._last.id
        return target

    def close(self) -> None:
        self._wait_for_worker()
        self._is_check_due |= self.session.timeline.save.was_touched()
        self._check_and_back_up(self._last, NEW_SHARE_WORTH_A_BACKUP)
        if self.damage and self._rows_written_out < self._last.id:
            self.last_words = self._write_out()
        self._spare.close()

    def _write_out(self) -> str:
        try:
            path = self.save_as(None)
        except FileProblem:
            return self.damage
        if path == self.session.path:
            return _("{file} had gone, so the whole evening was written there again.", file=path)
        return _(
            "{file} no longer holds the evening, so all of it was written to {copy}. To play on: gm-tool open {name}",
            file=self.session.path,
            copy=path,
            name=as_argument(path),
        )

    def _look_after_save(self) -> None:
        self._is_check_due |= self.session.timeline.save.was_touched()
        now = time.monotonic()
        is_backup_due = now > self._backup_due
        is_working = self._worker and self._worker.is_alive()
        if not is_working and (is_backup_due or (self._is_check_due and now > self._rested_at)):
            if is_backup_due:
                self._backup_due = now + EVERY_SECONDS
            share = NEW_SHARE_WORTH_A_BACKUP if self._is_script else 0
            self._worker = threading.Thread(target=self._work, args=(self._last, share if is_backup_due else None))
            self._worker.start()
            if self._is_script:
                self._wait_for_worker()
        if self.damage and self._rows_backed_up < self._last.id == self._spare.rows:
            # At once, for the terminal may be closed or the battery die before anyone answers the warning.
            self._rows_backed_up = self._last.id
            with suppress(FileProblem):
                self._spare.back_up()

    def _wait_for_worker(self) -> None:
        if self._worker:
            self._worker.join()

    def _work(self, last: Entry, share: float | None) -> None:
        started = time.monotonic()
        self._check_and_back_up(last, share)
        self._rested_at = time.monotonic() + (time.monotonic() - started) * REST_FOR_A_SECOND_OF_CHECKING

    def _check_and_back_up(self, last: Entry, share: float | None) -> None:
        """Each has a connection of its own. With no `share`, there is no backup."""
        if self._is_check_due:
            self._is_check_due = False
            try:
                check_holds(self.session.path, self.session.timeline.save.secret, last)
                self.damage = ""
            except Busy:
                self._is_check_due = True
            except FileProblem as problem:
                self.damage = str(problem)
        # Every step is safe in a sound save, so a backup that fails is no reason to stop play.
        with suppress(FileProblem):
            try:
                if share is not None and not self.damage:
                    self.session.back_up(share)
            except DamagedSave as damage:
                self.damage = str(damage)
