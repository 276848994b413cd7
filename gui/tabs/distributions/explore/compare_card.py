"""What else is drawn with the distribution: others that were kept, its approximations, and its bands."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.core.family_forms import FORMS
from engine.display import Failure
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.explore import MOST_OVERLAYS, ExploreInputs, part_field
from gui import theme
from gui.tabs.distributions.explore.parts import Part
from gui.tabs.views import View
from gui.widgets.choices import Button, Check, RemoveButton
from gui.widgets.containers import Card, RowList
from gui.widgets.formula_edit import FormulaEdit
from gui.widgets.labels import Hint, Swatch
from gui.widgets.layouts import Flow, column, row

_SWITCHES = {
    "bands": "68–95–99.7 bands",
    "normal_approximation": "Normal approximation",
    "continuity_correction": "Continuity correction",
    "poisson_approximation": "Poisson approximation",
}
"""By their field of the inputs."""
_HOW = "Keep this one on the plot, then change it to compare."
_FULL = f"The plot keeps up to {MOST_OVERLAYS}. Remove one to keep another."


class _Overlay(QWidget):
    def __init__(self, colour: int) -> None:
        super().__init__()
        self.text, self.remove = FormulaEdit("Overlay", most_lines=4), RemoveButton("Remove overlay")
        swatch = QWidget()
        swatch.setFixedHeight(self.remove.height() + theme.TIGHT)
        row(Swatch(colour), on=swatch)
        line = row(swatch, self.text, self.remove, on=self)
        for widget in (swatch, self.remove):
            line.setAlignment(widget, Qt.AlignmentFlag.AlignTop)

    def show_value(self, text: str) -> None:
        self.text.show_value(text)


class CompareCard(Part):
    def __init__(self, view: View[DistributionsSheet]) -> None:
        super().__init__(view, "approximation")
        self._current = ""
        """The open distribution, as formula text."""
        self._keep = Button("Keep on plot", self._on_kept)
        self._hint = Hint()
        self._overlays = RowList(self._make_overlay, gap=theme.TIGHT)
        self._switches = {field: Check(words) for field, words in _SWITCHES.items()}
        self._switch_line = QWidget()
        flow = Flow(self._switch_line, across=theme.WIDE)
        for field, switch in self._switches.items():
            switch.edited.connect(partial(self._on_switched, field))
            flow.addWidget(switch)
        card = Card("Compare")
        card.header.insertWidget(2, self._keep)
        card.body.addLayout(column(self._hint, self._overlays, self._switch_line, self.message))
        column(card, on=self)

    def show_inputs(self, inputs: ExploreInputs) -> None:
        self._overlays.show_value(inputs.overlays)
        self._overlays.setVisible(bool(inputs.overlays))
        is_full = len(inputs.overlays) >= MOST_OVERLAYS
        self._hint.show_value(_FULL if is_full else "" if inputs.overlays else _HOW)
        is_continuous = inputs.family == "density" or (
            inputs.family in FORMS and FORMS[inputs.family].continuous
        )
        offered = {
            "bands": inputs.is_normal and inputs.plot == "density",
            "normal_approximation": not inputs.is_normal,
            "continuity_correction": inputs.normal_approximation and not (inputs.is_normal or is_continuous),
            "poisson_approximation": inputs.takes_poisson,
        }
        for field, switch in self._switches.items():
            switch.show_value(getattr(inputs, field))
            switch.setVisible(offered[field])
        self._switch_line.setVisible(any(offered.values()))

    def show_fills(self, fills: dict[str, str]) -> None:
        self._current = fills["distribution"]
        self._keep.setEnabled(len(self.inputs.overlays) < MOST_OVERLAYS)

    def show_failure(self, failure: Failure | None) -> bool:
        placed = super().show_failure(failure)
        if failure:
            self._keep.setEnabled(False)
        for index, overlay in enumerate(self._overlays.rows):
            own = failure if failure and failure.field == part_field("overlays", index) else None
            overlay.text.show_error(own.message if own else "", own.place if own else None)
            placed = placed or own is not None
        return placed

    def _make_overlay(self, index: int) -> _Overlay:
        made = _Overlay(index + 1)
        made.text.edited.connect(partial(self._on_typed, index))
        made.remove.clicked.connect(partial(self._on_removed, index))
        return made

    def _on_kept(self) -> None:
        if self._current and len(self.inputs.overlays) < MOST_OVERLAYS:
            self.view.change("Keep on plot", overlays=(*self.inputs.overlays, self._current))

    def _on_typed(self, index: int, text: str) -> None:
        texts = self.inputs.overlays
        self.view.change(
            "Change overlay", ("overlay", index), overlays=(*texts[:index], text, *texts[index + 1 :])
        )

    def _on_removed(self, index: int, *_: object) -> None:
        texts = self.inputs.overlays
        self.view.change("Remove overlay", overlays=texts[:index] + texts[index + 1 :])

    def _on_switched(self, field: str, is_on: bool) -> None:
        self.view.change(
            f"Turn {'on' if is_on else 'off'} {_SWITCHES[field].lower()}", None, **{field: is_on}
        )
