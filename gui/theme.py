"""Every colour and every gap."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication

import resources
from gui import settings

TIGHT, GAP, MARGIN, WIDE = 4, 8, 12, 16
"""The spacing scale, in pixels."""
_RESOURCES = Path(resources.__file__).parent


@dataclass(frozen=True)
class Colours:
    window: str
    card: str
    border: str
    outline: str
    """Of things to click."""
    edge: str
    """Of fields and tick boxes, which have no words of their own to be seen by."""
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    """A wash of the accent, behind what is chosen."""
    error: str
    error_tint: str
    series: tuple[str, ...]
    """After Okabe and Ito: these stay distinct with the common kinds of colour blindness."""


LIGHT = Colours(
    window="#f3f5f8",
    card="#ffffff",
    border="#dfe3ea",
    outline="#c2c9d4",
    edge="#838d9d",
    text="#1b2330",
    muted="#5c6777",
    accent="#0b6bb5",
    on_accent="#ffffff",
    tint="#e3effa",
    error="#b3261e",
    error_tint="#fdeceb",
    series=("#0b6bb5", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#6b5b95", "#8c8c3a"),
)
DARK = Colours(
    window="#171b21",
    card="#21262e",
    border="#323945",
    outline="#4a5362",
    edge="#6a7587",
    text="#e7ebf0",
    muted="#a0aab8",
    accent="#56b4e9",
    on_accent="#0d1620",
    tint="#233a4d",
    error="#ff9d94",
    error_tint="#442726",
    series=("#56b4e9", "#e69f00", "#2fbf94", "#dd8fbb", "#f0763a", "#f0e442", "#a899d6", "#b5bcc7"),
)


def colours() -> Colours:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def series_colour(index: int, opacity: float = 1.0) -> QColor:
    series = colours().series
    return faded(series[index % len(series)], opacity)


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(_RESOURCES / "icons" / f"{name}.svg"))


def tabular(font: QFont) -> QFont:
    """The font with digits of one width, so that columns line up and live numbers do not jitter."""
    font = QFont(font)
    font.setFeature(QFont.Tag("tnum"), 1)
    return font


@dataclass
class _Wanted:
    choice: str = "system"
    fallback: Colours = LIGHT
    """For a desktop that names no scheme: what its own palette was like."""


_wanted = _Wanted()
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_COLOURS = {Qt.ColorScheme.Light: LIGHT, Qt.ColorScheme.Dark: DARK}


def follow_system(application: QApplication) -> None:
    """Unless the user has chosen a theme."""
    _wanted.choice, _wanted.fallback = settings.theme(), colours()
    hints = application.styleHints()
    if _wanted.choice in _SCHEMES:
        hints.setColorScheme(_SCHEMES[_wanted.choice])
    apply(application, _wanted_colours(hints.colorScheme()))
    hints.colorSchemeChanged.connect(_on_scheme_changed)


def choice() -> str:
    return _wanted.choice


def choose(name: str) -> None:
    """One of `settings.THEMES`."""
    _wanted.choice = name
    settings.remember_theme(name)
    hints = QApplication.styleHints()
    # The title bar and the system's own dialogs go by this.
    hints.setColorScheme(_SCHEMES.get(name, Qt.ColorScheme.Unknown))
    _on_scheme_changed(hints.colorScheme())


def _wanted_colours(system: Qt.ColorScheme) -> Colours:
    return _COLOURS.get(_SCHEMES.get(_wanted.choice, system), _wanted.fallback)


def _on_scheme_changed(system: Qt.ColorScheme) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if (scheme := _wanted_colours(system)) is not colours():
        apply(application, scheme)


def apply(application: QApplication, scheme: Colours) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.card), QColor(scheme.window))
    for roles, colour in (
        ((role.Base, role.ToolTipBase), scheme.card),
        ((role.AlternateBase,), scheme.window),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), scheme.text),
        ((role.PlaceholderText,), scheme.muted),
        ((role.Highlight, role.Accent, role.Link), scheme.accent),
        ((role.HighlightedText,), scheme.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded(scheme.muted, 0.6))
    if application.styleSheet():
        # Replacing one sheet with another restyles each widget once for each of its ancestors.
        application.setStyleSheet("")
    else:
        application.setStyle("Fusion")
    application.setPalette(palette)
    style = Template((_RESOURCES / "style.qss").read_text(encoding="utf-8"))
    icons, tick = (_RESOURCES / "icons").as_posix(), "tick-dark" if scheme is DARK else "tick"
    application.setStyleSheet(style.substitute(asdict(scheme), icons=icons, tick=tick))
