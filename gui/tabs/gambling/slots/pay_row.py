"""One line pay, as a row of controls."""

from __future__ import annotations

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.workbook.slots import MOST_REELS, LinePay, pay_field
from gui import theme
from gui.tabs.gambling.faults import blame
from gui.widgets.choices import Check, Combo, RemoveButton
from gui.widgets.fields import NumberText, TextField, WholeField
from gui.widgets.labels import ErrorLabel, plain_tip
from gui.widgets.layouts import column, row

_PATTERNS = {"left": "from left", "anywhere": "anywhere", "order": "in order"}
_HELP = {
    "left": "A symbol, or several with commas between if any of them will do",
    "anywhere": "A symbol, or several with commas between if any of them will do",
    "order": "A symbol for each reel from the left, as in: Bell, any, Bar",
}


class PayRow(QWidget):
    edited = Signal(str, object)
    """The part of the pay, and its new value."""

    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index
        self._count = WholeField("How many", 1, MOST_REELS)
        self._count.setFixedWidth(52)
        self.symbols, self._pattern = TextField("Symbols", "Symbol"), Combo("Where", _PATTERNS)
        self._wilds, self._payout = Check("Wilds"), NumberText("Pays", width=58)
        self._payout.editor.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._wilds.setAccessibleName("Wilds count")
        self._wilds.setToolTip(plain_tip("Whether wilds can stand in for this pay's symbols"))
        self.remove_button, self._message = RemoveButton("Remove pay"), ErrorLabel()
        parts = (self._count, self.symbols, self._pattern, self._wilds, self._payout, self.remove_button)
        line = row(*parts, gap=theme.TIGHT)
        line.setStretch(1, 1)
        column(line, self._message, on=self, gap=2)
        self._count.edited.connect(lambda count: self.edited.emit("count", count))
        self.symbols.edited.connect(lambda text: self.edited.emit("symbols", text))
        self._pattern.edited.connect(lambda pattern: self.edited.emit("pattern", pattern))
        self._wilds.edited.connect(lambda is_on: self.edited.emit("takes_wilds", is_on))
        self._payout.edited.connect(lambda text: self.edited.emit("payout", text))

    def show_pay(self, pay: LinePay, *, has_wilds: bool) -> None:
        self._count.show_value(pay.count)
        self._count.setVisible(pay.pattern != "order")
        self.symbols.show_value(pay.symbols)
        self.symbols.setToolTip(plain_tip(_HELP[pay.pattern]))
        self._pattern.show_value(pay.pattern)
        self._wilds.show_value(pay.takes_wilds)
        self._wilds.setVisible(has_wilds)
        self._payout.show_value(pay.payout)

    def show_error(self, field: str, message: str) -> bool:
        """Whether the message is now in sight."""
        parts: dict[str, TextField | WholeField] = {
            "count": self._count,
            "symbols": self.symbols,
            "payout": self._payout,
        }
        fields = {pay_field(self._index, part): control for part, control in parts.items()}
        return blame(fields, self._message, field, message) and not self.visibleRegion().isEmpty()
