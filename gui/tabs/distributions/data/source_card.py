"""The data itself: typed, pasted or opened, and which of it to read."""

from __future__ import annotations

import os
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QWidget

from engine.core.errors import InputError
from engine.display import Failure
from engine.forms.data import preview_of, quick_pages
from engine.samples.pages import pages_of
from engine.workbook.blocks import Block
from engine.workbook.data import DataSet, Page
from engine.worker.jobs import DataFile, Opened
from gui import dialogs
from gui.runner import Lane
from gui.tabs.distributions.data.box import LONGEST_EDITED, DataBox
from gui.tabs.distributions.data.preview import PreviewTable
from gui.widgets.choices import Button, Combo
from gui.widgets.containers import Card
from gui.widgets.labels import ErrorLabel, Heading, Hint, set_look
from gui.widgets.layouts import Flow, captioned, row

_COMMAS = {
    "auto": "Automatic",
    "decimal": "Decimal: 1,5",
    "thousands": "Thousands: 1,500",
    "separator": "Separator: 1,2,3",
}
_FIELDS = ("text", "sheet", "column", "counts", "comma")


class SourceCard(Card):
    typed = Signal(DataSet)
    edited = Signal(DataSet)
    opened = Signal(DataSet)

    def __init__(self, files: Lane) -> None:
        super().__init__()
        self._files = files
        self._values: DataSet | None = None
        self._last_file: Path | None = None
        self.box, self.preview = DataBox(), PreviewTable()
        self.hint, self.opening = Hint(), Hint()
        self.message, self.file_message = ErrorLabel(), ErrorLabel()
        self.opening.setAccessibleName("Opening")
        self._combos = {
            "sheet": Combo("Sheet"),
            "column": Combo("Column"),
            "counts": Combo("Counts"),
            "comma": Combo("A comma is", _COMMAS),
        }
        self._parts = {field: captioned(c.accessibleName(), c) for field, c in self._combos.items()}
        buttons = (
            Button("Paste", self._paste),
            Button("Open file…", self._choose_file),
            Button("Clear", lambda: self._replace_text("")),
        )
        self.body.addLayout(row(Heading("Your data"), None, *buttons))
        for part in (self.opening, self.file_message, self.box, self.preview, self.hint):
            self.body.addWidget(part)
        self._choices = QWidget()
        flow = Flow(self._choices)
        for choice in self._parts.values():
            flow.addWidget(choice)
        self.body.addWidget(self._choices)
        self.body.addWidget(self.message)
        self.opening.hide()
        for field, combo in self._combos.items():
            combo.edited.connect(lambda value, field=field: self._choose(field, value))
        self.preview.column_clicked.connect(lambda name: self._choose("column", name))
        self.box.typed.connect(lambda text: self.typed.emit(self._with(pages=(Page(Block(text)),))))
        self.box.replaced.connect(self._replace_text)
        self.box.file_dropped.connect(self.open_file)

    def show_value(self, values: DataSet) -> None:
        if values == self._values:
            return
        self._values, preview = values, preview_of(values)
        self._stop_opening()
        text, is_sheet = preview.page.cells.text, bool(preview.page.name)
        is_typed = not is_sheet and len(text) <= LONGEST_EDITED
        self.box.show_value(text if is_typed else "")
        self.box.setVisible(is_typed)
        self.preview.setVisible(shows_preview := preview.is_table or not is_typed)
        self.box.show_lines(3 if shows_preview else 8)
        if shows_preview:
            self.preview.show_value(preview)
            self.hint.setText(
                "A preview of the first rows. " + "Click a column to read it." * preview.is_table
            )
        else:
            self.hint.setText("A row, a column, or a table copied from a spreadsheet.")
        sheets = [page.name for page in values.pages if page.name]
        self._offer("sheet", preview.page.name, {name: name for name in sheets if sheets[1:]})
        self._offer("column", values.column, {"": "Automatic"} | {name: name for name in preview.choices})
        self._offer("counts", values.counts, {"": "None"} | {name: name for name in preview.count_choices})
        self._parts["sheet"].setVisible(len(sheets) > 1)
        self._combos["comma"].show_value(values.comma)
        self._parts["comma"].setVisible(values.comma != "auto" or preview.may_need_a_mark)
        self._choices.setVisible(not all(part.isHidden() for part in self._parts.values()))

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        self.message.show_value(message if field in _FIELDS else "")
        set_look(self.box, "invalid" if field == "text" else "")
        return field in _FIELDS

    def open_file(self, path: str) -> None:
        self._stop_opening()
        self._last_file = Path(path)
        try:
            pages = quick_pages(path)
        except InputError as error:
            self.file_message.show_value(error.message)
            return
        if pages:
            self.opened.emit(DataSet(pages))
        else:
            self.opening.show_value(f"Opening {Path(path).name}… Esc cancels")
            self._files.ask(DataFile(os.fsencode(path)), self._on_opened)

    def _on_opened(self, reply: Opened | Failure) -> None:
        self._stop_opening()
        if isinstance(reply, Opened):
            self.opened.emit(DataSet(pages_of(reply.sheets)))
        elif reply.cause != "cancelled":
            self.file_message.show_value(reply.message)

    def _stop_opening(self) -> None:
        """A file that is slow to open must not land on top of what was done since."""
        self._files.forget()
        self.opening.hide()
        self.file_message.show_value("")

    def _offer(self, field: str, chosen: str, options: dict[str, str]) -> None:
        # A choice stays on offer after its header is edited away, so that it can be seen and changed.
        options = options if chosen in options else options | {chosen: chosen}
        self._combos[field].show_options(options)
        self._combos[field].show_value(chosen)
        self._parts[field].setVisible(len(options) > 1)

    def _with(self, **changes: object) -> DataSet:
        return replace(self._values or DataSet(), **changes)

    def _choose(self, field: str, value: str) -> None:
        forgotten = {"column": "", "counts": ""} if field == "sheet" else {}
        self.edited.emit(self._with(**{field: value}, **forgotten))

    def _choose_file(self) -> None:
        if path := dialogs.data_to_open(self, self._last_file):
            self.open_file(str(path))

    def _paste(self) -> None:
        copied = QApplication.clipboard().mimeData()
        if copied and (files := dialogs.files_in(copied)):
            self.open_file(str(files[0]))
        elif copied and copied.text():
            self._replace_text(copied.text())
        else:
            self.file_message.show_value("There is no text to paste. Copy some numbers first.")

    def _replace_text(self, text: str) -> None:
        """What was said of the old data's columns and commas must not carry over."""
        self._stop_opening()
        self.edited.emit(DataSet.of(text))
