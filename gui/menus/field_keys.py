"""Cut, Copy, Paste and Select All, for whatever has the focus."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QWidget,
)

Key = QKeySequence.StandardKey


class FieldKeys(QObject):
    """A menu item presses its keys, so each field and table keeps its own way with them."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._before_menu: QWidget | None = None
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._on_focus_changed)

    def press(self, key: Key) -> None:
        if field := self._field():
            keys = QKeySequence(key)[0]  # type: ignore[index]
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                QApplication.sendEvent(field, QKeyEvent(kind, keys.key(), keys.keyboardModifiers()))

    def has_effect(self, key: Key) -> bool:
        field = self._field()
        if isinstance(field, QAbstractSpinBox | QComboBox):
            field = field.findChild(QLineEdit, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if isinstance(field, QLineEdit | QPlainTextEdit):
            has_selection = (
                field.hasSelectedText() if isinstance(field, QLineEdit) else field.textCursor().hasSelection()
            )
            needs_selection, changes_text = key in (Key.Cut, Key.Copy), key in (Key.Cut, Key.Paste)
            return (has_selection or not needs_selection) and not (changes_text and field.isReadOnly())
        return isinstance(field, QAbstractItemView | QLabel) and key in (Key.Copy, Key.SelectAll)

    def _field(self) -> QWidget | None:
        focused = self._window.focusWidget()
        return self._before_menu if isinstance(focused, QMenuBar | QMenu) else focused

    def _on_focus_changed(self, old: QWidget | None, new: QWidget | None) -> None:
        # The menu bar takes the focus while the keyboard works it.
        if not isinstance(new, QMenuBar | QMenu):
            self._before_menu = None
        elif not isinstance(old, QMenuBar | QMenu):
            self._before_menu = old
