"""The Odds view: one price in every form, or a whole market."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.display import Answer, Failure
from engine.workbook.gambling import GamblingSheet
from engine.workbook.odds import FORM_NAMES
from gui.tabs.base import Tab
from gui.tabs.gambling.odds.market_card import MarketCard
from gui.tabs.views import View
from gui.widgets.choices import Segmented
from gui.widgets.containers import Card
from gui.widgets.fields import NumberText
from gui.widgets.labels import Hint, Label
from gui.widgets.layouts import column, row

_LABEL_WIDTH = 140


class OddsView(View[GamblingSheet]):
    name, title = "odds", "Odds"

    def __init__(self, tab: Tab[GamblingSheet]) -> None:
        super().__init__(tab)
        self._subject = Segmented("Subject", {"price": "One price", "market": "A whole market"})
        self._forms = {str(form): NumberText(name) for form, name in FORM_NAMES.items()}
        self._own = {"own_chance": NumberText("Your probability", "optional"), "stake": NumberText("Stake")}
        self._price, self._market = QWidget(), MarketCard(self)
        forms = _card(
            "The price", "Type any one, and the others follow. ≈ marks one that is rounded.", self._forms
        )
        value = _card("Its value to you", "The value is only as good as your own estimate.", self._own)
        column(forms, value, on=self._price)
        column(row(self._subject, None), self._price, self._market, on=self)
        self._subject.edited.connect(lambda subject: self.change("Change subject", subject=subject))
        for form, field in self._forms.items():
            field.edited.connect(partial(self._on_price_typed, form))
        for name, field in self._own.items():
            field.edited.connect(partial(self._on_own_typed, name))

    def show_sheet(self, sheet: GamblingSheet) -> None:
        inputs = sheet.odds
        self._subject.show_value(inputs.subject)
        self._price.setVisible(inputs.subject == "price")
        self._market.setVisible(inputs.subject == "market")
        self._forms[inputs.form].show_value(inputs.price)
        for name, field in self._own.items():
            field.show_value(getattr(inputs, name))
        self._market.show_inputs(inputs)

    def show_answer(self, answer: Answer) -> None:
        for form, field in self._forms.items():
            if form in answer.fills and form != self.tab.sheet.odds.form:
                field.show_value(answer.fills[form])

    def show_failure(self, failure: Failure | None) -> bool:
        blamed, message = (failure.field, failure.message) if failure else ("", "")
        for name, field in (self._forms | self._own).items():
            field.show_error(message if name == blamed else "")
        return self._market.show_error(blamed, message) or blamed in self._forms | self._own

    def marker_dragged(self, field: str, text: str) -> None:
        self._on_own_typed(
            field, "0%" if text.startswith("-") else f"{text}%" if float(text) < 100 else "100%"
        )

    def _on_price_typed(self, form: str, text: str) -> None:
        self.change("Change odds", form, form=form, price=text)

    def _on_own_typed(self, name: str, text: str) -> None:
        self.change("Change bet", name, **{name: text})


def _card(title: str, hint: str, fields: dict[str, NumberText]) -> Card:
    card = Card(title)
    for field in fields.values():
        label = Label(field.editor.accessibleName())
        label.setFixedSize(_LABEL_WIDTH, field.editor.sizeHint().height())
        card.body.addLayout(row(column(label, None), field))
    card.body.addWidget(Hint(hint))
    return card
