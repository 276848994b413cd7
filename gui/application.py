"""Puts the program together and runs it."""

from __future__ import annotations

import argparse
import gc
import signal
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from engine.worker.process import Worker
from gui import theme
from gui.faults import FaultReporter, logging_to_file
from gui.folders import place_settings
from gui.layout import TITLE_BAR_HEIGHT
from gui.runner import Runner
from gui.self_check import check_window
from gui.tabs.makers import MAKERS
from gui.window import MainWindow


class Application(QApplication):
    file_opened = Signal(object)
    """macOS sends the file that was double-clicked as an event, and not as an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def run(arguments: Sequence[str], first_worker: Worker | None = None) -> int:
    parser = argparse.ArgumentParser(
        "oddsmith", description="Exact odds for dice, decks, distributions and bets.", allow_abbrev=False
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a workbook, a deck list or data")
    parser.add_argument("--self-check", action="store_true", help="answer each tab's question, then exit")
    options = parser.parse_args(arguments)
    # Python's own handler would not run until Qt next called into Python.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = Application(["oddsmith"])
    application.setApplicationName("Oddsmith")
    with closing(Runner(first_worker)) as runner:
        return (_check if options.self_check else _work)(application, runner, options.file)


def _work(application: Application, runner: Runner, path: Path | None) -> int:
    place_settings()
    with logging_to_file():
        window = _shown_window(application, runner)
        files = window.files
        FaultReporter(window, files.autosaver).install()
        files.autosaver.start()
        # The desktop waits for the answer, so it cannot be queued.
        application.commitDataRequest.connect(files.log_out, Qt.ConnectionType.DirectConnection)
        application.file_opened.connect(files.open, Qt.ConnectionType.QueuedConnection)
        # From inside the event loop, where a bug is reported and does not end the program.
        QTimer.singleShot(0, window, partial(files.begin, path))
        try:
            return application.exec()
        finally:
            # Does nothing if the user closed the window, and so was asked.
            files.autosaver.save_now()


def _check(application: Application, runner: Runner, path: Path | None) -> int:
    """It leaves the user's settings and autosaves alone, and what would be a dialog is a failure."""
    complaints = []

    def dismiss() -> None:
        if isinstance(box := application.activeModalWidget(), QMessageBox):
            complaints.append(box.text())
            print(f"FAILED: {box.text()}")
            box.close()

    with TemporaryDirectory() as folder:
        place_settings(Path(folder))
        window = _shown_window(application, runner)
        timer = QTimer(window, interval=50)
        timer.timeout.connect(dismiss)
        timer.start()
        if path:
            window.files.open(path)
        return check_window(window) or int(bool(complaints))


def first_window(application: QApplication, runner: Runner) -> MainWindow:
    """Under a style sheet, Qt styles a control again for each box that it is put in, so the sheet waits."""
    style = application.styleSheet()
    application.setStyleSheet("")
    window = MainWindow(runner, MAKERS)
    window.desk.open_with_answer_first()
    application.setStyleSheet(style)
    return window


def _shown_window(application: Application, runner: Runner) -> MainWindow:
    theme.follow_system(application)
    window = first_window(application, runner)
    _show_to_fit(window)
    # What exists by now lasts, so the collector need never look at it.
    gc.freeze()
    gc.enable()
    return window


def _show_to_fit(window: MainWindow) -> None:
    room = window.screen().availableSize()
    if room.width() < window.width() or room.height() < window.height() + TITLE_BAR_HEIGHT:
        window.showMaximized()
    else:
        window.show()
