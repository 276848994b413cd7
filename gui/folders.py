"""Where the program keeps its own files."""

from __future__ import annotations

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

HOME_VARIABLE = "ODDSMITH_HOME"
"""Names one folder for the settings, the log and the autosaves, in place of the system's folders."""


def state_folder() -> Path:
    """It may not exist yet."""
    if home := os.environ.get(HOME_VARIABLE):
        return Path(home).expanduser().absolute()
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericStateLocation), "oddsmith"
    )


def place_settings(folder: Path | None = None) -> None:
    """With neither a folder nor the variable, they stay where the system has them."""
    if folder or os.environ.get(HOME_VARIABLE):
        path = str(folder or state_folder())
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, path)
