"""The controls for one clause of an event, such as "the total is at least 9"."""

from __future__ import annotations

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.forms.events import Clause
from gui import theme
from gui.widgets.choices import Check, Combo, RemoveButton
from gui.widgets.layouts import Flow
from gui.widgets.roll_fields import FaceField, line, small_button, whole_field

_JOINERS = {"and": "and", "or": "or", "given": "given"}
_SUBJECTS = {
    "total": "The total",
    "die": "One die",
    "highest": "Highest die",
    "lowest": "Lowest die",
    "count": "Dice showing",
    "alike": "Most alike",
}
_SYMBOL_SUBJECTS = {"total": "The roll", "die": "One die", "count": "Dice showing", "alike": "Most alike"}
_TESTS = {
    "==": "is exactly",
    "!=": "is not",
    ">=": "is at least",
    "<=": "is at most",
    ">": "is over",
    "<": "is under",
    "between": "is from",
    "even": "is even",
    "odd": "is odd",
    "multiple": "is a multiple of",
}


def _ordinal_ending(number: int) -> str:
    return "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


class ClauseEditor(QWidget):
    edited = Signal()

    def __init__(self, *, is_first: bool) -> None:
        """The first clause is joined to nothing, and cannot be removed."""
        super().__init__()
        self.joiner = Combo("How this joins the part before", _JOINERS)
        self.negated = Check("not")
        self.negated.setToolTip("The opposite of this part")
        self.subject = Combo("What to look at", _SUBJECTS)
        self.position, self.face = whole_field("Which die", least=1), FaceField("Face to count")
        self.test = Combo("Test", _TESTS)
        self.value, self.upper = FaceField("Value"), whole_field("Upper value")
        self.remove = RemoveButton("Remove this part")
        self._up_to = QWidget()
        line("to", self.upper, on=self._up_to)
        self.position.setFixedWidth(self.fontMetrics().horizontalAdvance("00th rolled") + 36)
        self.add = small_button("+ and/or", "Add another condition, joined by and, or or given")
        subject, test = QWidget(), QWidget()
        line(self.joiner, self.negated, self.subject, self.position, self.face, on=subject)
        line(self.test, self.value, self._up_to, self.remove, on=test)
        flow = Flow(self, across=theme.TIGHT)
        for part in (subject, test, self.add):
            flow.addWidget(part)
        self.joiner.setHidden(is_first)
        self.remove.setHidden(is_first)
        self.subject.setToolTip("Most alike counts the dice that match: 2 is a double, and 3 a triple")
        self.subject.edited.connect(self._on_subject_chosen)
        self.negated.edited.connect(self.edited)
        for field in (self.joiner, self.subject, self.position, self.face, self.test, self.value, self.upper):
            field.edited.connect(self.edited)

    def _on_subject_chosen(self, subject: str) -> None:
        # A total or a face, kept as a number of matching dice, would seldom be possible.
        if subject == "alike":
            self.value.show_value(2, ())

    @property
    def clause(self) -> Clause:
        return Clause(
            self.subject.value(),
            self.test.value(),
            self.value.value(),
            self.upper.value(),
            self.position.value(),
            self.face.value(),
            self.negated.isChecked(),
            self.joiner.value(),
        )

    def show_clause(self, clause: Clause, symbols: tuple[str, ...], *, may_be_given: bool) -> None:
        self.joiner.show_options(_JOINERS if may_be_given else {"and": "and", "or": "or"})
        self.joiner.show_value(clause.joiner)
        self.negated.setChecked(clause.negated)
        self.subject.show_options(
            _SYMBOL_SUBJECTS if symbols and clause.subject in _SYMBOL_SUBJECTS else _SUBJECTS
        )
        self.subject.show_value(clause.subject)
        self.position.show_value(clause.position)
        self.position.setSuffix(f"{_ordinal_ending(clause.position)} rolled")
        self.position.setVisible(clause.subject == "die")
        self.face.show_value(clause.face, symbols)
        self.face.setVisible(clause.subject == "count")
        self.test.show_options({"==": "is", "!=": "is not"} if isinstance(clause.value, str) else _TESTS)
        self.test.show_value(clause.test)
        self.value.show_value(clause.value, symbols)
        self.value.setVisible(clause.test not in ("even", "odd"))
        self.upper.show_value(clause.upper)
        self._up_to.setVisible(clause.test == "between")
