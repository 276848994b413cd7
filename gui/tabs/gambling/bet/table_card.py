"""What a bet pays: rows, or a formula."""

from __future__ import annotations

from collections.abc import Hashable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QWidget

from engine.core.errors import InputError, Place
from engine.display import Offer
from engine.forms.bet_formula import formula_of
from engine.forms.bet_rolls import new_event, symbols_of
from engine.gambling.game_files import read_game, with_table
from engine.gambling.table_reading import read_table
from engine.workbook.bet import AS_TABLE, LOSE, MOST_ROWS, PayRow, RowKind, Wager, row_and_part
from engine.workbook.gambling import GamblingSheet
from gui import dialogs, theme
from gui.tabs.gambling.bet.outcome import OutcomeRow
from gui.tabs.gambling.bet.part import BetCard
from gui.tabs.views import View
from gui.widgets.choices import Button, Segmented
from gui.widgets.containers import RowList
from gui.widgets.formula_edit import FormulaEdit
from gui.widgets.labels import ErrorLabel, Hint, plain_tip
from gui.widgets.layouts import column, row

_PRIZE = {"money": "Pays", "for": "Pays, for 1", "to": "Pays, to 1"}
_LAST_LINE = {
    "money": "The last line is the payout in money, stake included.",
    "for": "The last line is the payout for a stake of 1, stake included.",
    "to": "The last line is what a stake of 1 wins: -1 loses it, and 0 is a push.",
}


class TableCard(BetCard):
    def __init__(self, view: View[GamblingSheet]) -> None:
        super().__init__(view)
        self._open_row = 0
        self._brought: Wager | None = None
        self._as_table: Offer | None = None
        self._source = Segmented("Described by", {"table": "Pay table", "formula": "Formula"})
        paste, open_file = Button("Paste table", self.paste), Button("Open…", self._choose_file)
        paste.setToolTip(
            plain_tip("Cells copied from a spreadsheet, with headers such as Probability and Payout")
        )
        self._message, self._notes, self._prize = ErrorLabel(), Hint(), Hint(wrap=False)
        self._refusal = ErrorLabel()
        self._notes.setAccessibleName("How the table was read")
        self._weigh = Button(
            "Make them weights", lambda: self.set_wager("Make weights", self.inputs.wager.weighted())
        )
        self._weigh.setToolTip("Scale the probabilities so that they add up to 1")
        self._close = Button(
            "Add “Anything else”",
            lambda: self._edit_rows("Add outcome", [*self.inputs.wager.rows, PayRow("else", LOSE)]),
        )
        self._close.setToolTip("The chance that is left loses the stake")
        self._fixes = QWidget()
        row(self._close, self._weigh, None, on=self._fixes)
        self.outcomes = RowList(self._make_outcome, gap=2)
        self._add_button = Button("+ Add outcome", self._add)
        self._formula = FormulaEdit("Payout formula", "if d6 == 6 then 7 else 1", lines=4, most_lines=16)
        self._last_line, self._convert = Hint(), Button(AS_TABLE, self._turn_into_table)
        self._table_part, self._formula_part = QWidget(), QWidget()
        head = row(Hint("Outcome", wrap=False), None, self._prize)
        head.setContentsMargins(0, 0, 48, 0)
        column(head, self.outcomes, self._add_button, on=self._table_part, gap=2)
        column(self._last_line, self._formula, self._convert, on=self._formula_part, gap=theme.TIGHT)
        self.body.addLayout(row(self._source, None, paste, open_file))
        for part in (
            self._refusal,
            self._message,
            self._fixes,
            self._notes,
            self._table_part,
            self._formula_part,
        ):
            self.body.addWidget(part)
        self._fixes.hide()
        self._source.edited.connect(self._on_source_chosen)
        self._formula.edited.connect(lambda text: self.change("Change formula", "formula", formula=text))

    def show_wager(self, wager: Wager) -> None:
        is_table = wager.source == "table"
        if wager != self._brought:
            self._notes.show_value("")
        self._refusal.show_value("")
        self._source.show_value(wager.source)
        self._table_part.setVisible(is_table)
        self._formula_part.setHidden(is_table)
        self._formula.show_value(wager.formula)
        self._last_line.setText(_LAST_LINE[wager.pays])
        self._prize.setText(_PRIZE[wager.pays])
        self.show_offers(())
        rows = wager.rows[: MOST_ROWS + 1] if is_table else ()
        for index, line in enumerate(self.outcomes.show_count(len(rows))):
            line.show_row(rows[index])
            line.up.setEnabled(index > 0)
            line.down.setEnabled(index < len(rows) - 1)
        self._show_controls()
        for button in (self._add_button, self._close):
            button.setEnabled(len(rows) < MOST_ROWS)

    def show_offers(self, offers: tuple[Offer, ...]) -> None:
        self._as_table = next((offer for offer in offers if offer.label == AS_TABLE), None)
        self._convert.setEnabled(self._as_table is not None)

    def show_error(self, field: str, message: str, place: Place | None) -> bool:
        """Whether the message is now in sight. In a long table it may not be, and the banner repeats it."""
        self._formula.show_error(message if field == "formula" else "", place)
        self._message.show_value(message if field == "rows" else "")
        can_weigh = {each.kind for each in self.inputs.wager.rows} == {"chance"}
        can_close = self._close.text() in message
        self._weigh.setVisible(can_weigh)
        self._close.setVisible(can_close)
        self._fixes.setVisible(field == "rows" and (can_weigh or can_close))
        blamed, part = row_and_part(field)
        for index, line in enumerate(self.outcomes.rows):
            line.show_error(part if index == blamed else "", message)
        if blamed is not None and blamed < len(self.outcomes.rows):
            return not self.outcomes.rows[blamed].visibleRegion().isEmpty()
        return field == "formula" or (field == "rows" and not self._source.visibleRegion().isEmpty())

    def paste(self) -> None:
        carried = QApplication.clipboard().mimeData()
        if files := dialogs.files_in(carried):
            self.open_file(files[0])
        else:
            self.open_text(carried.text())

    def open_text(self, text: str) -> None:
        try:
            table = read_table(text)
        except InputError as error:
            self._refusal.show_value(f"Nothing was pasted. {error.message}")
        else:
            self._bring("Paste pay table", with_table(self._receiving, table), table.notes)

    def open_file(self, path: Path) -> None:
        try:
            wager, notes = read_game(path, self._receiving)
        except InputError as error:
            self._refusal.show_value(f"{path.name} was not opened. {error.message}")
        else:
            self._bring("Open pay table", replace(wager, name=path.stem), notes)

    @property
    def _receiving(self) -> Wager:
        """A table is replaced, and keeps its stake and conventions. A formula stays, as a bet of its own."""
        return self.inputs.wager if self.inputs.wager.source == "table" else Wager("1", name="Pasted table")

    def _bring(self, undo_label: str, wager: Wager, notes: tuple[str, ...]) -> None:
        is_replaced = self.inputs.wager.source == "table"
        inputs = self.inputs.with_chosen(wager) if is_replaced else self.inputs.with_added(wager)
        self._brought = inputs.wager
        self._refusal.show_value("")
        self.view.set_inputs(undo_label, inputs)
        if self.inputs == inputs:
            self._notes.show_value(" ".join(notes))

    def _choose_file(self) -> None:
        if path := dialogs.pay_table_to_open(self, self.view.tab.document.path):
            self.open_file(path)

    def _on_source_chosen(self, source: str) -> None:
        wager = self.inputs.wager
        if source == "table" and not wager.rows and self._as_table:
            self._turn_into_table()
        else:
            formula = wager.formula or (formula_of(wager) if source == "formula" else "")
            self.change("Change description", source=source, formula=formula)

    def _turn_into_table(self) -> None:
        if self._as_table:
            self.set_wager(AS_TABLE, self.inputs.wager.filled(self._as_table.fills))

    def _show_controls(self) -> None:
        wager = self.inputs.wager
        events = [index for index, each in enumerate(wager.rows) if each.kind == "event"]
        opened = self._open_row if self._open_row in events else next(iter(events), None)
        symbols = symbols_of(wager.roll)
        for index, line in enumerate(self.outcomes.rows):
            line.show_controls(symbols, is_open=index == opened)

    def _open(self, index: int) -> None:
        self._open_row = index
        self._show_controls()

    def _make_outcome(self, index: int) -> OutcomeRow:
        line = OutcomeRow(index)
        line.edited.connect(lambda part, new: self._on_row_edited(index, part, new))
        line.remove_button.clicked.connect(lambda: self._remove(index))
        line.moved.connect(lambda places: self._move(index, index + places))
        line.entered.connect(lambda: self._open(index))
        return line

    def _on_row_edited(self, index: int, part: str, new: PayRow) -> None:
        rows = list(self.inputs.wager.rows)
        rows[index] = new
        self._edit_rows("Change outcome", rows, merge=None if part == "kind" else (index, part))

    def _add(self) -> None:
        """Of the same kind as the last outcome, and above a closing "anything else"."""
        wager = self.inputs.wager
        rows, index = list(wager.rows), wager.place_for_row
        kinds = [each.kind for each in rows if each.kind != "else"]
        kind: RowKind = kinds[-1] if kinds else "chance"
        rows.insert(index, PayRow(kind, event=new_event(wager), chance="0" if kind == "chance" else "1/6"))
        self._open_row = index
        self._edit_rows("Add outcome", rows)
        first = self.outcomes.rows[index].fields["payout" if kind == "event" else kind]
        first.setFocus()
        first.editor.selectAll()

    def _remove(self, index: int) -> None:
        self._edit_rows(
            "Remove outcome", [each for at, each in enumerate(self.inputs.wager.rows) if at != index]
        )

    def _move(self, index: int, to: int) -> None:
        rows = list(self.inputs.wager.rows)
        rows.insert(to, rows.pop(index))
        self._edit_rows("Move outcome", rows)

    def _edit_rows(self, undo_label: str, rows: list[PayRow], merge: Hashable = None) -> None:
        self.change(undo_label, merge, rows=tuple(rows))
