"""A table of an answer, which can be selected and copied."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QShowEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QTableView, QWidget

from engine.display import Grid
from gui import theme
from gui.widgets.labels import Hint, plain_tip
from gui.widgets.layouts import column

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_EMPTY = Grid((), ())
_NARROWEST, _WIDEST = 72, 420
_MOST_ROOMY_COLUMNS = 10
_Role = Qt.ItemDataRole
_MIDDLE = Qt.AlignmentFlag.AlignVCenter
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft | _MIDDLE, Qt.AlignmentFlag.AlignRight | _MIDDLE
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_ELIDE = Qt.TextElideMode.ElideRight


class _Model(QAbstractTableModel):
    grid = _EMPTY
    marked: frozenset[int] = frozenset()

    def show_grid(self, grid: Grid) -> None:
        self.beginResetModel()
        self.grid, self.marked = grid, frozenset(grid.marked)
        self.endResetModel()

    def mark(self, grid: Grid) -> bool:
        """For a grid that differs only in its marks. Says whether any changed."""
        changed = self.marked.symmetric_difference(grid.marked)
        self.grid, self.marked = grid, frozenset(grid.marked)
        if changed:
            self.dataChanged.emit(
                self.index(min(changed), 0), self.index(max(changed), self.columnCount() - 1)
            )
        return bool(changed)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.headers)

    def indent(self, column: int) -> str:
        """Text that is aligned left would touch the numbers before it, which are aligned right."""
        text = self.grid.text_columns
        return "\N{EM SPACE}" * 2 if column and column in text and column - 1 not in text else ""

    def text(self, row: int, column: int) -> str:
        return self.indent(column) + self.grid.cell(row, column)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if role == _Role.DisplayRole:
            return self.text(index.row(), index.column())
        if role == _Role.ToolTipRole and len(text := self.grid.cell(index.row(), index.column())) > 30:
            return plain_tip(text)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Horizontal and section < len(self.grid.headers):
            if role == _Role.DisplayRole:
                return self.indent(section) + self.grid.headers[section]
            if role == _Role.TextAlignmentRole:
                return self.alignment(section)
        return None

    def alignment(self, column: int) -> Qt.AlignmentFlag:
        return _LEFT if column in self.grid.text_columns else _RIGHT


class _CellPainter(QStyledItemDelegate):
    """Qt's own asks the model seven questions about each cell, which took a third of a keystroke."""

    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: Any, index: _Index) -> None:
        row, column, box, state, palette = (
            index.row(),
            index.column(),
            option.rect,
            option.state,
            option.palette,
        )
        if is_selected := state & _SELECTED:
            painter.fillRect(box, palette.highlight())
        elif row in self._model.marked:
            painter.fillRect(box, theme.colours().tint)
        painter.setPen((palette.highlightedText() if is_selected else palette.text()).color())
        if state & _FOCUSED:
            painter.drawRect(box.adjusted(1, 1, -2, -2))
        box = box.adjusted(theme.TIGHT, 0, -theme.TIGHT, 0)
        shown = option.fontMetrics.elidedText(
            self._model.text(row, column).replace("\n", " "), _ELIDE, box.width()
        )
        painter.setFont(option.font)
        painter.drawText(box, self._model.alignment(column), shown)


class _Cells(QTableView):
    copy_pressed = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_pressed.emit()
        else:
            super().keyPressEvent(event)


class GridView(QWidget):
    """It builds and fills its cells only while it can be seen."""

    copy_wanted = Signal(list)
    """With the selected cells."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.grid = _EMPTY
        self._model = _Model(self)
        self.caption = Hint()
        self._column = column(self.caption, on=self, gap=theme.TIGHT)
        self.show_value(None)

    @cached_property
    def view(self) -> QTableView:
        view = _Cells(self, showGrid=False, wordWrap=False)
        view.setTabKeyNavigation(False)
        view.setAccessibleName(self._name)
        view.setModel(self._model)
        view.setItemDelegate(_CellPainter(self._model))
        view.setFont(theme.tabular(view.font()))
        view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        view.horizontalHeader().setHighlightSections(False)
        view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        view.verticalHeader().hide()
        view.verticalHeader().setMinimumSectionSize(1)
        view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        view.copy_pressed.connect(self._on_copy)
        self._column.insertWidget(0, view)
        view.show()
        self._column.activate()
        return view

    @property
    def selected(self) -> list[tuple[int, int]]:
        """The row and column of each selected cell."""
        return [(index.row(), index.column()) for index in self.view.selectedIndexes()]

    def show_value(self, grid: Grid | None) -> None:
        self.caption.show_value(grid.caption if grid else f"This answer has no {self._name.lower()}.")
        self.grid = grid or _EMPTY
        if self.isVisible():
            self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _fill(self) -> None:
        grid, bar = self.grid, self.view.verticalScrollBar()
        # A table of another kind starts at its top.
        scrolled = bar.value() if grid.headers == self._model.grid.headers else 0
        if replace(grid, marked=self._model.grid.marked) == self._model.grid:
            if self._model.mark(grid):
                self._reveal_marked()
            return
        self._model.show_grid(grid)
        # Asking Qt to measure every cell would take longer than the answer did.
        measure = self.view.fontMetrics().horizontalAdvance
        is_roomy = len(grid.headers) <= _MOST_ROOMY_COLUMNS
        narrowest, padding = (_NARROWEST, 2 * theme.WIDE) if is_roomy else (0, theme.WIDE + theme.TIGHT)
        for index, header in enumerate(grid.headers):
            longest = max((cells[index] for cells in grid.rows if index < len(cells)), key=len, default="")
            width = max(measure(header), measure(longest)) + measure(self._model.indent(index)) + padding
            self.view.setColumnWidth(index, max(narrowest, min(_WIDEST, width)))
        self.view.updateGeometries()
        bar.setValue(scrolled)
        self._reveal_marked()

    def _on_copy(self) -> None:
        self.copy_wanted.emit(self.selected)

    def _reveal_marked(self) -> None:
        """In a long table, the place where the rows that make the answer begin may be out of sight."""
        marked, last = set(self.grid.marked), len(self.grid.rows) - 1
        edges = [row for row in marked if not {max(0, row - 1), min(last, row + 1)} <= marked]
        top = max(0, self.view.rowAt(0))
        in_sight = self.view.viewport().height() // self.view.verticalHeader().defaultSectionSize()
        if edges and not any(top <= row < top + in_sight for row in edges):
            nearest = min(edges, key=lambda row: abs(row - top))
            self.view.scrollTo(self._model.index(nearest, 0), QTableView.ScrollHint.PositionAtCenter)
