"""The controls of tests and intervals for proportions."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from engine.workbook.distributions import DistributionsSheet
from gui.tabs.distributions.infer.study import FIELD_WIDTH, Study
from gui.tabs.distributions.topics import Labelled, TopicsView
from gui.widgets.choices import Combo
from gui.widgets.fields import NumberText
from gui.widgets.layouts import column

_RELATIONS = {"<": "<", "<=": "≤", "==": "=", ">=": "≥", ">": ">"}
_CAREFUL = {
    ("one", "test"): "Exact binomial",
    ("one", "interval"): "Exact (Clopper-Pearson)",
    ("two", "test"): "Fisher's exact test",
    ("two", "interval"): "Newcombe (from Wilson)",
}


class ProportionTopic(Study):
    name, title = "proportion", "Proportions"

    def __init__(self, view: TopicsView) -> None:
        super().__init__(view)
        self._first = self.fields_row(successes="successes", trials="trials")
        self._second = self.fields_row("Second", second_successes="successes", second_trials="trials")
        relation = self.bind("relation", Combo("Success sign", _RELATIONS), "success")
        bound = self.bind("bound", NumberText("Success bound", width=FIELD_WIDTH), "success")
        self._success = QWidget()
        column(
            Labelled("Success is", "a value", relation, bound, None),
            self.message_for("bound"),
            on=self._success,
        )
        designs = {"one": "One sample", "two": "Two samples"}
        samples = self.build_samples(designs, self._first, self._second, self._success)
        column(samples, self.build_question(Combo("Method"), "null"), on=self)

    def show_sheet(self, sheet: DistributionsSheet) -> None:
        inputs = sheet.infer.proportion
        methods = {"z": "Normal approximation", "exact": _CAREFUL[inputs.design, inputs.goal]}
        self.controls["method"].show_options(methods)
        super().show_sheet(sheet)
        is_typed, is_two = inputs.source == "summary", inputs.design == "two"
        self._first.setVisible(is_typed)
        self._second.setVisible(is_typed and is_two)
        self._success.setVisible(not is_typed)
        self.show_claim(*(("p₁ − p₂", "") if is_two else ("p", "null")))
