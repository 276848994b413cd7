"""Retakes every picture in docs/images from the real window: `uv run packaging/screenshots.py`.

It needs no screen, and leaves the user's settings alone.
"""

from __future__ import annotations

import os
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from engine.forms.catalogue import catalogue
from gui import theme
from gui.folders import place_settings
from gui.runner import Runner
from gui.tabs.makers import MAKERS
from gui.window import MainWindow

IMAGES = Path(__file__).parents[1] / "docs" / "images"
_SECONDS = 120


class Shot(NamedTuple):
    sheet_name: str
    example: str = ""
    """The title of one in the gallery. With none, the tab is as it opens."""
    button: str = ""
    """One to click first."""


SHOTS = {
    "dice.png": Shot("dice"),
    "deck.png": Shot("deck", "Yu-Gi-Oh!: a starter, with pots"),
    "distributions.png": Shot("distributions", "Will an overbooked flight have too many passengers?"),
    "bayes.png": Shot("distributions", "The witness says the taxi was blue. Was it?"),
    "galton.png": Shot("distributions", "What if the pegs of a Galton board lean one way?", "Drop all"),
    "gambling.png": Shot("gambling"),
}


def take(window: MainWindow, shot: Shot, path: Path) -> None:
    document = window.document
    document.new()
    if shot.example:
        (example,) = (each for each in catalogue() if each.title == shot.example)
        document.edit("Open example", shot.sheet_name, example.sheet_in(document.workbook))
    tab = window.desk.show_tab(shot.sheet_name)
    deadline = time.monotonic() + _SECONDS
    while not tab.is_current and time.monotonic() < deadline:
        QTest.qWait(20)
    if not tab.is_current or tab.failure:
        raise SystemExit(f"{path.name}: the window gave no answer. {tab.failure or ''}")
    if shot.button:
        (button,) = (each for each in tab.findChildren(QPushButton) if each.text() == shot.button)
        button.click()
    if focused := window.focusWidget():
        focused.clearFocus()
    # Layouts settle over several turns of the event loop.
    QTest.qWait(500)
    if not window.grab().save(str(path)):
        raise SystemExit(f"{path} could not be written.")
    print(path)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication(["oddsmith"])
    with TemporaryDirectory() as folder, closing(Runner()) as runner:
        place_settings(Path(folder))
        theme.apply(application, theme.LIGHT)
        window = MainWindow(runner, MAKERS)
        window.resize(1280, 720)
        window.show()
        for name, shot in SHOTS.items():
            take(window, shot, IMAGES / name)


if __name__ == "__main__":
    main()
