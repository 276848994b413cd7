"""Controls that write a condition on the name `roll`."""

from __future__ import annotations

from engine.forms.events import MOST_CLAUSES, Clause, Event, fitted, read_event, starting_clause, write_event
from engine.forms.roll_reading import parses, symbols_rolled
from gui.widgets.containers import RowList
from gui.widgets.event_clause import ClauseEditor
from gui.widgets.roll_fields import TextControls


class EventEditor(TextControls):
    def __init__(self) -> None:
        super().__init__()
        self._event: Event = (Clause(),)
        self._symbols: tuple[str, ...] = ()
        self._clauses = RowList(self._make_clause)
        self.body.addWidget(self._clauses)
        self._show_event(self._event)

    def show_roll(self, text: str) -> None:
        """Tell the controls what `roll` is, so that they offer a coin's or a symbol die's faces."""
        if parses(text) and (symbols := symbols_rolled(text)) != self._symbols:
            self._symbols = symbols
            self._show_event(self._event)

    def starting_text(self) -> str:
        return write_event((starting_clause(self._symbols),))

    def read(self, text: str) -> bool:
        if event := read_event(text):
            self._show_event(event)
        return event is not None

    def _show_event(self, event: Event) -> None:
        self._event = event
        has_given = any(clause.joiner == "given" for clause in event)
        for editor, clause in zip(self._clauses.show_count(len(event)), event, strict=True):
            editor.show_clause(clause, self._symbols, may_be_given=clause.joiner == "given" or not has_given)
            editor.add.setVisible(editor is self._clauses.rows[-1] and len(event) < MOST_CLAUSES)

    def _make_clause(self, position: int) -> ClauseEditor:
        editor = ClauseEditor(is_first=not position)
        editor.add.clicked.connect(lambda: self._write((*self._event, starting_clause(self._symbols))))
        editor.edited.connect(lambda: self._replace(position, (fitted(editor.clause, self._symbols),)))
        editor.remove.clicked.connect(lambda: self._replace(position, ()))
        return editor

    def _replace(self, position: int, clauses: Event) -> None:
        self._write(self._event[:position] + clauses + self._event[position + 1 :])

    def _write(self, event: Event) -> None:
        self._show_event(event)
        self.write(write_event(event), shown=True)
