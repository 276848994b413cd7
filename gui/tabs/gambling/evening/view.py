"""The Evening view: the chosen bet played again and again, and what to ask about that."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.display import Failure
from engine.workbook.bet import BetInputs
from engine.workbook.gambling import GamblingSheet
from gui.tabs.base import Tab
from gui.tabs.gambling.menu_buttons import GamesButton
from gui.tabs.views import View
from gui.widgets.choices import Button, Combo, Segmented
from gui.widgets.containers import Card
from gui.widgets.fields import NumberText
from gui.widgets.labels import ErrorLabel, Hint, Label
from gui.widgets.layouts import column, row

_QUESTIONS = {"bankroll": "Flat stake", "staking": "Systems", "kelly": "Kelly", "streak": "Streak"}
_ABOUT = {
    "bankroll": "The same stake every round: where the bankroll goes, and how the evening ends.",
    "staking": "Flat betting beside Martingale, which doubles after each loss, and proportional betting, "
    "which stakes a share of the bankroll. Each bet is a whole number of stakes.",
    "kelly": "The share of a bankroll to stake that makes it grow fastest over a long run.",
    "streak": "How likely a run of losses is, somewhere in the evening.",
}
_FIELDS = {
    "bankroll": ("Bankroll", "none", "the money you start with", ("bankroll", "staking", "kelly")),
    "rounds": ("Rounds", "endless", "the most you will play", ("bankroll", "staking", "streak")),
    "target": ("Target", "none", "stop at this bankroll or more", ("bankroll", "staking")),
    "table_limit": ("Table limit", "none", "the largest bet allowed", ("staking",)),
    "share": ("Share to stake", "5%", "for proportional betting", ("staking",)),
    "streak": ("Losses in a row", "", "", ("streak",)),
}
"""For each field: its name, what a blank means, a hint, and the questions that read it."""
_NAME_WIDTH = 110


class _Line(QWidget):
    """A named field and its hint, with any message under them at full width."""

    def __init__(self, name: str, blank: str, hint: str) -> None:
        super().__init__()
        self.field, self._message = NumberText(name, blank, width=110), ErrorLabel()
        label = Label(name)
        label.setMinimumWidth(_NAME_WIDTH)
        column(row(label, self.field, Hint(hint, wrap=False), None), self._message, on=self, gap=2)

    def show_message(self, message: str) -> None:
        self.field.mark_invalid(bool(message))
        self._message.show_value(message)


class EveningView(View[GamblingSheet]):
    name, title = "evening", "Evening"
    also_reads = ("bet",)

    def __init__(self, tab: Tab[GamblingSheet]) -> None:
        super().__init__(tab)
        self._lines = {field: _Line(*about[:3]) for field, about in _FIELDS.items()}
        self._question, self._about = Segmented("Question", _QUESTIONS), Hint()
        asked = Card()
        for part in (self._question, self._about, *self._lines.values()):
            asked.body.addWidget(part)
        column(self._build_bet(), asked, on=self)
        self._picture = Segmented("Picture", {"fan": "Over time", "final": "At the end"})
        row(self._picture, on=self.tools)
        self._question.edited.connect(lambda name: self.change("Change the question", question=name))
        self._picture.edited.connect(lambda name: self.change("Change the picture", picture=name))
        for field, line in self._lines.items():
            line.field.edited.connect(partial(self.marker_dragged, field))

    def show_sheet(self, sheet: GamblingSheet) -> None:
        inputs = sheet.evening
        names = (wager.name.strip() or f"Bet {at}" for at, wager in enumerate(sheet.bet.wagers, start=1))
        self._bets.show_options({str(at): name for at, name in enumerate(names)})
        self._bets.show_value(str(sheet.bet.chosen))
        self._stake.show_value(sheet.bet.wager.stake)
        self._fixed_prizes.setVisible(sheet.bet.wager.pays == "money")
        self._question.show_value(inputs.question)
        self._about.show_value(_ABOUT[inputs.question])
        self._picture.show_value(inputs.picture)
        self._picture.setVisible(inputs.question == "bankroll")
        for field, line in self._lines.items():
            line.field.show_value(getattr(inputs, field))
            line.setVisible(inputs.question in _FIELDS[field][3])

    def show_failure(self, failure: Failure | None) -> bool:
        blamed, message = (failure.field, failure.message) if failure else ("", "")
        for field, line in self._lines.items():
            line.show_message(message if field == blamed else "")
        is_the_bets = blamed in ("bet", "stake")
        self._stake.mark_invalid(blamed == "stake")
        self._bet_message.show_value(message if is_the_bets else "")
        return is_the_bets or (blamed in self._lines and not self._lines[blamed].isHidden())

    def marker_dragged(self, field: str, text: str) -> None:
        self.change(f"Change {_FIELDS[field][0].lower()}", ("evening", field), **{field: text})

    def can_simulate(self, sheet: GamblingSheet) -> bool:
        """Endless play may never finish a trial."""
        return sheet.evening.question != "kelly" and bool(sheet.evening.rounds.strip())

    def _build_bet(self) -> Card:
        self._bets, self._bet_message = Combo("Bet to play"), ErrorLabel()
        self._stake = NumberText("Stake", width=64)
        self._fixed_prizes = Hint("This bet's prizes are fixed sums, so its stake sets its edge.")
        games = GamesButton(lambda wager: self._set_bets("Open game", self._known.with_wager(wager)))
        edit = Button("Edit the bet", lambda: self.tab.change_view("bet"))
        card = Card("The bet")
        card.header.insertWidget(2, games)
        card.header.insertWidget(3, edit)
        line = row(self._bets, "Stake", self._stake)
        line.setStretch(0, 1)
        card.body.addLayout(line)
        card.body.addWidget(self._bet_message)
        card.body.addWidget(self._fixed_prizes)
        self._stake.edited.connect(self._on_stake_typed)
        self._bets.edited.connect(self._on_bet_chosen)
        return card

    @property
    def _known(self) -> BetInputs:
        return self.tab.sheet.bet

    def _set_bets(self, undo_label: str, bets: BetInputs, merge: Hashable = None) -> None:
        self.tab.edit(undo_label, replace(self.tab.sheet, bet=bets), merge)

    def _on_stake_typed(self, text: str) -> None:
        bets = self._known.with_chosen(replace(self._known.wager, stake=text))
        self._set_bets("Change stake", bets, "stake")

    def _on_bet_chosen(self, index: str) -> None:
        self._set_bets("Choose a bet", replace(self._known, chosen=int(index), solve_for=""))
