"""The steps of the working. Their formulas are typeset in a worker, once they can be seen."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontDatabase, QPainter, QPaintEvent, QShowEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.display import Failure, Step
from engine.worker.jobs import Formulas, Typeset
from gui import theme
from gui.runner import Lane
from gui.widgets.choices import Button
from gui.widgets.containers import RowList, Scroll, settle
from gui.widgets.labels import Hint, Label
from gui.widgets.layouts import column, row

_CACHED_FORMULAS = 400
_BRACKETED = re.compile(r"\([^()]{1,40}\)")
"""Such as the dice (3, 5), which must not break across lines."""


class Formula(QWidget):
    """A typeset formula, shrunk if it is wider than the room it has."""

    def __init__(self) -> None:
        super().__init__()
        self.svg = ""
        self._renderer = QSvgRenderer(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._size = QSize(0, 2 * self.fontMetrics().height())

    def show_value(self, svg: str) -> None:
        """With no picture it keeps its height, so that the steps do not jump while they wait."""
        if svg != self.svg:
            self.svg = svg
            if svg:
                self._renderer.load(QByteArray(svg.encode()))
                self._size = self._renderer.defaultSize()
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return self._size

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.svg and self._size.width() > 0:
            scale = min(1.0, self.width() / self._size.width())
            width, height = self._size.width() * scale, self._size.height() * scale
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._renderer.render(painter, QRectF(0, (self.height() - height) / 2, width, height))


class StepView(QWidget):
    def __init__(self, on_copy: Callable[[str], None], index: int) -> None:
        super().__init__()
        self.step = Step("")
        number = Hint(f"{index + 1}.", wrap=False)
        number.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        number.setFixedWidth(self.fontMetrics().horizontalAdvance("00."))
        self.text = Label(wrap=True).selectable()
        self.formula = Formula()
        self._source = Hint()
        self.code = Label(look="code", wrap=True).selectable()
        self.code.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._code_row = QWidget()
        row(self.code, Button("Copy", lambda: on_copy(self.step.code)), on=self._code_row).setStretch(0, 1)
        parts = column(self.text, self.formula, self._source, self._code_row, gap=theme.TIGHT)
        row(number, parts, on=self).setStretch(1, 1)
        for label in (self.text, self.code):
            # The menu of the results opens instead.
            label.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def show_value(self, step: Step) -> None:
        self.step = step
        self.text.show_value(
            _BRACKETED.sub(lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), step.text)
        )
        self.formula.setAccessibleName(step.latex)
        self.code.setText(step.code)
        self._code_row.setVisible(bool(step.code))

    def fit(self) -> None:
        if layout := self.layout():
            layout.activate()

    def show_formula(self, svg: str | None) -> None:
        """None is a formula still on its way. One that could not be typeset shows as its source."""
        self.formula.show_value(svg or "")
        self.formula.setVisible(bool(self.step.latex) and svg != "")
        self._source.show_value(self.step.latex if svg == "" else "")


class WorkingView(QWidget):
    copy_wanted = Signal(str)
    """With the code of a step."""

    def __init__(self, lane: Lane) -> None:
        super().__init__()
        self.steps: tuple[Step, ...] = ()
        self._lane = lane
        self._pictures: dict[tuple[str, str], str] = {}
        self.step_views = RowList(partial(StepView, self.copy_wanted.emit), gap=theme.GAP)
        self._nothing = Hint("This answer has no working.")
        content = QWidget()
        column(self.step_views, self._nothing, None, on=content, margin=theme.TIGHT, gap=0)
        column(Scroll(content), on=self)

    @property
    def is_typeset(self) -> bool:
        return not self._missing()

    def show_value(self, steps: Sequence[Step]) -> None:
        self.steps = tuple(steps)
        self._refresh()

    def as_text(self) -> str:
        return "\n".join(part for step in self.steps for part in (step.text, step.latex, step.code) if part)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._refresh()

    def _missing(self) -> tuple[str, ...]:
        colour = theme.colours().text
        wanted = dict.fromkeys(step.latex for step in self.steps if step.latex)
        return tuple(latex for latex in wanted if (latex, colour) not in self._pictures)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if len(self._pictures) > _CACHED_FORMULAS:
            wanted = {step.latex for step in self.steps}
            self._pictures = {key: svg for key, svg in self._pictures.items() if key[0] in wanted}
        self.step_views.show_value(self.steps)
        self._nothing.setVisible(not self.steps)
        self._show_pictures()
        if missing := self._missing():
            self._lane.ask(
                Formulas(missing, theme.colours().text), self._on_done, on_progress=self._on_typeset
            )

    def _show_pictures(self, otherwise: str | None = None) -> None:
        for view in self.step_views.rows:
            view.show_formula(self._pictures.get((view.step.latex, theme.colours().text), otherwise))
        # Left to Qt, a step that has grown is drawn clipped until word of it has passed up every layout.
        for view in self.step_views.rows:
            view.fit()
        settle(self.step_views)

    def _on_typeset(self, typeset: Typeset) -> None:
        self._pictures[typeset.latex, typeset.colour] = typeset.svg
        self._show_pictures()

    def _on_done(self, reply: Typeset | Failure) -> None:
        if isinstance(reply, Failure):
            self._show_pictures(otherwise="")
