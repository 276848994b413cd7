"""Start-up, memory and a keystroke, beside a bare PySide6 and pyqtgraph window.

It needs a screen, or `xvfb-run`. Times are by the clock, so run it on a quiet machine.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from measuring import arguments

KEYSTROKES = 40
TYPED = {
    "dice": ("Roll text", "43"),
    "deck": ("Copies", "34"),
    "distributions": ("Second bound", "43"),
    "gambling": ("Stake", "23"),
}
"""For each opening example: a field, and two digits that take turns as its last character."""


def _after_paint(canvas: Any, is_ready: Callable[[], bool], then: Callable[[], None]) -> None:
    from PySide6.QtCore import QEvent, QObject, QTimer

    class Watcher(QObject):
        def eventFilter(self, watched: QObject, event: QEvent) -> bool:
            if event.type() == QEvent.Type.Paint and is_ready():
                watched.removeEventFilter(self)
                # By then the whole window has been painted and sent to the screen.
                QTimer.singleShot(0, then)
            return False

    canvas.viewport().installEventFilter(Watcher(canvas))


def _seconds_to_paint(canvas: Any, act: Callable[[], object], is_ready: Callable[[], bool]) -> float:
    from PySide6.QtCore import QEventLoop
    from PySide6.QtTest import QTest

    QTest.qWait(60)
    loop, start = QEventLoop(), time.perf_counter()
    act()
    _after_paint(canvas, is_ready, loop.quit)
    loop.exec()
    return time.perf_counter() - start


def _bare_window(series: list[tuple[Any, Any]]) -> tuple[Any, list[Any]]:
    import pyqtgraph as pg

    canvas = pg.PlotWidget(background="w")
    items = [pg.BarGraphItem(x=x, height=y, width=0.8, pen=pg.mkPen(None)) for x, y in series]
    for item in items:
        canvas.addItem(item)
    canvas.resize(1280, 720)
    canvas.show()
    return canvas, items


def _memory() -> int:
    import psutil

    return int(psutil.Process().memory_info().rss)


def _report_start(plotted: float | None = None) -> None:
    now = time.time()
    from PySide6.QtWidgets import QApplication

    print(json.dumps({"plotted": plotted or now, "whole": now, "bytes": _memory()}))
    QApplication.exit()


def start_bare() -> None:
    from PySide6.QtWidgets import QApplication

    application = QApplication([])
    canvas, _ = _bare_window([(range(2, 13), [6 - abs(x - 7) for x in range(2, 13)])])
    _after_paint(canvas, lambda: True, _report_start)
    application.exec()


def _in_oddsmith(on_first_plot: Callable[[Any], None]) -> None:
    """Starts as the `oddsmith` command does."""
    from gui.launch import start_worker

    worker = start_worker()
    from gui import application

    class Watched(application.MainWindow):
        def showEvent(self, event: object) -> None:
            plot = self.tab.results.plot
            _after_paint(plot.canvas, lambda: plot.chart is not None, partial(on_first_plot, self))

    application.MainWindow = Watched
    application.run([], worker)


def _report_when_whole(window: Any) -> None:
    """The inputs are built after the first plot is painted."""
    from PySide6.QtWidgets import QApplication

    plotted = time.time()
    while not window.tab.is_current:
        QApplication.processEvents()
    QApplication.processEvents()
    _report_start(plotted)


def _type_in(tab: Any, name: str, digits: str) -> tuple[float, list[Any]]:
    """The median time from a key to the repainted plot, and the two charts."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QWidget

    while not tab.is_current:
        QTest.qWait(20)
    field = next(each for each in tab.findChildren(QWidget) if each.accessibleName() == name)
    times, charts = [], []
    for digit in digits * (KEYSTROKES // 2):
        QTest.keyClick(field, Qt.Key.Key_End)
        QTest.keyClick(field, Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
        press = partial(QTest.keyClick, field, digit)
        times.append(_seconds_to_paint(tab.results.plot.canvas, press, lambda: tab.is_current))
        charts.append(tab.results.plot.chart)
    assert charts[-1] != charts[-2] and not tab.failure
    return median(times), charts[-2:]


def _redraw_bare(charts: list[Any], size: Any) -> float:
    bars = [[(each.x, each.y) for each in chart.series if each.kind == "bars"] for chart in charts]
    canvas, items = _bare_window(bars[0])
    canvas.resize(size)

    def redraw(series: list[tuple[Any, Any]]) -> None:
        for item, (x, y) in zip(items, series, strict=True):
            item.setOpts(x=x, height=y)

    turns = bars * (KEYSTROKES // 2)
    seconds = median(_seconds_to_paint(canvas, partial(redraw, each), lambda: True) for each in turns)
    canvas.hide()
    return seconds


def _report_keystrokes(window: Any) -> None:
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    typed = {}
    for name, field in TYPED.items():
        tab = window.desk.show_tab(name)
        # A user reads the example first, and the spare worker starts meanwhile.
        QTest.qWait(2_000)
        typed[tab] = _type_in(tab, *field)
    memory = _memory()
    keys = {
        tab.title: (ours, _redraw_bare(charts, tab.results.plot.canvas.size()))
        for tab, (ours, charts) in typed.items()
    }
    print(json.dumps({"keys": keys, "bytes": memory}))
    QApplication.exit()


PARTS = {
    ("bare", "start"): start_bare,
    ("oddsmith", "start"): partial(_in_oddsmith, _report_when_whole),
    ("oddsmith", "keys"): partial(_in_oddsmith, _report_keystrokes),
}


def _run(side: str, part: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as home:
        # A new user, whose settings and unsaved work do not matter.
        folders = {"ODDSMITH_HOME": home}
        started = time.time()
        output = subprocess.check_output(
            [sys.executable, __file__, "--one", side, part], env=os.environ | folders
        )
    return {"started": started, **json.loads(output)}


def _line(name: str, ours: float, bare: float) -> None:
    print(f"{name:<38}{ours:>10.1f}{bare:>10.1f}{ours / bare:>8.2f}")


def main() -> None:
    options = arguments(__doc__, repeats=15).parse_args()
    if options.one:
        PARTS[tuple(options.one)]()
        return
    pairs = [(_run("oddsmith", "start"), _run("bare", "start")) for _ in range(options.repeats)]
    sides = list(zip(*pairs, strict=True))
    memory = [median(run["bytes"] for run in side) / 2**20 for side in sides]
    typing = _run("oddsmith", "keys")
    print(f"{'':<38}{'Oddsmith':>10}{'bare':>10}{'ratio':>8}")
    for name, moment in (("First plot, ms", "plotted"), ("With its inputs ready, ms", "whole")):
        _line(name, *(1000 * median(run[moment] - run["started"] for run in side) for side in sides))
    _line("Memory by then, MB", *memory)
    _line("Memory with all four tabs used, MB", typing["bytes"] / 2**20, memory[1])
    for title, (ours, bare) in typing["keys"].items():
        _line(f"Keystroke in {title}, ms", 1000 * ours, 1000 * bare)


if __name__ == "__main__":
    main()
