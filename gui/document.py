"""The open workbook, its history and its file."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.workbook import Sheet, Workbook, file
from engine.workbook.autosave import Unsaved

UNDO_STEPS = 1_000


class _Step(NamedTuple):
    label: str
    sheet_name: str
    workbook: Workbook
    """What taking the step goes to."""


class Document(QObject):
    changed = Signal()
    revisited = Signal(str)
    """Undo or redo changed the sheet of this name."""

    def __init__(self) -> None:
        super().__init__()
        self.workbook = Workbook()
        self.path: Path | None = None
        self._saved: Workbook | None = self.workbook
        """None for recovered work, which differs from whatever was saved."""
        self._digest = ""
        self._undo: deque[_Step] = deque(maxlen=UNDO_STEPS)
        self._redo: deque[_Step] = deque()
        self._run: Hashable = None

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    @property
    def is_modified(self) -> bool:
        return self.workbook != self._saved

    @property
    def unsaved(self) -> Unsaved | None:
        return Unsaved(self.workbook, self.path, self._digest) if self.is_modified else None

    @property
    def undo_label(self) -> str | None:
        return self._undo[-1].label if self._undo else None

    @property
    def redo_label(self) -> str | None:
        return self._redo[-1].label if self._redo else None

    def edit(self, label: str, sheet_name: str, sheet: Sheet, merge: Hashable = None) -> None:
        """Edits in a row with the same `merge` key, such as one drag or a run of typing, undo as one."""
        if sheet == getattr(self.workbook, sheet_name):
            return
        run = None if merge is None else (sheet_name, merge)
        if run is None or run != self._run:
            self._undo.append(_Step(label, sheet_name, self.workbook))
        self._run = run
        self._redo.clear()
        self.workbook = replace(self.workbook, **{sheet_name: sheet})
        if self.workbook == self._undo[-1].workbook:
            # The run came back to where it began, so there is nothing to undo.
            self._undo.pop()
            self.end_run()
        self.changed.emit()

    def end_run(self) -> None:
        """The next edit is an undo step of its own."""
        self._run = None

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def new(self) -> None:
        self._begin(Workbook(), None, "")

    def open(self, stored: file.Stored) -> None:
        self._begin(*stored)

    def recover(self, unsaved: Unsaved) -> None:
        self._begin(*unsaved, is_saved=False)

    def save(self, path: Path) -> None:
        self._saved, self.path, self._digest = file.save(self.workbook, path)
        self.end_run()
        self.changed.emit()

    def is_stored_at(self, path: Path) -> bool:
        return self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)

    def has_changed_on_disk(self) -> bool:
        return self.path is not None and file.has_changed(self.path, self._digest)

    def _travel(self, source: deque[_Step], back: deque[_Step]) -> None:
        if source:
            step = source.pop()
            back.append(step._replace(workbook=self.workbook))
            self.workbook = step.workbook
            self.end_run()
            self.changed.emit()
            self.revisited.emit(step.sheet_name)

    def _begin(self, workbook: Workbook, path: Path | None, digest: str, *, is_saved: bool = True) -> None:
        self.workbook, self.path, self._digest = workbook, path, digest
        self._saved = workbook if is_saved else None
        self._undo.clear()
        self._redo.clear()
        self.end_run()
        self.changed.emit()
