"""Pictures that stand in the plot's place, for answers that no chart can show."""

from __future__ import annotations

from typing import Any, ClassVar

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSplitter, QWidget

from engine.display import Answer
from engine.pictures import Illustrated
from gui import theme
from gui.widgets.layouts import column


class Sketch(QWidget):
    """Draws itself on any painter, at any size and in any colours, so that it can also be exported."""

    def draw(self, painter: QPainter, size: QSizeF, colours: theme.Colours) -> None:
        raise NotImplementedError

    def draw_on_paper(self, painter: QPainter, size: QSizeF, colours: theme.Colours) -> None:
        """For one that looks different where nothing moves and nothing can be clicked."""
        self.draw(painter, size, colours)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter, QSizeF(self.size()), theme.colours())


class PictureView(QWidget):
    kind: ClassVar[type]
    """The kind of picture that it draws."""
    share: ClassVar[float] = 0.72
    """Of the height that it has together with the details."""
    canvas: Sketch

    @property
    def caption(self) -> str:
        """What goes under the picture when it is exported."""
        raise NotImplementedError

    def show_value(self, picture: Any) -> None:
        raise NotImplementedError


class Pictures(QWidget):
    """Shows an answer's picture, if it has one. It lies in the upper half of `splitter`."""

    def __init__(self, splitter: QSplitter) -> None:
        super().__init__()
        self.shown: PictureView | None = None
        self._splitter = splitter
        self._views: dict[type, PictureView] = {}
        self._sizes_before: list[int] = []
        self._column = column(on=self)
        self.hide()

    def add(self, view: PictureView) -> None:
        self._views[view.kind] = view
        self._column.addWidget(view)
        view.hide()

    def show_answer(self, answer: Answer, *, may_resize: bool) -> None:
        picture = answer.picture if isinstance(answer, Illustrated) else None
        view = self._views.get(type(picture))
        if view:
            view.show_value(picture)
        if view is self.shown:
            return
        if self.shown:
            self.shown.hide()
        else:
            self._sizes_before = self._splitter.sizes()
        self.shown = view
        self.setVisible(view is not None)
        if view:
            view.show()
        if may_resize and view:
            self._splitter.setSizes([round(10_000 * share) for share in (view.share, 1 - view.share)])
        elif may_resize:
            self._splitter.setSizes(self._sizes_before)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str | QColor,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
) -> None:
    """One line, which ends in … if it is short of room."""
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
