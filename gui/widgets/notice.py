"""A few words that show for a moment, such as that something was copied."""

from __future__ import annotations

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.widgets.labels import Label

_MILLISECONDS, _MILLISECONDS_A_CHARACTER = 1_500, 45


class Notice(Label):
    """Floats over the foot of another widget, and lets the mouse through."""

    def __init__(self, over: QWidget) -> None:
        super().__init__()
        self._over = over
        self.setParent(over)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def show_value(self, text: str) -> None:
        super().show_value(text)
        if text:
            metrics, room = self.fontMetrics(), self._over.rect()
            width = min(metrics.horizontalAdvance(text) + 2 * theme.WIDE + 2, room.width())
            height = metrics.height() + 2 * theme.GAP
            self.setGeometry((room.width() - width) // 2, room.height() - 2 * height, width, height)
            self.raise_()
            self._timer.start(_MILLISECONDS + _MILLISECONDS_A_CHARACTER * len(text))
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def paintEvent(self, event: QPaintEvent) -> None:
        words = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideMiddle, self.width() - theme.WIDE
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colours().text))
            painter.drawRoundedRect(self.rect(), 6, 6)
            painter.setPen(QColor(theme.colours().card))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, words)
