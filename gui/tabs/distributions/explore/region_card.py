"""The region that is asked about: its bounds, or the probability that they come from."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.display import Failure
from engine.forms.explore import in_order
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.explore import BOUND_FIELDS, ExploreInputs
from gui.tabs.distributions.explore.parts import FIELD_WIDTH, Part
from gui.tabs.views import View
from gui.widgets.choices import Combo, Segmented
from gui.widgets.containers import Card
from gui.widgets.fields import NumberText
from gui.widgets.labels import Hint, Label
from gui.widgets.layouts import column, row

_PROBABILITY_WIDTH = 124
"""Room for the longest chance that an answer fills in."""
_BELOW = {"inclusive": "≤", "strict": "<"}
_ABOVE = {"inclusive": "≥", "strict": ">"}
_SIGNS = {
    "left": (_BELOW,),
    "right": (_ABOVE,),
    "between": (_ABOVE, _BELOW),
    "outside": (_BELOW, _ABOVE),
    "exactly": ({"inclusive": "=", "strict": "="},),
}


class _Bound(QWidget):
    """Reads as `and X ≤ 3`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.lead = Label("X")
        self.sign = Combo(f"{name} sign", _BELOW)
        self.field = NumberText(name, width=FIELD_WIDTH)
        row(self.lead, self.sign, self.field, on=self)


class RegionCard(Part):
    def __init__(self, view: View[DistributionsSheet]) -> None:
        super().__init__(view)
        self._region = Segmented("Region", {region: region.capitalize() for region in _SIGNS})
        self._region.edited.connect(self._on_region)
        self._bounds = (_Bound("First bound"), _Bound("Second bound"))
        for index, bound in enumerate(self._bounds):
            bound.field.edited.connect(partial(self._on_bound, index))
            bound.sign.edited.connect(partial(self._on_sign, index))
        self._probability = NumberText("Probability", width=_PROBABILITY_WIDTH)
        self._probability.edited.connect(self._on_probability)
        self.fields = {name: bound.field for name, bound in zip(BOUND_FIELDS, self._bounds, strict=True)}
        self.fields["probability"] = self._probability
        self._direction, self._inverse = Hint(), QWidget()
        self._direction.setAccessibleName("About the probability")
        row("Probability", self._probability, self._direction, on=self._inverse).setStretch(2, 1)
        card = Card("Region")
        card.body.addLayout(column(self._region, row(*self._bounds, None), self._inverse, self.message))
        column(card, on=self)

    def show_inputs(self, inputs: ExploreInputs) -> None:
        self._region.show_value(inputs.region)
        is_exactly = inputs.region == "exactly"
        for index, (bound, signs) in enumerate(zip(self._bounds, _SIGNS[inputs.region], strict=False)):
            bound.sign.show_options(signs)
            bound.sign.show_value("inclusive" if inputs.inclusive[index] else "strict")
            if not inputs.finds_bounds:
                bound.field.show_value(inputs.bounds[index])
        first, second = self._bounds
        first.lead.setText("X =" if is_exactly else "X")
        first.sign.setVisible(not is_exactly)
        second.lead.setText("or X" if inputs.region == "outside" else "and X")
        second.setVisible(inputs.bound_count == 2)
        self._inverse.setVisible(not is_exactly)
        if inputs.finds_bounds:
            self._probability.show_value(inputs.probability or "")

    def show_fills(self, fills: dict[str, str]) -> None:
        """Show what the answer worked out: the bounds, or the probability."""
        for name, field in self.fields.items():
            if name in fills:
                field.show_value(fills[name])
        self._show_direction(is_found=self.inputs.finds_bounds)

    def show_failure(self, failure: Failure | None) -> bool:
        if failure:
            self._show_direction(is_found=False)
            # Unlike the answer, a field is not dimmed when it is out of date.
            if not self.inputs.finds_bounds:
                self._probability.show_value("")
        return super().show_failure(failure)

    def move_bound(self, undo_label: str, field: str, text: str, merge: str | None = None) -> None:
        """A bound that is moved past the other takes it along."""
        bounds = self._bounds_with(BOUND_FIELDS.index(field), text)
        if self.inputs.bound_count == 2 and not in_order(bounds):
            bounds = (text, text)
        self.view.change(undo_label, merge, bounds=bounds, probability=None)

    def _show_direction(self, *, is_found: bool) -> None:
        bounds = "bounds" if self.inputs.bound_count == 2 else "bound"
        self._direction.setText(
            f"The {bounds} came from this." if is_found else f"Type one to find its {bounds}."
        )

    def _bounds_with(self, index: int, text: str) -> tuple[str, str]:
        """The other bound stays as it shows, even if it was worked out."""
        first, second = self.inputs.bounds
        if self.inputs.bound_count == 2:
            first, second = (bound.field.value() for bound in self._bounds)
        return (first, text) if index else (text, second)

    def _on_region(self, region: str) -> None:
        bounds = self.inputs.bounds
        # The first bound may have passed the second while that was out of sight.
        if len(_SIGNS[region]) == 2 and not in_order(bounds):
            bounds = bounds[::-1]
        self.view.change("Change region", region=region, bounds=bounds)

    def _on_bound(self, index: int, text: str) -> None:
        bounds = self._bounds_with(index, text)
        self.view.change("Change bound", ("bound", index), bounds=bounds, probability=None)

    def _on_sign(self, index: int, sign: str) -> None:
        inclusive = list(self.inputs.inclusive)
        inclusive[index] = sign == "inclusive"
        self.view.change("Change sign", inclusive=tuple(inclusive))

    def _on_probability(self, text: str) -> None:
        self.view.change("Change probability", "probability", probability=text)
