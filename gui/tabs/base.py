"""The frame that every tab shares: inputs on the left, results on the right."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from typing import ClassVar, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from engine.display import Answer, Failure
from engine.workbook import Sheet
from gui import theme
from gui.document import Document
from gui.runner import Runner
from gui.widgets.containers import Scroll
from gui.widgets.fields import FieldPanel
from gui.widgets.layouts import column
from gui.widgets.results import Results
from gui.widgets.simulate import SimulateView

S = TypeVar("S", bound=Sheet)
TITLES = {"dice": "Dice", "deck": "Deck", "distributions": "Distributions", "gambling": "Gambling EV"}
_NO_ANSWER = Answer((), "")
_PROGRESS_MILLISECONDS = 120
"""An answer that is whole by then is shown once, without the flicker of its parts."""


class Tab(QWidget, Generic[S]):
    """Shows one sheet of the workbook and, while it can be seen, keeps its answer current."""

    sheet_name: ClassVar[str]
    """Its field of the workbook."""
    inputs_width: ClassVar[int] = 440
    inputs_built = Signal()

    def __init__(self, document: Document, runner: Runner, page: QWidget) -> None:
        # Given a parent only later, it would have the style of every control worked out again.
        super().__init__(page)
        self.document, self.runner = document, runner
        self._answers: dict[str, Answer] = {}
        """The last good answer of each view."""
        self._is_editing = False
        self.failure: Failure | None = None
        self.is_current = False
        """Whether the answer or failure on show is that of the sheet as it now stands."""
        self._unfinished: Answer | None = None
        self._has_long_job = False
        self._progress_timer = QTimer(self, singleShot=True, interval=_PROGRESS_MILLISECONDS)
        self._progress_timer.timeout.connect(self._show_unfinished)
        self.results = Results(runner)
        self.simulation = SimulateView(self.results, runner.sampling)
        self.plot_tools = self.results.plot.tools
        self.inputs = column()
        self._build_frame()
        self._shown = self._asked = self.sheet
        self._has_inputs = self._is_opening = False
        document.changed.connect(self._on_document_changed)
        self._panel.problem_changed.connect(self.ask_again)
        self.results.retried.connect(self._ask)
        self.results.plot.markers.dragged.connect(self.marker_dragged)
        self.results.plot.markers.released.connect(document.end_run)

    @property
    def title(self) -> str:
        return TITLES[self.sheet_name]

    @property
    def sheet(self) -> S:
        sheet: S = getattr(self.document.workbook, self.sheet_name)
        return sheet

    @property
    def answer(self) -> Answer | None:
        """The last good one of the open view."""
        return self._answers.get(self.sheet.view)

    def edit(self, undo_label: str, sheet: S, merge: Hashable = None) -> None:
        """Edits in a row with the same `merge` key undo as one."""
        self._is_editing = True
        try:
            self.document.edit(undo_label, self.sheet_name, sheet, merge)
        finally:
            self._is_editing = False

    def change_view(self, name: str) -> None:
        self.edit("Change view", replace(self.sheet, view=name))

    def mistyped_field(self) -> str:
        """What is wrong with text that a field could not put in the sheet."""
        return self._panel.problem()

    def ask_again(self) -> None:
        """Now if it can be seen, else when it is next shown."""
        self.is_current = self._is_opening = False
        self.show_inputs()
        if self.isVisible():
            self._ask()

    def show_inputs(self) -> None:
        if not self._has_inputs:
            self._has_inputs = True
            self.build()
            self.show_sheet(self.sheet)
            self.inputs_built.emit()

    def answer_first(self) -> None:
        """As the program starts, the answer need not wait for its inputs, which take longer to build."""

        def show(reply: Answer | Failure) -> None:
            if isinstance(reply, Answer):
                self.results.show_answer(reply)

        self._is_opening = True
        self.runner.live.ask(self.sheet, show)
        self.runner.live.poll()

    def build(self) -> None:
        """Fill `inputs`, and perhaps `plot_tools`."""
        raise NotImplementedError

    def show_sheet(self, sheet: S) -> None:
        """Make the controls agree with the sheet."""
        raise NotImplementedError

    def show_failure(self, failure: Failure | None) -> bool:
        """Put the message beside its field and say so, or leave it to the banner. None clears all."""
        return False

    def show_answer(self, answer: Answer) -> None:
        """Only ever given the answer to the sheet as it now stands, or as much of it as there is so far."""
        self.results.show_answer(answer)

    def question(self, sheet: S) -> S:
        """What the worker is sent. A tab may leave out what its open view does not need."""
        return sheet

    def long_question(self, sheet: S) -> object | None:
        """A job for the long lane, which is then sent instead of `question`."""
        return None

    def has_time_limit(self, sheet: S) -> bool:
        """If not, the question runs until it is answered, cancelled or out of memory."""
        return True

    def can_simulate(self, sheet: S) -> bool:
        """If so, the sheet needs a `Play` in engine/questions/simulation/running.py."""
        return False

    def marker_dragged(self, field: str, text: str) -> None:
        """A marker on the plot was dragged to the number `text`."""

    def showEvent(self, event: QShowEvent) -> None:
        if not (self._is_opening or self.is_current):
            self._ask()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_opening:
            # Not at once, so that all that belongs to this frame is done first.
            QTimer.singleShot(1, self, self._finish_opening)

    def _finish_opening(self) -> None:
        if self._is_opening:
            self.ask_again()

    def _build_frame(self) -> None:
        panel = self._panel = FieldPanel()
        column(self.inputs, None, on=panel).setContentsMargins(0, 0, 2, 0)
        self.inputs_scroll = Scroll(panel)
        self.inputs_scroll.setMinimumWidth(300)
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=theme.GAP)
        splitter.addWidget(self.inputs_scroll)
        splitter.addWidget(self.results)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([self.inputs_width, 600])
        column(splitter, on=self).setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, theme.TIGHT)

    def _on_document_changed(self) -> None:
        if self.sheet != self._shown:
            self.show_inputs()
            if self.sheet.view != self._shown.view:
                self.results.show_answer(self.answer or _NO_ANSWER)
            self._shown = self.sheet
            self.show_sheet(self._shown)
            if not self._is_editing:
                # Undo, or another workbook, sets every field.
                self._panel.drop_bad_text()
            self._reset_simulation()
            self.ask_again()

    def _reset_simulation(self) -> None:
        self.simulation.show_sheet(self.sheet if self.can_simulate(self.sheet) else None)

    def _ask(self) -> None:
        self.is_current, self._asked = False, self.sheet
        self._reset_simulation()
        self._unfinished = None
        if self._has_long_job:
            self.runner.long.forget()
        long_job = self.long_question(self.sheet)
        self._has_long_job = long_job is not None
        if problem := self.mistyped_field():
            # The sheet still holds that field's last good value, which is not what is being asked.
            self.runner.live.forget()
            self._on_reply(Failure(problem), is_placed=True)
            return
        self.results.start_waiting()
        self._progress_timer.start()
        if long_job is not None:
            self.runner.live.forget()
            self.runner.long.ask(long_job, self._on_reply, on_progress=self._on_progress)
            return
        self.runner.live.ask(
            self.question(self.sheet),
            self._on_reply,
            on_progress=self._on_progress,
            on_outdated=partial(self._on_outdated, self.sheet.view),
            is_timed=self.has_time_limit(self.sheet),
        )

    def _on_progress(self, answer: Answer) -> None:
        self._unfinished = answer
        if not self._progress_timer.isActive():
            self._show_unfinished()

    def _show_unfinished(self) -> None:
        if self._unfinished and self._unfinished is not self.answer and self._asked == self.sheet:
            self._accept(self._unfinished)
            self._progress_timer.start()

    def _on_outdated(self, view: str, answer: Answer) -> None:
        """Showing the answers along the way makes the plot follow a drag."""
        if view != self.sheet.view:
            return
        if answer.progress:
            self.results.answer.show_value(answer.figures)
            self.results.assumptions.show_value(answer.assumptions)
        else:
            self.results.show_answer(answer)
        self.results.start_waiting()

    def _on_reply(self, reply: Answer | Failure, *, is_placed: bool = False) -> None:
        if self._asked != self.sheet:
            # The sheet changed while the tab was hidden. It is asked again when next shown.
            return
        self.is_current = True
        unfinished, self._unfinished = self._unfinished, None
        self.simulation.show_reply(reply)
        if isinstance(reply, Answer):
            self._accept(reply)
        elif unfinished and unfinished.progress and reply.cause != "input":
            self._accept(unfinished)
            self.results.show_stopped(reply, unfinished.progress)
            self.failure = reply
        else:
            self._replace_failure(reply)
            placed = is_placed or (reply.cause in ("input", "limit") and self.show_failure(reply))
            self.results.show_failure(reply, in_banner=not placed)

    def _accept(self, answer: Answer) -> None:
        self._replace_failure(None)
        self._answers[self.sheet.view] = answer
        self.show_answer(answer)

    def _replace_failure(self, failure: Failure | None) -> None:
        if self.failure:
            self.show_failure(None)
        self.failure = failure
