"""Reads decimal commas for a field, and says how where there is doubt."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QLocale, QObject
from PySide6.QtWidgets import QWidget

from engine.forms.commas import with_points
from gui.widgets.labels import Hint
from gui.widgets.layouts import insert_under


def comma_is_decimal() -> bool:
    return QLocale().decimalPoint() == ","


def read_commas(field: QWidget, typed: str) -> str:
    """The text to store for what was typed in the field. Any note on it shows under the field's row."""
    text, note = with_points(typed, comma_is_decimal=comma_is_decimal())
    if shown := field.findChild(_Note) or (_Note(field) if note else None):
        shown.show_value(note)
    return text


def drop_note(field: QWidget) -> None:
    if note := field.findChild(_Note):
        note.show_value("")


class _Note(QObject):
    def __init__(self, field: QWidget) -> None:
        super().__init__(field)
        self._label = Hint()
        insert_under(field, self._label)
        field.destroyed.connect(self._label.deleteLater)
        field.installEventFilter(self)

    def show_value(self, note: str) -> None:
        self._label.show_value(note)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._label.show_value(self._label.text())
        elif event.type() == QEvent.Type.Hide:
            self._label.hide()
        return False
