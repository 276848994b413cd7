"""What the roll and event controls share: compact fields, and a frame for controls that follow a text."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QSpinBox, QToolButton, QWidget

from engine.forms.faces import LARGEST, Value, stepped
from engine.forms.roll_reading import parses
from gui import theme
from gui.widgets.choices import Combo
from gui.widgets.commas import drop_note, read_commas
from gui.widgets.fields import WholeField
from gui.widgets.labels import Hint
from gui.widgets.layouts import Part, column, row

_MOST_DIGITS, _ARROWS_WIDTH = 9, 32


def line(*parts: Part, on: QWidget | None = None) -> QHBoxLayout:
    return row(*parts, on=on, gap=theme.TIGHT)


def _width_for_text(field: QSpinBox) -> int:
    """A number that is cut short reads as another number, so a field grows with its text."""
    measure = field.fontMetrics().horizontalAdvance
    return min(max(measure(field.cleanText()), measure("0000")), measure("0" * _MOST_DIGITS)) + _ARROWS_WIDTH


class _CompactWholeField(WholeField):
    def __init__(self, name: str, least: int) -> None:
        super().__init__(name, least, LARGEST)
        self.setToolTip(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.lineEdit().textChanged.connect(self.updateGeometry)
        self.valueChanged.connect(self.updateGeometry)

    def show_value(self, value: int) -> None:
        super().show_value(value)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(_width_for_text(self), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


def whole_field(name: str, least: int = -LARGEST) -> WholeField:
    return _CompactWholeField(name, least)


def small_button(text: str, name: str) -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setAccessibleName(name)
    button.setToolTip(name)
    return button


class SteppedField(QSpinBox):
    """A spin box of text, so that it has arrows and still takes `2.5`, `30%` and `1/3`."""

    edited = Signal(str)
    _shown = _stored = ""

    def __init__(self, name: str, tip: str, *, least: int = -LARGEST) -> None:
        super().__init__()
        self._least = least
        self.setAccessibleName(name)
        self.setToolTip(tip)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.lineEdit().textEdited.connect(self._on_typed)

    def grow_from(self, width: int) -> None:
        """Keep to this width, unless the text needs more."""
        self.setFixedWidth(width)
        self.lineEdit().textChanged.connect(lambda: self.setFixedWidth(max(width, _width_for_text(self))))

    def text(self) -> str:
        """With a point, where a decimal comma was typed."""
        return self._stored

    def show_value(self, text: str) -> None:
        if text != self._stored:
            self._shown = self._stored = text
            drop_note(self)
            self.lineEdit().setText(text)

    def textFromValue(self, value: int) -> str:
        return self._shown

    def valueFromText(self, text: str) -> int:
        return 0

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Acceptable, text, position

    def stepEnabled(self) -> QSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        self.show_value(stepped(self._stored, steps, self._least))
        self.edited.emit(self._stored)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def _on_typed(self, text: str) -> None:
        self._shown, self._stored = text, read_commas(self, text)
        self.edited.emit(self._stored)


class FaceField(QWidget):
    """A whole number, or one of a die's symbols."""

    edited = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self._number, self._symbol = whole_field(name), Combo(name)
        self._symbol.setMaximumWidth(140)
        line(self._number, self._symbol, on=self)
        self._symbol.hide()
        self._number.edited.connect(self.edited)
        self._symbol.edited.connect(self.edited)

    def value(self) -> Value:
        return self._number.value() if self._symbol.isHidden() else self._symbol.value()

    def show_value(self, value: Value, symbols: tuple[str, ...] = ()) -> None:
        if isinstance(value, str):
            self._symbol.show_options({symbol: symbol or "(blank)" for symbol in (*symbols, value)})
            self._symbol.show_value(value)
        else:
            self._number.show_value(value)
        self._number.setHidden(isinstance(value, str))
        self._symbol.setVisible(isinstance(value, str))


class TextControls(QWidget):
    """Controls that write a text and follow it. The owner shows the text itself."""

    edited = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._text: str | None = None
        self._controls, self._beyond = QWidget(), QWidget()
        self.body = column(on=self._controls, gap=theme.TIGHT)
        restart = small_button("Start over", "Replace the text with one that the controls can show")
        restart.clicked.connect(lambda: self.write(self.starting_text()))
        line(Hint("The controls cannot show this text.", wrap=False), None, restart, on=self._beyond)
        column(self._controls, self._beyond, on=self, gap=0)
        self._beyond.hide()

    def starting_text(self) -> str:
        raise NotImplementedError

    def read(self, text: str) -> bool:
        """Set the controls from the text, if they can show all of it."""
        raise NotImplementedError

    def show_text(self, text: str) -> None:
        """Half-typed text leaves the controls in place but off, so that the editor under them stays put."""
        if text == self._text:
            return
        self._text, shown = text, self.read(text)
        if shown or parses(text):
            self._controls.setVisible(shown)
            self._beyond.setHidden(shown)
        self._controls.setEnabled(shown or not text.strip())

    def write(self, text: str, *, shown: bool = False) -> None:
        """`shown` says that the controls already stand for the text, with any values that it leaves out."""
        if shown:
            self._text = text
        self.show_text(text)
        self.edited.emit(text)
