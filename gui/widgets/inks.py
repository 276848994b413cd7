"""Colours made from a given scheme, which for an export is not the window's."""

from __future__ import annotations

from PySide6.QtGui import QColor

from gui import theme


def series_ink(colours: theme.Colours, index: int, opacity: float = 1.0) -> QColor:
    return theme.faded(colours.series[index % len(colours.series)], opacity)


def mixed(ink: QColor | str, paper: str, share: float) -> QColor:
    """So much ink, and the rest paper."""
    full, none = QColor(ink), QColor(paper)
    channels = ((full.red(), none.red()), (full.green(), none.green()), (full.blue(), none.blue()))
    red, green, blue = (round(share * most + (1 - share) * least) for most, least in channels)
    return QColor(red, green, blue)
