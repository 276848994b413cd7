"""The questions and notices that interrupt."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from engine.core.suffixes import LIST_SUFFIXES, SPREADSHEET_SUFFIXES, TABLE_SUFFIXES
from engine.workbook.file import SUFFIX

Choice = QMessageBox.StandardButton
_Role = QMessageBox.ButtonRole
_WORKBOOK_KIND = "Oddsmith workbooks"
_LISTS = (*LIST_SUFFIXES, ".mwDeck", ".txt", ".csv")
_DATA = (*TABLE_SUFFIXES, ".txt", *SPREADSHEET_SUFFIXES)


def tell(parent: QWidget, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.NoIcon) -> None:
    _message(parent, text, icon, Choice.Ok)


def warn(parent: QWidget, text: str) -> None:
    tell(parent, text, QMessageBox.Icon.Warning)


def notify(parent: QWidget, text: str, detail: str, trace: str = "") -> QMessageBox:
    """A warning that the user did not bring on. It neither blocks the window nor takes the keyboard."""
    box = _box(parent, text, QMessageBox.Icon.Warning, Choice.Ok, detail)
    box.setDetailedText(trace)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setModal(False)
    box.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.show()
    return box


def ask_to_save(parent: QWidget, name: str) -> Choice:
    buttons = Choice.Save | Choice.Discard | Choice.Cancel
    return _message(parent, f"Save the changes to {name}?", QMessageBox.Icon.Question, buttons)


def ask(parent: QWidget, text: str, detail: str, *, safe: str, risky: str, way_out: str = "Cancel") -> str:
    """The words of the button that was chosen. Enter chooses `safe`, if there is one, and Esc `way_out`."""
    box = _box(parent, text, QMessageBox.Icon.Warning, Choice.NoButton, detail)
    roles = {safe: _Role.AcceptRole, risky: _Role.DestructiveRole, way_out: _Role.RejectRole}
    buttons = {words: box.addButton(words, role) for words, role in roles.items() if words}
    box.setDefaultButton(buttons[safe or way_out])
    box.setEscapeButton(buttons[way_out])
    box.exec()
    chosen = next((words for words, button in buttons.items() if button is box.clickedButton()), way_out)
    box.deleteLater()
    return chosen


def path_to_open(parent: QWidget, near: Path | None) -> Path | None:
    everything = _filter("Workbooks, deck lists and data", SUFFIX, *_LISTS, *_DATA)
    kinds = _filter(_WORKBOOK_KIND, SUFFIX), _filter("Deck lists", *_LISTS), _filter("Data", *_DATA)
    return _chosen(_opening(parent, "Open", near, everything, *kinds))


def deck_list_to_open(parent: QWidget, near: Path | None) -> Path | None:
    return _chosen(_opening(parent, "Open Deck List", near, _filter("Deck lists", *_LISTS)))


def data_to_open(parent: QWidget, near: Path | None) -> Path | None:
    return _chosen(_opening(parent, "Open Data", near, _filter("Data", *_DATA)))


def pay_table_to_open(parent: QWidget, near: Path | None) -> Path | None:
    return _chosen(_opening(parent, "Open Pay Table", near, _filter("Pay tables and formulas", *_DATA)))


def card_database_to_open(parent: QWidget, near: Path | None, *, is_folder: bool) -> Path | None:
    dialog = _opening(parent, "Choose Card Database", near, _filter("Card databases", ".cdb"))
    if is_folder:
        dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _chosen(dialog)


def files_in(carried: QMimeData) -> list[Path]:
    """The files that were dropped or pasted."""
    return [Path(url.toLocalFile()) for url in carried.urls() if url.isLocalFile()]


def path_to_save(parent: QWidget, suggested: Path) -> Path | None:
    return path_to_write(parent, "Save As", suggested, _WORKBOOK_KIND, SUFFIX)


def path_to_write(parent: QWidget, title: str, suggested: Path, kind: str, suffix: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(suggested), _filter(kind, suffix))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that it also asks before replacing that file.
    dialog.setDefaultSuffix(suffix.removeprefix("."))
    return _chosen(dialog)


def _filter(title: str, *suffixes: str) -> str:
    return f"{title} ({' '.join(f'*{suffix}' for suffix in dict.fromkeys(suffixes))})"


def _opening(parent: QWidget, title: str, near: Path | None, *filters: str) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(near.parent) if near else "")
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.setNameFilters([*filters, "All files (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return dialog


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def _message(parent: QWidget, text: str, icon: QMessageBox.Icon, buttons: Choice) -> Choice:
    box = _box(parent, text, icon, buttons)
    choice = Choice(box.exec())
    box.deleteLater()
    return choice


def _box(
    parent: QWidget, text: str, icon: QMessageBox.Icon, buttons: Choice, detail: str = ""
) -> QMessageBox:
    box = QMessageBox(icon, "Oddsmith", "", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}" if detail else text)
    return box
