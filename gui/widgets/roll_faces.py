"""The faces of a loaded or custom die, each with its weight and its chance."""

from __future__ import annotations

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLineEdit, QSizePolicy, QWidget

from engine.forms.face_chances import chance_texts, with_chance
from engine.forms.faces import MOST_FACES, Face, next_face, typed_value, weight_of
from gui import theme
from gui.widgets.choices import RemoveButton
from gui.widgets.commas import drop_note, read_commas
from gui.widgets.fields import Echo
from gui.widgets.labels import ErrorLabel, Hint, set_look
from gui.widgets.layouts import column
from gui.widgets.roll_fields import SteppedField, line, small_button

_ACROSS = 2
_REMOVE_WIDTH = 26
_STRETCHES = {"Face": 4, "Weight": 5, "Chance": 5}
_NO_CHANCE = "A face's chance is from 0 to 1, such as 1/3 or 25%, and all of them add up to 1."


def _in_columns(*parts: QWidget, on: QWidget | None = None) -> QHBoxLayout:
    row = line(on=on)
    for part, stretch in zip(parts, _STRETCHES.values(), strict=True):
        part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        part.setMinimumWidth(36)
        row.addWidget(part, stretch)
    return row


class FaceEntry(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.face = Face(1)
        self.value = QLineEdit()
        self.value.setAccessibleName("Face")
        self.value.setToolTip("A whole number, or a symbol such as hit")
        self.weight = SteppedField(
            "Weight", "How likely this face is, next to the others: 2, 2.5, 30% or 1/3", least=0
        )
        self.remove = RemoveButton("Remove this face")
        self.chance = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight)
        self.chance.setAccessibleName("Chance of this face")
        self.chance.setToolTip("Type a chance, such as 1/3 or 25%. The other faces share the rest.")
        _in_columns(self.value, self.weight, self.chance, on=self).addWidget(self.remove)
        for field in (self.value, self.weight):
            # What cannot be a face or a weight is never taken, so it must not stay on show.
            field.editingFinished.connect(lambda: self.show_face(self.face, force=True))
        self.value.textEdited.connect(self._on_edited)
        self.weight.edited.connect(self._on_edited)

    def show_face(self, face: Face, *, force: bool = False) -> None:
        if face != self.face or force or not self.value.text() + self.weight.text():
            self.face = face
            self.value.setText(str(face.value))
            self.weight.show_value(face.weight)

    def _on_edited(self) -> None:
        weight = self.weight.text().strip()
        if self.value.text().strip() and weight_of(weight) is not None:
            self.face = Face(typed_value(self.value.text()), weight)
            self.edited.emit()


class FacesEditor(QWidget):
    edited = Signal(object)
    """With the tuple of faces."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[FaceEntry] = []
        self._before_typing: tuple[Face, ...] | None = None
        """Each key starts again from these, as the 1 of 1/3 leaves the other faces no proportions."""
        self._echo = Echo()
        self._message = ErrorLabel()
        self.add = small_button("+ Face", "Add a face")
        self.add.clicked.connect(lambda: self.edited.emit((*self._faces(), next_face(self._faces()))))
        self._grid = QGridLayout()
        self._grid.setSpacing(theme.TIGHT)
        for across in range(_ACROSS):
            heading = _in_columns(*(Hint(name, wrap=False) for name in _STRETCHES))
            heading.addSpacing(_REMOVE_WIDTH)
            self._grid.addLayout(heading, 0, across)
            self._grid.setColumnStretch(across, 1)
        column(self._grid, self._message, line(self.add, None), on=self, gap=theme.TIGHT)

    def show_faces(self, faces: tuple[Face, ...]) -> None:
        while len(self.entries) > len(faces):
            self.entries[-1].chance.blockSignals(True)
            self.entries[-1].hide()
            self.entries.pop().deleteLater()
        while len(self.entries) < len(faces):
            self._add_entry(len(self.entries))
        for entry, face in zip(self.entries, faces, strict=True):
            entry.show_face(face)
            entry.remove.setEnabled(len(faces) > 1)
        self.add.setEnabled(len(faces) < MOST_FACES)
        self._message.show_value("")
        if not self._echo.expected:
            self._before_typing = None
        self._show_chances()

    def _show_chances(self) -> None:
        for entry, text in zip(self.entries, chance_texts(self._faces()), strict=True):
            if not (self._echo.expected and entry.chance.hasFocus()):
                entry.chance.setText(text)
                drop_note(entry.chance)
                set_look(entry.chance, "")

    def _on_chance_typed(self, position: int, text: str) -> None:
        before = self._before_typing = self._before_typing or self._faces()
        faces = with_chance(before, position, read_commas(self.entries[position].chance, text))
        set_look(self.entries[position].chance, "" if faces else "invalid")
        with self._echo.expecting():
            self.edited.emit(faces or before)

    def _on_chance_left(self, position: int) -> None:
        before, self._before_typing = self._before_typing, None
        field = self.entries[position].chance
        if before and not with_chance(before, position, read_commas(field, field.text())):
            self._message.show_value(_NO_CHANCE)
        self._show_chances()

    def _add_entry(self, position: int) -> None:
        entry = FaceEntry()
        entry.edited.connect(lambda: self.edited.emit(self._faces()))
        entry.chance.textEdited.connect(lambda text: self._on_chance_typed(position, text))
        entry.chance.editingFinished.connect(lambda: self._on_chance_left(position))
        entry.remove.clicked.connect(lambda: self._remove(position))
        self._grid.addWidget(entry, 1 + position // _ACROSS, position % _ACROSS)
        self.entries.append(entry)

    def _faces(self) -> tuple[Face, ...]:
        return tuple(entry.face for entry in self.entries)

    def _remove(self, position: int) -> None:
        faces = self._faces()
        self.edited.emit(faces[:position] + faces[position + 1 :])
