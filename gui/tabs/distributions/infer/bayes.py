"""The controls for two events: their names, three chances, and the one that is asked for."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox

from engine.inference.events import CHANCES, Names
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.infer import given_field
from gui.tabs.distributions.infer.tree import TreeView
from gui.tabs.distributions.topics import Labelled, Topic, TopicsView
from gui.widgets.choices import Combo, Segmented
from gui.widgets.containers import Card
from gui.widgets.fields import NumberText, TextField, WholeField
from gui.widgets.labels import Hint
from gui.widgets.layouts import column, row

_ORDINALS = ("First", "Second", "Third")
_LONGEST_NAME = 15
"""Two names and a “not” must fit in a list of chances."""


def _chance_choice(name: str) -> Combo:
    choice = Combo(name)
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return choice


def _shortened(name: str) -> str:
    """In the middle, since two long names often start alike."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[-half:]}"


class BayesTopic(Topic):
    name, title = "bayes", "Bayes"

    def __init__(self, view: TopicsView) -> None:
        super().__init__(view)
        view.tab.results.pictures.add(TreeView())
        self._given = [
            (_chance_choice(f"{each} chance"), NumberText(f"{each} value", width=96)) for each in _ORDINALS
        ]
        column(self._build_events(), self._build_given(), self._build_asked(), on=self)

    def show_sheet(self, sheet: DistributionsSheet) -> None:
        inputs = sheet.infer.bayes
        names = Names(_shortened(inputs.a), _shortened(inputs.b))
        options = {key: names.label(chance) for key, chance in CHANCES.items()}
        self.controls["asked"].show_options(options)
        self.controls["first"].show_options({event: names.words(event) for event in "AB"})
        for (choice, field), given in zip(self._given, inputs.given, strict=True):
            choice.show_options(options)
            choice.show_value(given.chance)
            field.show_value(given.value)
        self.controls["out_of"].setEnabled(inputs.shown == "counts")
        super().show_sheet(sheet)

    def _build_events(self) -> Card:
        a, b = (self.bind(e.lower(), TextField(f"Name of {e}", e), "name") for e in "AB")
        card = Card("Two events")
        card.body.addLayout(column(row("A", a, "B", b), self.message_for("a", "b")))
        return card

    def _build_given(self) -> Card:
        card = Card("Three chances that you know")
        for index, (choice, field) in enumerate(self._given):
            choice.edited.connect(partial(self._on_given, index, "chance"))
            field.edited.connect(partial(self._on_given, index, "value"))
            line = row(choice, "=", field)
            line.setStretch(0, 1)
            card.body.addLayout(column(line, self.message_for(**{given_field(index): field}), gap=2))
        card.body.addWidget(Hint("Any three that fix the rest will do. Read | as “given”."))
        return card

    def _build_asked(self) -> Card:
        out_of = WholeField("Out of", 1, 1_000_000_000)
        out_of.setGroupSeparatorShown(True)
        shown = Segmented("Show as", {"chances": "Chances", "counts": "Counts"})
        card = Card()
        card.body.addLayout(
            column(
                Labelled("Find", self.bind("asked", _chance_choice("Chance to find"), "question")),
                Labelled("Tree starts with", self.bind("first", _chance_choice("Tree starts with"), "tree")),
                row(
                    self.bind("shown", shown, "display"), "out of", self.bind("out_of", out_of, "total"), None
                ),
                self.message_for("asked", "out_of"),
            )
        )
        return card

    def _on_given(self, index: int, part: str, text: str) -> None:
        given = list(self.inputs.given)
        given[index] = replace(given[index], **{part: text})
        self.change("Change chance", ("given", index) if part == "value" else None, given=tuple(given))
