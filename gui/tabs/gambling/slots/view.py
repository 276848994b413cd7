"""The Slots view: reels, wilds and line pays."""

from __future__ import annotations

from msgspec.structs import replace

from engine.display import Answer, Failure
from engine.workbook.bet import row_field
from engine.workbook.gambling import GamblingSheet
from engine.workbook.slots import MOST_LINES, MOST_PAYS, USE_AS_BET, LinePay
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.gambling.slots.pay_row import PayRow
from gui.tabs.gambling.slots.reels_card import ReelsCard
from gui.tabs.views import View
from gui.widgets.choices import Button, Segmented
from gui.widgets.containers import Card, RowList
from gui.widgets.fields import WholeField
from gui.widgets.labels import ErrorLabel, Hint, plain_tip
from gui.widgets.layouts import column, row

_AFTER_PAYS = 34
_BET_PARTS = ("label", "chance", "payout")


class SlotsView(View[GamblingSheet]):
    name, title = "slots", "Slots"

    def __init__(self, tab: Tab[GamblingSheet]) -> None:
        super().__init__(tab)
        self._bet_fills: dict[str, str] = {}
        self._reels, self._pays = ReelsCard(self), RowList(self._make_pay, gap=2)
        self._add_button, self._message = Button("+ Add pay", self._add), ErrorLabel()
        self._lines = WholeField("Lines played", 1, MOST_LINES)
        self._lines.edited.connect(lambda lines: self.change("Change lines", "lines", lines=lines))
        self._use = Button(USE_AS_BET, self._use_as_bet)
        self._use.setToolTip(
            plain_tip("Put one line in the Bet view, to price it or play it over an evening")
        )
        pays = Card("Line pays, for a bet of 1")
        pays.header.insertWidget(2, self._add_button)
        pays.body.setSpacing(theme.TIGHT)
        pays.body.addWidget(self._message)
        head = row(Hint("How many, of what", wrap=False), None, Hint("Pays", wrap=False))
        head.setContentsMargins(0, 0, _AFTER_PAYS, 0)
        pays.body.addLayout(column(head, self._pays, gap=2))
        column(self._reels, pays, on=self, gap=theme.TIGHT + 2)
        self._plotted = Segmented("Bars show", {"return": "Return", "chance": "Chance"})
        self._plotted.edited.connect(lambda plotted: self.change("Change plot", plotted=plotted))
        pays.body.addLayout(row("Lines played", self._lines, None, self._use))
        row(self._plotted, on=self.tools)

    def show_sheet(self, sheet: GamblingSheet) -> None:
        inputs = sheet.slots
        self._reels.show_inputs(inputs)
        pays = inputs.pays[: MOST_PAYS + 1]
        for line, pay in zip(self._pays.show_count(len(pays)), pays, strict=True):
            line.show_pay(pay, has_wilds=bool(inputs.wilds.strip()))
        self._add_button.setEnabled(len(pays) < MOST_PAYS)
        self._lines.show_value(inputs.lines)
        self._plotted.show_value(inputs.plotted)
        # Until the answer comes, the chances to hand over are those of the machine before this edit.
        self._use.setEnabled(False)

    def show_answer(self, answer: Answer) -> None:
        self._bet_fills = answer.offers[0].fills
        self._use.setEnabled(True)

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        self._message.show_value(message if field == "pays" else "")
        shown = [line.show_error(field, message) for line in self._pays.rows]
        shown.append(self._reels.show_error(field, message))
        return any(shown) or (field == "pays" and not self._add_button.visibleRegion().isEmpty())

    def can_simulate(self, sheet: GamblingSheet) -> bool:
        return True

    def _make_pay(self, index: int) -> PayRow:
        line = PayRow(index)
        line.edited.connect(lambda part, value: self._on_pay_edited(index, part, value))
        line.remove_button.clicked.connect(lambda: self._remove(index))
        return line

    def _on_pay_edited(self, index: int, part: str, value: object) -> None:
        pays = list(self.tab.sheet.slots.pays)
        pays[index] = replace(pays[index], **{part: value})
        is_typed = part in ("count", "symbols", "payout")
        self.change("Change pay", (index, part) if is_typed else None, pays=tuple(pays))

    def _add(self) -> None:
        inputs = self.tab.sheet.slots
        self.change("Add pay", pays=(*inputs.pays, LinePay(min(3, len(inputs.reels)))))
        symbols = self._pays.rows[-1].symbols
        symbols.setFocus()
        self.tab.inputs_scroll.ensureWidgetVisible(symbols)

    def _remove(self, index: int) -> None:
        pays = self.tab.sheet.slots.pays
        self.change("Remove pay", pays=pays[:index] + pays[index + 1 :])

    def _use_as_bet(self) -> None:
        sheet, fills = self.tab.sheet, self._bet_fills
        rows = [
            (fills[row_field(at, "label")], fills[row_field(at, "chance")], fills[row_field(at, "payout")])
            for at in range(len(fills) // len(_BET_PARTS))
        ]
        bet = sheet.bet.with_chances("One slot line", rows)
        self.tab.edit(USE_AS_BET, replace(sheet, view="bet", bet=bet))
