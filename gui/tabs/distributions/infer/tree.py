"""A probability tree of two levels."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen

from engine.pictures import Branch, Tree
from gui import theme
from gui.widgets.labels import Hint
from gui.widgets.layouts import column
from gui.widgets.picture import PictureView, Sketch, write

_COLUMNS = ((0.0, 0.13), (0.27, 0.53), (0.68, 1.0))
"""Where the boxes of each level start and end, as shares of the width."""
_TALLEST_BOX = 34


class _Canvas(Sketch):
    def __init__(self) -> None:
        super().__init__()
        self.tree = Tree("", (), "")
        self.setMinimumHeight(80)

    def draw(self, painter: QPainter, size: QSizeF, colours: theme.Colours) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        root = _box(size, 0, 0)
        for at, branch in enumerate(self.tree.branches):
            box = _box(size, 1, at)
            _draw_branch(painter, colours, root, box, branch)
            for below, leaf in enumerate(branch.branches):
                _draw_branch(painter, colours, box, _box(size, 2, 2 * at + below), leaf)
        _draw_box(painter, colours, root, Branch("", "", self.tree.root))


def _box(size: QSizeF, level: int, place: int) -> QRectF:
    left, right = (1 + share * (size.width() - 2) for share in _COLUMNS[level])
    height = min(_TALLEST_BOX, size.height() / 4 - theme.TIGHT)
    middle = size.height() * (place + 0.5) / 2**level
    return QRectF(left, middle - height / 2, right - left, height)


def _draw_branch(
    painter: QPainter, colours: theme.Colours, start: QRectF, end: QRectF, branch: Branch
) -> None:
    is_marked = any(each.part for each in (branch, *branch.branches))
    first, last = QPointF(start.right(), start.center().y()), QPointF(end.left(), end.center().y())
    # The curve is done by a third of the way, which leaves a level stretch for its chance.
    bend = (last.x() - first.x()) * 0.18
    path = QPainterPath(first)
    level = QPointF(first.x() + 2 * bend, last.y())
    path.cubicTo(first + QPointF(bend, 0), level - QPointF(bend, 0), level)
    path.lineTo(last)
    painter.strokePath(
        path, QPen(QColor(colours.accent if is_marked else colours.outline), 1.5 + is_marked / 2)
    )
    line = painter.fontMetrics().height()
    top = last.y() - line - 1 if last.y() < first.y() else last.y() + 1
    label = QRectF(first.x(), top, last.x() - first.x() - theme.GAP, line)
    if end.height() < 1.5 * line:
        # In a low tree, the chances between two rows would meet, so each sits on its own line.
        label.moveTop(last.y() - line / 2)
        taken = painter.fontMetrics().horizontalAdvance(branch.chance)
        painter.fillRect(label.adjusted(label.width() - taken - 2, 0, 2, 0), QColor(colours.card))
    write(painter, label, branch.chance, colours.text, Qt.AlignmentFlag.AlignRight)
    _draw_box(painter, colours, end, branch)


def _draw_box(painter: QPainter, colours: theme.Colours, box: QRectF, branch: Branch) -> None:
    fill = {"answer": colours.accent, "condition": colours.tint, "": colours.window}[branch.part]
    ink = colours.on_accent if branch.part == "answer" else colours.text
    painter.setPen(QPen(QColor(colours.accent if branch.part else colours.outline), 1))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, 6, 6)
    usual = QFont(painter.font())
    inside, strong = box.adjusted(theme.GAP, 0, -theme.GAP, 0), theme.tabular(usual)
    strong.setBold(True)
    painter.setFont(strong)
    side = Qt.AlignmentFlag.AlignRight if branch.name else Qt.AlignmentFlag.AlignHCenter
    write(painter, inside if branch.name else box, branch.reached, ink, side)
    taken = painter.fontMetrics().horizontalAdvance(branch.reached) + theme.GAP
    painter.setFont(usual)
    write(painter, inside.adjusted(0, 0, -taken, 0), branch.name, ink, Qt.AlignmentFlag.AlignLeft)


class TreeView(PictureView):
    kind, share = Tree, 0.6
    canvas: _Canvas

    def __init__(self) -> None:
        super().__init__()
        self.canvas, self._caption = _Canvas(), Hint()
        self.canvas.setAccessibleName("Tree")
        column(self.canvas, self._caption, on=self, gap=theme.TIGHT).setStretch(0, 1)

    @property
    def caption(self) -> str:
        return self._caption.text()

    def show_value(self, picture: Tree) -> None:
        self.canvas.tree = picture
        self._caption.setText(picture.caption)
        self.canvas.setAccessibleDescription(
            "\n".join(
                f"{first.name} {first.chance}, then {second.name} {second.chance}: {second.reached}"
                for first in picture.branches
                for second in first.branches
            )
        )
        self.canvas.update()
