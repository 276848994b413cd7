"""What the program remembers about its user, apart from any workbook."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QSettings

_CARD_DATABASE = "deck/card_database"


def card_database() -> Path | None:
    stored = store().value(_CARD_DATABASE)
    return Path(stored) if stored and isinstance(stored, str) else None


def remember_card_database(path: Path) -> None:
    store().setValue(_CARD_DATABASE, str(path.absolute()))


def store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Oddsmith", "Oddsmith")
