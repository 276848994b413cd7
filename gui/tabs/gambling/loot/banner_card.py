"""A drop rate with its pity and its guarantee, and where the player stands."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.workbook.gambling import GamblingSheet
from engine.workbook.loot import LONGEST_PITY, MOST_COPIES, BannerInputs
from gui import theme
from gui.tabs.gambling.faults import blame
from gui.tabs.views import View
from gui.widgets.choices import Check
from gui.widgets.containers import Card
from gui.widgets.fields import NumberText, TextField, WholeField
from gui.widgets.labels import ErrorLabel
from gui.widgets.layouts import column, row


class BannerCards(QWidget):
    def __init__(self, view: View[GamblingSheet]) -> None:
        super().__init__()
        self._view = view
        self._rules: dict[str, TextField | WholeField] = {
            "rate": NumberText("Drop rate", width=90),
            "ramp_from": WholeField("Soft pity from pull", 1, LONGEST_PITY),
            "step": NumberText("Rise per pull", width=60),
            "cap": WholeField("Hard pity at pull", 1, LONGEST_PITY),
            "featured": NumberText("Chance that a drop is the item", width=60),
        }
        self._standing: dict[str, TextField | WholeField] = {
            "copies": WholeField("Copies wanted", 1, MOST_COPIES),
            "pity_count": WholeField("Pulls since the last drop", 0, LONGEST_PITY),
        }
        self._checks = {
            "has_soft_pity": Check("Soft pity"),
            "has_hard_pity": Check("Hard pity"),
            "has_guarantee": Check("After any other drop, the next is the item"),
            "is_guaranteed": Check("My next drop is guaranteed"),
        }
        self._rules_message, self._standing_message = ErrorLabel(), ErrorLabel()
        self._fields = fields = self._rules | self._standing
        checks, rules, standing = self._checks, Card("Drops"), Card("Where you stand")
        rules.body.addLayout(
            column(
                row("Drop rate", fields["rate"], "a pull", None),
                row(
                    checks["has_soft_pity"],
                    "from pull",
                    fields["ramp_from"],
                    "add",
                    fields["step"],
                    "a pull",
                    None,
                ),
                row(checks["has_hard_pity"], "certain on pull", fields["cap"], None),
                row("A drop is the item you want", fields["featured"], "of the time", None),
                checks["has_guarantee"],
                self._rules_message,
                gap=theme.TIGHT,
            )
        )
        standing.body.addLayout(
            column(
                row("Copies wanted", fields["copies"], None),
                row("Pulls since the last drop", fields["pity_count"], None),
                checks["is_guaranteed"],
                self._standing_message,
                gap=theme.TIGHT,
            )
        )
        column(rules, standing, on=self, gap=theme.TIGHT + 2)
        for name, field in fields.items():
            field.edited.connect(partial(self._change, name))
        for name, check in checks.items():
            check.edited.connect(partial(self._change, name))

    def show_inputs(self, banner: BannerInputs) -> None:
        for name, field in self._fields.items():
            field.show_value(getattr(banner, name))
        for name, check in self._checks.items():
            check.show_value(getattr(banner, name))
        self._fields["ramp_from"].setEnabled(banner.has_soft_pity)
        self._fields["step"].setEnabled(banner.has_soft_pity)
        self._fields["cap"].setEnabled(banner.has_hard_pity)
        self._fields["pity_count"].setEnabled(banner.has_soft_pity or banner.has_hard_pity)
        self._checks["is_guaranteed"].setEnabled(banner.has_guarantee)

    def show_error(self, field: str, message: str) -> bool:
        is_rule = blame(self._rules, self._rules_message, field, message)
        return blame(self._standing, self._standing_message, field, message) or is_rule

    def _change(self, name: str, value: object) -> None:
        banner = replace(self._view.tab.sheet.loot.banner, **{name: value})
        self._view.change("Change drops", name if name in self._fields else None, banner=banner)
