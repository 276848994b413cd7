"""The main window: the desk under a menu bar."""

from __future__ import annotations

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from gui import dialogs, theme
from gui.desk import Desk, TabMakers
from gui.menus.commands import fill_menu_bar
from gui.menus.editing import EditCommands
from gui.menus.examples import ExampleCommands
from gui.menus.files import FileCommands
from gui.menus.help import HelpCommands
from gui.menus.sharing import SharingCommands
from gui.menus.view import ViewCommands
from gui.runner import Runner
from gui.tab_order import follow_the_screen
from gui.tabs.base import Tab


class MainWindow(QMainWindow):
    def __init__(self, runner: Runner, makers: TabMakers) -> None:
        super().__init__()
        self.desk = Desk(runner, makers)
        self.document, self.runner = self.desk.document, runner
        self.setCentralWidget(self.desk)
        self.setWindowIcon(theme.icon("oddsmith"))
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        self.files = FileCommands(self, self.desk)
        others = (EditCommands, SharingCommands, ViewCommands, ExampleCommands, HelpCommands)
        self._command_sets = (self.files, *(kind(self, self.desk) for kind in others))
        fill_menu_bar(self, self._command_sets)

    @property
    def tab(self) -> Tab[Any]:
        return self.desk.tab

    def focusNextPrevChild(self, forwards: bool) -> bool:
        follow_the_screen(self.desk)
        return super().focusNextPrevChild(forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Text dragged from one of the window's own fields is no deck list.
        if dialogs.files_in(event.mimeData()) or (event.mimeData().hasText() and event.source() is None):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        files, text = dialogs.files_in(event.mimeData()), event.mimeData().text()
        # The program that the drag came from waits for this to return, so no dialog may open here.
        QTimer.singleShot(0, self, partial(self.files.open_dropped, files, text))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(all(each.may_close() for each in self._command_sets))
        if event.isAccepted():
            self.runner.forget()
            for each in self._command_sets:
                each.closed()
