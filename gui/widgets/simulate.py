"""The Simulate page of the details, and the offer to simulate what is past a limit."""

from __future__ import annotations

import random
from functools import cached_property

from PySide6.QtWidgets import QFrame, QProgressBar, QStackedWidget, QWidget

from engine.display import Answer, Failure, Grid
from engine.simulating import MOST_TRIALS, OneRoll, Rolled, Simulated, Simulation
from engine.workbook import Sheet
from gui import theme
from gui.runner import Lane
from gui.widgets.choices import Button
from gui.widgets.containers import Scroll
from gui.widgets.fields import WholeField
from gui.widgets.grid import GridView
from gui.widgets.labels import Elided, ErrorLabel, Hint, Label, set_look
from gui.widgets.layouts import column, row
from gui.widgets.results import Results
from gui.widgets.simulate_dice import RolledView

_MOST_SEED = 999_999_999
_INTRODUCTION = (
    "Start plays this many times over, and draws how often each result came up as points on the exact plot. "
    "The same seed gives the same trials. Roll plays it once and shows what came up."
)


class SimulateView(QWidget):
    """Adds itself to `results`. Its tab tells it of each new sheet, and of the reply to that sheet."""

    def __init__(self, results: Results, lane: Lane) -> None:
        super().__init__()
        self._results, self._lane = results, lane
        self._sheet: Sheet | None = None
        self._exact: Answer | None = None
        self._asked = 0
        self._to_repeat: Sheet | None = None
        self.is_busy = False
        self.simulated: Simulated | None = None
        self.table = GridView("Simulated figures")
        self._introduction = QWidget()
        column(Hint(_INTRODUCTION), None, on=self._introduction)
        self._pages = QStackedWidget()
        for page in (self._introduction, self.table):
            self._pages.addWidget(page)
        self._error = ErrorLabel()
        layout = column(self._build_controls(), self._error, self._pages, on=self, gap=theme.TIGHT)
        layout.setContentsMargins(theme.TIGHT, theme.TIGHT, 0, 0)
        layout.setStretch(2, 1)
        self._page = results.details.addTab(self, "Simulate")
        results.add_banner(self._build_offer())
        self.show_sheet(None)

    def show_sheet(self, sheet: Sheet | None) -> None:
        """None for one that cannot be simulated."""
        self._stop()
        self._clear()
        self._sheet, self._exact = sheet, None
        details = self._results.details
        if sheet is None and details.currentIndex() == self._page:
            # Qt would open the nearest page, which is the working.
            details.setCurrentIndex(0)
        if details.isTabVisible(self._page) != (sheet is not None):
            details.setTabVisible(self._page, sheet is not None)
        self._offer.hide()
        self._enable(False)

    def show_reply(self, reply: Answer | Failure) -> None:
        self._stop()
        self._clear()
        self._exact = reply if isinstance(reply, Answer) else None
        cause = reply.cause if isinstance(reply, Failure) else ""
        self._offer.setVisible(cause == "limit" and self._sheet is not None)
        self._enable(cause in ("", "limit", "cancelled"))
        to_repeat, self._to_repeat = self._to_repeat, None
        if to_repeat is not None and to_repeat == self._sheet and cause in ("", "limit"):
            self._simulate()

    def repeat_after_next_reply(self) -> None:
        """Play the trials on show again once the same sheet has been answered again."""
        if self.simulated:
            self._to_repeat = self._sheet

    @cached_property
    def _rolled(self) -> tuple[RolledView, QWidget]:
        rolled = RolledView()
        self._pages.addWidget(page := Scroll(rolled))
        return rolled, page

    def _build_controls(self) -> QWidget:
        self._trials = WholeField("Trials", 1, MOST_TRIALS)
        self._trials.setGroupSeparatorShown(True)
        self._trials.setStepType(WholeField.StepType.AdaptiveDecimalStepType)
        self._trials.show_value(100_000)
        self._seed = WholeField("Seed", 0, _MOST_SEED)
        self._seed.show_value(1)
        self._seed.setFixedWidth(72)
        self._start = Button("Start", self._on_start_clicked)
        self._roll = Button("Roll", self._roll_once)
        self._roll.setToolTip("Play once, and show what came up")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Simulation progress")
        self._progress.setFixedWidth(50)
        self._status = Elided(look="hint")
        self._status.setAccessibleName("Simulation status")
        controls = QWidget()
        parts = (
            "Trials",
            self._trials,
            "Seed",
            self._seed,
            self._start,
            self._progress,
            self._status,
            self._roll,
        )
        row(*parts, on=controls).setStretch(parts.index(self._status), 1)
        return controls

    def _build_offer(self) -> QWidget:
        self._offer = QFrame()
        set_look(self._offer, "card")
        words = Label("The exact answer is out of reach, but trials can estimate it.", wrap=True)
        button = Button("Simulate instead", self._simulate_instead)
        row(words, button, on=self._offer, margin=theme.GAP).setStretch(0, 1)
        return self._offer

    def _enable(self, enabled: bool) -> None:
        for button in (self._start, self._roll):
            button.setEnabled(enabled)

    def _clear(self) -> None:
        if self.simulated and self._exact:
            self._results.plot.show_value(self._exact.chart)
        self.simulated = None
        self._pages.setCurrentWidget(self._introduction)
        self._status.setText("")
        self._error.show_value("")

    def _show_running(self, running: bool) -> None:
        words = "Stop" if running else "Start"
        self._start.setText(words)
        self._start.setAccessibleName(words)
        self._progress.setVisible(running)
        self._roll.setVisible(not running)

    def _stop(self) -> None:
        if self.is_busy:
            self._lane.forget()
        self._finish()

    def _finish(self) -> None:
        self.is_busy = False
        self._show_running(False)
        if self.simulated:
            self._show_status(self.simulated.trials)

    def _on_start_clicked(self) -> None:
        if self._progress.isHidden():
            self._simulate()
        else:
            self._stop()

    def _simulate_instead(self) -> None:
        self._results.details.setCurrentWidget(self)
        self._simulate()

    def _simulate(self) -> None:
        assert self._sheet is not None
        if self._trials.problem or self._seed.problem:
            return
        # Whoever else is using the worker hears that it was taken.
        self._lane.cancel()
        self._clear()
        self.is_busy, self._asked = True, self._trials.value()
        self._progress.setRange(0, self._asked)
        self._progress.setValue(0)
        self._show_running(True)
        self._status.setText("Starting…")
        exact = self._exact and Answer(self._exact.figures, "", self._exact.chart, fills=self._exact.fills)
        job = Simulation(self._sheet, self._seed.value(), self._asked, exact)
        self._lane.ask(job, self._on_done, on_progress=self._show_simulated)

    def _roll_once(self) -> None:
        assert self._sheet is not None
        self._lane.cancel()
        self._error.show_value("")
        self.is_busy = True
        self._lane.ask(OneRoll(self._sheet, random.getrandbits(60)), self._on_done)

    def _on_done(self, reply: Simulated | Rolled | Failure) -> None:
        if isinstance(reply, Simulated):
            self._show_simulated(reply)
        elif isinstance(reply, Rolled):
            rolled, page = self._rolled
            rolled.show_value(reply)
            self._pages.setCurrentWidget(page)
        else:
            self._status.setText("")
            self._error.show_value("" if reply.cause == "cancelled" else reply.message)
        self._finish()

    def _show_simulated(self, simulated: Simulated) -> None:
        self.simulated, answer = simulated, simulated.answer
        if self._exact:
            self._results.plot.show_value(answer.chart)
        else:
            self._offer.hide()
            self._results.show_answer(answer)
        self.table.show_value(_compared(answer, self._exact))
        self._pages.setCurrentWidget(self.table)
        self._progress.setValue(simulated.trials)
        self._show_status(simulated.trials)

    def _show_status(self, trials: int) -> None:
        if self.is_busy:
            self._status.setText(f"{trials:,} of {self._asked:,}")
        else:
            self._status.setText(
                f"{'Simulated' if trials == self._asked else 'Stopped after'} {trials:,} trials"
            )


def _compared(simulated: Answer, exact: Answer | None) -> Grid:
    """Figures of the same label are paired in order."""
    unpaired = list(exact.figures if exact else ())
    rows = []
    for figure in simulated.figures:
        interval, seen = (*figure.also, "", "")[:2]
        cells = (figure.label, figure.text, interval.removeprefix("95% interval "), seen)
        twin = next((each for each in unpaired if each.label == figure.label), None)
        if twin:
            unpaired.remove(twin)
        rows.append((*cells[:2], twin.text if twin else "", *cells[2:]) if exact else cells)
    headers = ("Figure", "Simulated", *(("Exact",) if exact else ()), "95% interval", "Seen")
    return Grid(headers, tuple(rows), text_columns=(0,), caption=" ".join(simulated.notes) if exact else "")
