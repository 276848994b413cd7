"""Labels that never read their text as HTML."""

from __future__ import annotations

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from gui import theme


def set_look(widget: QWidget, look: str) -> None:
    """Choose among the looks in resources/style.qss."""
    if (widget.property("look") or "") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.update()


def plain_tip(text: str) -> str:
    """Text for a tooltip, which has no plain mode."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


class Label(QLabel):
    def __init__(self, text: str = "", *, look: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        if wrap:
            # One long word must not widen the whole panel.
            self.setMinimumWidth(1)
        self.setText(text)
        set_look(self, look)

    def show_value(self, text: str) -> None:
        """Show the text, or take no room if there is none."""
        self.setText(text)
        # Showing a label that has no parent yet would open a window.
        if not text or self.parentWidget():
            self.setVisible(bool(text))

    def selectable(self) -> Label:
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        return self

    def copyable(self) -> Label:
        """For text that is there to be copied: Tab stops at it, and the keys select it."""
        flag = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flag.TextSelectableByMouse | flag.TextSelectableByKeyboard)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setProperty("keyboard", True)
        return self


class Heading(Label):
    def __init__(self, text: str = "") -> None:
        super().__init__(text, look="strong")


class Hint(Label):
    """Quiet text that explains something."""

    def __init__(self, text: str = "", *, wrap: bool = True) -> None:
        super().__init__(text, look="hint", wrap=wrap)


class ErrorLabel(Label):
    """Hidden until `show_value` gives it a message."""

    def __init__(self) -> None:
        super().__init__(look="error", wrap=True)
        self.hide()


class Elided(Label):
    """One line that ends in … when it is short of room. Its tooltip has it all."""

    def __init__(self, text: str = "", *, look: str = "", widest: int = 10_000) -> None:
        super().__init__(text, look=look)
        self._widest = widest

    def setText(self, text: str) -> None:
        super().setText(text.replace("\n", " "))
        self.setToolTip(plain_tip(text))

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        return QSize(min(size.width() + 2, self._widest), size.height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(40, 1_000))

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


class Swatch(QWidget):
    """A dot in the colour of one of the plot's series."""

    def __init__(self, colour: int | None = None) -> None:
        super().__init__()
        self.setFixedSize(10, 10)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.show_value(colour)

    def show_value(self, colour: int | None) -> None:
        self.colour = colour
        if colour is None or self.parentWidget():
            self.setVisible(colour is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.series_colour(self.colour or 0))
            painter.drawEllipse(self.rect())
