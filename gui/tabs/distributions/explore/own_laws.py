"""The controls of each distribution that is not a named family, and of a family's two tail chances."""

from __future__ import annotations

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.display import Failure
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.explore import MOST_TABLE_ROWS, ExploreInputs, Normals, TailChances, part_field
from gui.tabs.distributions.explore.parts import FIELD_WIDTH, Part
from gui.tabs.views import View
from gui.widgets.choices import Button, Check, RemoveButton, Segmented
from gui.widgets.containers import RowList
from gui.widgets.fields import NumberText, TextField
from gui.widgets.formula_edit import FormulaEdit
from gui.widgets.labels import Hint, Label
from gui.widgets.layouts import column, row

_COMBINATIONS = {"sum": "A + B", "difference": "A − B", "mean": "Sample mean", "total": "Sample total"}


class _StructPart(Part):
    """Its fields edit the texts of one struct of the inputs."""

    def __init__(self, view: View[DistributionsSheet], group: str, undo_label: str) -> None:
        super().__init__(view, group)
        self._group, self._undo_label = group, undo_label
        self._by_part: dict[str, TextField] = {}

    def field(self, part: str, name: str, width: int | None = FIELD_WIDTH) -> TextField:
        kind = TextField if part == "height" else NumberText
        field = self._by_part[part] = self.fields[part_field(self._group, part)] = kind(name, width=width)
        field.edited.connect(partial(self.set_part, part))
        return field

    def set_part(self, part: str, value: object) -> None:
        changed = replace(getattr(self.inputs, self._group), **{part: value})
        merge = (self._group, part) if part in self._by_part else None
        self.view.set_inputs(self._undo_label, self._inputs_with(changed), merge)

    def _inputs_with(self, changed: Any) -> ExploreInputs:
        return replace(self.inputs, **{self._group: changed})

    def show_inputs(self, inputs: ExploreInputs) -> None:
        for part, field in self._by_part.items():
            field.show_value(getattr(getattr(inputs, self._group), part))


class TailsPart(_StructPart):
    def __init__(self, view: View[DistributionsSheet]) -> None:
        super().__init__(view, "tails", "Change tail chance")
        below = (self.field("below", "Chance below", 64), "below", self.field("low", "Low value", 64))
        above = (self.field("above", "Chance above", 64), "above", self.field("high", "High value", 64))
        column(row(*below, None, *above), self.message, on=self)

    def _inputs_with(self, changed: TailChances) -> ExploreInputs:
        return self.inputs.with_tails(changed)


class DensityPart(_StructPart):
    def __init__(self, view: View[DistributionsSheet]) -> None:
        super().__init__(view, "density", "Change density")
        height = row("Height at x", self.field("height", "Height at x", None))
        height.setStretch(1, 1)
        ends = row("For x from", self.field("low", "Lowest x"), "to", self.field("high", "Highest x"), None)
        column(height, ends, self.message, on=self)


class NormalsPart(_StructPart):
    def __init__(self, view: View[DistributionsSheet]) -> None:
        super().__init__(view, "normals", "Change normals")
        self._combination = Segmented("Combination", _COMBINATIONS)
        self._combination.edited.connect(partial(self.set_part, "combination"))
        self._lead, self._second, self._count = Label(), QWidget(), QWidget()
        first = row(self._lead, None, self.field("mean", "Mean of A"), "and SD", self.field("sd", "SD of A"))
        second = (self.field("second_mean", "Mean of B"), "and SD", self.field("second_sd", "SD of B"))
        row("B has mean", None, *second, on=self._second)
        row("Sample size, n", None, self.field("count", "Sample size"), on=self._count)
        column(self._combination, first, self._second, self._count, self.message, on=self)

    def show_inputs(self, inputs: ExploreInputs) -> None:
        super().show_inputs(inputs)
        is_sample = inputs.normals.is_sample
        self._combination.show_value(inputs.normals.combination)
        self._lead.setText("Each value has mean" if is_sample else "A has mean")
        self._second.setVisible(not is_sample)
        self._count.setVisible(is_sample)

    def _inputs_with(self, changed: Normals) -> ExploreInputs:
        return self.inputs.with_normals(changed)


class _TableRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.value, self.chance = (
            NumberText("Value", width=FIELD_WIDTH),
            NumberText("Its probability", width=FIELD_WIDTH),
        )
        self.remove = RemoveButton("Remove value")
        row("X =", self.value, "with probability", self.chance, None, self.remove, on=self)

    def show_value(self, texts: tuple[str, str]) -> None:
        self.value.show_value(texts[0])
        self.chance.show_value(texts[1])


class TablePart(_StructPart):
    def __init__(self, view: View[DistributionsSheet]) -> None:
        super().__init__(view, "table", "Change table")
        self._rows = RowList(self._make_row, gap=2)
        self._add = Button("+ Add value", self._on_added)
        self._rescaled = Check("Scale to sum to 1")
        self._rescaled.edited.connect(partial(self.set_part, "rescaled"))
        self._full = Hint(f"A table has up to {MOST_TABLE_ROWS} values. For more, write a formula.")
        column(self._rows, self.message, self._full, row(self._add, None, self._rescaled), on=self)

    def show_inputs(self, inputs: ExploreInputs) -> None:
        self._rows.show_value(inputs.table.rows[:MOST_TABLE_ROWS])
        self._rescaled.show_value(inputs.table.rescaled)
        is_full = len(inputs.table.rows) >= MOST_TABLE_ROWS
        self._add.setEnabled(not is_full)
        self._full.setVisible(is_full)
        self.fields = {
            part_field("table", f"{part} {index}"): field
            for index, each in enumerate(self._rows.rows)
            for part, field in (("value", each.value), ("chance", each.chance))
        }

    def _make_row(self, index: int) -> _TableRow:
        made = _TableRow()
        for side, field in enumerate((made.value, made.chance)):
            field.edited.connect(partial(self._on_typed, index, side))
        made.remove.clicked.connect(partial(self._on_removed, index))
        return made

    def _on_typed(self, index: int, side: int, text: str) -> None:
        table = self.inputs.table
        value, chance = table.rows[index]
        rows = (*table.rows[:index], (value, text) if side else (text, chance), *table.rows[index + 1 :])
        self.view.change("Change table", ("table", index, side), table=replace(table, rows=rows))

    def _on_removed(self, index: int, *_: object) -> None:
        rows = self.inputs.table.rows
        self.set_part("rows", rows[:index] + rows[index + 1 :])

    def _on_added(self) -> None:
        self.set_part("rows", (*self.inputs.table.rows, ("", "")))
        self._rows.rows[-1].value.setFocus()


class RollPart(Part):
    def __init__(self, view: View[DistributionsSheet]) -> None:
        super().__init__(view)
        self._text = FormulaEdit("Roll or formula", most_lines=6)
        self._text.edited.connect(lambda text: view.change("Change roll", "roll", roll=text))
        column(self._text, on=self)

    def show_inputs(self, inputs: ExploreInputs) -> None:
        self._text.show_value(inputs.roll)

    def show_failure(self, failure: Failure | None) -> bool:
        own = failure if failure and failure.field == "roll" else None
        self._text.show_error(own.message if own else "", own.place if own else None)
        return own is not None
