"""Line numbers down the left of a text editor."""

from __future__ import annotations

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gui import theme


class LineNumbers(QWidget):
    """Hidden until `set_shown`. The line where the editor's error starts is marked."""

    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor)
        self._editor = editor
        self.setAccessibleName("Line numbers")
        self.hide()
        editor.updateRequest.connect(self._on_editor_painted)
        editor.viewport().installEventFilter(self)

    def set_shown(self, shown: bool) -> None:
        """Call it again when the text changes, since more lines may need more digits."""
        digits = max(2, len(str(self._editor.blockCount())))
        width = self._editor.fontMetrics().horizontalAdvance("9" * digits) + theme.GAP if shown else 0
        if width != self._editor.viewportMargins().left():
            self._editor.setViewportMargins(width, 0, 0, 0)
        self.setVisible(shown)
        self._place()

    def in_sight(self) -> Iterator[tuple[int, float]]:
        """Each number, with how far down it is. A line that wraps has one number."""
        editor = self._editor
        block = editor.firstVisibleBlock()
        top = editor.blockBoundingGeometry(block).translated(editor.contentOffset()).top()
        while block.isValid() and top < self.height():
            yield block.blockNumber() + 1, top
            top += editor.blockBoundingRect(block).height()
            block = block.next()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._place()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, document = theme.colours(), self._editor.document()
        wrong = {
            document.findBlock(each.cursor.selectionStart()).blockNumber() + 1
            for each in self._editor.extraSelections()
        }
        with QPainter(self) as painter:
            for number, top in self.in_sight():
                font = theme.tabular(self._editor.font())
                font.setBold(number in wrong)
                painter.setFont(font)
                painter.setPen(QColor(colours.error if number in wrong else colours.muted))
                box = QRectF(0, top, self.width() - theme.TIGHT, self.height())
                painter.drawText(box, Qt.AlignmentFlag.AlignRight, str(number))

    def _on_editor_painted(self) -> None:
        self.update()

    def _place(self) -> None:
        text, width = self._editor.viewport().geometry(), self._editor.viewportMargins().left()
        self.setGeometry(text.left() - width, text.top(), width, text.height())
