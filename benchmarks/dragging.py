"""Drags a bound in the real window, and sets the wait after the last move beside the time of one answer.

It needs no screen. Times are by the clock, so run it on a quiet machine. Prints a Markdown table.
"""

from __future__ import annotations

import os
import tempfile
import time
from collections.abc import Callable
from statistics import median
from typing import Any

from measuring import arguments

QUESTIONS = {
    "Normal": {"family": "normal", "parameters": ("100", "15"), "bounds": ("70", "130")},
    "Binomial of 70,000, exact": {
        "family": "binomial",
        "parameters": ("70000", "1/6"),
        "bounds": ("11470", "11870"),
    },
    "The same with five overlays": {
        "family": "binomial",
        "parameters": ("70000", "1/6"),
        "bounds": ("11470", "11870"),
        "overlays": tuple(f"binomial({70_000 + 50 * step}, 1/6)" for step in range(1, 6)),
    },
}
MOVES = 40
SECONDS_BETWEEN_MOVES = 1 / 60
_SETTLING_SECONDS = 2
"""A spare worker starts meanwhile, as it does while a user reads."""


def _run_events(is_done: Callable[[], bool]) -> None:
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer = QEventLoop(), QTimer(interval=1)
    timer.timeout.connect(lambda: is_done() and loop.quit())
    timer.start()
    loop.exec()


def _pause(seconds: float) -> None:
    end = time.perf_counter() + seconds
    _run_events(lambda: time.perf_counter() >= end)


class Hand:
    """Holds the first bound's marker, and moves it to shares of the way to the second."""

    def __init__(self, tab: Any) -> None:
        from PySide6.QtCore import Qt
        from PySide6.QtTest import QTest

        self._tab, plot = tab, tab.results.plot
        self._viewport, self._button = plot.canvas.viewport(), Qt.MouseButton.NoButton
        height = sum(plot.view_box.viewRange()[1]) / 2
        ends = (plot.markers.lines[f"{which} bound"].value() for which in ("first", "second"))
        self._start, self._end = (plot.point_at(x, height) for x in ends)
        self.move(0)
        self._button = Qt.MouseButton.LeftButton
        QTest.mousePress(self._viewport, self._button, pos=self._start)

    def move(self, share: float) -> None:
        from PySide6.QtCore import QEvent, QPointF, Qt
        from PySide6.QtGui import QMouseEvent
        from PySide6.QtWidgets import QApplication

        self._point = point = self._start + (self._end - self._start) * share
        spots = QPointF(point), QPointF(self._viewport.mapToGlobal(point))
        held = Qt.MouseButton.NoButton, self._button, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(self._viewport, QMouseEvent(QEvent.Type.MouseMove, *spots, *held))

    def seconds_to_answer(self, share: float) -> float:
        """From one move until its own answer is painted."""
        from PySide6.QtCore import QEvent, QObject

        tab, before, painted = self._tab, self._tab.sheet, []

        class Watcher(QObject):
            def eventFilter(self, watched: QObject, event: QEvent) -> bool:
                if event.type() == QEvent.Type.Paint and tab.is_current:
                    painted.append(True)
                return False

        start, watcher = time.perf_counter(), Watcher()
        self.move(share)
        assert tab.sheet != before, "The move did not change the bound."
        self._viewport.installEventFilter(watcher)
        _run_events(lambda: bool(painted or tab.failure))
        assert not tab.failure, tab.failure
        return time.perf_counter() - start

    def release(self) -> None:
        from PySide6.QtTest import QTest

        QTest.mouseRelease(self._viewport, self._button, pos=self._point)


def _counted(owner: type, method: str) -> list[None]:
    calls, original = list[None](), getattr(owner, method)

    def counting(*positional: Any, **named: Any) -> Any:
        calls.append(None)
        return original(*positional, **named)

    setattr(owner, method, counting)
    return calls


def _measure(tab: Any, question: dict[str, Any], jobs: list[None], kills: list[None]) -> tuple[float, ...]:
    """The seconds of one answer and of the wait after a drag; the jobs and killed workers of that drag."""
    from msgspec.structs import replace

    from engine.workbook.explore import ExploreInputs

    tab.edit("Ask", replace(tab.sheet, explore=ExploreInputs(**question)))
    _run_events(lambda: tab.is_current)
    _pause(_SETTLING_SECONDS)
    hand, alone = Hand(tab), []
    for share in (0.85, 0.8, 0.75, 0.65, 0.6):
        _pause(0.05)
        alone.append(hand.seconds_to_answer(share))
    jobs.clear()
    kills.clear()
    for step in range(1, MOVES):
        _pause(SECONDS_BETWEEN_MOVES)
        hand.move(0.7 * step / MOVES)
    _pause(SECONDS_BETWEEN_MOVES)
    wait = hand.seconds_to_answer(0.7)
    hand.release()
    return median(alone), wait, len(jobs), len(kills)


def main() -> None:
    options = arguments(__doc__, repeats=5).parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from engine.worker.process import Worker
    from gui import theme
    from gui.folders import HOME_VARIABLE, place_settings
    from gui.runner import Runner
    from gui.tabs.makers import MAKERS
    from gui.window import MainWindow

    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        place_settings()
        theme.apply(QApplication([]), theme.LIGHT)
        window = MainWindow(Runner(), MAKERS)
        tab = window.desk.show_tab("distributions")
        window.show()
        jobs, kills = _counted(Worker, "submit"), _counted(Worker, "kill")
        print(f"| {MOVES} moves | One answer, ms | Wait, ms | Ratio | Worst ratio | Jobs | Workers killed |")
        print("|---|--:|--:|--:|--:|--:|--:|")
        for name, question in QUESTIONS.items():
            runs = [_measure(tab, question, jobs, kills) for _ in range(options.repeats)]
            one, wait, ran, killed = map(median, zip(*runs, strict=True))
            ratios = [each[1] / each[0] for each in runs]
            times = f"{one * 1000:.0f} | {wait * 1000:.0f} | {median(ratios):.1f} | {max(ratios):.1f}"
            print(f"| {name} | {times} | {ran:.0f} | {killed:.0f} |", flush=True)
        window.runner.close()
    print("\nA ratio of 2 is one outdated answer and then the last. Figures are medians over the drags.")


if __name__ == "__main__":
    main()
