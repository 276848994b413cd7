"""Fields that take any text, and leave it to the engine to judge."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSizePolicy, QTextEdit, QWidget

from engine.core.errors import Place
from gui import theme
from gui.widgets.commas import drop_note, read_commas
from gui.widgets.fields.echo import Echo
from gui.widgets.labels import ErrorLabel, set_look
from gui.widgets.layouts import column


class TextField(QWidget):
    """One line, with any error under it."""

    edited = Signal(str)

    def __init__(self, name: str, placeholder: str = "", *, width: int | None = None) -> None:
        super().__init__()
        self._echo = Echo()
        # Qt's own limit would silently cut a long paste.
        self.editor = QLineEdit(placeholderText=placeholder, maxLength=2**30)
        self.editor.setAccessibleName(name)
        self.editor.textEdited.connect(self._on_typed)
        if width:
            self.editor.setFixedWidth(width)
        self.message = ErrorLabel()
        column(self.editor, self.message, on=self, gap=2).setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setFocusProxy(self.editor)

    def value(self) -> str:
        return self.editor.text()

    def show_value(self, text: str) -> None:
        if not self._echo.expected and text != self.value():
            self.editor.setText(text)
            if not self.editor.hasFocus():
                self.editor.setCursorPosition(0)

    def show_error(self, message: str, place: Place | None = None) -> None:
        """An empty message clears the error."""
        self.message.show_value(message)
        self.mark_invalid(bool(message))
        self.editor.setAccessibleDescription(message)

    def mark_invalid(self, invalid: bool) -> None:
        """The red outline alone, for a narrow field whose message goes under its whole row."""
        set_look(self.editor, "invalid" if invalid else "")

    def _on_typed(self, text: str) -> None:
        with self._echo.expecting():
            self.edited.emit(text)


class NumberText(TextField):
    """For one number. It may be typed with a decimal comma, which stays on show; its value has a point."""

    _stored = _typed = ""

    def value(self) -> str:
        shown = self.editor.text()
        return self._stored if shown == self._typed else shown

    def show_value(self, text: str) -> None:
        if not self._echo.expected and text != self.value():
            self._stored = self._typed = ""
            drop_note(self.editor)
            super().show_value(text)

    def _on_typed(self, text: str) -> None:
        self._typed, self._stored = text, read_commas(self.editor, text)
        super()._on_typed(self._stored)


class TextArea(QWidget):
    """Several lines, with any error under them and its place underlined."""

    edited = Signal(str)
    _underlined: Place | None = None

    def __init__(self, name: str, placeholder: str = "", *, lines: int = 4) -> None:
        super().__init__()
        self._echo = Echo()
        self._text = ""
        self.editor = QPlainTextEdit(placeholderText=placeholder, tabChangesFocus=True, undoRedoEnabled=False)
        self.editor.setAccessibleName(name)
        self.editor.setFixedHeight(lines * self.editor.fontMetrics().lineSpacing() + theme.MARGIN)
        self.editor.textChanged.connect(self._on_typed)
        self.message = ErrorLabel()
        column(self.editor, self.message, on=self, gap=2).setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setFocusProxy(self.editor)

    def value(self) -> str:
        return self._text

    def show_value(self, text: str) -> None:
        if not self._echo.expected and text != self._text:
            self._text = text
            with QSignalBlocker(self.editor):
                self.editor.setPlainText(text)
            if self.editor.hasFocus():
                self.editor.moveCursor(QTextCursor.MoveOperation.End)

    def show_error(self, message: str, place: Place | None = None) -> None:
        """An empty message clears the error."""
        self.message.show_value(message)
        set_look(self.editor, "invalid" if message else "")
        self.editor.setAccessibleDescription(message)
        self._underlined = place if message else None
        self.editor.setExtraSelections([self._underline(self._underlined)] if self._underlined else [])

    def event(self, event: QEvent) -> bool:
        if self._underlined and event.type() == QEvent.Type.PaletteChange:
            self.editor.setExtraSelections([self._underline(self._underlined)])
        return super().event(event)

    def _underline(self, place: Place) -> QTextEdit.ExtraSelection:
        cursor, last = QTextCursor(self.editor.document()), self.editor.document().characterCount() - 1
        # Qt counts UTF-16 units, where Python counts characters.
        start, end = (len(self._text[:at].encode("utf-16-le", "surrogatepass")) // 2 for at in place)
        cursor.setPosition(min(start, last))
        cursor.setPosition(min(end, last), QTextCursor.MoveMode.KeepAnchor)
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(theme.colours().error)
        look.setBackground(theme.faded(theme.colours().error, 0.15))
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = cursor, look
        return selection

    def _on_typed(self) -> None:
        if (text := self.editor.toPlainText()) != self._text:
            self._text = text
            with self._echo.expecting():
                self.edited.emit(text)
