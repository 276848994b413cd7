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
        self._fields: dict[str, TextField | WholeField] = {
            "rate": NumberText("Drop rate", width=90),
            "ramp_from": WholeField("Soft pity from pull", 1, LONGEST_PITY),
            "step": NumberText("Rise per pull", width=60),
            "cap": WholeField("Hard pity at pull", 1, LONGEST_PITY),
            "featured": NumberText("Chance that a drop is the item", width=60),
            "copies": WholeField("Copies wanted", 1, MOST_COPIES),
            "pity_count": WholeField("Pulls since the last drop", 0, LONGEST_PITY),
        }
        self._checks = {
            "has_soft_pity": Check("Soft pity"),
            "has_hard_pity": Check("Hard pity"),
            "has_guarantee": Check("After any other drop, the next is the item"),
            "is_guaranteed": Check("My next drop is guaranteed"),
        }
        self._messages: list[tuple[dict[str, TextField | WholeField], ErrorLabel]] = []
        fields, checks = self._fields, self._checks
        rules, standing = Card("Drops"), Card("Where you stand")
        checks["has_soft_pity"].setToolTip("The drop rate rises with every pull of a long dry run")
        checks["has_hard_pity"].setToolTip("A dry run cannot go on past this pull")
        self._add_line(rules, "Drop rate", fields["rate"], "a pull")
        self._add_line(
            rules, checks["has_soft_pity"], "from pull", fields["ramp_from"], "add", fields["step"], "a pull"
        )
        self._add_line(rules, checks["has_hard_pity"], "certain on pull", fields["cap"])
        self._add_line(rules, "A drop is the item you want", fields["featured"], "of the time")
        rules.body.addWidget(checks["has_guarantee"])
        self._add_line(standing, "Copies wanted", fields["copies"])
        self._add_line(standing, "Pulls since the last drop", fields["pity_count"])
        standing.body.addWidget(checks["is_guaranteed"])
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
        shown = [blame(fields, label, field, message) for fields, label in self._messages]
        return any(shown)

    def _add_line(self, card: Card, *parts: str | QWidget) -> None:
        """With a place under it for a message about its fields."""
        message = ErrorLabel()
        self._messages.append(({name: each for name, each in self._fields.items() if each in parts}, message))
        card.body.setSpacing(theme.TIGHT)
        card.body.addLayout(row(*parts, None))
        card.body.addWidget(message)

    def _change(self, name: str, value: object) -> None:
        banner = replace(self._view.tab.sheet.loot.banner, **{name: value})
        self._view.change("Change drops", name if name in self._fields else None, banner=banner)
