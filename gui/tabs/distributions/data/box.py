"""The box that data is typed, pasted or dropped into."""

from __future__ import annotations

from PySide6.QtCore import QMimeData, QSignalBlocker, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from engine.workbook.data import DataSet

LONGEST_EDITED = 100_000
"""In characters. Laying out much more would stall the window, so longer data is only previewed."""


class DataBox(QPlainTextEdit):
    typed = Signal(str)
    replaced = Signal(str)
    """All of the text gave way to other data."""
    file_dropped = Signal(str)

    def __init__(self) -> None:
        super().__init__(
            placeholderText="Paste numbers, or drop a file here",
            tabChangesFocus=True,
            undoRedoEnabled=False,
        )
        self.setAccessibleName("Numbers")
        self._text = ""
        self.textChanged.connect(self._on_typed)

    def show_value(self, text: str) -> None:
        if text == self._text:
            return
        self._text = text
        with QSignalBlocker(self):
            self.setPlainText(text)
        if self.hasFocus():
            self.moveCursor(QTextCursor.MoveOperation.End)

    def show_lines(self, lines: int) -> None:
        self.ensurePolished()
        edges = self.contentsMargins()
        around = edges.top() + edges.bottom() + round(self.document().documentMargin()) + 1
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + around)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := [url.toLocalFile() for url in source.urls() if url.isLocalFile()]:
            self.file_dropped.emit(files[0])
            return
        pasted, cursor = source.text(), self.textCursor()
        before, after = self._around(cursor)
        # Nobody means to add their numbers to the example's.
        if self._text == DataSet().pages[0].cells.text or not (before + after).strip():
            self.replaced.emit(pasted)
        elif len(pasted) > LONGEST_EDITED:
            self.typed.emit(before + pasted + after)
        else:
            cursor.insertText(pasted)

    def _around(self, cursor: QTextCursor) -> tuple[str, str]:
        # Qt counts UTF-16 units, where Python counts characters.
        units = self.toPlainText().encode("utf-16-le", "surrogatepass")
        before, after = units[: 2 * cursor.selectionStart()], units[2 * cursor.selectionEnd() :]
        return before.decode("utf-16-le", "replace"), after.decode("utf-16-le", "replace")

    def _on_typed(self) -> None:
        if (text := self.toPlainText()) != self._text:
            self._text = text
            self.typed.emit(text)
