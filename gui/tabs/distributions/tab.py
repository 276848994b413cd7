"""The Distributions tab."""

from pathlib import Path

from engine.workbook.distributions import DistributionsSheet
from gui.tabs.distributions.data.view import DataView
from gui.tabs.distributions.experiments.view import ExperimentsView
from gui.tabs.distributions.explore.view import ExploreView
from gui.tabs.distributions.formula_view import FormulaView
from gui.tabs.distributions.infer.view import InferView
from gui.tabs.views import ViewsTab


class DistributionsTab(ViewsTab[DistributionsSheet]):
    sheet_name = "distributions"
    view_types = (ExploreView, DataView, InferView, ExperimentsView, FormulaView)

    def open_file(self, path: Path) -> None:
        """A file of data, opened or dropped anywhere in the window."""
        self.change_view("data")
        self.view(DataView).open_file(str(path))
