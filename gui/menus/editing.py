"""Undo and redo, the clipboard, and cancel."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from gui.desk import Desk
from gui.menus.commands import EDIT, Command, CommandSet
from gui.menus.field_keys import FieldKeys, Key
from gui.menus.history_keys import HistoryKeys

_FIELD_KEYS = {"cut": Key.Cut, "copy": Key.Copy, "paste": Key.Paste, "select_all": Key.SelectAll}


class EditCommands(CommandSet):
    commands = (
        Command(EDIT, 1, "&Undo", "undo", ("Ctrl+Z",)),
        Command(EDIT, 1, "&Redo", "redo", ("Ctrl+Shift+Z", "Ctrl+Y"), mac_keys=("Ctrl+Shift+Z",)),
        Command(EDIT, 2, "Cu&t", "cut", ("Ctrl+X",)),
        Command(EDIT, 2, "&Copy", "copy", ("Ctrl+C",)),
        Command(EDIT, 2, "&Paste", "paste", ("Ctrl+V",)),
        Command(EDIT, 2, "&Select All", "select_all", ("Ctrl+A",)),
        Command(EDIT, 9, "Cancel Calculatio&n", "cancel", ("Esc",), mac_keys=("Esc", "Ctrl+.")),
    )

    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        super().__init__(window, desk)
        HistoryKeys(
            window, self.document, self.actions["undo"].shortcuts() + self.actions["redo"].shortcuts()
        )
        self._field_keys = FieldKeys(window)
        for method in _FIELD_KEYS:
            # The menu only shows these keys. They go straight to the focused widget.
            self.actions[method].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.document.changed.connect(self._show_history)
        self._show_history()

    def menu_opening(self) -> None:
        for method, key in _FIELD_KEYS.items():
            self.actions[method].setEnabled(self._field_keys.has_effect(key))

    def undo(self) -> None:
        self.document.undo()

    def redo(self) -> None:
        self.document.redo()

    def cut(self) -> None:
        self._field_keys.press(Key.Cut)

    def copy(self) -> None:
        self._field_keys.press(Key.Copy)

    def paste(self) -> None:
        self._field_keys.press(Key.Paste)

    def select_all(self) -> None:
        self._field_keys.press(Key.SelectAll)

    def cancel(self) -> None:
        self.desk.runner.cancel()

    def _show_history(self) -> None:
        for verb, label in (("Undo", self.document.undo_label), ("Redo", self.document.redo_label)):
            action = self.actions[verb.lower()]
            action.setEnabled(label is not None)
            action.setText(f"&{verb} {(label or '').replace('&', '&&')}".strip())
