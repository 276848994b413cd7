"""The Galton board's buttons and clock. The engine has chosen every path; this only plays them."""

from __future__ import annotations

from PySide6.QtCore import QElapsedTimer, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.pictures import GaltonBoard
from gui import theme
from gui.tabs.distributions.experiments.galton_canvas import BoardCanvas, Run
from gui.widgets.choices import Button
from gui.widgets.labels import Heading, Hint
from gui.widgets.layouts import column, row
from gui.widgets.picture import PictureView

_FRAME_MILLISECONDS = 16
_LONGEST_FRAME = 0.1
"""In seconds. After a stall the balls go on from where they were."""
_SIDE_WIDTH = 150
_KEY = "Bars: the balls so far. Outline: what the binomial expects once all have fallen."


class GaltonView(PictureView):
    kind, share = GaltonBoard, 0.76
    canvas: BoardCanvas

    def __init__(self) -> None:
        super().__init__()
        self.speed = 1
        self.canvas = BoardCanvas()
        self._is_playing = False
        self._clock = QElapsedTimer()
        self.timer = QTimer(self, interval=_FRAME_MILLISECONDS)
        self.timer.timeout.connect(self._on_frame)
        self._play = Button("Start", self._on_play)
        self._finish, self._reset = Button("Drop all", self._on_finish), Button("Reset", self._on_reset)
        self._count = Heading()
        self._count.setAccessibleName("Balls landed")
        self._count.setFont(theme.tabular(self._count.font()))
        for button in (self._play, self._finish, self._reset):
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        key = Hint(_KEY)
        side = QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        column(self._play, self._finish, self._reset, self._count, key, None, on=side, gap=6)
        row(side, self.canvas, on=self).setStretch(1, 1)

    @property
    def run(self) -> Run:
        return self.canvas.run

    @property
    def caption(self) -> str:
        run = self.canvas.run_on_paper
        return f"{sum(run.landed):,} of {len(run.board.paths):,} balls have landed. {_KEY}"

    def show_value(self, picture: GaltonBoard) -> None:
        """The same balls, as after a change of speed, go on falling."""
        if picture != self.run.board:
            self.canvas.run = Run(picture)
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.timer.stop()

    def _on_play(self) -> None:
        if self.run.is_over:
            self.canvas.run = Run(self.run.board)
        self._is_playing = not self._is_playing
        self._refresh()

    def _on_finish(self) -> None:
        self.run.finish()
        self._refresh()

    def _on_reset(self) -> None:
        self.canvas.run, self._is_playing = Run(self.run.board), False
        self._refresh()

    def _on_frame(self) -> None:
        seconds = min(_LONGEST_FRAME, self._clock.restart() / 1_000)
        rows_a_second, balls_a_second = 2.5 * 1.35**self.speed, 0.6 * 2**self.speed
        self.run.advance(seconds * rows_a_second, seconds * balls_a_second)
        self._refresh()

    def _refresh(self) -> None:
        run = self.run
        self._is_playing &= not run.is_over
        if not self._is_playing or not self.isVisible():
            self.timer.stop()
        elif not self.timer.isActive():
            self._clock.start()
            self.timer.start()
        words = "Pause" if self._is_playing else "Resume" if run.released and not run.is_over else "Start"
        if words != self._play.text():
            self._play.setText(words)
            self._play.setAccessibleName(words)
        self._finish.setEnabled(not run.is_over)
        self._reset.setEnabled(run.released > 0)
        self._count.setText(f"{sum(run.landed):,} of {len(run.board.paths):,}")
        self.canvas.update()
