"""The one roll that a pay table's events look at."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.core.family_forms import FORMS
from engine.forms import bet_rolls
from engine.forms.bet_rolls import Cards, NamedLaw, Numbers
from engine.forms.roll_reading import parses
from engine.workbook.bet import ROLL_NAME, Wager
from engine.workbook.gambling import GamblingSheet
from gui.tabs.gambling.bet.part import BetCard
from gui.tabs.views import View
from gui.widgets.choices import Combo
from gui.widgets.containers import RowList
from gui.widgets.fields import Echo, NumberText
from gui.widgets.formula_edit import FormulaEdit
from gui.widgets.labels import Heading, Label, plain_tip
from gui.widgets.layouts import Flow, column, row
from gui.widgets.roll_builder import RollBuilder
from gui.widgets.roll_fields import line, whole_field


class _CardControls(QWidget):
    edited = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._count, self._decks = whole_field("Cards dealt", 1), whole_field("Decks", 1)
        self._look = Combo("What counts", bet_rolls.LOOKS.keys())
        line(self._look, "of", self._count, "cards from", self._decks, "decks", None, on=self)
        for control in (self._count, self._decks, self._look):
            control.edited.connect(self._write)

    def show_text(self, text: str) -> None:
        if cards := bet_rolls.read_cards(text):
            self._count.show_value(cards.count)
            self._decks.show_value(cards.decks)
            self._look.show_value(cards.look)

    def _write(self) -> None:
        self.edited.emit(Cards(self._count.value(), self._decks.value(), self._look.value()).text())


class _NumberControls(QWidget):
    edited = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._fields = [
            whole_field(name, 1) for name in ("Numbers drawn", "Numbers in all", "Numbers picked")
        ]
        drawn, among, picked = self._fields
        line("Hits on", picked, "picks, drawing", drawn, "of", among, None, on=self)
        for field in self._fields:
            field.edited.connect(
                lambda: self.edited.emit(Numbers(*(each.value() for each in self._fields)).text())
            )

    def show_text(self, text: str) -> None:
        if numbers := bet_rolls.read_numbers(text):
            for field, value in zip(
                self._fields, (numbers.drawn, numbers.among, numbers.picked), strict=True
            ):
                field.show_value(value)


class _Parameter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label, self.field = Label(), NumberText("Parameter", width=56)
        line(self.label, self.field, on=self)


class _LawControls(QWidget):
    edited = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._law = NamedLaw()
        self._family = Combo("Distribution", {name: form.title for name, form in FORMS.items()})
        self._parameters = RowList(self._make_parameter, layout=Flow)
        row(column(self._family, None), self._parameters, on=self).setStretch(1, 1)
        self._family.edited.connect(lambda name: self._write(NamedLaw(name, FORMS[name].defaults)))

    def show_text(self, text: str) -> None:
        if text != self._law.text():
            self._law = bet_rolls.read_law(text) or self._law
        self._family.show_value(self._law.family)
        declared = FORMS[self._law.family].parameters
        rows = self._parameters.show_count(len(declared))
        for each, parameter, value in zip(rows, declared, self._law.parameters, strict=True):
            each.label.setText(parameter.name)
            each.setToolTip(plain_tip(parameter.label))
            each.field.editor.setAccessibleName(parameter.label)
            each.field.show_value(value)

    def _make_parameter(self, index: int) -> _Parameter:
        made = _Parameter()
        made.field.edited.connect(partial(self._on_typed, index))
        return made

    def _on_typed(self, index: int, text: str) -> None:
        values = self._law.parameters
        self._write(replace(self._law, parameters=(*values[:index], text, *values[index + 1 :])))

    def _write(self, law: NamedLaw) -> None:
        self._law = law
        self.edited.emit(law.text())


class RollCard(BetCard):
    def __init__(self, view: View[GamblingSheet]) -> None:
        super().__init__(view)
        self._echo = Echo()
        self._kind = Combo("Kind of roll", bet_rolls.KINDS)
        self._controls: dict[str, RollBuilder | _CardControls | _NumberControls | _LawControls] = {
            "dice": RollBuilder(),
            "cards": _CardControls(),
            "numbers": _NumberControls(),
            "law": _LawControls(),
        }
        self.text = FormulaEdit("Roll text", "d6")
        self.body.addLayout(row(Heading(f"The {ROLL_NAME} that events look at"), None, self._kind))
        for controls in self._controls.values():
            self.body.addWidget(controls)
            controls.edited.connect(self._on_controls_edited)
        self.body.addWidget(self.text)
        self._kind.edited.connect(self._on_kind_chosen)
        self.text.edited.connect(lambda text: self.change("Change roll", "roll", roll=text))

    def show_wager(self, wager: Wager) -> None:
        # Half-typed text leaves the controls as they are.
        if not self._echo.expected and (parses(wager.roll) or "\n" in wager.roll):
            self._kind.show_value(bet_rolls.kind_of_roll(wager.roll))
        for kind, controls in self._controls.items():
            controls.setVisible(kind == self._kind.value())
        self._controls[self._kind.value()].show_text(wager.roll)
        self.text.show_value(wager.roll)

    def _on_kind_chosen(self, kind: str) -> None:
        if kind != bet_rolls.kind_of_roll(self.inputs.wager.roll):
            self.set_wager(
                "Change roll", bet_rolls.with_roll(self.inputs.wager, bet_rolls.STARTING_TEXTS[kind])
            )
        self.show_wager(self.inputs.wager)

    def _on_controls_edited(self, text: str) -> None:
        with self._echo.expecting():
            self.set_wager("Change roll", bet_rolls.with_roll(self.inputs.wager, text), "roll")
