"""The list as text, with each line that was skipped."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QTextCursor, QTextFormat
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QTextEdit, QWidget

from engine.core import limits
from engine.core.errors import InputError
from engine.core.textfiles import with_plain_line_ends
from engine.deck.lists.listing import SkippedLine
from engine.deck.lists.reading import list_text
from gui import dialogs, theme
from gui.widgets.labels import ErrorLabel, Heading, set_look
from gui.widgets.layouts import column

_HOW = (
    "Paste or drop a deck list here, or type one:\n\n3 Terraforming #Spell\n2 Dragon Ravine #Spell #Field\n\n"
    "Lists from Yu-Gi-Oh!, Magic, Pokémon, Hearthstone, Lorcana and One Piece are read as they are."
)
_SKIPPED_HEIGHT = 130
_TOO_LONG = "This is far too long to be a deck list, so it was not pasted."


class _ListBox(QPlainTextEdit):
    refused = Signal(str)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        try:
            if files := dialogs.files_in(source):
                text = list_text(files[0])
                self.selectAll()
            else:
                text = source.text()
        except InputError as error:
            self.refused.emit(error.message)
            return
        if _fits(text):
            self.insertPlainText(with_plain_line_ends(text))
        else:
            self.refused.emit(_TOO_LONG)


class SourcePane(QWidget):
    edited = Signal()

    def __init__(self, text: str) -> None:
        super().__init__()
        self._skipped: Sequence[SkippedLine] = ()
        self.box = _ListBox(placeholderText=_HOW, tabChangesFocus=True)
        self.box.setAccessibleName("Deck list")
        self.message, self._heading, self._lines = ErrorLabel(), Heading(), QListWidget()
        self._lines.setAccessibleName("Skipped lines")
        self._lines.setFixedHeight(_SKIPPED_HEIGHT)
        self._lines.setWordWrap(True)
        self._lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        column(Heading("The list"), self.box, self.message, self._heading, self._lines, on=self)
        if _fits(text):
            self.box.setPlainText(with_plain_line_ends(text))
        self.opening_problem = "" if _fits(text) else _TOO_LONG
        self.box.textChanged.connect(self.edited)
        self.box.refused.connect(self.message.show_value)
        self._lines.currentRowChanged.connect(self._go_to_line)

    def value(self) -> str:
        return self.box.toPlainText()

    def show_reading(self, skipped: Sequence[SkippedLine], problem: str = "") -> None:
        self._skipped = skipped
        self.message.show_value(problem)
        set_look(self.box, "invalid" if problem else "")
        count = "1 line was" if len(skipped) == 1 else f"{len(skipped):,} lines were"
        self._heading.show_value(f"{count} skipped" if skipped else "")
        with QSignalBlocker(self._lines):
            self._lines.clear()
            self._lines.addItems(
                [f"Line {line.number}: {line.quote}\n    because {line.why}" for line in skipped]
            )
        self._lines.setVisible(bool(skipped))
        self.box.setExtraSelections([self._mark(line) for line in skipped])

    def _cursor_at(self, line: SkippedLine) -> QTextCursor:
        return QTextCursor(self.box.document().findBlockByNumber(line.number - 1))

    def _mark(self, line: SkippedLine) -> QTextEdit.ExtraSelection:
        mark = QTextEdit.ExtraSelection()
        mark.cursor = self._cursor_at(line)
        mark.format.setBackground(theme.faded(theme.colours().error, 0.15))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        return mark

    def _go_to_line(self, index: int) -> None:
        if index >= 0:
            self.box.setTextCursor(self._cursor_at(self._skipped[index]))
            self.box.centerCursor()


def _fits(text: str) -> bool:
    """Laying out more would stall the window."""
    return len(text) <= limits.LIST_LENGTH and text.count("\n") <= limits.LIST_LINES
