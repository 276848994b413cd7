"""What the program remembers about its user, apart from any workbook.

The file may be damaged or come from another version, so a value that makes no sense reads as missing.
"""

from __future__ import annotations

import re
from collections.abc import Container
from pathlib import Path

from PySide6.QtCore import QSettings

THEMES = ("system", "light", "dark")
DIGITS = (3, 4, 6, 8, 10, 12, 15)
_CARD_DATABASE, _THEME, _DIGITS = "deck/card_database", "view/theme", "view/digits"


def card_database() -> Path | None:
    stored = text(_CARD_DATABASE)
    return Path(stored) if stored else None


def remember_card_database(path: Path) -> None:
    store().setValue(_CARD_DATABASE, str(path.absolute()))


def theme() -> str:
    return stored if (stored := text(_THEME)) in THEMES else "system"


def remember_theme(name: str) -> None:
    store().setValue(_THEME, name)


def digits() -> int | None:
    """None is the standard."""
    return whole(_DIGITS, DIGITS)


def remember_digits(count: int | None) -> None:
    store().setValue(_DIGITS, str(count or "standard"))


def text(key: str) -> str:
    stored = store().value(key)
    return stored if isinstance(stored, str) else ""


def whole(key: str, allowed: Container[int]) -> int | None:
    stored = text(key)
    return int(stored) if re.fullmatch(r"-?[0-9]{1,9}", stored) and int(stored) in allowed else None


def store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Oddsmith", "Oddsmith")
