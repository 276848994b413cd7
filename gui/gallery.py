"""The examples gallery: the whole catalogue, searched as one types."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from engine.forms.catalogue import Example, catalogue, matching
from gui import theme
from gui.desk import Desk
from gui.tabs.base import TITLES
from gui.widgets.choices import Button, Segmented
from gui.widgets.containers import Card
from gui.widgets.labels import Hint, Label, set_look
from gui.widgets.layouts import column, row
from gui.widgets.search_field import SearchField

_ALL = "all"


class Gallery(QDialog):
    def __init__(self, parent: QWidget, desk: Desk, on_chosen: Callable[[Example], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Examples")
        self._on_chosen = on_chosen
        self._examples = [each for each in catalogue() if each.sheet_name in desk.sheet_names]
        self._listed: list[Example] = []
        self._list = _list_of_examples()
        self._search = SearchField("Search examples", "Search: mulligan, roulette, birthday…", self._list)
        self._search.textChanged.connect(self._list_matches)
        self._tab = Segmented("Tab", {_ALL: "All"} | {name: TITLES[name] for name in desk.sheet_names})
        self._tab.show_value(_ALL)
        self._tab.edited.connect(self._list_matches)
        self._list.itemSelectionChanged.connect(self._describe)
        self._list.doubleClicked.connect(self._open)
        self._title, self._about = Label(look="claim", wrap=True), Label(wrap=True)
        self._about.setAccessibleName("Description")
        self._count = Hint(wrap=False)
        self._open_button = Button("Open", self._open)
        self._lay_out()

    def start(self) -> None:
        """The last search is still there, for the next example of its kind, and typing replaces it."""
        place = self._list.currentRow()
        # Listed afresh, in case the theme has changed.
        self._list_matches()
        self._list.setCurrentCell(max(0, place), 0)
        self._search.selectAll()
        self._search.setFocus()
        self.open()

    def _lay_out(self) -> None:
        listing, description = Card(), Card()
        listing.body.addWidget(self._list)
        listing.body.setContentsMargins(*[theme.TIGHT] * 4)
        description.body.addLayout(column(self._title, self._about, None, gap=theme.TIGHT))
        # Room for three lines, so that the list does not jump from one example to the next.
        description.setMinimumHeight(4 * self.fontMetrics().lineSpacing() + 3 * theme.MARGIN)
        buttons = row(self._count, None, Button("Cancel", self.reject), self._open_button)
        whole = column(
            row(self._search, self._tab), listing, description, buttons, on=self, margin=theme.MARGIN
        )
        whole.setStretchFactor(listing, 1)
        for button in self.findChildren(Button):
            button.setAutoDefault(True)
        self._open_button.setDefault(True)
        self.resize(820, 600)

    def _list_matches(self) -> None:
        in_tab = (each for each in self._examples if self._tab.value() in (_ALL, each.sheet_name))
        self._listed = matching(in_tab, self._search.text())
        self._list.setRowCount(len(self._listed))
        for place, example in enumerate(self._listed):
            where = QTableWidgetItem(f"{TITLES[example.sheet_name]} › {example.family or example.view_title}")
            where.setForeground(QColor(theme.colours().muted))
            self._list.setItem(place, 0, QTableWidgetItem(example.title))
            self._list.setItem(place, 1, where)
        self._list.setCurrentCell(0, 0)
        self._list.scrollToTop()
        self._count.setText(f"{len(self._listed)} of {len(self._examples)}. Undo takes an example back.")
        self._describe()

    def _chosen(self) -> Example | None:
        place = self._list.currentRow()
        return self._listed[place] if 0 <= place < len(self._listed) else None

    def _describe(self) -> None:
        example = self._chosen()
        advice = "Try fewer words." if self._tab.value() == _ALL else "Try fewer words, or All tabs."
        self._title.setText(example.title if example else "No example matches")
        self._about.setText(example.about if example else advice)
        self._about.setAccessibleDescription(self._about.text())
        self._open_button.setEnabled(example is not None)

    def _open(self) -> None:
        if example := self._chosen():
            self.accept()
            self._on_chosen(example)


def _list_of_examples() -> QTableWidget:
    table = QTableWidget(0, 2)
    table.setAccessibleName("Examples")
    set_look(table, "list")
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().lineSpacing() + theme.MARGIN)
    table.horizontalHeader().hide()
    table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    table.setColumnWidth(
        1, table.fontMetrics().horizontalAdvance("Gambling EV › Three card poker") + theme.WIDE
    )
    return table
