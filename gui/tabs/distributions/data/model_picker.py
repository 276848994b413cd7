"""The distribution to compare the data with: a family, fitted or stated, or any roll."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.core.family_forms import FORMS
from engine.display import Failure
from engine.workbook.data import FORMULA, ModelInputs
from gui.widgets.choices import Combo
from gui.widgets.containers import RowList
from gui.widgets.fields import NumberText, TextField
from gui.widgets.labels import Elided, ErrorLabel, Hint
from gui.widgets.layouts import column, row

_FAMILIES = {FORMULA: "A roll or formula"} | {
    form.name: form.title for form in sorted(FORMS.values(), key=lambda form: form.title)
}


class _Parameter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption, self.field = Elided(look="hint"), NumberText("Parameter", "fitted")
        column(self.caption, self.field, on=self, gap=2)


class ModelPicker(QWidget):
    edited = Signal(ModelInputs, str)
    """With the field that was typed in, if any."""

    def __init__(self) -> None:
        super().__init__()
        self._inputs = ModelInputs()
        self.family = Combo("Compare with", _FAMILIES)
        self.formula = TextField("Roll or formula", "2d6, or d100 <= 2, or normal(0, 1)")
        self.parameters = RowList(self._make_parameter, layout=lambda on: row(on=on))
        self.hint, self.message = Hint(), ErrorLabel()
        top = row("Compare with", self.family, None)
        column(top, self.formula, self.parameters, self.hint, self.message, on=self)
        self.family.edited.connect(self._on_family)
        self.formula.edited.connect(
            lambda text: self.edited.emit(replace(self._inputs, formula=text), "formula")
        )

    def show_value(self, inputs: ModelInputs) -> None:
        self._inputs, form = inputs, FORMS.get(inputs.family)
        self.family.show_value(inputs.family)
        self.formula.show_value(inputs.formula)
        self.formula.setVisible(form is None)
        self.parameters.setVisible(form is not None)
        parameters = form.parameters if form else ()
        for at, part in enumerate(self.parameters.show_count(len(parameters))):
            part.caption.setText(parameters[at].label)
            part.field.editor.setAccessibleName(parameters[at].label)
            part.field.show_value("".join(inputs.parameters[at : at + 1]))
        self.hint.setText(
            "Type a claimed value, or leave it empty to fit it to the data."
            if form
            else "Anything that gives numbers, such as 4d6kh3."
        )

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        self.formula.show_error(message if field == "formula" else "")
        for at, part in enumerate(self.parameters.rows):
            part.field.mark_invalid(field == f"parameter {at}")
        is_here = field == "family" or field.startswith("parameter")
        self.message.show_value(message if is_here else "")
        return is_here or field == "formula"

    def _make_parameter(self, at: int) -> _Parameter:
        part = _Parameter()
        part.field.edited.connect(partial(self._on_parameter, at))
        return part

    def _on_family(self, family: str) -> None:
        if family != self._inputs.family:
            self.edited.emit(replace(self._inputs, family=family, parameters=()), "")

    def _on_parameter(self, at: int, _text: str) -> None:
        texts = tuple(part.field.value() for part in self.parameters.rows)
        self.edited.emit(replace(self._inputs, parameters=texts), f"parameter {at}")
