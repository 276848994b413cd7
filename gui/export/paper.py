"""The colours, fonts and wrapped text of everything that is exported. No text here is read as markup."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetrics,
    QImage,
    QPainter,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QApplication

from engine.sharing.words import printable
from gui import theme

COLOURS = theme.LIGHT
"""Whatever the window's theme is."""
DOTS_PER_INCH = 96


def blank_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.setDotsPerMeterX(round(DOTS_PER_INCH / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    image.fill(QColor(COLOURS.card))
    return image


def paper_font(points: float, *, bold: bool = False, fixed: bool = False) -> QFont:
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont) if fixed else QApplication.font()
    font = QFont(system, blank_image(1, 1))
    font.setPointSizeF(points)
    font.setBold(bold)
    # Hinted widths hold at one size only, and an export is seen at many.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A search of a PDF for "off" would not find one that is set with a ligature.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


class Lettering:
    """One font in one colour."""

    def __init__(
        self, points: float, colour: str = COLOURS.text, *, bold: bool = False, fixed: bool = False
    ) -> None:
        self.font, self._colour = paper_font(points, bold=bold, fixed=fixed), QColor(colour)
        self._metrics = QFontMetrics(self.font)
        self.height = self._metrics.height() + 1

    def width(self, line: str) -> int:
        return self._metrics.horizontalAdvance(line) + 1

    def wrapped(self, text: str, width: float) -> list[str]:
        lines: list[str] = []
        for paragraph in map(printable, text.expandtabs(4).splitlines()):
            lines += [paragraph] if self.width(paragraph) <= width else self._broken(paragraph, width)
        return lines

    def write(
        self, painter: QPainter, box: QRectF, line: str, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    ) -> None:
        left = box.right() - self.width(line) if align == Qt.AlignmentFlag.AlignRight else box.left()
        painter.setFont(self.font)
        painter.setPen(self._colour)
        painter.drawText(QPointF(left, box.top() + self._metrics.ascent()), line)

    def _broken(self, paragraph: str, width: float) -> list[str]:
        layout, option = QTextLayout(paragraph, self.font), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        # Qt counts UTF-16 units, where Python counts characters.
        units, lines = paragraph.encode("utf-16-le"), []
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
        layout.endLayout()
        return lines
