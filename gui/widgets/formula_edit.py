"""The formula editor: coloured text that completes names, with its error and its reading under it."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import QSizePolicy

from engine.core.errors import Place
from engine.formula.reading import Reading
from engine.notations import ANYDICE, read_as
from gui.widgets.fields import TextArea
from gui.widgets.formula_colours import colour_formula, warning_colour
from gui.widgets.formula_completion import Completer
from gui.widgets.labels import Hint, Label
from gui.widgets.line_numbers import LineNumbers

LONGEST_READ = 10_000
"""Longer text is neither coloured nor read out, so that typing never lags."""
_MOST_READ_LINES, _MOST_READ_CHARACTERS, _MOST_WARNINGS = 8, 300, 3
_MOST_PROGRAM_LINES = 16


class FormulaEdit(TextArea):
    """Grows with its text, from `lines` to `most_lines`."""

    def __init__(
        self, name: str = "Formula", placeholder: str = "", *, lines: int = 1, most_lines: int = 10
    ) -> None:
        super().__init__(name, placeholder, lines=lines)
        self._lines, self._most_lines, self._notation = lines, max(lines, most_lines), "standard"
        self.reading = Hint()
        self.warnings = Label(wrap=True)
        layout = self.layout()
        assert layout
        for label in (self.reading, self.warnings):
            layout.addWidget(label.selectable())
            label.hide()
        self.line_numbers = LineNumbers(self.editor)
        self.completer = Completer(self.editor)
        self.editor.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.editor.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.editor.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.editor.setTabStopDistance(self.editor.fontMetrics().horizontalAdvance(" " * 4))
        self.editor.viewport().installEventFilter(self)
        self._refresh()

    def show_text(self, text: str) -> None:
        """Show the text without emitting `edited`. If it is already there, the cursor stays."""
        before = self.value()
        super().show_value(text)
        if self.value() != before:
            self.completer.dismiss()
            self._refresh()

    def show_value(self, text: str) -> None:
        self.show_text(text)

    def show_error(self, message: str | None, place: Place | None = None) -> None:
        """No message clears the error."""
        if place and place[0] >= min(place[1], len(self.value())):
            # An empty place would show no underline, so the character before it gets one.
            end = min(max(place[1], 1), len(self.value()))
            place = (max(0, end - 1), end)
        super().show_error(message or "", place)
        self.line_numbers.update()

    def set_notation(self, key: str) -> None:
        if key != self._notation:
            self._notation = key
            self.completer.setEnabled(key == "standard")
            self._refresh()

    def reading_of(self, text: str) -> Reading:
        """The words under the text. An editor for another kind of formula overrides this."""
        return read_as(text, self._notation)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._fit()
        if event.type() == QEvent.Type.Resize:
            # The editor has yet to wrap its lines to the new width.
            QTimer.singleShot(0, self, self._fit)
        return False

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "completer"):
            self._recolour()

    def _on_typed(self) -> None:
        before = self.value()
        super()._on_typed()
        if self.value() != before:
            self._refresh()

    def _refresh(self) -> None:
        text = self.value()
        reading = self.reading_of(text) if len(text) <= LONGEST_READ else Reading()
        self.reading.show_value(_shortened(reading.words.splitlines(), _MOST_READ_LINES))
        self.warnings.show_value(_shortened(list(reading.warnings), _MOST_WARNINGS))
        self.line_numbers.set_shown(self._notation == ANYDICE)
        self._recolour()
        self._fit()

    def _recolour(self) -> None:
        if len(self.value()) <= LONGEST_READ:
            colour_formula(self.editor, self._notation)
        if self.warnings.styleSheet() != (style := f"color: {warning_colour()}"):
            self.warnings.setStyleSheet(style)

    def _fit(self) -> None:
        document, rows = self.editor.document(), 0
        most_lines = _MOST_PROGRAM_LINES if self._notation == ANYDICE else self._most_lines
        block = document.begin()
        while block.isValid() and rows <= most_lines:
            document.documentLayout().blockBoundingRect(block)  # Lays the block out, so it knows its lines.
            rows += max(1, block.layout().lineCount())
            block = block.next()
        scrolls = rows > most_lines
        policy = Qt.ScrollBarPolicy.ScrollBarAlwaysOn if scrolls else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.editor.setVerticalScrollBarPolicy(policy)
        first = document.begin().layout()
        each = first.lineAt(0).height() if first.lineCount() else self.editor.fontMetrics().lineSpacing()
        margins = self.editor.contentsMargins()
        around = 2 * document.documentMargin() + margins.top() + margins.bottom() + 2
        self.editor.setFixedHeight(round(min(max(rows, self._lines), most_lines) * each + around))
        if not scrolls:
            self.editor.verticalScrollBar().setValue(0)


def _shortened(lines: list[str], most: int) -> str:
    shown = [
        line if len(line) <= _MOST_READ_CHARACTERS else line[:_MOST_READ_CHARACTERS] + "…" for line in lines
    ]
    return "\n".join(shown if len(shown) <= most else [*shown[:most], f"… and {len(shown) - most} more"])
