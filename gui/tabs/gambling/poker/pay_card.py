"""The pay table of a machine."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout

from engine.display import Failure
from engine.forms.poker import usual_tables, usual_title
from engine.workbook.poker import MOST_COINS, PAYING_HANDS, PokerInputs, pay_field
from gui import theme
from gui.widgets.choices import Combo
from gui.widgets.containers import Card
from gui.widgets.fields import NumberText, TextField, WholeField
from gui.widgets.labels import ErrorLabel, Hint, Label
from gui.widgets.layouts import row

_OWN_TABLE = {"": "Your own table"}
_ROWS = 5


class PayCard(Card):
    pay_edited = Signal(int, str)

    def __init__(self) -> None:
        super().__init__()
        self.usual = Combo("Pay table")
        self.coins = WholeField("Coins bet", 1, MOST_COINS)
        self._fields: dict[str, TextField] = {}
        self._message = ErrorLabel()
        grid = QGridLayout()
        grid.setSpacing(theme.TIGHT)
        grid.setColumnMinimumWidth(2, theme.WIDE)
        for index, hand in enumerate(map(str.capitalize, PAYING_HANDS)):
            field = self._fields[pay_field(index)] = NumberText(hand, width=76)
            field.editor.setAlignment(Qt.AlignmentFlag.AlignRight)
            field.edited.connect(partial(self.pay_edited.emit, index))
            side, line = divmod(index, _ROWS)
            grid.addWidget(Label(hand), line, 3 * side)
            grid.addWidget(field, line, 3 * side + 1)
            grid.setColumnStretch(3 * side, 1)
        self.body.addLayout(row(self.usual, None, "Coins bet", self.coins))
        self.body.addLayout(grid)
        self.body.addWidget(Hint("Each pay is all that comes back for that many coins, the bet included."))
        self.body.addWidget(self._message)

    def show_value(self, inputs: PokerInputs) -> None:
        title = usual_title(inputs.pays, inputs.coins)
        self.usual.show_options({each: each for each in usual_tables()} | ({} if title else _OWN_TABLE))
        self.usual.show_value(title)
        self.coins.show_value(inputs.coins)
        for field, pay in zip(self._fields.values(), inputs.pays, strict=True):
            field.show_value(pay)

    def show_failure(self, failure: Failure | None) -> bool:
        blamed, message = (failure.field, failure.message) if failure else ("", "")
        for name, field in self._fields.items():
            field.mark_invalid(name == blamed)
        is_own = blamed == "pays" or blamed in self._fields
        self._message.show_value(message if is_own else "")
        return is_own
