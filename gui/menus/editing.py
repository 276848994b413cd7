"""Undo, redo and cancel."""

from __future__ import annotations

from PySide6.QtWidgets import QMainWindow

from gui.desk import Desk
from gui.menus.commands import EDIT, Command, CommandSet
from gui.menus.history_keys import HistoryKeys


class EditCommands(CommandSet):
    commands = (
        Command(EDIT, 1, "&Undo", "undo", ("Ctrl+Z",)),
        Command(EDIT, 1, "&Redo", "redo", ("Ctrl+Shift+Z", "Ctrl+Y")),
        Command(EDIT, 9, "Cancel Calculatio&n", "cancel", ("Esc",)),
    )

    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        super().__init__(window, desk)
        HistoryKeys(
            window, self.document, self.actions["undo"].shortcuts() + self.actions["redo"].shortcuts()
        )
        self.document.changed.connect(self._show_history)
        self._show_history()

    def undo(self) -> None:
        self.document.undo()

    def redo(self) -> None:
        self.document.redo()

    def cancel(self) -> None:
        self.desk.runner.cancel()

    def _show_history(self) -> None:
        for verb, label in (("Undo", self.document.undo_label), ("Redo", self.document.redo_label)):
            action = self.actions[verb.lower()]
            action.setEnabled(label is not None)
            action.setText(f"&{verb} {(label or '').replace('&', '&&')}".strip())
