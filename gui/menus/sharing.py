"""Copying and exporting the answer on show."""

from __future__ import annotations

from PySide6.QtWidgets import QApplication

from gui.menus.commands import EDIT, Command, CommandSet


class SharingCommands(CommandSet):
    commands = (
        Command(EDIT, 3, "Copy &Answer", "copy_answer", ("Ctrl+Shift+A",)),
        Command(EDIT, 3, "Copy &Table", "copy_table", ("Ctrl+Shift+C",)),
    )

    def copy_answer(self) -> None:
        QApplication.clipboard().setText(self.desk.tab.results.answer_as_text())

    def copy_table(self) -> None:
        results = self.desk.tab.results
        grid = results.summary if results.summary.isVisible() else results.table
        QApplication.clipboard().setText(grid.as_text())
