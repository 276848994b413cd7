"""The File menu: new, open and save."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QMainWindow

from engine.core.errors import InputError
from engine.forms.file_kinds import kind_of
from engine.workbook.file import SUFFIX
from gui import dialogs
from gui.desk import Desk
from gui.menus.commands import EDIT, FILE, Command, CommandSet

if TYPE_CHECKING:
    from gui.tabs.deck.tab import DeckTab
    from gui.tabs.distributions.tab import DistributionsTab
    from gui.tabs.gambling.bet.table_card import TableCard


class FileCommands(CommandSet):
    commands = (
        Command(FILE, 1, "&New", "new_workbook", ("Ctrl+N",)),
        Command(FILE, 1, "&Open…", "choose_and_open", ("Ctrl+O",)),
        Command(FILE, 2, "&Save", "save", ("Ctrl+S",)),
        Command(FILE, 2, "Save &As…", "save_as", ("Ctrl+Shift+S",)),
        Command(FILE, 9, "&Quit", "quit", ("Ctrl+Q",)),
        Command(EDIT, 5, "Paste &Deck List…", "paste_deck", ("Ctrl+Shift+V",)),
    )

    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        super().__init__(window, desk)
        self.document.changed.connect(self._show_title)
        self._show_title()

    def new_workbook(self) -> None:
        if self._may_discard():
            self.document.new()

    def choose_and_open(self) -> None:
        if path := dialogs.path_to_open(self.window, self.document.path):
            self.open(path)

    def open(self, path: Path) -> None:
        """A workbook takes the place of this one. A deck list, data or a pay table is an edit to it."""
        try:
            kind = kind_of(path, if_in_doubt="deck" if self.desk.tab.sheet_name == "deck" else "data")
            if kind == "deck":
                self._shown_deck_tab().bring.open_file(path)
            elif kind == "data" and (table := self._open_pay_table()):
                table.open_file(path)
            elif kind == "data":
                cast("DistributionsTab", self.desk.show_tab("distributions")).open_file(path)
            elif self._may_discard():
                self.document.open(path)
        except InputError as error:
            dialogs.warn(self.window, error.message)

    def open_dropped(self, files: list[Path], text: str) -> None:
        if len(files) > 1:
            dialogs.warn(self.window, "Drop one file at a time.")
        elif files:
            self.open(files[0])
        elif table := self._open_pay_table():
            table.open_text(text)
        else:
            self._shown_deck_tab().bring.open_text(text)

    def paste_deck(self) -> None:
        self._shown_deck_tab().bring.paste()

    def save(self) -> bool:
        return self._save_to(self.document.path) if self.document.path else self.save_as()

    def save_as(self) -> bool:
        path = dialogs.path_to_save(self.window, self.document.path or Path(f"Untitled{SUFFIX}"))
        return path is not None and self._save_to(path)

    def quit(self) -> None:
        self.window.close()

    def may_close(self) -> bool:
        return self._may_discard()

    def _show_title(self) -> None:
        self.window.setWindowTitle(f"{self.document.name}[*] – Oddsmith")
        self.window.setWindowModified(self.document.is_modified)

    def _shown_deck_tab(self) -> DeckTab:
        return cast("DeckTab", self.desk.show_tab("deck"))

    def _open_pay_table(self) -> TableCard | None:
        """While it is on screen, a table that is opened or dropped goes there."""
        from gui.tabs.gambling.bet.table_card import TableCard

        return next((card for card in self.desk.tab.findChildren(TableCard) if card.isVisible()), None)

    def _save_to(self, path: Path) -> bool:
        try:
            self.document.save(path)
        except InputError as error:
            dialogs.warn(self.window, error.message)
            return False
        return True

    def _may_discard(self) -> bool:
        if not self.document.is_modified:
            return True
        choice = dialogs.ask_to_save(self.window, self.document.name)
        return self.save() if choice == dialogs.Choice.Save else choice == dialogs.Choice.Discard
