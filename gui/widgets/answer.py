"""The answer: a headline with its other readings, and further figures and verdicts under it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QLayoutItem, QSizePolicy, QWidget

from engine.display import Figure
from gui import theme
from gui.widgets.containers import RowList, Scroll
from gui.widgets.labels import Elided, Hint, Label, Swatch
from gui.widgets.layouts import Flow, column, row
from gui.widgets.send_button import SendButton
from gui.widgets.two_lines import TwoLines

MOST_FIGURES = 60
_FIGURE_LINES = 3
_BETWEEN_READINGS = "   ·   "


class _Columns(Flow):
    """Lines that hold as many figures each are lined up, if there is room."""

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places = super()._places(width)
        starts = [index for index, (_, place) in enumerate(places) if place.left() == 0]
        if len(starts) < 2 or starts != list(range(0, len(places), starts[1])):
            return places
        columns = [[place for _, place in places[first :: starts[1]]] for first in range(starts[1])]
        widths = [max(place.width() for place in each) + self._across for each in columns]
        if sum(widths) - self._across <= width:
            for index, each in enumerate(columns):
                for place in each:
                    place.moveLeft(sum(widths[:index]))
        return places


class _SmallFigure(QWidget):
    def __init__(self, _index: int) -> None:
        super().__init__()
        self._swatch = Swatch()
        self.label = Elided(look="hint", widest=320)
        self.text = Elided(look="strong")
        self.also = Elided(look="hint")
        # Short of room, the other readings give way first, and then the label.
        self.text.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Preferred)
        row(self._swatch, self.label, self.text, self.also, on=self, gap=6).setStretch(3, 1)

    def show_value(self, figure: Figure) -> None:
        self._swatch.show_value(figure.colour)
        self.label.setText(figure.label)
        self.text.setText(figure.text)
        self.also.show_value(" · ".join(filter(None, figure.also)))


class _Verdict(QWidget):
    def __init__(self, _index: int) -> None:
        super().__init__()
        self.claim, self.reason = Label(look="claim"), TwoLines(look="reason")
        for half in (self.claim, self.reason):
            half.setAlignment(Qt.AlignmentFlag.AlignTop)
        row(self.claim, self.reason, on=self, gap=6).setStretch(1, 1)

    def show_value(self, figure: Figure) -> None:
        self.claim.setText(f"{figure.claim}:")
        self.reason.setText(f"{'; '.join(figure.also)}.")


class AnswerView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures: tuple[Figure, ...] = ()
        self._swatch = Swatch()
        self.label = TwoLines(look="strong")
        self.headline = Elided(look="headline")
        self.headline.setAccessibleName("Answer")
        self.headline.setFont(theme.tabular(self.headline.font()))
        self.also = TwoLines(look="reading", joint=_BETWEEN_READINGS)
        # It gets only the room that the headline leaves.
        self.also.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.further = RowList(_SmallFigure, layout=partial(_Columns, across=theme.WIDE + theme.GAP, down=2))
        self._left_out = Hint()
        holder = QWidget()
        column(self.further, self._left_out, on=holder, gap=2)
        self._scroll = Scroll(holder, tallest=_FIGURE_LINES * (self.fontMetrics().height() + 2))
        self.send = SendButton()
        title = row(self._swatch, self.label, self.send, gap=6)
        title.setStretch(1, 1)
        numbers = row(self.headline, self.also, gap=theme.WIDE + theme.GAP)
        numbers.setStretch(1, 1)
        self.verdicts = RowList(_Verdict, gap=0)
        self.verdicts.setContentsMargins(0, theme.TIGHT, 0, 0)
        column(title, numbers, self._scroll, self.verdicts, on=self, gap=0)
        self.show_value(())

    def show_value(self, figures: Sequence[Figure]) -> None:
        self.figures = tuple(figures)
        verdicts = [figure for figure in figures if figure.claim]
        self.verdicts.show_value(verdicts)
        self.verdicts.setVisible(bool(verdicts))
        figures = [figure for figure in figures if not figure.claim]
        first = figures[0] if figures else Figure(" ", "–")
        self._swatch.show_value(first.colour)
        self.label.setText(first.label)
        self.headline.setText(first.text)
        self.also.setText(_BETWEEN_READINGS.join(filter(None, first.also)))
        self.further.show_value(figures[1:MOST_FIGURES])
        left_out = len(figures) - MOST_FIGURES
        self._left_out.show_value(
            f"And {left_out:,} more, which Copy Answer includes." if left_out > 0 else ""
        )
        self._scroll.setVisible(len(figures) > 1)
