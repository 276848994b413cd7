"""The File menu: new, open, save and recover."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QMainWindow, QMenu

from engine.core.errors import InputError
from engine.workbook import Workbook, file
from gui import dialogs, recent, recovery
from gui.autosaver import Autosaver
from gui.desk import Desk
from gui.menus.commands import EDIT, FILE, Command, CommandSet

if TYPE_CHECKING:
    from gui.tabs.deck.tab import DeckTab
    from gui.tabs.distributions.tab import DistributionsTab
    from gui.tabs.gambling.bet.table_card import TableCard

_SAVE_AS, _REPLACE = "Save As…", "Replace"


class FileCommands(CommandSet):
    commands = (
        Command(FILE, 1, "&New", "new_workbook", ("Ctrl+N",)),
        Command(FILE, 1, "&Open…", "choose_and_open", ("Ctrl+O",)),
        Command(FILE, 1, "Open &Recent", "list_recent", is_submenu=True),
        Command(FILE, 1, "Recover &Unsaved Work…", "recover"),
        Command(FILE, 2, "&Save", "save", ("Ctrl+S",)),
        Command(FILE, 2, "Save &As…", "save_as", ("Ctrl+Shift+S",)),
        Command(FILE, 9, "&Quit", "quit", ("Ctrl+Q",)),
        Command(EDIT, 5, "Paste &Deck List…", "paste_deck", ("Ctrl+Shift+V",)),
    )

    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        super().__init__(window, desk)
        self.autosaver = Autosaver(self.document, self)
        self.autosaver.failed.connect(partial(recovery.warn_of_no_autosave, window))
        self._given_up: Workbook | None = None
        """What the user agreed to discard on logging out."""
        self.document.changed.connect(self._show_title)
        self._show_title()

    def begin(self, path: Path | None) -> None:
        """As the program starts. Recovered work then takes the place of the file, which is safe on disk."""
        if path:
            self.open(path)
        recovery.offer(self.window, self.autosaver, self._may_discard)

    def new_workbook(self) -> None:
        if self._may_discard():
            self.document.new()

    def choose_and_open(self) -> None:
        if path := dialogs.path_to_open(self.window, self.document.path):
            self.open(path)

    def open(self, path: Path) -> None:
        """A workbook takes the place of this one. A deck list, data or a pay table is an edit to it."""
        from engine.forms.file_kinds import kind_of

        try:
            kind = kind_of(path, if_in_doubt="deck" if self.desk.tab.sheet_name == "deck" else "data")
            if kind == "workbook":
                self._open_workbook(path)
            elif kind == "deck":
                self._shown_deck_tab().bring.open_file(path)
            elif table := self._open_pay_table():
                table.open_file(path)
            else:
                cast("DistributionsTab", self.desk.show_tab("distributions")).open_file(path)
        except InputError as error:
            dialogs.warn(self.window, error.message)

    def list_recent(self, menu: QMenu) -> None:
        recent.fill(menu, self.open)

    def recover(self) -> None:
        if not recovery.offer(self.window, self.autosaver, self._may_discard):
            dialogs.tell(self.window, "There is no unsaved work to recover.")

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
        path = dialogs.path_to_save(self.window, self.document.path or Path(f"Untitled{file.SUFFIX}"))
        return path is not None and self._save_to(path)

    def quit(self) -> None:
        self.window.close()

    def may_close(self) -> bool:
        return self.document.workbook is self._given_up or self._may_discard()

    def closed(self) -> None:
        self.autosaver.stop()

    def log_out(self, session: QSessionManager) -> None:
        """If the desktop allows no question, the work is offered at the next start."""
        self.autosaver.save_now()
        if self.document.is_modified and session.allowsInteraction():
            if self._may_discard():
                self._given_up = self.document.workbook
                session.release()
            else:
                session.cancel()

    def _show_title(self) -> None:
        self.window.setWindowTitle(f"{self.document.name}[*] – Oddsmith")
        self.window.setWindowModified(self.document.is_modified)

    def _shown_deck_tab(self) -> DeckTab:
        return cast("DeckTab", self.desk.show_tab("deck"))

    def _open_pay_table(self) -> TableCard | None:
        """While it is on screen, a table that is opened or dropped goes there."""
        from gui.tabs.gambling.bet.table_card import TableCard

        return next((card for card in self.desk.tab.findChildren(TableCard) if card.isVisible()), None)

    def _open_workbook(self, path: Path) -> None:
        # Read first, so that nobody gives up their changes for a file that will not open.
        stored = file.read(path)
        if self._may_discard():
            # The question may have led to a save over this very file.
            self.document.open(file.read(path) if self.document.is_stored_at(path) else stored)
            recent.remember(path)

    def _save_to(self, path: Path) -> bool:
        if at_stake := self._at_stake(path):
            advice = "Replacing it loses what it holds. Save under another name to keep both."
            choice = dialogs.ask(self.window, at_stake, advice, safe=_SAVE_AS, risky=_REPLACE)
            if choice != _REPLACE:
                return choice == _SAVE_AS and self.save_as()
        try:
            self.document.save(path)
        except InputError as error:
            dialogs.warn(self.window, f"{error.message}\n\nYour work is still open, and no file has changed.")
            return False
        self.autosaver.save_now()
        recent.remember(path)
        return True

    def _at_stake(self, path: Path) -> str:
        """Why the file there may hold something that the user has not seen."""
        if self.document.is_stored_at(path):
            changed = f"{path.name} has been changed by another window or program since it was opened."
            return changed if self.document.has_changed_on_disk() else ""
        try:
            # Some save dialogs create the file that they name.
            if path.is_file() and path.stat().st_size:
                file.read(path)
        except InputError as error:
            return error.message
        except OSError:
            pass  # Saving reports it.
        return ""

    def _may_discard(self) -> bool:
        if not self.document.is_modified:
            return True
        choice = dialogs.ask_to_save(self.window, self.document.name)
        return self.save() if choice == dialogs.Choice.Save else choice == dialogs.Choice.Discard
