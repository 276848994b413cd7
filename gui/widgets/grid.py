"""A table of an answer, which can be selected and copied."""

from __future__ import annotations

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QTableView, QWidget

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


class _Model(QAbstractTableModel):
    grid = _EMPTY
    _marked: frozenset[int] = frozenset()

    def show_grid(self, grid: Grid) -> None:
        self.beginResetModel()
        self.grid, self._marked = grid, frozenset(grid.marked)
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.headers)

    def indent(self, column: int) -> str:
        """Text that is aligned left would touch the numbers before it, which are aligned right."""
        text = self.grid.text_columns
        return "\N{EM SPACE}" * 2 if column and column in text and column - 1 not in text else ""

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if role == _Role.DisplayRole:
            return self.indent(index.column()) + self.grid.cell(index.row(), index.column())
        if role == _Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role == _Role.BackgroundRole and index.row() in self._marked:
            return QColor(theme.colours().tint)
        if role == _Role.ToolTipRole and len(text := self.grid.cell(index.row(), index.column())) > 30:
            return plain_tip(text)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Horizontal and section < len(self.grid.headers):
            if role == _Role.DisplayRole:
                return self.indent(section) + self.grid.headers[section]
            if role == _Role.TextAlignmentRole:
                return self._alignment(section)
        return None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignLeft if column in self.grid.text_columns else Qt.AlignmentFlag.AlignRight
        return side | Qt.AlignmentFlag.AlignVCenter


class _Cells(QTableView):
    copy_pressed = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_pressed.emit()
        else:
            super().keyPressEvent(event)


class GridView(QWidget):
    copy_wanted = Signal(list)
    """With the selected cells."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self._model = _Model(self)
        self.view = _Cells(showGrid=False, wordWrap=False)
        self.view.setTabKeyNavigation(False)
        self.view.setAccessibleName(name)
        self.view.setModel(self._model)
        self.view.setFont(theme.tabular(self.view.font()))
        self.view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.view.horizontalHeader().setHighlightSections(False)
        self.view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.view.verticalHeader().hide()
        self.view.verticalHeader().setMinimumSectionSize(1)
        self.view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.view.copy_pressed.connect(self._on_copy)
        self.caption = Hint()
        column(self.view, self.caption, on=self, gap=theme.TIGHT)
        self.show_value(None)

    @property
    def grid(self) -> Grid:
        return self._model.grid

    @property
    def selected(self) -> list[tuple[int, int]]:
        """The row and column of each selected cell."""
        return [(index.row(), index.column()) for index in self.view.selectedIndexes()]

    def show_value(self, grid: Grid | None) -> None:
        self.caption.show_value(grid.caption if grid else f"This answer has no {self._name.lower()}.")
        if (grid := grid or _EMPTY) == self.grid:
            return
        scrolled = self.view.verticalScrollBar().value()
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
        self.view.verticalScrollBar().setValue(scrolled)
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
