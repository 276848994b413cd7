"""The controls that tests of means and of proportions share."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.forms.infer import column_choice
from engine.workbook.distributions import DistributionsSheet
from gui.tabs.distributions.topics import Labelled, Topic
from gui.widgets.choices import Button, Combo, Segmented
from gui.widgets.containers import Card
from gui.widgets.fields import NumberText
from gui.widgets.labels import Hint, Label
from gui.widgets.layouts import captioned, column, row

FIELD_WIDTH = 96
_SIDES = {"two-sided": "≠ (two-sided)", "less": "< (lower tail)", "greater": "> (upper tail)"}
_LAYOUTS = {"columns": "A column each", "groups": "Split into groups"}


class Study(Topic):
    def fields_row(self, prefix: str = "", **captions: str) -> QWidget:
        """Fields under captions, by the names of their inputs, with their errors below."""
        holders, line = [], QWidget()
        for field, caption in captions.items():
            name = f"{prefix} {caption}" if prefix else caption[0].upper() + caption[1:]
            holders.append(captioned(name, self.bind(field, NumberText(name), "summary")))
        column(row(*holders), self.message_for(*captions), on=line, gap=2)
        return line

    def show_field(self, field: str, is_shown: bool) -> None:
        """One of a `fields_row`, with its caption."""
        self.controls[field].parentWidget().setVisible(is_shown)

    def build_samples(self, designs: dict[str, str], *parts: QWidget) -> Card:
        sources = {"summary": "Summary numbers", "data": "From the Data view"}
        card = Card()
        card.body.addLayout(
            column(
                self.bind("design", Segmented("Samples", designs), "design"),
                self.bind("source", Segmented("Source", sources), "source"),
                self._build_columns(),
                *parts,
            )
        )
        return card

    def build_question(self, method: Combo, *nulls: str) -> Card:
        self._symbols = Label(), Label()
        fields = [
            self.bind(field, NumberText("Claimed value", width=FIELD_WIDTH), "claim") for field in nulls
        ]
        self._fixed_null = Label("0")
        self._claim = QWidget()
        side = self.bind("side", Combo("Alternative", _SIDES), "alternative")
        column(
            Labelled("Claim, H₀", self._symbols[0], *fields, self._fixed_null, None),
            self.message_for(*nulls),
            Labelled("Against, H₁", self._symbols[1], side, None),
            on=self._claim,
        )
        goal = Segmented("Goal", {"test": "Test a claim", "interval": "Confidence interval"})
        confidence = self.bind("confidence", NumberText("Confidence", width=FIELD_WIDTH), "confidence")
        card = Card()
        card.body.addLayout(
            column(
                self.bind("goal", goal, "goal"),
                Labelled("Method", self.bind("method", method, "method"), None),
                self._claim,
                Labelled("Confidence", confidence, None),
                self.message_for("confidence"),
            )
        )
        return card

    def show_claim(self, symbol: str, field: str) -> None:
        """`field` holds the claimed value. With none, the claim is of no difference."""
        self._claim.setVisible(self.inputs.goal == "test")
        self._symbols[0].setText(f"{symbol} =")
        self._symbols[1].setText(symbol)
        self._fixed_null.setVisible(not field)
        for each in {"null", "null_difference"} & self.controls.keys():
            self.controls[each].setVisible(each == field)

    def show_sheet(self, sheet: DistributionsSheet) -> None:
        super().show_sheet(sheet)
        inputs = self.inputs
        self._data.setVisible(inputs.source == "data")
        if inputs.source != "data":
            return
        choice = column_choice(sheet.data.values, inputs.columns, compares=inputs.design != "one")
        by_groups = inputs.design == "two" and choice.chosen.layout == "groups"
        self._layout.show_value(choice.chosen.layout)
        self._layout.setVisible(inputs.design == "two" and bool(choice.names))
        for part, (line, combo) in self._columns.items():
            options = choice.names if part == "groups" else choice.numeric
            combo.show_options(options)
            combo.show_value(getattr(choice.chosen, part))
            is_wanted = {
                "first": True,
                "second": inputs.design != "one" and not by_groups,
                "groups": by_groups,
            }
            line.setVisible(bool(options) and is_wanted[part])

    def _build_columns(self) -> QWidget:
        self._layout = Segmented("Layout", _LAYOUTS)
        self._layout.edited.connect(partial(self._on_columns, "layout"))
        self._columns: dict[str, tuple[Labelled, Combo]] = {}
        for part, name in (("first", "Column"), ("second", "Second column"), ("groups", "Groups in")):
            combo = Combo(name)
            combo.edited.connect(partial(self._on_columns, part))
            self._columns[part] = Labelled(name, combo, None), combo
        go = row(Hint("It reads the values in the Data view."), Button("Go to Data", self._go_to_data))
        go.setStretch(0, 1)
        self._data = QWidget()
        lines = (line for line, _ in self._columns.values())
        column(go, self._layout, *lines, self.message_for(columns=self._data), on=self._data)
        return self._data

    def _on_columns(self, part: str, name: str) -> None:
        self.change("Change column", columns=replace(self.inputs.columns, **{part: name}))

    def _go_to_data(self) -> None:
        tab = self.view.tab
        tab.change_view("data")
