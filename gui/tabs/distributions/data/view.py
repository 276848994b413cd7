"""The inputs of the Data view: the values, the analysis, and that analysis's options."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.display import Answer, Failure, Offer
from engine.workbook.data import POSITIONS, RELATIONS, DataSet, ModelInputs
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.infer import Columns, MeanInputs
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.distributions.data.count_table import CountTable
from gui.tabs.distributions.data.model_picker import ModelPicker
from gui.tabs.distributions.data.source_card import SourceCard
from gui.tabs.distributions.infer.view import InferView
from gui.tabs.views import View, ViewsTab
from gui.widgets.choices import Button, Combo, Segmented
from gui.widgets.containers import Card, RowList
from gui.widgets.fields import NumberText
from gui.widgets.labels import ErrorLabel, Hint, Label
from gui.widgets.layouts import Part, column, row

_ANALYSES = {"histogram": "Histogram", "chance": "Chance", "q-q": "Q-Q plot", "fits": "Fits", "test": "Test"}
_OPTIONS_OF = {
    "histogram": ("model", "bins", "confidence", "next"),
    "chance": ("range", "model", "bins", "confidence"),
    "q-q": ("model", "positions", "confidence"),
    "fits": ("ranked", "offers", "bins"),
    "test": ("model", "confidence", "next"),
}


def _line(*parts: Part) -> QWidget:
    holder = QWidget()
    row(*parts, on=holder)
    return holder


class DataView(View[DistributionsSheet]):
    name, title = "data", "Data"

    def __init__(self, tab: Tab[DistributionsSheet]) -> None:
        super().__init__(tab)
        self._offers: tuple[Offer, ...] = ()
        self.source, self.counts, self.model = SourceCard(tab.runner.files), CountTable(), ModelPicker()
        self._tested = Segmented("What to test", {"values": "The data", "counts": "A table of counts"})
        self._choices: dict[str, Combo | Segmented] = {
            "analysis": Segmented("Analysis", _ANALYSES),
            "tested": self._tested,
            "relation": Combo("Relation", RELATIONS),
            "confidence": Combo("Confidence", {level: f"{level}%" for level in ("90", "95", "99")}),
            "positions": Combo("Positions", {key: f"{r.name}: {r.formula}" for key, r in POSITIONS.items()}),
            "ranked": Segmented("Families", {"densities": "Continuous", "masses": "Discrete"}),
        }
        self._fields = {
            "bins": NumberText("Bins", "automatic", width=90),
            "bound": NumberText("Bound", width=90),
            "upper_bound": NumberText("Upper bound", width=90),
        }
        options = self._build_options()
        column(self._choices["analysis"], self._tested, self.source, self.counts, options, on=self)
        for name, choice in self._choices.items():
            choice.edited.connect(lambda value, name=name: self._edit(name, value))
        for name, field in self._fields.items():
            field.edited.connect(partial(self._edit, name, merge=name))
        self.model.edited.connect(partial(self._edit, "model"))
        self.counts.edited.connect(lambda rows, merge: self._edit("counts", tuple(rows), merge))
        self.source.typed.connect(lambda values: self._edit("values", values, "text"))
        self.source.edited.connect(lambda values: self._edit("values", values))
        self.source.opened.connect(self._on_opened)

    def _build_options(self) -> Card:
        choices, fields = self._choices, self._fields
        self._and, self.message = Label("and"), ErrorLabel()
        self._offer_buttons = RowList(
            lambda at: Button("", lambda: self._show_q_q(self._offers[at].fills)),
            layout=lambda on: row(on=on),
        )
        self._parts = {
            "range": _line(
                "Chance of x", choices["relation"], fields["bound"], self._and, fields["upper_bound"], None
            ),
            "model": self.model,
            "ranked": _line("Families", choices["ranked"], None),
            "offers": _line(Hint("Q-Q plot of", wrap=False), self._offer_buttons, None),
            "positions": _line("Positions", choices["positions"], None),
            "bins": _line("Bins", fields["bins"]),
            "confidence": _line("Confidence", choices["confidence"]),
            "next": _line(
                Button("Does it look normal?", lambda: self._show_q_q({"family": "normal"})),
                Button("t test of the mean", self._test_the_mean),
                None,
            ),
        }
        card = Card()
        for name in ("range", "model", "ranked", "offers", "positions"):
            card.body.addWidget(self._parts[name])
        card.body.addLayout(row(self._parts["bins"], self._parts["confidence"], None, gap=theme.WIDE))
        card.body.addWidget(self.message)
        card.body.addWidget(self._parts["next"])
        return card

    def show_sheet(self, sheet: DistributionsSheet) -> None:
        inputs = sheet.data
        for name, control in (*self._choices.items(), *self._fields.items()):
            if (name, getattr(inputs, name)) != ("ranked", "auto"):
                control.show_value(getattr(inputs, name))
        self.source.show_value(inputs.values)
        self.model.show_value(inputs.model)
        self.counts.show_value(inputs.counts)
        self._tested.setVisible(inputs.analysis == "test")
        self.source.setVisible(not inputs.tests_counts)
        self.counts.setVisible(inputs.tests_counts)
        shown = ("confidence",) if inputs.tests_counts else _OPTIONS_OF[inputs.analysis]
        for name, part in self._parts.items():
            part.setVisible(name in shown)
        for upper in (self._and, self._fields["upper_bound"]):
            upper.setVisible(inputs.relation == "between")

    def show_answer(self, answer: Answer) -> None:
        for name in ("bound", "upper_bound"):
            self._fields[name].editor.setPlaceholderText(answer.fills.get(name, ""))
        if "ranked" in answer.fills:
            self._choices["ranked"].show_value(answer.fills["ranked"])
        self.counts.show_fills(answer.fills)
        self._offers = answer.offers
        for button, offer in zip(
            self._offer_buttons.show_count(len(answer.offers)), answer.offers, strict=True
        ):
            button.setText(offer.label)
            button.setAccessibleName(f"Q-Q plot of {offer.label}")

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        for name, control in self._fields.items():
            control.mark_invalid(field == name)
        is_option = field in (*self._fields, "ranked", "test")
        self.message.show_value(message if is_option else "")
        placed = [part.show_failure(failure) for part in (self.source, self.model, self.counts)]
        return is_option or any(placed)

    def marker_dragged(self, field: str, text: str) -> None:
        self._edit(field, text, field)

    def open_file(self, path: str) -> None:
        # The file's progress, or what is wrong with it, shows beside the values.
        self._edit("tested", "values")
        self.source.open_file(path)

    def _on_opened(self, values: DataSet) -> None:
        self.change("Open data", values=values)

    def _show_q_q(self, fills: dict[str, str]) -> None:
        model: ModelInputs = replace(self.tab.sheet.data.model, parameters=(), **fills)
        self.change("Change data", analysis="q-q", model=model)

    def _test_the_mean(self) -> None:
        sheet = self.tab.sheet
        mean = replace(
            sheet.infer.mean, goal="test", design="one", source="data", method="t", columns=Columns()
        )
        # The example's claim is not about this data, and would be rejected out of hand.
        if mean.null == MeanInputs().null:
            mean = replace(mean, null="")
        infer = replace(sheet.infer, topic="mean", mean=mean)
        self.tab.edit("Test the mean", replace(sheet, view="infer", infer=infer))
        assert isinstance(self.tab, ViewsTab)
        self.tab.view(InferView).focus_claim()

    def _edit(self, name: str, value: object, merge: str = "") -> None:
        self.change("Change data", merge or None, **{name: value})
