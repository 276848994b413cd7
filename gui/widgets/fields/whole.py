"""A field for a whole number, which judges its own text."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from engine.core.errors import InputError
from engine.forms.numbers import whole_number
from gui.widgets.commas import comma_is_decimal
from gui.widgets.fields.echo import Echo
from gui.widgets.labels import ErrorLabel, set_look
from gui.widgets.layouts import insert_under


class FieldPanel(QWidget):
    """Knows when a `WholeField` somewhere inside it holds text that stands for no value."""

    problem_changed = Signal()

    def problem(self) -> str:
        return next((f.problem for f in self.findChildren(WholeField) if f.problem and f.isVisible()), "")

    def drop_bad_text(self) -> None:
        for field in self.findChildren(WholeField):
            field.drop_bad_text()


class WholeField(QSpinBox):
    """A whole number, with arrows. `least_text`, such as "any", stands for the lowest value, as does no text.

    A plain spin box drops the keys it dislikes, so that 7.5 becomes 75. This one takes every key. While its
    text is no whole number in range, it keeps its last value and shows `problem` under its row.
    """

    edited = Signal(int)
    problem = _least_text = _bad_text = ""
    _value_under_bad_text: int | None = None

    def __init__(self, name: str, low: int = 0, high: int = 9_999, *, least_text: str = "") -> None:
        super().__init__()
        self._echo, self._least_text = Echo(), least_text
        self._message: ErrorLabel | None = None
        self._is_blamed = False
        self.setAccessibleName(name)
        self.setRange(low, high)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.lineEdit().textEdited.connect(self._on_typed)
        self.valueChanged.connect(self._on_changed)

    def show_value(self, value: int) -> None:
        """A value beyond the range widens it: a field must not show one number and mean another."""
        value = max(-(2**31), min(2**31 - 1, value))
        if not self._echo.expected and value != self.value():
            with QSignalBlocker(self):
                self.setRange(min(self.minimum(), value), max(self.maximum(), value))
                self.setValue(value)
            self.drop_bad_text()

    def show_range(self, low: int, high: int) -> None:
        with QSignalBlocker(self):
            self.setRange(low, high)

    def mark_invalid(self, invalid: bool) -> None:
        self._is_blamed = invalid
        set_look(self, "invalid" if invalid or self.problem else "")

    def drop_bad_text(self) -> None:
        if self.problem:
            self._value_under_bad_text = None
            self.lineEdit().setText(self.textFromValue(self.value()) + self.suffix())
            self._set_problem("")

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Acceptable, text, position

    def valueFromText(self, text: str) -> int:
        try:
            return self._read(text)
        except InputError:
            return self.value()

    def textFromValue(self, value: int) -> str:
        if value == self._value_under_bad_text:
            return self._bad_text
        if self._least_text and value == self.minimum():
            return self._least_text
        if self.isGroupSeparatorShown():
            return f"{value:,}".replace(",", " " if comma_is_decimal() else ",")
        return str(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if self.problem and event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._set_problem(self.problem)
        elif self.problem and event.type() == QEvent.Type.EnabledChange:
            # A field that is switched off could never be put right.
            self.drop_bad_text()
        return handled

    def _read(self, text: str) -> int:
        text = text.removesuffix(self.suffix())
        if self._least_text and text.strip().lower() in ("", self._least_text):
            return self.minimum()
        least = self.minimum() + bool(self._least_text)
        return whole_number(
            text, self.accessibleName(), least, self.maximum(), comma_is_decimal=comma_is_decimal()
        )

    def _on_typed(self, text: str) -> None:
        try:
            self._read(text)
        except InputError as error:
            self._bad_text, self._value_under_bad_text = text.removesuffix(self.suffix()), self.value()
            self._set_problem(error.message)
        else:
            self._value_under_bad_text = None
            if self.problem:
                self._set_problem("")

    def _set_problem(self, problem: str) -> None:
        self.problem = problem
        self.mark_invalid(self._is_blamed)
        self.setAccessibleDescription(problem)
        if self._message is None:
            self._message = ErrorLabel()
            self.destroyed.connect(self._message.deleteLater)
            insert_under(self, self._message)
        self._message.show_value(problem if self.isVisible() else "")
        panel = self.parentWidget()
        while panel and not isinstance(panel, FieldPanel):
            panel = panel.parentWidget()
        if isinstance(panel, FieldPanel):
            panel.problem_changed.emit()

    def _on_changed(self, value: int) -> None:
        if value == self._value_under_bad_text:
            # Enter reports the value again, changed or not.
            return
        self.drop_bad_text()
        with self._echo.expecting():
            self.edited.emit(value)
