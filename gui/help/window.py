"""The help window: contents or search results beside a page. The main window stays in use."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, Qt, QUrl
from PySide6.QtGui import QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QSplitter,
    QWidget,
)

from gui import theme
from gui.help import topics
from gui.help.manual import INDEX, Manual, Place
from gui.help.page import PageView
from gui.widgets.choices import Button
from gui.widgets.containers import Card
from gui.widgets.labels import Hint
from gui.widgets.layouts import column, row
from gui.widgets.search_field import SearchField
from resources import manual_folder

_Visit = tuple[str, int]
"""A page, and the position in it that was at the top."""


class HelpWindow(QWidget):
    def __init__(self, parent: QWidget, shortcuts_page: str) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._manual = Manual(manual_folder(), {topics.SHORTCUTS.page: shortcuts_page})
        self._behind: list[_Visit] = []
        self._ahead: list[_Visit] = []
        self._places: list[Place] = []
        """Where each row of the list leads."""
        self._is_started = False
        self._back = Button("Back", lambda: self._travel(self._behind, self._ahead))
        self._forward = Button("Forward", lambda: self._travel(self._ahead, self._behind))
        self._list = QListWidget()
        self._search = SearchField("Search the manual", "Search the manual", self._list)
        self._search.textChanged.connect(self._fill_list)
        self._search.returnPressed.connect(self._next_match)
        self._count = Hint()
        self._list.setAccessibleName("Contents")
        self._list.currentRowChanged.connect(self._on_row_chosen)
        self._list.itemClicked.connect(lambda item: self._on_row_chosen(self._list.row(item)))
        self._view = PageView(self._manual)
        self._view.anchorClicked.connect(self._follow)
        self._view.viewport().installEventFilter(self)
        self._lay_out()
        self._add_shortcuts()
        self._fill_list()

    def show_view(self, sheet_name: str, view: str) -> None:
        self._present(topics.VIEWS[sheet_name][view])

    def show_index(self) -> None:
        self._present(Place(INDEX))

    def show_language(self) -> None:
        self._present(topics.LANGUAGE)

    def show_shortcuts(self) -> None:
        self._present(topics.SHORTCUTS)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            sides = {Qt.MouseButton.BackButton: self._back, Qt.MouseButton.ForwardButton: self._forward}
            if event.button() in sides:
                sides[event.button()].click()
                return True
        return False

    def _lay_out(self) -> None:
        self._list.setFrameShape(QFrame.Shape.NoFrame)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setStyleSheet("QListWidget::item { padding: 3px 4px; }")
        side, listing, paper = QWidget(), Card(), Card()
        for card, inside in ((listing, self._list), (paper, self._view)):
            card.body.addWidget(inside)
            card.body.setContentsMargins(theme.TIGHT, theme.TIGHT, theme.TIGHT, theme.TIGHT)
        parts = column(row(self._back, self._forward, None), self._search, self._count, listing, on=side)
        parts.setStretchFactor(listing, 1)
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=theme.GAP)
        splitter.addWidget(side)
        splitter.addWidget(paper)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([260, 760])
        column(splitter, on=self, margin=theme.MARGIN)
        room = self.screen().availableSize()
        self.resize(min(1060, room.width() * 9 // 10), min(820, room.height() * 9 // 10))

    def _add_shortcuts(self) -> None:
        key = QKeySequence.StandardKey
        for keys, action in (
            (key.Back, self._back.click),
            (key.Forward, self._forward.click),
            (key.Find, self._start_search),
            (key.Close, self.close),
            (key.Cancel, self.close),
        ):
            QShortcut(keys, self).activated.connect(action)

    def _present(self, place: Place) -> None:
        # Shown first, since where an anchor lies depends on the page's width.
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        self._search.clear()
        self._go(place if self._manual.has(place) else Place(INDEX))
        self._view.setFocus()

    def _start_search(self) -> None:
        self._search.selectAll()
        self._search.setFocus()

    def _fill_list(self) -> None:
        self._list.blockSignals(True)
        self._list.clear()
        self._places.clear()
        if query := self._search.text().strip():
            self._list_matches(query)
        else:
            self._list_contents()
        self._list.blockSignals(False)
        self._show_whereabouts()

    def _list_matches(self, query: str) -> None:
        found = self._manual.search(query)
        self._count.show_value(
            f"Sections found: {len(found)}" if found else "No section has all these words."
        )
        for section in found:
            within = f"\u2028   in {self._manual.title(section.place.page)}" if section.level > 1 else ""
            self._add_row(section.title + within, section.place)

    def _list_contents(self) -> None:
        self._count.show_value("")
        self._view.mark((), 0)
        self._add_row("Contents", Place(INDEX))
        self._add_row("Keyboard shortcuts", topics.SHORTCUTS)
        for group, pages in self._manual.contents().items():
            self._add_row(group.title, group.place, is_bold=True)
            for page, title in pages.items():
                self._add_row(f"   {title}", Place(page))

    def _add_row(self, text: str, place: Place, *, is_bold: bool = False) -> None:
        item, font = QListWidgetItem(text, self._list), self._list.font()
        font.setBold(is_bold)
        item.setFont(font)
        self._places.append(place)

    def _next_match(self) -> None:
        if self._search.text().strip() and self._places:
            self._list.setCurrentRow((self._list.currentRow() + 1) % len(self._places))

    def _on_row_chosen(self, index: int) -> None:
        if index >= 0:
            self._go(self._places[index], self._search.text().split())

    def _follow(self, link: QUrl) -> None:
        self._go(Place(self._view.page).follow(link.toString()))

    def _go(self, place: Place, words: list[str] | None = None) -> None:
        left = self._visit()
        self._view.show_page(place.page)
        position = self._view.position_of(place.anchor)
        self._view.scroll_to(position)
        self._view.mark(words or (), position)
        if self._is_started and left != self._visit():
            self._behind.append(left)
            self._ahead.clear()
        self._is_started = True
        self._show_whereabouts()

    def _travel(self, source: list[_Visit], way_back: list[_Visit]) -> None:
        way_back.append(self._visit())
        page, position = source.pop()
        self._view.show_page(page)
        self._view.scroll_to(position)
        self._show_whereabouts()

    def _visit(self) -> _Visit:
        return self._view.page, self._view.top_position()

    def _show_whereabouts(self) -> None:
        self.setWindowTitle(f"{self._manual.title(self._view.page)} – Oddsmith Help")
        self._back.setEnabled(bool(self._behind))
        self._forward.setEnabled(bool(self._ahead))
        if (place := Place(self._view.page)) in self._places:
            self._list.blockSignals(True)
            self._list.setCurrentRow(self._places.index(place))
            self._list.blockSignals(False)
