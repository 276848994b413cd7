"""The right-hand side of every tab: the answer, its plot, its details and how exact it is."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QFrame, QLayout, QProgressBar, QSplitter, QToolButton, QWidget

from engine.display import Answer, Failure
from gui import theme
from gui.runner import Runner
from gui.widgets.answer import AnswerView
from gui.widgets.choices import Button
from gui.widgets.containers import Card, Scroll
from gui.widgets.grid import GridView
from gui.widgets.labels import Elided, Hint, Label, set_look
from gui.widgets.layouts import column, row
from gui.widgets.notice import Notice
from gui.widgets.pages import Pages
from gui.widgets.picture import Pictures
from gui.widgets.plot.view import PlotView
from gui.widgets.room import RoomWhileOpen
from gui.widgets.working import WorkingView

_BUSY_AFTER_MILLISECONDS = 200
_CALCULATING = "Calculating"


class _Veil(QWidget):
    """Dims the widget that it lies over, and lets the mouse through.

    The controls in `spared` stay clear: they are inputs, and the error may be beside one of them.
    """

    def __init__(self, over: QWidget, spared: QLayout) -> None:
        super().__init__(over)
        self._spared = spared
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        over.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        dimmed = QRegion(self.rect())
        if (holder := self._spared.parentWidget()) and holder.isVisible():
            offset = holder.mapToGlobal(QPoint()) - self.mapToGlobal(QPoint())
            dimmed = dimmed.subtracted(QRegion(self._spared.geometry().translated(offset)))
        with QPainter(self) as painter:
            painter.setClipRegion(dimmed)
            painter.fillRect(self.rect(), theme.faded(theme.colours().window, 0.62))


class _Shares(QSplitter):
    """It asks only for what it needs, so that the results scroll only in a window too low for them."""

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class _Tall(Scroll):
    """Never narrower than what it holds."""

    def minimumSizeHint(self) -> QSize:
        return QSize(self._content.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width(), 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)


class Results(QWidget):
    retried = Signal()
    answered = Signal(object)
    menu_wanted = Signal(str, QPoint)
    """For copying and exporting: the table, plot, working, answer or all, and where on the screen."""

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.shown: Answer | None = None
        self.answer = AnswerView()
        self.plot = PlotView()
        self.table, self.summary = GridView("Table"), GridView("Summary")
        self.working = WorkingView(runner.typesetting)
        self.details = Pages()
        self.details.setAccessibleName("Details")
        for page, title in ((self.table, "Table"), (self.summary, "Summary"), (self.working, "Working")):
            self.details.addTab(page, title)
        self.details.setCornerWidget(self._build_share_button())
        self.assumptions = Hint()
        self.assumptions.setAccessibleName("Assumptions")
        self.notes = Hint()
        self.accuracy = Elided(look="hint")
        self.accuracy.setAccessibleName("Accuracy")
        cards = self._build_cards()
        self._veil = _Veil(cards, self.plot.tools)
        self._banners = column(self._build_banner(), gap=theme.TIGHT)
        layout = column(self._banners, _Tall(cards), self._build_status(), on=self, gap=theme.TIGHT)
        layout.setStretch(1, 1)
        self.notice = Notice(self)
        self._busy_timer = QTimer(self, singleShot=True, interval=_BUSY_AFTER_MILLISECONDS)
        self._busy_timer.timeout.connect(self._show_busy)

    @property
    def is_dimmed(self) -> bool:
        return not self._veil.isHidden()

    @property
    def open_grid(self) -> GridView | None:
        return next((grid for grid in self.details.findChildren(GridView) if grid.isVisible()), None)

    def show_answer(self, answer: Answer) -> None:
        """An answer that is not yet whole is shown too, over a bar that says what is still to come."""
        self.shown = answer
        self.answer.show_value(answer.figures)
        self.assumptions.show_value(answer.assumptions)
        self.plot.show_value(answer.chart)
        self.pictures.show_answer(answer, may_resize=self.details.currentWidget() is not self.working)
        self.plot.setVisible(self.pictures.shown is None)
        self.table.show_value(answer.table)
        self.summary.show_value(answer.summary)
        self.working.show_value(answer.working)
        self.notes.setText("\n".join(answer.notes))
        self._notes_scroll.setVisible(bool(answer.notes))
        # With nothing to plot and no tools to reach, the details get the room.
        is_drawn = answer.chart is not None or self.pictures.shown is not None
        self._plot_card.setVisible(is_drawn or self.plot.tools.count() > 0)
        self.accuracy.setText(answer.accuracy)
        self.banner.hide()
        self._veil.hide()
        self.stop_waiting()
        if answer.progress:
            self._show_bar(answer.progress)
        self.answer.send.setEnabled(not answer.progress)
        self.answered.emit(answer)

    def show_stopped(self, failure: Failure, progress: str) -> None:
        """What is on show answers the question as far as it goes, so it is not dimmed."""
        self.banner_text.setText(f"{failure.message} What is shown is unfinished. It had got to: {progress}.")
        self.retry_button.show()
        self.banner.show()
        self.stop_waiting()

    def show_failure(self, failure: Failure, *, in_banner: bool) -> None:
        self.banner_text.setText(failure.message)
        self.retry_button.setVisible(failure.cause != "input")
        self.banner.setVisible(in_banner)
        self.accuracy.setText("Out of date: this is the last good answer." if self.answer.figures else "")
        self.answer.send.setEnabled(False)
        self._veil.show()
        self.stop_waiting()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        parts = (
            ("table", self.open_grid),
            ("working", self.working),
            ("plot", self._plot_card),
            ("answer", self.answer),
        )
        under = self.childAt(event.pos())
        found = (
            name for name, part in parts if part and under and (part is under or part.isAncestorOf(under))
        )
        self.menu_wanted.emit(next(found, "all"), event.globalPos())

    def add_banner(self, banner: QWidget) -> None:
        self._banners.addWidget(banner)

    def start_waiting(self) -> None:
        """Most answers come before anyone could read a progress bar, so it waits a moment."""
        if not self._busy_timer.isActive():
            self._busy_timer.start()

    def stop_waiting(self) -> None:
        self._busy_timer.stop()
        self.busy.hide()

    def _show_bar(self, doing: str) -> None:
        self.doing.setText(f"{doing}… Esc cancels")
        self.busy.show()

    def _show_busy(self) -> None:
        self._show_bar(_CALCULATING)
        # What is on show no longer answers the question on the left.
        self.answer.send.setEnabled(False)
        self._veil.show()

    def _build_cards(self) -> QWidget:
        answer_card, self._plot_card, details_card = Card(), Card(), Card()
        notes = QWidget()
        column(self.notes, on=notes)
        self._notes_scroll = Scroll(notes, tallest=3 * self.fontMetrics().lineSpacing() + 2)
        answer_card.body.setSpacing(theme.TIGHT)
        answer_card.body.setContentsMargins(theme.WIDE, theme.GAP, theme.WIDE, theme.GAP)
        answer_card.body.addWidget(self.answer)
        answer_card.body.addWidget(self.assumptions)
        answer_card.body.addWidget(self._notes_scroll)
        self.assumptions.hide()
        self._notes_scroll.hide()
        self._plot_card.body.setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, theme.TIGHT)
        self._plot_card.body.addWidget(self.plot)
        details_card.body.setContentsMargins(theme.GAP, 2, theme.GAP, theme.TIGHT)
        details_card.body.addWidget(self.details)
        splitter = _Shares(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=theme.GAP)
        splitter.addWidget(self._plot_card)
        splitter.addWidget(details_card)
        splitter.setSizes([5_800, 4_200])
        self.pictures = Pictures(splitter)
        self._plot_card.body.addWidget(self.pictures)
        RoomWhileOpen(self.working, self.details, splitter)
        cards = QWidget()
        column(answer_card, splitter, on=cards).setStretch(1, 1)
        return cards

    def _build_share_button(self) -> QWidget:
        button = QToolButton()
        button.setText("Copy / Export")
        button.setAccessibleName("Copy or export")
        button.setIcon(theme.icon("down"))
        button.setIconSize(QSize(10, 10))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        set_look(button, "link")
        button.clicked.connect(self._on_share_clicked)
        return button

    def _on_share_clicked(self) -> None:
        button = self.details.cornerWidget()
        self.menu_wanted.emit("all", button.mapToGlobal(button.rect().bottomLeft()))

    def _build_banner(self) -> QWidget:
        self.banner = QFrame()
        set_look(self.banner, "banner")
        self.banner_text = Label(wrap=True).selectable()
        self.retry_button = Button("Try again", self.retried.emit)
        row(self.banner_text, self.retry_button, on=self.banner, margin=theme.GAP).setStretch(0, 1)
        self.banner.hide()
        return self.banner

    def _build_status(self) -> QWidget:
        bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        bar.setFixedWidth(120)
        self.busy, self.doing = QWidget(), Hint(wrap=False)
        row(self.doing, bar, on=self.busy)
        self.busy.hide()
        status = QWidget()
        line = row(self.accuracy, self.busy, on=status)
        line.setContentsMargins(theme.TIGHT, 0, theme.TIGHT, 0)
        line.setStretch(0, 1)
        return status
