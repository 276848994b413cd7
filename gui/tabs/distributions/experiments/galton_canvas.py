"""Where the balls of a Galton board are, and its drawing."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from engine.pictures import GaltonBoard
from gui import theme
from gui.widgets.picture import Sketch, write

_DROP = 1.5
"""How long a ball takes from the last peg to its pile, in rows."""
_WIDEST_BIN = 40
_PEGS_SHARE = 0.56


class Run:
    """One playing of a board. A ball's depth is in rows: it starts at −1, and meets its first peg at 0."""

    def __init__(self, board: GaltonBoard) -> None:
        self.board = board
        self.landed = [0] * (board.rows + 1)
        self.falling: list[tuple[int, float]] = []
        """The path and the depth of each."""
        self.released = 0
        self._due = 1.0

    @property
    def is_over(self) -> bool:
        return self.released == len(self.board.paths) and not self.falling

    def advance(self, rows: float, balls: float) -> None:
        moved = [(path, depth + rows) for path, depth in self.falling]
        self._due += balls
        while self._due >= 1 and self.released < len(self.board.paths):
            self._due -= 1
            # Balls of one frame are spread over it, so that they fall as a stream.
            lead = rows * min(1.0, self._due / balls) if balls else 0
            moved.append((self.board.paths[self.released], lead - 1))
            self.released += 1
        end = self.board.rows + _DROP
        self.falling = [(path, depth) for path, depth in moved if depth < end]
        for path, depth in moved:
            self.landed[path.bit_count()] += depth >= end

    def finish(self) -> None:
        self.landed, self.falling, self.released = list(self.board.landed), [], len(self.board.paths)


class _Geometry:
    def __init__(self, board: GaltonBoard, area: QRectF) -> None:
        self.rows, self.middle = board.rows, area.center().x()
        self.pitch = min(_WIDEST_BIN, area.width() / (board.rows + 1.2))
        self.step = min(self.pitch, area.height() * _PEGS_SHARE / (board.rows + 1))
        self.ball = max(2.2, min(5.5, self.step * 0.3, self.pitch * 0.2))
        self.peg = max(1.0, self.ball * 0.5)
        self.top = area.top() + self.step + 2 * self.ball + self.peg
        self.rim, self.floor = self.top + self.step * board.rows, area.bottom()
        self._each = (self.floor - self.rim - 2) / max(1, *board.expected, *board.landed)

    def x(self, row: int, rights: int) -> float:
        return self.middle + (rights - row / 2) * self.pitch

    def pile(self, balls: float) -> float:
        return self.floor - balls * self._each

    def place(self, path: int, depth: float, landed: list[int]) -> QPointF:
        lift = self.ball + self.peg
        if depth < 0:
            return QPointF(self.middle, self.top - lift + self.step * ((1 + depth) ** 2 - 1))
        if depth >= self.rows:
            start, end = self.rim - lift, self.pile(landed[path.bit_count()]) - self.ball
            done = (depth - self.rows) / _DROP
            return QPointF(self.x(self.rows, path.bit_count()), start + (end - start) * done * (1 + done) / 2)
        row, done = int(depth), depth % 1
        across = self.x(row, (path % (1 << row)).bit_count()) + ((path >> row & 1) - 0.5) * self.pitch * done
        # It rises a little off each peg before it falls to the next.
        return QPointF(across, self.top - lift + self.step * (row + done * (1.8 * done - 0.8)))


class BoardCanvas(Sketch):
    def __init__(self) -> None:
        super().__init__()
        self.run = Run(GaltonBoard(0, (), (0,), (0,)))
        self.setAccessibleName("Board")
        self.setMinimumHeight(130)

    @property
    def run_on_paper(self) -> Run:
        """The board as it stands, or as it will end if no ball has been dropped yet."""
        if self.run.released:
            return self.run
        run = Run(self.run.board)
        run.finish()
        return run

    def draw(self, painter: QPainter, size: QSizeF, colours: theme.Colours) -> None:
        _draw_run(painter, size, colours, self.run, _stamp_dots)

    def draw_on_paper(self, painter: QPainter, size: QSizeF, colours: theme.Colours) -> None:
        _draw_run(painter, size, colours, self.run_on_paper, _draw_dots)


def _draw_run(
    painter: QPainter,
    size: QSizeF,
    colours: theme.Colours,
    run: Run,
    dots: Callable[[QPainter, list[QPointF], float, QColor], None],
) -> None:
    at = _Geometry(run.board, QRectF(0, 0, size.width(), size.height() - painter.fontMetrics().height() - 2))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _draw_bins(painter, colours, run, at)
    pegs = [QPointF(at.x(row, k), at.top + row * at.step) for row in range(at.rows) for k in range(row + 1)]
    dots(painter, pegs, at.peg, theme.faded(colours.muted, 0.8))
    balls = [at.place(path, depth, run.landed) for path, depth in run.falling]
    dots(painter, balls, at.ball, QColor(colours.series[0]))


def _draw_dots(painter: QPainter, centres: list[QPointF], radius: float, colour: QColor) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for centre in centres:
        painter.drawEllipse(centre, radius, radius)


def _stamp_dots(painter: QPainter, centres: list[QPointF], radius: float, colour: QColor) -> None:
    """Stamping one picture is quicker than smoothing the edge of each of hundreds of circles."""
    half, ratio = int(radius) + 1, painter.device().devicePixelRatioF()
    stamp, middle = QPixmap(int(2 * half * ratio) + 1, int(2 * half * ratio) + 1), QPointF(half, half)
    stamp.setDevicePixelRatio(ratio)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as stamping:
        _draw_dots(stamping, [middle], radius, colour)
    for centre in centres:
        painter.drawPixmap(centre - middle, stamp)


def _draw_bins(painter: QPainter, colours: theme.Colours, run: Run, at: _Geometry) -> None:
    metrics, outline = painter.fontMetrics(), QPolygonF()
    every = 1 if metrics.horizontalAdvance("000") <= at.pitch else 2 if at.pitch > 10 else 5
    for rights, (count, expected) in enumerate(zip(run.landed, run.board.expected, strict=True)):
        left = at.x(at.rows, rights) - at.pitch / 2
        slot = QRectF(left + 1, at.rim, at.pitch - 2, at.floor - at.rim)
        painter.fillRect(slot, QColor(colours.window))
        if count:
            # A single ball among thousands must still show.
            slot.setTop(min(at.floor - 1.5, at.pile(count)))
            painter.fillRect(slot, QColor(colours.series[0]))
        outline.append([QPointF(x, at.pile(expected)) for x in (left, left + at.pitch)])
        if rights % every == 0:
            label = QRectF(left - at.pitch, at.floor + 2, 3 * at.pitch, metrics.height())
            write(painter, label, str(rights), colours.muted)
    painter.setPen(QPen(QColor(colours.series[1]), 2))
    painter.drawPolyline(outline)
