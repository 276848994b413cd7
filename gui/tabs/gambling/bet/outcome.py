"""One row of the pay table. It is a single line, and the row being edited opens its controls under it."""

from __future__ import annotations

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QToolButton, QWidget

from engine.forms.faces import value_text
from engine.workbook.bet import ROLL_NAME, PayRow
from gui import theme
from gui.widgets.choices import Combo, RemoveButton
from gui.widgets.event_editor import EventEditor
from gui.widgets.fields import NumberText, TextField
from gui.widgets.labels import ErrorLabel, Hint, plain_tip
from gui.widgets.layouts import column, row

_KINDS = {"event": "Event", "chance": "Probability", "weight": "Weight", "else": "Anything else"}
_NUMBER_WIDTH, _PAYOUT_WIDTH, _BUTTON = 22, 76, 22
_NAMING = ("label", "event")
_LONGEST_SHOWN, _FIELD_PADDING = 300, 16


class OutcomeRow(QWidget):
    edited = Signal(str, object)
    """The part that changed, and the whole row."""
    moved = Signal(int)
    """By so many places down."""
    entered = Signal()

    def __init__(self, index: int) -> None:
        super().__init__()
        self._row = PayRow()
        number = Hint(str(index + 1), wrap=False)
        number.setFixedWidth(_NUMBER_WIDTH)
        self.kind = Combo("Kind of outcome", _KINDS)
        self.kind.setMinimumWidth(self.kind.sizeHint().width())
        self.fields = {
            "label": TextField("Outcome name", "Name"),
            "event": TextField("Event text", f"{ROLL_NAME} == 6"),
            "chance": NumberText("Probability", "1/6 or 1 in 6"),
            "weight": NumberText("Weight"),
            "payout": NumberText("Payout", width=_PAYOUT_WIDTH),
        }
        self.fields["payout"].editor.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.fields["payout"].setToolTip(plain_tip("A number, or 35 to 1, 30 for 1, lose or push"))
        self.up, self.down = self._arrow("up", -1), self._arrow("down", 1)
        self.remove_button = RemoveButton("Remove outcome")
        self.message = ErrorLabel()
        self._in_full = Hint()
        self._in_full.setAccessibleName("Outcome in full")
        self._in_full.setContentsMargins(_NUMBER_WIDTH + theme.TIGHT, 0, 0, theme.TIGHT)
        self._in_full.hide()
        self._event_editor: EventEditor | None = None
        arrows = column(self.up, self.down, gap=0)
        line = row(
            number, self.kind, *self.fields.values(), row(arrows, self.remove_button, gap=0), gap=theme.TIGHT
        )
        self._lines = column(line, self._in_full, self.message, on=self, gap=theme.TIGHT)
        self.kind.edited.connect(lambda kind: self._change("kind", kind))
        self.kind.edited.connect(self.entered)
        for part, field in self.fields.items():
            field.edited.connect(lambda text, part=part: self._change(part, text))
            line.setStretchFactor(field, {"weight": 2, "payout": 0}.get(part, 3))
        for part in _NAMING:
            self.fields[part].editor.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and watched is self.fields["event"].editor:
            self.entered.emit()
        elif event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._show_in_full()
        return False

    def show_row(self, pay_row: PayRow) -> None:
        self._row = pay_row
        self.kind.show_value(pay_row.kind)
        # An event's text is its name, and needs the room.
        has_name = pay_row.kind != "event" or bool(pay_row.label) or self.fields["label"].editor.hasFocus()
        for part, field in self.fields.items():
            field.show_value(getattr(pay_row, part))
            field.setVisible(has_name if part == "label" else part in (pay_row.kind, "payout"))
            if part != "payout":
                field.setToolTip(plain_tip(getattr(pay_row, part)[:_LONGEST_SHOWN]))
        self._show_in_full()

    def show_controls(self, symbols: tuple[str, ...], *, is_open: bool) -> None:
        """They are built when first asked for, so that a long table opens quickly."""
        if is_open and self._event_editor is None:
            self._event_editor = EventEditor()
            self._event_editor.setContentsMargins(_NUMBER_WIDTH + theme.TIGHT, 0, 0, theme.TIGHT)
            self._event_editor.edited.connect(lambda text: self._change("event", text))
            self._lines.addWidget(self._event_editor)
        if self._event_editor is not None:
            self._event_editor.setVisible(is_open)
            if is_open:
                self._event_editor.show_roll(f"d{{{', '.join(map(value_text, symbols or (1,)))}}}")
                self._event_editor.show_text(self._row.event)

    def show_error(self, part: str, message: str) -> None:
        """An empty `part` clears every error."""
        for name, field in self.fields.items():
            field.mark_invalid(name == part)
        self.message.show_value(message if part else "")

    def _show_in_full(self) -> None:
        """A name or an event that its field cuts off is repeated under the row."""
        fields = [self.fields[part] for part in _NAMING if self.fields[part].editor.isVisible()]
        texts = [(field.value()[:_LONGEST_SHOWN], field.editor.width() - _FIELD_PADDING) for field in fields]
        cut = [text for text, room in texts if self.fontMetrics().horizontalAdvance(text) > room]
        self._in_full.show_value(": ".join(cut))

    def _arrow(self, direction: str, places: int) -> QToolButton:
        button = QToolButton()
        button.setIcon(theme.icon(direction))
        button.setIconSize(QSize(8, 8))
        button.setFixedSize(18, _BUTTON // 2 + 2)
        button.setAccessibleName(f"Move {direction}")
        button.setToolTip(plain_tip(f"Move {direction}. A roll is paid by the first event that it meets."))
        button.clicked.connect(lambda: self.moved.emit(places))
        return button

    def _change(self, part: str, text: str) -> None:
        self.edited.emit(part, replace(self._row, **{part: text}))
