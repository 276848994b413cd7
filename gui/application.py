"""Puts the program together and runs it."""

from __future__ import annotations

import argparse
import signal
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from engine.worker.process import Worker
from gui import theme
from gui.runner import Runner
from gui.self_check import check_window
from gui.tabs.makers import MAKERS
from gui.window import MainWindow

_TITLE_BAR_HEIGHT = 48


def run(arguments: Sequence[str], first_worker: Worker | None = None) -> int:
    parser = argparse.ArgumentParser(
        "oddsmith", description="Exact odds for dice, decks, distributions and bets."
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a workbook, a deck list or data")
    parser.add_argument("--self-check", action="store_true", help="answer each tab's question, then exit")
    options = parser.parse_args(arguments)
    # Python's own handler would not run until Qt next called into Python.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(["oddsmith"])
    application.setApplicationName("Oddsmith")
    theme.follow_system(application)
    runner = Runner(first_worker)
    try:
        window = MainWindow(runner, MAKERS)
        _show_to_fit(window)
        if options.file:
            window.files.open(options.file)
        return check_window(window) if options.self_check else application.exec()
    finally:
        runner.close()


def _show_to_fit(window: MainWindow) -> None:
    room = window.screen().availableSize()
    if room.width() < window.width() or room.height() < window.height() + _TITLE_BAR_HEIGHT:
        window.showMaximized()
    else:
        window.show()
