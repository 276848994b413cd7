"""The plot with its title, legend and caveats, as a picture that can stand alone."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from engine.sharing.words import printable
from gui import theme
from gui.export.paper import COLOURS, DOTS_PER_INCH, Lettering, blank_image, paper_font
from gui.widgets.inks import series_ink

_WIDTH, _MARGIN = 880, 20
_SHARPNESS = 2
_BODY_SHAPE = 0.5
"""Its height over its width."""
_SWATCH = 10
_MOST_TITLE_LINES = 3


@dataclass(frozen=True)
class Poster:
    draw_body: Callable[[QPainter, QSizeF], None]
    legend: Sequence[tuple[str, int | None]] = ()
    caption: str = ""
    title: str = ""
    notes: Sequence[str] = ()


class PosterLayout:
    """A poster set at one width and size of type."""

    def __init__(self, poster: Poster, width: float, points: float) -> None:
        self._poster, self._points = poster, points
        self._lines: list[tuple[Lettering, QPointF, str]] = []
        self._swatches: list[tuple[QPointF, int]] = []
        self.width, self.height = width, 0.0
        if poster.title:
            title = Lettering(points * 1.25, bold=True)
            lines = title.wrapped(poster.title, width)
            if len(lines) > _MOST_TITLE_LINES:
                # The number is at the end.
                lines[_MOST_TITLE_LINES - 2 : -1] = ["…"]
            self._add_lines(title, lines)
            self.height += theme.GAP
        self._add_legend(Lettering(points))
        self._body = QRectF(0, self.height, width, round(width * _BODY_SHAPE))
        self.height = self._body.bottom() + theme.TIGHT
        small = Lettering(points * 0.9, COLOURS.muted)
        self._add_lines(small, small.wrapped(" ".join(filter(None, (poster.caption, *poster.notes))), width))

    def draw(self, painter: QPainter, corner: QPointF) -> None:
        painter.save()
        painter.translate(corner)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for lettering, start, line in self._lines:
            lettering.write(painter, QRectF(start, QSizeF()), line)
        painter.setPen(Qt.PenStyle.NoPen)
        for centre, colour in self._swatches:
            painter.setBrush(series_ink(COLOURS, colour))
            painter.drawEllipse(centre, _SWATCH / 2, _SWATCH / 2)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.translate(self._body.topLeft())
        painter.setFont(paper_font(self._points))
        self._poster.draw_body(painter, self._body.size())
        painter.restore()

    def _add_lines(self, lettering: Lettering, lines: Sequence[str]) -> None:
        for line in lines:
            self._lines.append((lettering, QPointF(0, self.height), line))
            self.height += lettering.height

    def _add_legend(self, lettering: Lettering) -> None:
        left = 0.0
        for name, colour in self._poster.legend:
            first, *more = lettering.wrapped(name, self.width * 0.8) or [""]
            name, indent = f"{first}…" if more else first, 0 if colour is None else _SWATCH + 6
            if left + indent + lettering.width(name) > self.width:
                left, self.height = 0, self.height + lettering.height
            if colour is not None:
                self._swatches.append(
                    (QPointF(left + _SWATCH / 2, self.height + lettering.height / 2), colour)
                )
            self._lines.append((lettering, QPointF(left + indent, self.height), name))
            left += indent + lettering.width(name) + theme.WIDE
        if self._poster.legend:
            self.height += lettering.height + theme.TIGHT


def as_image(poster: Poster) -> QImage:
    layout, size = _alone(poster)
    image = blank_image(size.width() * _SHARPNESS, size.height() * _SHARPNESS)
    with QPainter(image) as painter:
        painter.scale(_SHARPNESS, _SHARPNESS)
        layout.draw(painter, QPointF(_MARGIN, _MARGIN))
    # A word processor then shows it at its natural size, rather than twice that.
    image.setDotsPerMeterX(image.dotsPerMeterX() * _SHARPNESS)
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def as_png(poster: Poster) -> bytes:
    buffer = QBuffer()
    as_image(poster).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def as_svg(poster: Poster) -> bytes:
    (layout, size), buffer = _alone(poster), QBuffer()
    # Only from this version on does Qt write clipping.
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(DOTS_PER_INCH)
    svg.setSize(size)
    svg.setViewBox(QRectF(QPointF(), size))
    with QPainter(svg) as painter:
        painter.fillRect(svg.viewBoxF(), QColor(COLOURS.card))
        layout.draw(painter, QPointF(_MARGIN, _MARGIN))
    text = bytes(buffer.data().data()).decode(errors="replace")
    # Not every Qt escapes a title that it is given.
    heading = f"<title>{html.escape(poster.title)}</title>"
    text = re.sub(r"<title>.*?</desc>|(?=<defs>)", lambda _: heading, text, count=1, flags=re.DOTALL)
    # The reader's computer may lack the font.
    return printable(re.sub(r'(font-family="[^"]*)"', r'\1, sans-serif"', text)).encode()


def _alone(poster: Poster) -> tuple[PosterLayout, QSize]:
    layout = PosterLayout(poster, _WIDTH - 2 * _MARGIN, 10)
    return layout, QSize(_WIDTH, round(layout.height) + 2 * _MARGIN)
