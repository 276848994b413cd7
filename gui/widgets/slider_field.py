"""A number to drag or to type."""

from __future__ import annotations

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from engine.core.errors import Place
from engine.forms.numbers import position_of, text_at
from gui.widgets.fields import NumberText
from gui.widgets.labels import ErrorLabel
from gui.widgets.layouts import column, row

_FIELD_WIDTH = 84
_MOST_NOTCHES = 1_000_000


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class SliderField(QWidget):
    """The text is the value, and may be `1/6`, `35%` or beyond the slider's ends. The slider follows it."""

    edited = Signal(str)

    def __init__(self, name: str, low: float = 0, high: float = 1, step: float = 0.01) -> None:
        super().__init__()
        self.field = NumberText(name, width=_FIELD_WIDTH)
        self.editor = self.field.editor
        self.editor.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.message = ErrorLabel()
        line = row(self.slider, self.field)
        line.setStretch(0, 1)
        column(line, self.message, on=self, gap=2)
        self.setFocusProxy(self.editor)
        self.show_name(name)
        self._scale = (low, high, step)
        self.show_range(low, high, step)
        self.field.edited.connect(self._on_typed)
        self.slider.valueChanged.connect(self._on_slid)

    def value(self) -> str:
        return self.field.value()

    def show_name(self, name: str) -> None:
        self.editor.setAccessibleName(name)
        self.slider.setAccessibleName(f"{name} slider")

    def show_range(self, low: float, high: float, step: float) -> None:
        """Ignored during a drag, where it would move the slider from under the pointer."""
        if not self.slider.isSliderDown():
            self._scale = (low, high, step)
            notches = round(min((high - low) / step, _MOST_NOTCHES))
            with QSignalBlocker(self.slider):
                self.slider.setRange(0, notches)
                self.slider.setPageStep(max(1, notches // 10))
            self._follow_text()

    def show_value(self, text: str) -> None:
        self.field.show_value(text)
        self._follow_text()

    def show_error(self, message: str, place: Place | None = None) -> None:
        """An empty message clears the error."""
        self.message.show_value(message)
        self.field.mark_invalid(bool(message))

    def _follow_text(self) -> None:
        low, high, _ = self._scale
        position = position_of(self.value())
        if position is not None and high > low and not self.slider.isSliderDown():
            share = (min(max(position, low), high) - low) / (high - low)
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(share * self.slider.maximum()))

    def _on_typed(self, text: str) -> None:
        self._follow_text()
        self.edited.emit(text)

    def _on_slid(self, notch: int) -> None:
        low, high, step = self._scale
        position = low + (high - low) * notch / max(1, self.slider.maximum())
        text = text_at(position, step, percent=self.value().rstrip().endswith("%"))
        self.field.show_value(text)
        self.edited.emit(text)
