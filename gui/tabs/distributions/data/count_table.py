"""A table of outcomes, how often each was seen, and its claimed chance."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QWidget

from engine.core.errors import InputError
from engine.display import Failure
from engine.forms.data import count_rows
from engine.workbook.data import DROP_RATE, LOADED_DIE, MOST_COUNT_ROWS, CountRow
from gui import theme
from gui.widgets.choices import Button, RemoveButton
from gui.widgets.containers import Card, RowList
from gui.widgets.fields import NumberText, TextField
from gui.widgets.labels import ErrorLabel, Hint
from gui.widgets.layouts import row

_TITLES = {"outcome": "Outcome", "seen": "Times seen", "claimed": "Claimed chance"}


class _Row(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.fields = {
            name: (TextField if name == "outcome" else NumberText)(title) for name, title in _TITLES.items()
        }
        self.remove = RemoveButton("Remove outcome")
        row(*self.fields.values(), self.remove, on=self)

    def show_value(self, counted: CountRow) -> None:
        for name, field in self.fields.items():
            field.show_value(getattr(counted, name))


class CountTable(Card):
    edited = Signal(object, str)
    """The rows, and the field that was typed in, if any."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: tuple[CountRow, ...] = ()
        self.rows, self.message = RowList(self._make_row, gap=theme.TIGHT), ErrorLabel()
        self._add = Button("+ Add outcome", lambda: self._set((*self._counts, CountRow())))
        self._full = Hint(f"A table has up to {MOST_COUNT_ROWS} outcomes. For more, paste them as data.")
        die = Button("Loaded die?", lambda: self._set(LOADED_DIE))
        drop = Button("Drop rate?", lambda: self._set(DROP_RATE))
        titles = row(*(Hint(title, wrap=False) for title in _TITLES.values()))
        for at in range(len(_TITLES)):
            titles.setStretch(at, 1)
        titles.addSpacing(RemoveButton().width() + theme.GAP)
        self.body.addLayout(row(Hint("Examples", wrap=False), die, drop, None))
        self.body.addLayout(titles)
        self.body.addWidget(self.rows)
        self.body.addWidget(self.message)
        self.body.addWidget(self._full)
        self.body.addLayout(row(self._add, Button("Paste table", self._paste), None))
        self.body.addWidget(Hint("Outcomes with no claimed chance share what is left equally."))

    def show_value(self, counts: tuple[CountRow, ...]) -> None:
        self._counts = counts
        self.rows.show_value(counts[: MOST_COUNT_ROWS + 1])
        self._add.setEnabled(len(counts) < MOST_COUNT_ROWS)
        self._full.setVisible(len(counts) >= MOST_COUNT_ROWS)
        self.message.show_value("")

    def show_fills(self, fills: dict[str, str]) -> None:
        for at, each in enumerate(self.rows.rows):
            each.fields["claimed"].editor.setPlaceholderText(fills.get(f"claimed {at}", ""))

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        for at, each in enumerate(self.rows.rows):
            for name, control in each.fields.items():
                control.mark_invalid(field == f"{name} {at}")
        is_here = field.partition(" ")[0] in ("table", *_TITLES)
        self.message.show_value(message if is_here else "")
        return is_here

    def _make_row(self, at: int) -> _Row:
        made = _Row()
        for name, field in made.fields.items():
            field.edited.connect(partial(self._on_typed, at, name))
        made.remove.clicked.connect(lambda: self._set(self._counts[:at] + self._counts[at + 1 :]))
        return made

    def _on_typed(self, at: int, name: str, text: str) -> None:
        changed = replace(self._counts[at], **{name: text})
        self.edited.emit((*self._counts[:at], changed, *self._counts[at + 1 :]), f"{name} {at}")

    def _set(self, counts: tuple[CountRow, ...]) -> None:
        self.edited.emit(counts, "")

    def _paste(self) -> None:
        try:
            self._set(count_rows(QApplication.clipboard().text()))
        except InputError as error:
            self.message.show_value(error.message)
