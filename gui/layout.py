"""Remembers the window's size and place, its open tab, and how each tab is divided."""

from __future__ import annotations

from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from gui import settings
from gui.desk import Desk
from gui.tabs.base import Tab
from gui.widgets.dividers import DividerKeys

TITLE_BAR_HEIGHT = 48
"""A window must leave this much of the screen free, or it opens maximised."""
_GROUP = "layout"
_PLACES, _LENGTHS, _PERCENTS = range(-100_000, 100_000), range(100, 100_000), range(1, 100)


class Layout(QObject):
    """Restores as it is made, which must be before the window is shown."""

    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        super().__init__(window)
        self._window, self._desk, self._first_size = window, desk, window.size()
        self._tabs: list[_TabLayout] = []
        desk.tab_built.connect(self._add)
        for tab in desk.built_tabs.values():
            self._add(tab)
        self._restore_window()
        if (name := settings.text(f"{_GROUP}/tab")) in desk.sheet_names:
            desk.setCurrentIndex(desk.sheet_names.index(name))

    def save(self) -> None:
        window, desk = self._window, self._desk
        values: dict[str, object] = {
            "maximised": "true" if window.isMaximized() else "false",
            "tab": desk.open_sheet_name,
        }
        if (frame := window.normalGeometry()).isValid():
            values |= {"x": frame.x(), "y": frame.y(), "width": frame.width(), "height": frame.height()}
        for tab in self._tabs:
            values |= tab.values()
        store = settings.store()
        for key, value in values.items():
            store.setValue(f"{_GROUP}/{key}", str(value))

    def reset(self) -> None:
        settings.store().remove(_GROUP)
        for tab in self._tabs:
            tab.reset()
        room = _below_title_bar(self._window.screen().availableGeometry())
        frame = QRect(QPoint(), self._first_size.boundedTo(room.size()))
        frame.moveCenter(room.center())
        if frame.size() == self._first_size:
            self._window.showNormal()
            self._window.setGeometry(frame)
        else:
            self._window.showMaximized()

    def _add(self, tab: Tab[Any]) -> None:
        self._tabs.append(_TabLayout(tab))

    def _restore_window(self) -> None:
        x, y = (settings.whole(f"{_GROUP}/{key}", _PLACES) for key in ("x", "y"))
        width, height = (settings.whole(f"{_GROUP}/{key}", _LENGTHS) for key in ("width", "height"))
        if x is not None and y is not None and width and height:
            self._window.setGeometry(_on_a_screen(QRect(QPoint(x, y), QSize(width, height))))
        if settings.text(f"{_GROUP}/maximised") == "true":
            self._window.setWindowState(Qt.WindowState.WindowMaximized)


def _below_title_bar(screen: QRect) -> QRect:
    return screen.adjusted(0, TITLE_BAR_HEIGHT, 0, 0)


def _on_a_screen(frame: QRect) -> QRect:
    """The screen that it was on may have gone, or shrunk."""
    screen = QGuiApplication.screenAt(frame.center()) or QGuiApplication.primaryScreen()
    room = _below_title_bar(screen.availableGeometry())
    size = frame.size().boundedTo(room.size())
    x = max(room.left(), min(frame.x(), room.left() + room.width() - size.width()))
    y = max(room.top(), min(frame.y(), room.top() + room.height() - size.height()))
    return QRect(QPoint(x, y), size)


class _TabLayout(QObject):
    """Keeps a divider's place only when the user moves it: the working and pictures move one for a while."""

    def __init__(self, tab: Tab[Any]) -> None:
        super().__init__(tab)
        self._name, self._details = tab.sheet_name, tab.results.details
        self._across, self._down = _splitter_around(tab.results), _splitter_around(self._details)
        self._first_states = [(each, each.saveState()) for each in (self._across, self._down)]
        self._moved: dict[str, int] = {}
        DividerKeys(self._across, "Divider between the inputs and the results")
        DividerKeys(self._down, "Divider between the plot and the details")
        self._across.splitterMoved.connect(self._on_moved_across)
        self._down.splitterMoved.connect(self._on_moved_down)
        key = f"{_GROUP}/{self._name}"
        if width := settings.whole(f"{key}/inputs_width", _LENGTHS):
            self._across.setSizes([width, 1])
        if percent := settings.whole(f"{key}/plot_percent", _PERCENTS):
            self._down.setSizes([100 * percent, 100 * (100 - percent)])
        if page := settings.text(f"{key}/details"):
            # Which pages there are, and how much room, is known only once the tab has been shown.
            QTimer.singleShot(0, self, partial(self._open, page))

    def values(self) -> dict[str, object]:
        page = self._details.tabText(self._details.currentIndex()).lower()
        return {f"{self._name}/{key}": value for key, value in {**self._moved, "details": page}.items()}

    def reset(self) -> None:
        self._moved.clear()
        self._details.setCurrentIndex(0)
        for splitter, state in self._first_states:
            splitter.restoreState(state)

    def _open(self, page: str) -> None:
        for index in range(self._details.count()):
            if self._details.tabText(index).lower() == page and self._details.isTabVisible(index):
                self._details.setCurrentIndex(index)

    def _on_moved_across(self) -> None:
        self._moved["inputs_width"] = self._across.sizes()[0]

    def _on_moved_down(self) -> None:
        above, below = self._down.sizes()
        self._moved["plot_percent"] = round(100 * above / (above + below))


def _splitter_around(widget: QWidget) -> QSplitter:
    holder = widget.parentWidget()
    assert holder
    return holder if isinstance(holder, QSplitter) else _splitter_around(holder)
