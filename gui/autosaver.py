"""Keeps a copy of unsaved work on disk, in a folder that only this window may touch while it lives."""

from __future__ import annotations

import gc
import os
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from engine.core.errors import InputError
from engine.workbook import autosave
from engine.workbook.autosave import Unsaved
from gui.document import Document
from gui.folders import state_folder

DELAY_MILLISECONDS = 1_000
"""From the first edit that is not on disk. Later ones do not put it off, so steady typing is saved too."""
_RETRY_MILLISECONDS = 10_000
_SLOT_NAME = re.compile("[0-9a-f]{16}")
"""The home folder is the user's to choose, so it may hold other things, which must not be tidied away."""
_UNTRACEABLE_LOCK_MILLISECONDS = 60_000


class Slot:
    """One window's folder, and the lock that shows whether that window still runs."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = QLockFile(f"{folder}.lock")
        # A lock is stale once its process has gone. One that is damaged, or names another computer, is
        # judged by its age, and even then the system's own lock keeps it for a window that still runs.
        self._lock.setStaleLockTime(_UNTRACEABLE_LOCK_MILLISECONDS)

    @staticmethod
    def unused() -> Slot:
        return Slot(_slots_folder() / os.urandom(8).hex())

    @staticmethod
    def abandoned() -> Iterator[Slot]:
        """Those with work that no running window holds, the newest first. Each comes locked."""
        times = {}
        with suppress(OSError):
            names = {path.stem for path in _slots_folder().iterdir()}
            for folder in map(_slots_folder().joinpath, filter(_SLOT_NAME.fullmatch, names)):
                with suppress(OSError):
                    times[folder] = autosave.written_at(folder) or 0.0
        for folder in sorted(times, key=times.__getitem__, reverse=True):
            if (slot := Slot(folder)).take():
                if autosave.written_at(folder) is None:
                    slot.discard()
                else:
                    yield slot

    def take(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def leave(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        autosave.erase(self.folder)
        self.leave()

    def write(self, unsaved: Unsaved) -> None:
        try:
            self.folder.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not self.take():
                raise InputError("Its folder is full or read-only.")
            self.folder.mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(f"Its folder cannot be made: {(error.strerror or '').lower()}.") from error
        autosave.write(self.folder, unsaved)


class Autosaver(QObject):
    """Idle until it is started. A thread does the writing, so a slow disk never holds up a key."""

    failed = Signal(str)
    """With the reason. Once, until an autosave has worked again."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self._slot: Slot | None = None
        self._written: Unsaved | None = None
        self._thread: threading.Thread | None = None
        self._problem = self._reported = ""
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save_in_background)
        document.changed.connect(self._schedule)

    def start(self) -> None:
        self._slot = self._slot or Slot.unused()
        self._schedule()

    def stop(self) -> None:
        """The work has been saved or given up, so its copy goes."""
        self._timer.stop()
        self._wait()
        if self._slot:
            self._slot.discard()
        self._slot = self._written = None

    def adopt(self, slot: Slot, unsaved: Unsaved) -> None:
        """Recovered work stays in its folder, so that there is no moment at which it is not on disk."""
        self.stop()
        self._slot, self._written = slot, unsaved
        self.document.recover(unsaved)

    def save_now(self) -> bool:
        """Whether the work is now on disk."""
        self._wait()
        if self._slot:
            self._write(self._slot, self.document.unsaved)
        return self._slot is not None and not self._problem

    def _schedule(self) -> None:
        if self._slot and not self._timer.isActive():
            self._timer.start(_RETRY_MILLISECONDS if self._reported else DELAY_MILLISECONDS)

    def _save_in_background(self) -> None:
        if self._thread and self._thread.is_alive():
            self._schedule()
            return
        if self._problem and not self._reported:
            self.failed.emit(self._problem)
        self._reported = self._problem
        if self._slot and (unsaved := self.document.unsaved) != self._written:
            self._thread = threading.Thread(
                target=self._write_aside, args=(self._slot, unsaved), name="autosave"
            )
            self._thread.start()
            # To learn how it went, and to try again if it failed.
            self._schedule()

    def _write_aside(self, slot: Slot, unsaved: Unsaved | None) -> None:
        # The collector runs on whichever thread sets it off, and Qt's objects must die on their own.
        gc.disable()
        try:
            self._write(slot, unsaved)
        finally:
            gc.enable()

    def _write(self, slot: Slot, unsaved: Unsaved | None) -> None:
        try:
            if unsaved is None:
                slot.discard()
            else:
                slot.write(unsaved)
        except InputError as error:
            self._problem = error.message
        else:
            self._written, self._problem = unsaved, ""

    def _wait(self) -> None:
        if self._thread:
            self._thread.join()


def _slots_folder() -> Path:
    return state_folder() / "recovery"
