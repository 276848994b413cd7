"""The prices of every outcome of one event."""

from __future__ import annotations

from collections.abc import Hashable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.workbook.gambling import GamblingSheet
from engine.workbook.odds import FORM_NAMES, MOST_RUNNERS, OddsInputs, Runner, runner_field
from gui import theme
from gui.tabs.views import View
from gui.widgets.choices import Button, Combo, RemoveButton
from gui.widgets.containers import Card, RowList
from gui.widgets.fields import NumberText, TextField
from gui.widgets.labels import ErrorLabel, Hint
from gui.widgets.layouts import column, row

_METHODS = {"proportional": "in proportion", "equal": "in equal points", "power": "by a power"}
_WIDTH = 104


class _RunnerRow(QWidget):
    def __init__(self, index: int) -> None:
        super().__init__()
        self.fields = {
            "name": TextField("Outcome name", f"Outcome {index + 1}"),
            "odds": NumberText("Price", width=_WIDTH),
            "own_chance": NumberText("Your probability", "optional", width=_WIDTH),
        }
        self.remove_button, self.message = RemoveButton("Remove outcome"), ErrorLabel()
        line = row(*self.fields.values(), self.remove_button, gap=theme.TIGHT)
        line.setStretch(0, 1)
        column(line, self.message, on=self, gap=2)

    def show_value(self, runner: Runner) -> None:
        for part, field in self.fields.items():
            field.show_value(getattr(runner, part))


class MarketCard(Card):
    def __init__(self, view: View[GamblingSheet]) -> None:
        super().__init__("Every outcome of one event")
        self._view = view
        self._form = Combo("Form of the odds", {str(form): name for form, name in FORM_NAMES.items()})
        self._method = Combo("Take the margin off", _METHODS)
        self._rows, self._message = RowList(self._make_row, gap=theme.TIGHT), ErrorLabel()
        self._add = Button("+ Add outcome", self._add_runner)
        captions = [Hint(text, wrap=False) for text in ("Odds", "Your probability")]
        for caption in captions:
            caption.setFixedWidth(_WIDTH)
        head = row(Hint("Outcome", wrap=False), None, *captions, gap=theme.TIGHT)
        head.setContentsMargins(0, 0, 22 + theme.TIGHT, 0)
        self.header.insertWidget(2, self._form)
        self.body.addLayout(column(head, self._rows, gap=2))
        self.body.addLayout(row(self._add, None, "Take the margin off", self._method))
        self.body.addWidget(self._message)
        self._form.edited.connect(self._on_form_chosen)
        self._method.edited.connect(lambda method: view.change("Change method", method=method))

    def show_inputs(self, inputs: OddsInputs) -> None:
        self._form.show_value(inputs.market_form)
        self._method.show_value(inputs.method)
        self._rows.show_value(inputs.runners[: MOST_RUNNERS + 1])
        self._add.setEnabled(len(inputs.runners) < MOST_RUNNERS)

    def show_error(self, field: str, message: str) -> bool:
        self._message.show_value(message if field in ("runners", "method") else "")
        for index, line in enumerate(self._rows.rows):
            for part, control in line.fields.items():
                control.mark_invalid(field == runner_field(index, part))
            line.message.show_value(message if field.startswith(runner_field(index, "")) else "")
        return field.startswith(("runners", "method"))

    def _make_row(self, index: int) -> _RunnerRow:
        line = _RunnerRow(index)
        for part, field in line.fields.items():
            field.edited.connect(lambda text, part=part: self._on_typed(index, part, text))
        line.remove_button.clicked.connect(lambda: self._splice("Remove outcome", index, ()))
        return line

    def _on_form_chosen(self, form: str) -> None:
        """Prices that could be read are converted. Others stay, since they may be in the new form."""
        tab = self._view.tab
        fills = tab.answer.fills if tab.answer and tab.is_current and not tab.failure else {}
        runners = tuple(
            replace(runner, odds=fills.get(runner_field(index, form), runner.odds))
            for index, runner in enumerate(tab.sheet.odds.runners)
        )
        self._view.change("Change form of odds", market_form=form, runners=runners)

    def _on_typed(self, index: int, part: str, text: str) -> None:
        runner = replace(self._view.tab.sheet.odds.runners[index], **{part: text})
        self._splice("Change outcome", index, (runner,), runner_field(index, part))

    def _add_runner(self) -> None:
        self._splice("Add outcome", len(self._rows.rows), (Runner(),))
        self._rows.rows[-1].fields["odds"].setFocus()

    def _splice(self, undo_label: str, index: int, new: tuple[Runner, ...], merge: Hashable = None) -> None:
        runners = self._view.tab.sheet.odds.runners
        self._view.change(undo_label, merge, runners=(*runners[:index], *new, *runners[index + 1 :]))
