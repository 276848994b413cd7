"""The open workbook and its row of tabs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.document import Document
from gui.runner import Runner
from gui.tabs.base import TITLES, Tab
from gui.widgets.labels import set_look
from gui.widgets.layouts import column
from gui.widgets.pages import Pages

TabMakers = Mapping[str, Callable[[Document, Runner, QWidget], Tab[Any]]]
"""By the name of the tab's sheet."""


class Desk(Pages):
    """A tab is built when it is first wanted, so that the window opens quickly."""

    tab_built = Signal(object)

    def __init__(self, runner: Runner, makers: TabMakers) -> None:
        super().__init__()
        self.document, self.runner = Document(), runner
        self.sheet_names = tuple(makers)
        self.built_tabs: dict[str, Tab[Any]] = {}
        self._makers = makers
        self._pages = {name: QWidget() for name in makers}
        self.setAccessibleName("Tabs")
        set_look(self.tabBar(), "main")
        for name, page in self._pages.items():
            self.addTab(page, TITLES[name])
        self.currentChanged.connect(self._build_if_seen)
        self.document.revisited.connect(self.show_tab)

    @property
    def open_sheet_name(self) -> str:
        return self.sheet_names[self.currentIndex()]

    @property
    def tab(self) -> Tab[Any]:
        """The open one."""
        return self._tab_of(self.open_sheet_name)

    def _build_open_tab(self) -> None:
        self._tab_of(self.open_sheet_name)

    def show_tab(self, sheet_name: str) -> Tab[Any]:
        self.setCurrentWidget(self._pages[sheet_name])
        return self.tab

    def open_with_answer_first(self) -> None:
        self._tab_of(self.open_sheet_name, has_inputs=False).answer_first()

    def setVisible(self, visible: bool) -> None:
        if visible:
            self._build_open_tab()
        super().setVisible(visible)

    def _build_if_seen(self) -> None:
        if self.isVisible():
            self._build_open_tab()

    def _link_to_gambling(self, tab: Tab[Any]) -> None:
        from gui.tabs.sending import Sender

        Sender(tab, partial(self.show_tab, "gambling"))

    def _tab_of(self, name: str, *, has_inputs: bool = True) -> Tab[Any]:
        if name not in self.built_tabs:
            tab = self.built_tabs[name] = self._makers[name](self.document, self.runner, self._pages[name])
            if "gambling" in self._makers and name != "gambling":
                tab.inputs_built.connect(partial(self._link_to_gambling, tab))
            if has_inputs:
                tab.show_inputs()
            column(tab, on=self._pages[name])
            self.tab_built.emit(tab)
            tab.show()
        return self.built_tabs[name]
