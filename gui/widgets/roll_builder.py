"""Controls that write a roll."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import QSize, Qt

from engine.forms.roll_edits import rewritten
from engine.forms.roll_reading import read_roll, symbols_rolled
from engine.forms.rolls import MOST_TERMS, Roll, Term, with_term, write_roll
from gui import theme
from gui.widgets.containers import RowList, reveal
from gui.widgets.fields import Echo
from gui.widgets.roll_fields import TextControls, line, small_button, whole_field
from gui.widgets.roll_term import TermEditor


class RollBuilder(TextControls):
    def __init__(self, *, as_number: bool = False) -> None:
        """With `as_number` the roll is to be plotted; without, events will look at its dice."""
        super().__init__()
        self._as_number, self._roll = as_number, Roll()
        self._modifier = whole_field("Bonus or penalty")
        self._more = small_button("More", "Reroll, explode, clamp, keep, and other dice")
        self._more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._more.setIconSize(QSize(10, 10))
        self._unfolded, self._recasting = False, Echo()
        self._add = small_button("+ Other dice", "Add dice of another kind to this roll")
        self._terms = RowList(self._make_term)
        self.body.addWidget(self._terms)
        self.body.addLayout(line(self._add, None))
        self._show_roll(self._roll)
        self._modifier.edited.connect(lambda value: self._write(replace(self._roll, modifier=value)))
        self._more.clicked.connect(self._fold)
        self._add.clicked.connect(lambda: self._write(replace(self._roll, terms=(*self._roll.terms, Term()))))

    @property
    def is_recasting(self) -> bool:
        """Whether the edit being told of is a choice of another kind of die, or way to read the dice."""
        return self._recasting.expected

    def starting_text(self) -> str:
        return write_roll(Roll())

    def read(self, text: str) -> bool:
        if roll := read_roll(text):
            self._show_roll(roll)
        return roll is not None

    def _show_roll(self, roll: Roll) -> None:
        self._roll = roll
        for editor, term in zip(self._terms.show_count(len(roll.terms)), roll.terms, strict=True):
            editor.show_term(term, unfolded=self._unfolded)
        self._modifier.show_value(roll.modifier)
        self._modifier.setEnabled(bool(roll.modifier) or not symbols_rolled(write_roll(roll)))
        in_use = any(not term.is_plain or term.failure for term in roll.terms)
        self._more.setText("More •" if in_use else "More")
        self._more.setIcon(theme.icon("down" if self._unfolded else "right"))
        self._add.setVisible(self._unfolded and len(roll.terms) < MOST_TERMS)

    def _make_term(self, position: int) -> TermEditor:
        ending = () if position else ("+", self._modifier, None, self._more)
        editor = TermEditor(ending, as_number=self._as_number)
        editor.edited.connect(lambda term: self._change(position, term))
        editor.recast.connect(lambda term: self._recast(position, term))
        editor.remove.clicked.connect(lambda: self._remove(position))
        return editor

    def _change(self, position: int, term: Term) -> None:
        self._write(with_term(self._roll, position, term, as_number=self._as_number))

    def _recast(self, position: int, term: Term) -> None:
        with self._recasting.expecting():
            self._change(position, term)

    def _fold(self) -> None:
        self._unfolded = not self._unfolded
        self._show_roll(self._roll)
        if self._unfolded:
            reveal(self._terms.rows[0])

    def _remove(self, position: int) -> None:
        terms = self._roll.terms
        self._write(replace(self._roll, terms=terms[:position] + terms[position + 1 :]))

    def _write(self, roll: Roll) -> None:
        self._show_roll(roll)
        self.write(rewritten(self._text or "", roll), shown=True)
