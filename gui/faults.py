"""Bugs: each goes to the log and is shown once, and the work goes on."""

from __future__ import annotations

import faulthandler
import logging
import platform
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from gui import dialogs
from gui.autosaver import Autosaver
from gui.folders import state_folder

log = logging.getLogger(__name__)
LOG_BYTES = 1_000_000
_QUIET_SECONDS = 30
"""After a notice is closed. One bug often sets off others."""
_TIMES_LOGGED = 3
"""A bug in painting comes back with every frame."""


def log_path() -> Path:
    return state_folder() / "oddsmith.log"


@contextmanager
def logging_to_file() -> Iterator[None]:
    """With nowhere to write, the program still runs."""
    with ExitStack() as undo:
        if sys.stderr:
            _add(logging.StreamHandler(), undo)
        with suppress(OSError):
            state_folder().mkdir(0o700, parents=True, exist_ok=True)
            handler = RotatingFileHandler(log_path(), "a", LOG_BYTES, 2, "utf-8", True, "backslashreplace")
            system = f"{sys.platform}, Python {platform.python_version()}"
            handler.setFormatter(logging.Formatter(f"%(asctime)s [%(process)d, {system}] %(message)s"))
            _add(handler, undo)
            # A crashing process can only write to a file that is already open, and that could not rotate.
            path = state_folder() / "crashes.log"
            is_full = path.exists() and path.stat().st_size > LOG_BYTES
            faulthandler.enable(undo.enter_context(path.open("wb" if is_full else "ab")))
            undo.callback(faulthandler.disable)
        try:
            yield
        except Exception:
            log.exception("Oddsmith could not go on")
            raise


def _add(handler: logging.Handler, undo: ExitStack) -> None:
    logging.root.addHandler(handler)
    undo.callback(handler.close)
    undo.callback(logging.root.removeHandler, handler)


class FaultReporter(QObject):
    """Catches what no code of the window does. Qt hands such errors to `sys.excepthook`, and carries on."""

    _caught = Signal(str)

    def __init__(self, window: QWidget, autosaver: Autosaver) -> None:
        super().__init__(window)
        self._window, self._autosaver = window, autosaver
        self._times: Counter[object] = Counter()
        self._quiet_until = 0.0
        # Queued, because the error may come in the middle of painting, or from another thread.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self.report
        threading.excepthook = lambda hook: self.report(hook.exc_type, hook.exc_value, hook.exc_traceback)

    def report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        places = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
        bug = kind, *places[-1:]
        self._times[bug] += 1
        if self._times[bug] > _TIMES_LOGGED:
            return
        text = "".join(traceback.format_exception(kind, error, trace))
        log.error("Unexpected error\n%s", text)
        if threading.current_thread() is threading.main_thread():
            self._keep_work()
        if self._times[bug] == 1:
            self._caught.emit(text)

    def _keep_work(self) -> bool:
        try:
            return self._autosaver.save_now()
        except Exception:
            log.exception("Autosave failed")
            return False

    def _show(self, trace: str) -> None:
        if time.monotonic() < self._quiet_until:
            return
        self._quiet_until = float("inf")
        state = "Your work has been autosaved" if self._keep_work() else "Save your work now"
        dialogs.notify(
            self._window,
            "Oddsmith ran into a bug, so the last step may not have worked.",
            f"{state}, and you can carry on. The details are in {log_path()}.",
            trace,
        ).finished.connect(self._on_closed)

    def _on_closed(self) -> None:
        self._quiet_until = time.monotonic() + _QUIET_SECONDS
