"""Lets the keyboard move a splitter."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QSplitter

from gui import theme

_STEP = 24
_DIRECTIONS: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: 1,
}


class DividerKeys(QObject):
    """Tab stops at the handle between the splitter's two parts, and the arrow keys move it."""

    def __init__(self, splitter: QSplitter, name: str) -> None:
        super().__init__(splitter)
        self._splitter = splitter
        handle = splitter.handle(1)
        handle.setAccessibleName(name)
        handle.setAccessibleDescription("The arrow keys move it.")
        handle.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        handle.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _DIRECTIONS
        ):
            self._splitter.moveSplitter(self._splitter.sizes()[0] + _STEP * _DIRECTIONS[event.key()], 1)
            return True
        if event.type() == QEvent.Type.Paint and (handle := self._splitter.handle(1)).hasFocus():
            # A style sheet is not told that a handle has the focus.
            with QPainter(handle) as painter:
                painter.fillRect(handle.rect().adjusted(2, 2, -2, -2), QColor(theme.colours().accent))
            return True
        return False
