"""However many moves a drag makes while an answer is on its way, only the last is asked next."""

from statistics import NormalDist

import pytest
from PySide6.QtTest import QTest

from engine.worker.process import Worker
from gui.tabs.distributions.tab import DistributionsTab
from tests.gui.driving import LEFT
from tests.gui.test_distributions import precise

MOVES = 12


def test_a_drag_waits_for_the_answer_under_way_and_then_only_its_last(open_tabs, monkeypatch):
    user = open_tabs(DistributionsTab)
    user.choose("Family", "Normal")
    user.wait()
    asked, bounds, submit = [], [], Worker.submit

    def counted(worker, job, **options):
        if worker is user.window.runner.live.worker:
            asked.append(job.explore.bounds[0])
        submit(worker, job, **options)

    monkeypatch.setattr(Worker, "submit", counted)
    # No clock decides this test: the first answer is held back, and never counts as overdue.
    monkeypatch.setattr(Worker, "silent_seconds", 0)
    plot = user.results.plot
    canvas, start = plot.canvas.viewport(), plot.point_at(85, 0.01)
    with monkeypatch.context() as held:
        held.setattr(Worker, "poll", lambda _: [])
        QTest.qWait(15)
        user.point_at(canvas, start)
        QTest.mousePress(canvas, LEFT, pos=start)
        for step in range(1, MOVES + 1):
            # pyqtgraph drops moves that come less than 10 ms apart.
            QTest.qWait(15)
            spot = plot.point_at(85 + 3 * step, 0.01)
            QTest.mouseMove(canvas, spot)
            bounds.append(user.find("First bound").text())
            user.qtbot.waitUntil(lambda: bool(asked))
        QTest.mouseRelease(canvas, LEFT, pos=spot)
    normal = NormalDist(100, 15)
    assert precise(user.headline()) == pytest.approx(normal.cdf(130) - normal.cdf(float(bounds[-1])))
    assert len(set(bounds)) == MOVES
    assert asked == [bounds[0], bounds[-1]]
