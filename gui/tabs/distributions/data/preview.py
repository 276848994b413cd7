"""The first rows of a table, with the column that is read picked out."""

from __future__ import annotations

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from engine.forms.data import Preview
from gui import theme

_ROWS_IN_SIGHT = 5
_WIDEST = 160


class PreviewTable(QTableWidget):
    column_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._preview: Preview | None = None
        self.setAccessibleName("Preview")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setFont(theme.tabular(self.font()))
        line = self.fontMetrics().height() + theme.TIGHT
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(line)
        self.horizontalHeader().setMaximumSectionSize(_WIDEST)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        )
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setFixedHeight((_ROWS_IN_SIGHT + 1) * line + theme.GAP)
        self.horizontalHeader().sectionClicked.connect(self._on_clicked)
        self.cellClicked.connect(lambda _row, column: self._on_clicked(column))

    def show_value(self, preview: Preview) -> None:
        self._preview = preview
        self.clear()
        self.setColumnCount(len(preview.names))
        self.setRowCount(len(preview.rows))
        self.setHorizontalHeaderLabels(preview.names)
        for line, cells in enumerate(preview.rows):
            for place in range(len(preview.names)):
                item = QTableWidgetItem("".join(cells[place : place + 1]))
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                if preview.column in (place, None):
                    item.setBackground(QColor(theme.colours().tint))
                self.setItem(line, place, item)
        self.resizeColumnsToContents()
        if preview.column is not None:
            self.scrollTo(self.model().index(0, preview.column))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._preview:
            self.show_value(self._preview)

    def _on_clicked(self, column: int) -> None:
        if self._preview and self._preview.is_table:
            self.column_clicked.emit(self._preview.names[column])
