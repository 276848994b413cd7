"""The controls for some dice of one kind: how many, which, and whether they are added or counted."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.forms.faces import Die, faces_of, symbols_on, top_face
from engine.forms.rolls import SYMBOL, Term, Trigger, with_die
from gui import theme
from gui.widgets.choices import Combo, RemoveButton
from gui.widgets.layouts import Part, column
from gui.widgets.roll_faces import FacesEditor
from gui.widgets.roll_fields import FaceField, line, whole_field
from gui.widgets.roll_options import SIGNS, TermOptions

_DICE = {str(sides): f"d{sides}" for sides in (4, 6, 8, 10, 12, 20, 100)} | {
    "sides": "Other d…",
    "coin": "Coins",
    "fate": "Fate",
    "faces": "Loaded or custom…",
}
_NUMBER_RESULTS = {"": "Add them up", "==": "Count a face", "successes": "Count successes"}
_SYMBOL_RESULTS = {"==": "Count a face", SYMBOL: "Count a symbol"}


class TermEditor(QWidget):
    edited = Signal(object)
    """With the new `Term`."""
    recast = Signal(object)
    """The same, where another kind of die or way to read the dice was chosen."""

    def __init__(self, ending: tuple[Part, ...], *, as_number: bool) -> None:
        """The first term's top line has an `ending`: the controls of the roll as a whole."""
        super().__init__()
        self._term, self._as_number = Term(), as_number
        self._other_sides = False
        """Whether the sides stay in their field even on passing 6 or 20."""
        self.sign = Combo("Add or subtract these dice", {"+": "+", "-": "−"})
        self.count = whole_field("Number of dice", least=0)
        self.die = Combo("Kind of die", _DICE)
        self.sides = whole_field("Sides", least=1)
        self.sides.show_value(6)
        self.remove = RemoveButton("Remove these dice")
        self.result = Combo("What to do with the dice")
        self.comparison = Combo("A die counts when", {k: v for k, v in SIGNS.items() if k != "=="})
        self.face = FaceField("Face that counts")
        self._faces: FacesEditor | None = None
        self._options: TermOptions | None = None
        """These two are built when first wanted: their many fields would slow the opening of the window."""
        self._first = bool(ending)
        top = line(self.sign, self.count, self.die, self.sides, *(ending or (None, self.remove)))
        self._result_line = QWidget()
        line(self.result, self.comparison, self.face, None, on=self._result_line)
        self._column = column(top, self._result_line, on=self, gap=theme.TIGHT)
        self.sign.edited.connect(
            lambda: self.edited.emit(replace(self._term, negative=self.sign.value() == "-"))
        )
        self.count.edited.connect(lambda: self.edited.emit(replace(self._term, count=self.count.value())))
        self.die.edited.connect(self._on_die_chosen)
        self.sides.edited.connect(self._use_die)
        self.result.edited.connect(self._on_result_chosen)
        self.comparison.edited.connect(self._on_success_edited)
        self.face.edited.connect(self._on_success_edited)

    def show_term(self, term: Term, *, unfolded: bool) -> None:
        self._term, die = term, term.die
        self.sign.show_value("-" if term.negative else "+")
        self.sign.setVisible(term.negative or not self._first)
        self.count.show_value(term.count)
        self._other_sides = isinstance(die, int) and (
            str(die) not in _DICE or (self._other_sides and die == self.sides.value())
        )
        self.die.show_value("faces" if isinstance(die, tuple) else "sides" if self._other_sides else str(die))
        self.sides.setVisible(self._other_sides)
        if isinstance(die, int):
            self.sides.show_value(die)
        self._show_faces(die)
        self._show_result(term)
        self._result_line.setVisible(self._as_number or unfolded or term.success is not None)
        if unfolded and self._options is None:
            options = self._options = TermOptions()
            options.edited.connect(lambda: self.edited.emit(options.applied_to(self._term)))
            self._column.addWidget(options)
        if self._options:
            self._options.show_term(term)
            self._options.setVisible(unfolded and not symbols_on(die))

    def _show_faces(self, die: Die) -> None:
        if isinstance(die, tuple):
            if self._faces is None:
                self._faces = FacesEditor()
                self._faces.edited.connect(self._use_die)
                self._column.insertWidget(1, self._faces)
            self._faces.show_faces(die)
        if self._faces:
            self._faces.setVisible(isinstance(die, tuple))

    def _show_result(self, term: Term) -> None:
        symbols, success = symbols_on(term.die), term.success
        options = _NUMBER_RESULTS
        if symbols:
            bare = term.count == 1 or not self._as_number or success is None
            several = any(len(face.split()) > 1 for face in symbols) or self._mode == SYMBOL
            options = ({"": "As they fall"} if bare else {}) | (
                _SYMBOL_RESULTS if several else {"==": "Count a face"}
            )
        self.result.show_options(options)
        self.result.show_value(self._mode)
        self.comparison.setVisible(self._mode == "successes")
        self.face.setVisible(success is not None)
        if success:
            self.comparison.show_value(success.comparison)
            self.face.show_value(success.value, _words(symbols) if self._mode == SYMBOL else symbols)

    @property
    def _mode(self) -> str:
        comparison = self._term.success.comparison if self._term.success else ""
        return comparison if comparison in ("", "==", SYMBOL) else "successes"

    def _use_die(self, die: Die) -> None:
        self.edited.emit(with_die(self._term, die))

    def _on_die_chosen(self) -> None:
        key = self.die.value()
        self._other_sides = key == "sides"
        die: Die
        if key == "faces":
            die = faces_of(self._term.die)
        elif key in ("coin", "fate"):
            die = "coin" if key == "coin" else "fate"
        else:
            die = self.sides.value() if key == "sides" else int(key)
        (self.edited if die == self._term.die else self.recast).emit(with_die(self._term, die))

    def _on_result_chosen(self) -> None:
        term, mode = self._term, self.result.value()
        if mode == self._mode:
            return
        if not mode:
            self.recast.emit(replace(term, success=None, failure=None))
            return
        value = next(iter(_words(symbols_on(term.die))), "") if mode == SYMBOL else top_face(term.die)
        self.recast.emit(replace(term, success=Trigger(">=" if mode == "successes" else mode, value)))

    def _on_success_edited(self) -> None:
        comparison = self.comparison.value() if self._mode == "successes" else self._mode
        self.edited.emit(replace(self._term, success=Trigger(comparison, self.face.value())))


def _words(faces: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for face in faces for word in face.split()))
