"""The Infer view: Bayes' rule, and tests and intervals."""

from __future__ import annotations

from msgspec.structs import replace

from engine.workbook.distributions import DistributionsSheet
from gui.tabs.distributions.infer.bayes import BayesTopic
from gui.tabs.distributions.infer.means import MeanTopic
from gui.tabs.distributions.infer.proportions import ProportionTopic
from gui.tabs.distributions.topics import TopicsView


class InferView(TopicsView):
    name, title = "infer", "Infer"
    topic_types = (BayesTopic, MeanTopic, ProportionTopic)

    def question(self, sheet: DistributionsSheet) -> DistributionsSheet:
        asked = super().question(sheet)
        return replace(asked, data=sheet.data) if sheet.infer.reads_data else asked

    def focus_claim(self) -> None:
        claim = self.topics["mean"].controls["null"].editor
        claim.setFocus()
        claim.selectAll()
