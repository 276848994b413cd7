"""The whole program in a process of its own, which a test can question, work and kill."""

import faulthandler
import json
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path

PATIENCE_SECONDS = 60
NO_WORKERS = "--no-workers"
"""For a test that reads no answer. Each window would otherwise start two workers."""


class Puppet:
    def __init__(self, *arguments):
        command = [sys.executable, "-m", __name__, *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes)

    def do(self, *command):
        """Calls a method of `_Hands`."""
        print(json.dumps(command), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def kill(self):
        self.process.kill()
        self.process.communicate()


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def _main():
    from PySide6.QtCore import QEvent, QTimer
    from PySide6.QtGui import QFileOpenEvent
    from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

    from engine.workbook.distributions import DistributionsSheet
    from gui import application
    from gui.runner import Lane
    from gui.window import MainWindow
    from tests.gui.notepad import NotepadTab

    def on_screen(kind):
        return [
            each for each in QApplication.topLevelWidgets() if isinstance(each, kind) and each.isVisible()
        ]

    class Broken(QWidget):
        def paintEvent(self, event: QEvent):
            raise ZeroDivisionError("while painting")

    class _Hands:
        def __init__(self):
            (self.window,) = on_screen(MainWindow)

        def type(self, text):
            editor = self.window.tab.field.editor
            editor.selectAll()
            editor.insert(text)

        def typed(self):
            return self.window.tab.field.value()

        def dialogs(self):
            return [box.text() for box in on_screen(QMessageBox)]

        def click(self, words):
            buttons = (button for box in on_screen(QMessageBox) for button in box.buttons())
            next(button for button in buttons if button.text().replace("&", "") == words).click()

        def quit(self):
            QTimer.singleShot(0, self.window.close)

        def double_click(self, path):
            QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(path))

        def break_painting(self):
            broken = Broken(self.window)
            broken.show()
            timer = QTimer(broken, interval=5)
            timer.timeout.connect(broken.update)
            timer.start()

        def occupy_every_lane(self, formula):
            for lane in self.window.runner.findChildren(Lane):
                lane.ask(DistributionsSheet("formula", formula=formula), lambda _: None)

        def busy_lanes(self):
            lanes = self.window.runner.findChildren(Lane)
            return [bool(lane.worker and lane.worker.silent_seconds > 0.1) for lane in lanes]

        def crash(self):
            # Unlike os.abort, it leaves no core file.
            QTimer.singleShot(0, faulthandler._sigabrt)

    commands = queue.SimpleQueue()

    def listen():
        for line in sys.stdin:
            commands.put(json.loads(line))

    def obey():
        # The field is built only once the window has been painted.
        if not commands.empty() and all(hasattr(each.tab, "field") for each in on_screen(MainWindow)):
            name, *arguments = commands.get()
            reply = None
            try:
                reply = getattr(_Hands(), name)(*arguments)
            finally:
                print(json.dumps(reply), flush=True)

    class Obedient(application.Application):
        def exec(self):
            timer = QTimer(self, interval=10)
            timer.timeout.connect(obey)
            timer.start()
            return super().exec()

    application.Application, application.MAKERS = Obedient, {"distributions": NotepadTab}
    if NO_WORKERS in sys.argv:
        sys.argv.remove(NO_WORKERS)
        Lane.ask = lambda *_, **__: None
    threading.Thread(target=listen, daemon=True).start()
    # As in a windowed build on Windows.
    sys.stderr = None
    return application.run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(_main())
