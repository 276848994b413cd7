"""Makes undo belong to the workbook, whichever field has the focus."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from gui.document import Document


class HistoryKeys(QObject):
    """Watches only the focused widget: a filter on the whole application would slow every event."""

    def __init__(self, window: QWidget, document: Document, keys: list[QKeySequence]) -> None:
        super().__init__(window)
        self._document, self._keys = document, keys
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._on_focus_changed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._document.end_run()
        elif isinstance(event, QKeyEvent) and QKeySequence(event.keyCombination()) in self._keys:
            # Left unaccepted, the key goes to the menu's shortcut instead of the field's own undo.
            event.ignore()
            return True
        return False

    def _on_focus_changed(self, old: QWidget | None, new: QWidget | None) -> None:
        self._document.end_run()
        if old:
            old.removeEventFilter(self)
        if new and new.window() is self.parent():
            new.installEventFilter(self)
