"""Which bet is open, its stake and its conventions."""

from __future__ import annotations

from engine.workbook.bet import BetInputs, PayRow, Wager
from engine.workbook.gambling import GamblingSheet
from gui.tabs.gambling.bet.part import BetCard
from gui.tabs.gambling.menu_buttons import GamesButton, MenuButton
from gui.tabs.views import View
from gui.widgets.choices import Check, Combo, RemoveButton
from gui.widgets.fields import NumberText, TextField
from gui.widgets.labels import ErrorLabel, plain_tip
from gui.widgets.layouts import row

_PAYS = {"money": "money, stake included", "for": "“for 1”, stake included", "to": "“to 1”, plus the stake"}
_NEW = Wager("1", rows=(PayRow("chance", "2", chance="1/2"), PayRow("else")), name="New bet")


class TermsCard(BetCard):
    def __init__(self, view: View[GamblingSheet]) -> None:
        super().__init__(view)
        self._name, self._choice = TextField("Bet name", "Name of the bet"), Combo("Open bet")
        self._comparing, self._remove = Check("Compare side by side"), RemoveButton("Remove bet")
        games = GamesButton(lambda wager: view.set_inputs("Open game", self.inputs.with_wager(wager)))
        new = MenuButton("New")
        new.items.addAction("Empty bet", lambda: self._add(_NEW))
        new.items.addAction("Copy of this bet", lambda: self._add(self.inputs.wager))
        self._stake, self._pays = NumberText("Stake", width=76), Combo("Prizes are", _PAYS)
        self._pushes = Check("Count pushes")
        self._pushes.setToolTip(
            plain_tip("A push gives back just the stake. Untick to price only bets that are won or lost.")
        )
        self._cash_back = NumberText("Cash back", "0%", width=56)
        self._cash_back_on = Combo("Cash back on", {"loss": "of each loss", "stake": "of each stake"})
        self._message = ErrorLabel()
        lines = (
            row(self._choice, self._comparing, self._remove),
            row(self._name, games, new),
            row("Stake", self._stake, None, "Prizes are", self._pays),
            row(self._pushes, None, "Cash back", self._cash_back, self._cash_back_on),
        )
        for line in lines:
            self.body.addLayout(line)
        lines[0].setStretch(0, 1)
        self.body.addWidget(self._message)
        self._connect()

    def _connect(self) -> None:
        view = self.view
        self._choice.edited.connect(lambda at: view.change("Choose bet", chosen=int(at), solve_for=""))
        self._comparing.edited.connect(lambda is_on: view.change("Compare bets", is_comparing=is_on))
        self._remove.clicked.connect(lambda: view.set_inputs("Remove bet", self.inputs.without_chosen()))
        self._name.edited.connect(lambda text: self.change("Rename bet", "name", name=text))
        self._stake.edited.connect(lambda text: self.change("Change stake", "stake", stake=text))
        self._pays.edited.connect(
            lambda pays: self.set_wager("Change convention", self.inputs.wager.paying(pays))
        )
        self._pushes.edited.connect(lambda is_on: self.change("Change pushes", counts_pushes=is_on))
        self._cash_back.edited.connect(lambda text: self.change("Change cash back", "back", cash_back=text))
        self._cash_back_on.edited.connect(lambda on: self.change("Change cash back", cash_back_on=on))

    def show_inputs(self, inputs: BetInputs) -> None:
        wager = inputs.wager
        self._choice.show_options(
            {str(at): f"{at + 1}. {each.name[:40]}" for at, each in enumerate(inputs.wagers)}
        )
        self._choice.show_value(str(inputs.chosen))
        self._comparing.show_value(inputs.is_comparing)
        for control in (self._choice, self._comparing, self._remove):
            control.setVisible(len(inputs.wagers) > 1)
        self._name.show_value(wager.name)
        self._stake.show_value(wager.stake)
        self._pays.show_value(wager.pays)
        self._pushes.show_value(wager.counts_pushes)
        self._cash_back.show_value(wager.cash_back)
        self._cash_back_on.show_value(wager.cash_back_on)

    def show_error(self, field: str, message: str) -> bool:
        self._stake.mark_invalid(field == "stake")
        self._cash_back.mark_invalid(field == "cash_back")
        is_here = field in ("stake", "cash_back", "counts_pushes")
        self._message.show_value(message if is_here else "")
        return is_here

    def _add(self, wager: Wager) -> None:
        self.view.set_inputs("Add bet", self.inputs.with_added(wager))
        self._name.setFocus()
        self._name.editor.selectAll()
