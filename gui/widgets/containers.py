"""Things that hold other widgets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QToolButton, QWidget

from gui import theme
from gui.widgets.choices import RemoveButton
from gui.widgets.labels import Elided, Swatch, set_look
from gui.widgets.layouts import column, row

Row = TypeVar("Row", bound=QWidget)


class Card(QFrame):
    """A box to fill through `body`. Its title may be a widget, such as a field for a name.

    More can go in `header`, between the title and the remove button: `header.insertWidget(2, …)`.
    """

    removed = Signal()

    def __init__(
        self, title: str | QWidget = "", *, colour: int | None = None, removable: bool = False
    ) -> None:
        super().__init__()
        set_look(self, "card")
        self.swatch = Swatch(colour)
        self.title = Elided(title if isinstance(title, str) else "", look="strong")
        self.remove_button = RemoveButton(
            f"Remove {title if isinstance(title, str) and title else 'this card'}"
        )
        self.remove_button.clicked.connect(self.removed)
        self._top = QWidget()
        heading = self.title if isinstance(title, str) else title
        self.header = row(self.swatch, heading, self.remove_button, on=self._top)
        self.header.setStretch(1, 1)
        self.body = column(self._top, on=self, margin=theme.MARGIN)
        self.remove_button.setVisible(removable)
        self._top.setVisible(bool(title) or removable)

    def show_colour(self, colour: int | None) -> None:
        self.swatch.show_value(colour)


class Fold(QWidget):
    """Controls that stay out of sight until asked for. Fill it through `body`."""

    edited = Signal(bool)

    def __init__(self, title: str = "More") -> None:
        super().__init__()
        self.button = QToolButton()
        self.button.setText(title)
        self.button.setAccessibleName(title)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.button.setIconSize(QSize(10, 10))
        self.button.clicked.connect(self._on_clicked)
        self.content = QWidget()
        self.body = column(on=self.content)
        column(self.button, self.content, on=self, gap=theme.TIGHT)
        self.show_value(False)

    def value(self) -> bool:
        return not self.content.isHidden()

    def show_value(self, is_open: bool) -> None:
        self.content.setVisible(is_open)
        self.button.setIcon(theme.icon("down" if is_open else "right"))

    def _on_clicked(self) -> None:
        self.show_value(not self.value())
        self.edited.emit(self.value())


class RowList(QWidget, Generic[Row]):
    """One widget for each item of a tuple.

    `make_row(index)` builds the row at a position, and that row stays at that position for life. Rows
    come and go only at the end, so none is rebuilt while it is being typed in.
    """

    def __init__(
        self,
        make_row: Callable[[int], Row],
        *,
        gap: int = theme.GAP,
        layout: Callable[[QWidget], QLayout] | None = None,
    ) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._make_row = make_row
        self._layout = layout(self) if layout else column(on=self, gap=gap)

    def show_count(self, count: int) -> list[Row]:
        while len(self.rows) > count:
            gone = self.rows.pop()
            gone.hide()
            self._layout.removeWidget(gone)
            gone.deleteLater()
        while len(self.rows) < count:
            new = self._make_row(len(self.rows))
            self.rows.append(new)
            self._layout.addWidget(new)
            new.show()
        return self.rows

    def show_value(self, items: Sequence[object]) -> None:
        """For rows that have a `show_value` of their own."""
        rows: list[Any] = self.show_count(len(items))
        for each, item in zip(rows, items, strict=True):
            each.show_value(item)


class Scroll(QScrollArea):
    """Scrolls up and down. Given `tallest`, it is only as tall as its content, up to that."""

    def __init__(self, content: QWidget, *, tallest: int | None = None) -> None:
        super().__init__()
        self._content, self._tallest = content, tallest
        set_look(content, "clear")
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if tallest:
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(content)
        content.setAutoFillBackground(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and self._tallest:
            self.setFixedHeight(max(0, min(self._tallest, self._content.heightForWidth(self.width()))))
        return super().eventFilter(watched, event)


def settle(widget: QWidget) -> QScrollArea | None:
    """Lay out now all that holds a changed widget, up to the area that scrolls it, which is returned."""
    holder: QWidget | None = widget
    while holder:
        # Each layout hears of the change only once the one inside it has.
        QCoreApplication.sendPostedEvents(holder, QEvent.Type.LayoutRequest)
        if isinstance(holder, QScrollArea):
            return holder
        holder = holder.parentWidget()
    return None


def reveal(widget: QWidget) -> None:
    """Scroll to a widget that has just been added or has just grown."""
    if area := settle(widget):
        area.ensureWidgetVisible(widget, 0, theme.GAP)
