"""The tools above the Rolls plot: exactly, at least or at most a value."""

from __future__ import annotations

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from engine.display import Answer
from engine.workbook.dice_rolls import RollsInputs
from gui import theme
from gui.widgets.choices import Check, Combo, Segmented
from gui.widgets.labels import ErrorLabel, set_look
from gui.widgets.layouts import Flow, column, row
from gui.widgets.roll_fields import SteppedField


class _Wrapping(Flow):
    """Asks for one line, and takes two rather than squeeze the inputs."""

    def sizeHint(self) -> QSize:
        width = sum(item.sizeHint().width() + self._across for item in self._items)
        return QSize(width, self.minimumSize().height())


class TargetTools(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.test = Segmented("Test", {"==": "Exactly", ">=": "At least", "<=": "At most"})
        self.value = SteppedField("Value", "The result to ask about")
        self.value.grow_from(76)
        self.cumulative = Check("Cumulative")
        self.outcome = Combo("Outcome")
        self.outcome.setMaximumWidth(240)
        self._message = ErrorLabel()
        self._numbers, self._texts = QWidget(), QWidget()
        flow = _Wrapping(self._numbers)
        for control in (self.test, self.value, self.cumulative):
            flow.addWidget(control)
        row("Chance of", self.outcome, None, on=self._texts)
        column(self._numbers, self._texts, self._message, on=self, gap=theme.TIGHT)
        self._texts.hide()

    def show_inputs(self, inputs: RollsInputs) -> None:
        self.test.show_value(inputs.test)
        if not (inputs.value_follows_program and inputs.has_program and self.value.text()):
            self.value.show_value(inputs.value)
        self.cumulative.show_value(inputs.cumulative)

    def show_answer(self, answer: Answer) -> None:
        """The answer says which field it used: none, if there is no roll to ask about."""
        self._numbers.setVisible("value" in answer.fills)
        self._texts.setVisible("outcome" in answer.fills)
        if "value" in answer.fills:
            self.value.show_value(answer.fills["value"])
        if answer.chart and "outcome" in answer.fills:
            self.outcome.show_options(answer.chart.categories)
            self.outcome.show_value(answer.fills["outcome"])

    def show_error(self, message: str) -> None:
        self._message.show_value(message)
        set_look(self.value, "invalid" if message else "")
        if message:
            self._numbers.show()
