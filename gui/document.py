"""The open workbook, its history and its file."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.workbook import Sheet, Workbook, file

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
        self.workbook = self._saved = Workbook()
        self.path: Path | None = None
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
        self._begin(Workbook(), None)

    def open(self, path: Path) -> None:
        self._begin(file.load(path), path)

    def save(self, path: Path) -> None:
        file.save(self.workbook, path)
        self._saved, self.path = self.workbook, path
        self.end_run()
        self.changed.emit()

    def _travel(self, source: deque[_Step], back: deque[_Step]) -> None:
        if source:
            step = source.pop()
            back.append(step._replace(workbook=self.workbook))
            self.workbook = step.workbook
            self.end_run()
            self.changed.emit()
            self.revisited.emit(step.sheet_name)

    def _begin(self, workbook: Workbook, path: Path | None) -> None:
        self.workbook = self._saved = workbook
        self.path = path
        self._undo.clear()
        self._redo.clear()
        self.end_run()
        self.changed.emit()
